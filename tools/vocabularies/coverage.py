"""Measures how many drugs get a class and an RxNorm code: python -m tools.vocabularies.coverage NOTES SAMPLES

SAMPLES is a folder with RxNorm's ingredients (ingredients.tsv.gz) and their classes in RxClass (drug_classes.tsv.gz).
"""

import argparse
import csv
import gzip
import random
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from casflow.pipeline import Pipeline
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.tables import tables
from casflow.pipeline.tables.collect import Rows

CHECKED = 200


def sample(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def with_rxnorm(texts: list[str], samples: Path) -> Rows:
    """The medication rows, with the ingredient names alone loaded in the layout of a release."""
    with TemporaryDirectory() as folder:
        names = Path(folder, "RXNCONSO.RRF")
        lines = (
            f"{row['rxcui']}|ENG||||||||||RXNORM|IN|{row['rxcui']}|{row['name']}||N||\n"
            for row in sample(samples / "ingredients.tsv.gz")
        )
        names.write_text("".join(lines), encoding="utf-8")
        settings = {"gazetteer.drug_vocabularies": names, "gazetteer.cache_folder": folder}
        return tables(Pipeline.load("clinical", settings).stream(texts)).medications


def share(label: str, found: Rows, rows: Rows) -> None:
    print(f"{label}: {len(found)} of {len(rows)}, {len(found) / len(rows):.1%}")


def measure(notes: Path, samples: Path) -> None:
    texts = [cas.text for cas in read_cases([notes])]
    coded = with_rxnorm(texts, samples)
    share("Rows with an RxNorm code", [row for row in coded if str(row["code"]).startswith("RXNORM:")], coded)
    rows = tables(Pipeline.load("clinical").stream(texts)).medications
    named = [row for row in rows if row["entry"] == 1 and row["name"]]
    classed = [row for row in named if row["drug_classes"]]
    share("Named mentions with a class", classed, named)
    theirs = defaultdict(set)
    for row in sample(samples / "drug_classes.tsv.gz"):
        if row["relation"] == "DIRECT":
            theirs[row["name"].lower()].add(row["class"])
    ours = {str(row["ingredient"]): row["drug_classes"] for row in classed if row["ingredient"] in theirs}
    print(f"\nTo compare: up to {CHECKED} of {len(ours)} ingredients, with our classes and RxClass's")
    for name in sorted(random.Random(0).sample(sorted(ours), min(CHECKED, len(ours)))):
        print(name, ours[name], "; ".join(sorted(theirs[name])), sep=" | ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path)
    parser.add_argument("samples", type=Path)
    arguments = parser.parse_args()
    measure(arguments.notes, arguments.samples)
