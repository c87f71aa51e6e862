"""`casflow evaluate`."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from casflow.pipeline.cli.reports import AsJson, finish, save
from casflow.pipeline.errors import ConfigurationError


def evaluate(
    gold: Annotated[str, Argument(help="Labelled notes: a corpus, an INCEpTION export or review decisions.")],
    predicted: Annotated[str, Argument(help="A run's output folder, or any other labelled notes.")],
    against: Annotated[
        list[str] | None, Option(metavar="OTHER", help="Test the difference from these predictions. Repeatable.")
    ] = None,
    measures: Annotated[
        list[str] | None,
        Option("--measure", metavar="NAME", help='What --against tests.  [default: "entries exact", "causes overlap"]'),
    ] = None,
    errors: Annotated[
        Path | None,
        Option(dir_okay=False, metavar="FILE.csv", help="List every error in context. It quotes the notes."),
    ] = None,
    skip_missing: Annotated[
        bool, Option("--skip-missing", help="Leave out gold notes without a prediction, and do not count them missed.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Score predictions against gold. The status is 1 if a note is missing, repeated, unreadable or has changed."""
    from casflow.pipeline.cas import Cas
    from casflow.pipeline.evaluation import collection
    from casflow.pipeline.evaluation.mistakes import Mistake, mistakes
    from casflow.pipeline.evaluation.notes import read_notes
    from casflow.pipeline.evaluation.report import score_tables, scores_json
    from casflow.pipeline.formats.csv_tables import csv_lines
    from casflow.pipeline.formats.reading import ReadOptions

    if measures and not against:
        raise ConfigurationError("--measure chooses what --against tests; give that too")
    options = ReadOptions(with_annotations=True)
    problems: list[str] = []

    def cases(name: str) -> Iterator[Cas]:
        return (cas for _, cas in read_notes(name, options, problems))

    gold_notes = collection.Gold(cases(gold))
    problems += gold_notes.problems
    systems = {}
    for name in dict.fromkeys([predicted, *(against or ())]):
        systems[name] = collection.evaluate(gold_notes, cases(name), skip_missing=skip_missing)
        problems += [f"{name}: {problem}" for problem in systems[name].problems]
    ours = systems[predicted]
    comparisons = collection.compare(ours, {name: systems[name] for name in against or ()}, measures or ())

    remarks = [f"Notes scored: {len(ours.pairs)}."]
    if ours.not_in_gold:
        remarks.append(f"Predicted notes that are not in the gold, and not scored: {ours.not_in_gold}.")
    if any(note.decided for note in gold_notes.notes.values()):
        remarks.append("Notes from the review page are scored on their decided pairs alone.")
    if errors:
        rows = list(mistakes(ours))
        save(errors, codecs.BOM_UTF8 + b"".join(csv_lines([Mistake._fields, *rows])), [gold, *systems])
        remarks.append(f"Errors listed in {errors}: {len(rows)}.")
    report = scores_json(ours, comparisons, problems) if as_json else score_tables(ours.totals, comparisons)
    finish(report, remarks, problems)
