"""The tables that `casflow train` prints."""

from collections.abc import Sequence

from rich.table import Table

from casflow.pipeline.evaluation import Scores
from casflow.pipeline.evaluation.report import plain_table
from casflow.pipeline.training.flow import Outcome


def stage_table(outcomes: Sequence[Outcome]) -> Table:
    return plain_table(["stage", "notes", "result"], [[each.key, str(each.notes), _result(each)] for each in outcomes])


def trial_table(before: Scores, after: Scores) -> Table:
    rows = [[name, str(after[name].gold), f"{before[name].f:.1f}", f"{after[name].f:.1f}"] for name in after]
    return plain_table(["held-out notes", "gold", "F before", "F after"], rows)


def _result(outcome: Outcome) -> str:
    if outcome.settings:
        return "trained"
    return f"kept: no {' or '.join(outcome.missing)} labels" if outcome.missing else "kept: nothing to learn"
