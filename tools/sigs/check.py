"""Compares the medication table of `clinical` with a table of sigs: python -m tools.sigs.check CORPORA

A row of the table is one entry of one drug mention, placed by note id and offsets. Its cells are model-labelled.
"1..2 mg" is a range and "..4" has no low end. An empty cell must stay empty. A value in brackets is only implied by the
text, so it may be given or left out. "?" is a route that the text leaves vague ("injected"), and is not scored.
"""

import argparse
import csv
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from casflow.pipeline import Pipeline
from casflow.pipeline.tables import tables
from tools.training.corpora import read_corpus

TABLE = Path(__file__).with_name("table.tsv")
CORPORA = ("unlabelled", "styles.train")
NUMBERS = ("strength", "quantity", "per_day", "days", "daily_dose")
COLUMNS = (*NUMBERS, "route", "as_needed")

Entry = Mapping[str, str]


class Sig(NamedTuple):
    note: str
    begin: int
    end: int
    entries: Sequence[Entry]


class Value(NamedTuple):
    column: str
    expected: str
    found: str

    @property
    def required(self) -> bool:
        return bool(self.expected) and not self.expected.startswith("(")

    @property
    def right(self) -> bool:
        return self.found == self.expected.removeprefix("(").removesuffix(")")

    @property
    def wrong(self) -> bool:
        return bool(self.found) and not self.right

    @property
    def missing(self) -> bool:
        return self.required and not self.found


Result = tuple[Sig, list[Value]]


def read_sigs(path: Path) -> list[Sig]:
    with path.open(encoding="utf-8", newline="") as lines:
        places = groupby(csv.DictReader(lines, delimiter="\t"), lambda row: (row["note"], row["begin"], row["end"]))
        return [Sig(note, int(begin), int(end), list(entries)) for (note, begin, end), entries in places]


def cell(row: Mapping[str, Any], column: str) -> str:
    """A value of the medication table, in the notation of the table of sigs."""
    if column == "route":
        return row[column] or ""
    if column == "as_needed":
        return "yes" if row[column] else ""
    ends = [row[column]] if column == "days" else dict.fromkeys([row[f"{column}_low"], row[f"{column}_high"]])
    amount = "..".join("" if end is None else f"{end:.10g}" for end in ends)
    return f"{amount} {row.get(f'{column}_unit') or ''}".strip()


def compare(sig: Sig, medications: Sequence[Mapping[str, Any]]) -> Iterator[Value]:
    """Pairs the entries in order. Whatever a surplus entry holds is wrong."""
    rows = [row for row in medications if row["begin"] < sig.end and sig.begin < row["end"]]
    for entry, row in zip_longest(sig.entries, rows):
        for column in COLUMNS:
            expected = entry[column] if entry else ""
            if expected != "?":
                yield Value(column, expected, cell(row, column) if row else "")


def check(corpora: Path, table: Path = TABLE) -> list[Result]:
    sigs = read_sigs(table)
    texts = {note["id"]: note["text"] for name in CORPORA for note in read_corpus(corpora, name)}
    pipeline = Pipeline.load("clinical")
    medications = {note: tables(pipeline(texts[note])).medications for note in {sig.note for sig in sigs}}
    return [(sig, list(compare(sig, medications[sig.note]))) for sig in sigs]


def figures(results: Sequence[Result]) -> dict[str, int]:
    values = [value for _, values in results for value in values]
    return {
        "sigs": len(results),
        "sigs wholly filled": sum(not any(v.missing or v.wrong for v in values) for _, values in results),
        "values expected": sum(value.required for value in values),
        "values filled": sum(value.required and value.right for value in values),
        "wrong numbers": sum(value.wrong and value.column in NUMBERS for value in values),
        "wrong routes and flags": sum(value.wrong and value.column not in NUMBERS for value in values),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--table", type=Path, default=TABLE, help="another table of sigs")
    parser.add_argument("--missing", action="store_true", help="also list the values that were left blank")
    arguments = parser.parse_args()
    results = check(arguments.corpora, arguments.table)
    for name, count in figures(results).items():
        print(f"{name}: {count}")
    for sig, values in results:
        for value in values:
            if value.wrong or (arguments.missing and value.missing):
                place = f"{sig.note} {sig.begin}-{sig.end} {value.column}"
                print(f"{place}: expected {value.expected or 'blank'}, found {value.found or 'blank'}")


if __name__ == "__main__":
    main()
