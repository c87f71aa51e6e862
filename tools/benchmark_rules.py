"""Times the rule annotator: python -m tools.benchmark_rules NOTES.jsonl TERMS.tsv [--peer PYTHON]

TERMS.tsv has a phrase and a label on each line. PYTHON is an interpreter that has medspaCy. Times are processor time.
"""

import argparse
import csv
import gc
import json
import subprocess
import tempfile
import time
from pathlib import Path

from casflow.pipeline import Pipeline
from casflow.pipeline.cas.own_types import own_types

PASSES = 3
REGEXES = {
    "EjectionFraction": r"\b(?:LVEF|EF|ejection fraction) (?:of |is |was )?\d+ ?%",
    "PackYears": r"\b\d+[ -]pack[ -]years?",
    "BloodPressure": r"\b\d{2,3}/\d{2,3}\b",
}
# Each token pattern, in our notation and in spaCy's.
PATTERNS = {
    "Quit": ("(quit | stopped) smoking", [{"LOWER": {"IN": ["quit", "stopped"]}}, {"LOWER": "smoking"}]),
    "Pulse": (
        "pulse (of | is | was)? <number>",
        [{"LOWER": "pulse"}, {"LOWER": {"IN": ["of", "is", "was"]}, "OP": "?"}, {"LIKE_NUM": True}],
    ),
    "Weight": ("<number> (kg | pounds)", [{"LIKE_NUM": True}, {"LOWER": {"IN": ["kg", "pounds"]}}]),
}


def measure(texts: list[str], rows: list[dict[str, str]], folder: Path) -> dict[str, float]:
    with (folder / "rules.csv").open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, ["type", "phrase", "regex", "pattern"])
        writer.writeheader()
        writer.writerows(rows)
    began = time.process_time()
    pipeline = Pipeline.load("rules", rules=folder / "rules.csv")
    loading, times, names = time.process_time() - began, [], own_types(pipeline.typesystem)
    gc.collect()
    gc.freeze()
    for _ in range(PASSES):
        began = time.process_time()
        flags = [each.negated for cas in pipeline.stream(texts) for name in names for each in cas.select(name)]
        times.append(time.process_time() - began)
    return {"loading": loading, "seconds": min(times), "found": len(flags), "negated": sum(flags)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path)
    parser.add_argument("terms", type=Path)
    parser.add_argument("--peer")
    arguments = parser.parse_args()
    texts = [json.loads(line)["text"] for line in arguments.notes.read_text(encoding="utf-8").splitlines()]
    terms = [line.split("\t")[:2] for line in arguments.terms.read_text(encoding="utf-8").splitlines()]
    terms = [[phrase, f"Own{label.title()}"] for phrase, label in terms if phrase[0].isalnum() and phrase[-1].isalnum()]
    words = sum(len(text.split()) for text in texts)

    def report(name: str, figures: dict[str, float]) -> None:
        rate, found = words / figures["seconds"], f"{figures['found']:,} found, {figures['negated']:,} negated"
        print(f"{name:<42} {rate:>9,.0f} words/s  loads in {figures['loading']:.2f} s  {found}", flush=True)

    print(f"{len(texts):,} notes, {words:,} words")
    spread = terms[:: max(len(terms) // 10_000, 1)][:10_000]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        phrases = [{"type": label, "phrase": phrase} for phrase, label in spread]
        for count in (10, len(phrases)):
            report(f"{count:,} phrases", measure(texts, phrases[:count], folder))
        # The same matches as with ten, so that only the number of rules differs.
        idle = [row | {"phrase": f"{row['phrase']} {phrases[-n]['phrase']} zz"} for n, row in enumerate(phrases[10:])]
        report(f"{len(phrases):,} phrases, of which ten can match", measure(texts, phrases[:10] + idle, folder))
        rows = [*phrases, *({"type": label, "regex": source} for label, source in REGEXES.items())]
        rows += [{"type": label, "pattern": ours} for label, (ours, _) in PATTERNS.items()]
        report("casflow: phrases, regexes and patterns", measure(texts, rows, folder))
    if arguments.peer:
        others = [*REGEXES.items(), *((label, theirs) for label, (_, theirs) in PATTERNS.items())]
        job = json.dumps({"texts": texts, "phrases": spread, "others": others, "passes": PASSES})
        command = [arguments.peer, Path(__file__).with_name("benchmark_rules_peer.py")]
        report("medspaCy: the same", json.loads(subprocess.check_output(command, input=job, text=True)))


if __name__ == "__main__":
    main()
