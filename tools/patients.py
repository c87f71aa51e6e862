"""Scores and times `casflow patients`.

python -m tools.patients score FOLDER         the fictional patients of tests/corpora/patients.txt
python -m tools.patients speed NOTES FOLDER   a run of NOTES, with its tables repeated up to 100,000 notes
"""

import argparse
import csv
import random
import re
import resource
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path

CORPUS = Path(__file__).parents[1] / "tests/corpora/patients.txt"
NOTES, NOTES_OF_A_PATIENT, NOTES_RUN = 100_000, 5, 2000
Fact = tuple[str, ...]
"""A patient, and then one or two names. In a label each name has its alternatives between bars."""


@dataclass
class Corpus:
    notes: list[tuple[str, str, str, str]] = field(default_factory=list)
    labels: dict[str, list[Fact]] = field(default_factory=lambda: {"current": [], "case": [], "conflict": []})


def read_corpus(path: Path = CORPUS) -> Corpus:
    corpus = Corpus()
    for block in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]:
        head, *notes = re.split(r"(?m)^--- ", block)
        patient, *lines = head.splitlines()
        for kind, _, facts in (line.partition(":") for line in lines):
            corpus.labels[kind] += [(patient, *fact.strip().split(" > ")) for fact in facts.split(";") if fact]
        for number, note in enumerate(notes, 1):
            opening, _, text = note.partition("\n")
            corpus.notes.append((f"{patient}-{number}", patient, opening.split()[0], text))
    return corpus


def casflow(*arguments: object) -> float:
    """Run a command, and give its CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "casflow.pipeline.cli", *map(str, arguments)], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run(notes: Iterable[tuple[str, str, str, str]], folder: Path, *options: str) -> float:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "notes.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "patient_id", "note_date", "text"), *notes])
    return casflow("run", folder / "notes.csv", "-o", folder / "out", "--overwrite", "--workers", 1, *options)


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def agrees(label: Fact, found: Fact) -> bool:
    """Each name must hold one of the label's alternatives as whole words."""
    names = zip(label[1:], found[1:], strict=True)
    return label[0] == found[0] and all(re.search(rf"\b(?:{wanted})\b", name) for wanted, name in names)


def errors(labels: list[Fact], found: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """The missed and the false. A label takes one row, so a second row for a case is false."""
    missed, left = [], list(found)
    for label in labels:
        if match := next((each for each in left if agrees(label, each)), None):
            left.remove(match)
        else:
            missed.append(label)
    return missed, left


def score(folder: Path) -> dict[str, tuple[float, float]]:
    """The F score and the recall of each table."""
    corpus = read_corpus()
    run(random.Random(0).sample(corpus.notes, len(corpus.notes)), folder, "-f", "csv")
    casflow("patients", folder / "out")
    scores = {}
    for kind, table, columns in (
        ("current", "medications", ["ingredient"]),
        ("case", "cases", ["ingredient", "event_name"]),
        ("conflict", "allergy_conflicts", ["allergy", "ingredient"]),
    ):
        rows = rows_of(folder / f"out/patients/{table}.csv")
        found = [itemgetter("patient", *columns)(row) for row in rows if kind != "current" or row["current"] == "True"]
        labels = corpus.labels[kind]
        missed, false = errors(labels, found)
        right = len(labels) - len(missed)
        scores[kind] = 2 * right / (len(labels) + len(found)), right / len(labels)
        print(f"{table}: {right} of {len(labels)}, {len(false)} false, F {100 * scores[kind][0]:.1f}")
        print(*(f"  missed {each}\n" for each in missed), *(f"  false {each}\n" for each in false), sep="", end="")
    return scores


def _identities(count: int) -> Iterator[tuple[str, str, str]]:
    """A patient's notes lie far apart, and not in the order of their dates."""
    chance = random.Random(0)
    for number in range(count):
        day = f"{chance.randint(2020, 2025)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        yield str(number), f"P{number % (count // NOTES_OF_A_PATIENT)}", day


def _repeat_tables(small: Path, large: Path, count: int) -> None:
    large.mkdir(exist_ok=True)
    for name in ("ingredients.csv", "adverse_events.csv", "medications.csv"):
        with (small / name).open(encoding="utf-8-sig", newline="") as file:
            headings, *rows = csv.reader(file)
        by_note = {int(note): [row[3:] for row in own] for note, own in groupby(rows, itemgetter(0))}
        with (large / name).open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(headings)
            for number, identity in enumerate(_identities(count)):
                writer.writerows((*identity, *row) for row in by_note.get(number % NOTES_RUN, ()))


def speed(notes: Path, folder: Path) -> None:
    import psutil

    from casflow.pipeline.formats.inputs import read_cases

    texts, chance = [cas.text for cas in read_cases([notes])], random.Random(0)
    sample = [(*identity, chance.choice(texts)) for identity in _identities(NOTES_RUN)]
    start_up, seconds = run(sample[:1], folder), run(sample, folder)
    whole = start_up + (seconds - start_up) * NOTES / NOTES_RUN
    print(f"The run: {seconds:.1f} s for {NOTES_RUN:,} notes, and at that rate {whole:.0f} s for {NOTES:,}")
    for count in (NOTES // 10, NOTES):
        _repeat_tables(folder / "out", folder / "large", count)
        process = psutil.Popen([sys.executable, "-m", "casflow.pipeline.cli", "patients", folder / "large"])
        seconds = memory = 0
        while process.poll() is None:
            seconds, memory = sum(process.cpu_times()[:2]), max(memory, process.memory_info().rss)
            psutil.wait_procs([process], timeout=0.05)
        print(f"patients, {count:,} notes: {seconds:.1f} s of CPU, at most {memory / 1e6:.0f} MB")
    print(f"That is {seconds / whole:.1%} of the run")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["score", "speed"])
    parser.add_argument("paths", type=Path, nargs="+")
    arguments = parser.parse_args()
    score(*arguments.paths) if arguments.command == "score" else speed(*arguments.paths)
