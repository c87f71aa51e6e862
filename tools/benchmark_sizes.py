"""Times every command, format and odd shape of note at two sizes: python -m tools.benchmark_sizes NOTES

Figures are seconds of CPU. The large input is ten times the small one, so a growth far above 10 is a fault.
"""

import argparse
import gc
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from msgspec import convert

from casflow.pipeline import Cas, Pipeline
from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.cas.declarations import FeatureDeclaration, TypeDeclaration
from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.exchange.inception.recommender import PREDICTED, Recommender, Request
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.formats.writing import format_names, writer_class
from casflow.typesystems import Drug
from tools.benchmark import ONE_NOTE, Usage, measure, write_notes

PROSE_CHARACTERS = 100_000
PATTERN_CHARACTERS = 10_000
NOTES = 1, 100, 1000
TERMS = 1, 50_000, 500_000
PATTERNS = {
    "a list of drugs": "Lasix 40 mg PO daily for edema\nAspirin 81 mg daily\nmetformin 500 mg BID x 10 days\n",
    "drugs in one sentence": "aspirin, warfarin 5 mg daily, metformin, ",
    "drugs and conditions in one sentence": "rash due to aspirin, no fever on warfarin 5 mg, metformin for diabetes, ",
    "digits": "1234567890",
}
COMMANDS = (
    "run notes.jsonl -o clinical -f xmi,csv,jsonl",
    "run notes.jsonl -o events -f jsonl -p adverse-events",
    "run notes.jsonl -o tables -f parquet,omop,fhir",
    "run notes.jsonl",
    "run clinical/xmi -o again -p negation",
    "check clinical/xmi --for inception",
    "evaluate clinical events --against clinical",
    "agreement clinical events",
    "review clinical",
    "train clinical/annotations.jsonl -o models --held-out 0",
)
SIZELESS_COMMANDS = ("--help", "describe", "inception layers")


def seconds(call: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    call()
    return time.process_time() - began


def filled(pattern: str, length: int) -> str:
    return (pattern * (length // len(pattern) + 1))[:length]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in rows:
        print(f"| {' | '.join(cell if isinstance(cell, str) else f'{cell:.2f}' for cell in row)} |", flush=True)


def growth(small: float, large: float, fixed: float = 0) -> str:
    """Blank where the small input costs too little to measure."""
    return f"{(large - fixed) / (small - fixed):.0f}" if small - fixed > max(0.005, fixed / 10) else ""


def suggest_drugs(recommender: Recommender, text: str) -> None:
    flag = FeatureDeclaration(PREDICTED, "uima.cas.Boolean")
    typesystem = clinical_typesystem().merged([TypeDeclaration(Drug.type_name, "uima.tcas.Annotation", (flag,))])
    request = {
        "typeSystem": typesystem.to_bytes().decode(),
        "document": {"xmi": write_xmi(Cas.from_text(text, None, typesystem)).decode()},
        "metadata": {"layer": Drug.type_name, "feature": "status"},
    }
    recommender.predict(convert(request, Request))


def note_costs(pipeline: Pipeline, text: str) -> dict[str, float]:
    cas = Cas.from_text(text, "note", pipeline.typesystem)
    costs = {"Python call": seconds(partial(pipeline, cas))}
    costs |= {name: seconds(partial(writer_class(name)().render, cas, "note")) for name in format_names()}
    return costs | {"recommender request": seconds(partial(suggest_drugs, Recommender(pipeline), text))}


def small_notes(texts: list[str]) -> dict[str, str]:
    prose = filled("\n\n".join(texts), PROSE_CHARACTERS)
    line = filled(" ".join(prose.replace(".", " ").split()), PROSE_CHARACTERS)
    patterns = {f"{name}, 100 kB": filled(pattern, PATTERN_CHARACTERS) for name, pattern in PATTERNS.items()}
    return {"prose, 1 MB": prose, "one endless line, 1 MB": line} | patterns


def print_notes(texts: list[str]) -> None:
    """In one process. A first pass fills the caches of words, which would otherwise flatter the growth."""
    costs, notes = partial(note_costs, Pipeline.load("clinical")), small_notes(texts)
    _, sentence = costs(ONE_NOTE), costs(ONE_NOTE)
    columns = [[f"{cost:.4f}" for cost in sentence.values()]]
    for text in notes.values():
        _, small, large = costs(text), costs(text), costs(text * 10)
        columns.append([f"{large[key]:.2f} ({growth(small[key], large[key])})".removesuffix(" ()") for key in large])
    print_table(["Seconds (growth)", "one sentence", *notes], zip(sentence, *columns, strict=True))


def usage_of(command: str, folder: Path) -> Usage:
    workers = ["--workers", "1"] if command.startswith("run") else []
    return measure([sys.executable, "-m", "casflow.pipeline.cli", *command.split(), *workers], folder)


def collection_costs(texts: list[str], count: int) -> dict[str, Usage]:
    with tempfile.TemporaryDirectory() as scratch:
        write_notes(Path(scratch, "notes.jsonl"), islice(cycle([ONE_NOTE, *texts]), count))
        return {f"`{command}`": usage_of(command, Path(scratch)) for command in COMMANDS}


def vocabulary_costs(count: int) -> dict[str, Usage]:
    """Terms of one to four words, from a stock of a fifth as many words."""
    choice = random.Random(0)
    words = ["".join(choice.choices("abcdeilmnoprstu", k=choice.randint(5, 12))) for _ in range(count // 5 + 1)]
    rows = (f"C{code}\t{' '.join(choice.choices(words, k=choice.randint(1, 4)))}\n" for code in range(count))
    command = "run notes.jsonl --set gazetteer.condition_vocabularies=terms.tsv --set gazetteer.cache_folder=cache"
    with tempfile.TemporaryDirectory() as scratch:
        write_notes(Path(scratch, "notes.jsonl"), [ONE_NOTE])
        Path(scratch, "terms.tsv").write_text("code\tterm\n" + "".join(rows), encoding="utf-8")
        return {name: usage_of(command, Path(scratch)) for name in ("first run", "cached")}


def print_commands(subject: str, sizes: Sequence[int], costs: Callable[[int], dict[str, Usage]]) -> None:
    """Whole processes. The least size stands for start-up, which is taken off before the growth is worked out."""
    least, again, small, large = map(costs, [sizes[0], *sizes])
    rows = []
    for name, usage in large.items():
        times = min(least[name], again[name]).seconds, small[name].seconds, usage.seconds
        rows.append((name, *times, growth(*times[1:], fixed=times[0]), f"{usage.megabytes:.0f}"))
    print_table([subject, *(f"{size:,}" for size in sizes), "Growth", "Peak MB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("notes", type=Path, help="a folder or JSONL file of notes")
    texts = [cas.text for cas in read_cases([parser.parse_args().notes])]
    random.Random(0).shuffle(texts)
    print_table(["Command", "Seconds"], ((f"`{c}`", usage_of(c, Path.cwd()).seconds) for c in SIZELESS_COMMANDS))
    print_notes(texts)
    print_commands("Notes", NOTES, partial(collection_costs, texts))
    print_commands("Terms of a vocabulary", TERMS, vocabulary_costs)


if __name__ == "__main__":
    main()
