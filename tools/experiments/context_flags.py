"""Scores historical and hypothetical on labelled spans: python -m tools.experiments.context_flags CORPORA [CUES.tsv]

A table of cues, if given, takes the place of ours. Relatives' conditions are left out.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import from_record
from casflow.pipeline.evaluation.counts import Counts, Scores
from casflow.typesystems import Condition

LABELS = Path(__file__).parents[1] / "training/labels/flags.jsonl"
FLAGS = ("historical", "hypothetical")


def scores(corpora: Path, pipeline: Pipeline) -> Scores:
    labelled: dict[str, dict[str, dict[str, list[int]]]] = defaultdict(dict)
    for note in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()):
        labelled[note["corpus"]][note["note"]] = note
    totals = Scores()
    for corpus, notes in labelled.items():
        for record in map(json.loads, (corpora / f"{corpus}.jsonl").read_text(encoding="utf-8").splitlines()):
            labels = notes[record["id"]]
            for condition in pipeline(from_record(record)).select(Condition):
                for flag in () if condition.begin in labels.get("family", ()) else FLAGS:
                    wanted, found = condition.begin in labels.get(flag, ()), bool(getattr(condition, flag))
                    totals[f"{flag}, {corpus}"] += Counts(wanted and found, wanted, found)
    return totals


if __name__ == "__main__":
    settings = {"context.rules": "none", "context.extra_rules": sys.argv[2]} if sys.argv[2:] else {}
    for measure, counts in scores(Path(sys.argv[1]), Pipeline.load("negation", settings)).items():
        figures = f"{counts.precision:.1f} / {counts.recall:.1f} / {counts.f:.1f}"
        print(f"{measure}: {counts.right} of {counts.gold}, {counts.predicted - counts.right} false; {figures}")
