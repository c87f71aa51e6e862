"""Find written training text that retells test text: python -m tools.training.twins CORPORA

A twin flatters every score on the text that it retells, so delete it. The output names the test text and never
quotes it, so that whoever writes training text can run this without reading the dev sets.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log, sqrt
from pathlib import Path
from typing import NamedTuple

from casflow.pipeline.clinical.records import Record
from tools.training.corpora import OWN_CORPORA, read_corpus
from tools.training.event_patterns import PATTERNS
from tools.training.written_notes import read_written_notes

DESCRIPTOR_TESTS = Path(__file__).parents[2] / "tests/descriptors"
TEST_CORPORA = ("styles.dev", "notes.dev", "conditions.dev", "cases", "table_cases")

# Stock phrases of dictation, which unrelated notes share, run to 11 words.
LONG_RUN = 12
# A shorter test text is a twin's only if it is the whole note: any note may say "aspirin 81 mg daily".
SHORTEST_QUOTED_TEXT = 7
# A word is rare if at most this share of all texts have it.
RARE_SHARE = 0.05
# Known retellings overlap by 0.25 to 0.5 in rare words; written and transcribed notes, by up to 0.18.
WORD_OVERLAP = 0.2
TERM_OVERLAP = 0.35
# Short texts overlap highly by chance.
FEWEST_SHARED = 6

_TERM_LABELS = {"drug", "problem", "adverse_event", "reason"}
_NO_PART_OF_A_TERM = (
    "a|after|an|and|are|as|at|be|because|but|by|caused|for|from|had|has|have|he|her|his|in|is|it|no|not|on|or|she|"
    "improved|resolved|since|that|the|to|was|we|were|when|which|while|with"
)
_SLOT_WORD = rf"(?!(?:{_NO_PART_OF_A_TERM})\b)\w[\w'-]*"
_SLOT = rf"({_SLOT_WORD}(?:\s+{_SLOT_WORD}){{0,3}})"


class Twin(NamedTuple):
    training: str
    test: str
    evidence: str


def read_test_texts(corpora: Path) -> list[Record]:
    sets = {name: read_corpus(corpora, name) for name in TEST_CORPORA}
    sets["descriptors/cases"] = read_corpus(DESCRIPTOR_TESTS, "cases")
    lines = (line.partition(" =>") for line in _lines(DESCRIPTOR_TESTS / "events.txt"))
    sets["descriptors/events"] = [{"id": f"text {n}", "text": text} for n, (text, _, _) in enumerate(lines, 1)]
    return [each | {"id": f"{name} {each['id']}"} for name, records in sets.items() for each in records]


def find_twins(corpora: Path) -> list[Twin]:
    notes, tests = list(read_written_notes()), read_test_texts(corpora)
    drugs = {word for each in (*notes, *tests) for word in _labelled_words(each, {"drug"})}
    sentences = [*tests, *read_corpus(OWN_CORPORA, "event_cases")]
    return [*note_twins(notes, tests), *pattern_twins(_lines(PATTERNS), sentences, drugs)]


def note_twins(notes: Sequence[Record], tests: Sequence[Record]) -> Iterator[Twin]:
    """Notes that share a long run of words with a test text, or many of its rare words, drugs and conditions."""
    yield from _shared_runs(notes, tests)
    texts = [*notes, *tests]
    words = {each["id"]: set(_words(each["text"])) for each in texts}
    terms = {each["id"]: _labelled_words(each, _TERM_LABELS) for each in texts}
    counts = Counter(word for each in words.values() for word in each)
    weights = {
        word: log(len(texts) / count)
        for word, count in counts.items()
        if word.isalpha() and count <= RARE_SHARE * len(texts)
    }
    for kind, sets, limit in (("rare words", words, WORD_OVERLAP), ("drugs and conditions", terms, TERM_OVERLAP)):
        rare = {name: each & weights.keys() for name, each in sets.items()}
        total = {name: sum(weights[word] for word in each) for name, each in rare.items()}
        for note, test in ((note["id"], test["id"]) for note in notes for test in tests):
            if len(shared := rare[note] & rare[test]) >= FEWEST_SHARED:
                overlap = sum(weights[word] for word in shared) / sqrt(total[note] * total[test])
                if overlap >= limit:
                    yield Twin(note, test, f"{kind} overlap by {overlap:.2f}")


def pattern_twins(patterns: Iterable[str], tests: Sequence[Record], drugs: set[str]) -> Iterator[Twin]:
    """Patterns that spell whole sentences of a test text.

    Most test texts label only some of their terms, so a slot takes any short phrase that could be a term; that of a
    drug takes only the words in `drugs`.
    """
    for pattern in patterns:
        parts = re.split("@([DXEC])", pattern.rstrip("."))
        wording = _SLOT.join(r"\s+".join(map(re.escape, re.split(r"\s+", part))) for part in parts[::2])
        sentence = re.compile(rf"(?:^|(?<=[.!?]\s))[ \t]*(?={wording}[ \t]*(?:[.!?](?!\w)|$))", re.I | re.M)
        for test in tests:
            fillings = (zip(parts[1::2], match.groups(), strict=True) for match in sentence.finditer(test["text"]))
            if any(all(slot in "EC" or drugs >= set(_words(words)) for slot, words in each) for each in fillings):
                yield Twin(pattern.replace("\n", "\\n"), test["id"], "equal once the slots are masked")


def _shared_runs(notes: Sequence[Record], tests: Sequence[Record]) -> Iterator[Twin]:
    sources: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for test in tests:
        words = _words(test["text"])
        for run in _runs(words, min(LONG_RUN, len(words))):
            sources[run].add(test["id"])
    for note in notes:
        words = _words(note["text"])
        lengths = sorted({len(words), *range(SHORTEST_QUOTED_TEXT, LONG_RUN + 1)})
        found = {test: n for n in lengths for run in _runs(words, n) for test in sources.get(run, ())}
        yield from (Twin(note["id"], test, f"{n} words in a row") for test, n in sorted(found.items()))


def _runs(words: tuple[str, ...], length: int) -> Iterator[tuple[str, ...]]:
    return (words[start : start + length] for start in range(len(words) - length + 1))


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.lower()))


def _labelled_words(record: Record, labels: set[str]) -> set[str]:
    spans = (each for each in record.get("entities", ()) if each["label"] in labels)
    return {word for each in spans for word in _words(record["text"][each["begin"] : each["end"]])}


def _lines(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("## ")]


if __name__ == "__main__":
    twins = find_twins(Path(sys.argv[1]))
    for twin in twins:
        print(*twin, sep="\t")
    sys.exit(bool(twins))
