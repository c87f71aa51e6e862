"""Scores pipelines on labelled records, and prints the results as Markdown."""

from collections.abc import Iterable, Sequence

from casflow.pipeline import Pipeline
from casflow.pipeline.clinical.records import Record, from_record
from casflow.pipeline.evaluation import Scores, score


def scored(pipeline: Pipeline, records: Iterable[Record]) -> list[Scores]:
    return [score(from_record(record), pipeline(record["text"])) for record in records]


def total(results: Iterable[Scores]) -> Scores:
    return sum(results, Scores())


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [headings, ["---"] * len(headings), *rows]:
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
