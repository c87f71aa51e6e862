"""A greedy averaged perceptron. The names of its features are those of the trained weights."""

import gzip
import json
import re
from collections.abc import Sequence
from pathlib import Path

from casflow.pipeline.errors import ConfigurationError

WEIGHTS = Path(__file__).with_name("weights.json.gz")
VERSION = 1

_NEGATIVE = re.compile(r"(?<=\w)n['’]t$")
_START, _END = ["-START-", "-START2-"], ["-END-", "-END2-"]
# The weights were trained on text with these marks spelt out or absent, so they are tagged here.
_MARKS = {
    **dict.fromkeys("([{", "-LRB-"),
    **dict.fromkeys(")]}", "-RRB-"),
    **dict.fromkeys("/+=<>*@~^|\\_•", "SYM"),
    **dict.fromkeys("–—", ":"),
    **dict.fromkeys('"”', "''"),
    "“": "``",
}


class Perceptron:
    def __init__(self, path: Path) -> None:
        try:
            model = json.loads(gzip.decompress(path.read_bytes()))
            if model["version"] != VERSION:
                raise ValueError
            self._tags: list[str] = model["tags"]
            self._fixed_tags: dict[str, str] = model["fixed_tags"] | _MARKS
            self._weights: dict[str, dict[str, float]] = model["weights"]
        except (OSError, EOFError, ValueError, KeyError, TypeError):
            raise ConfigurationError(f"{path}: not tagger weights of version {VERSION}; build them again") from None

    def tag(self, words: Sequence[str]) -> list[str]:
        """The Penn Treebank tag of each word of one sentence."""
        # The training text kept hyphens inside words, and had "n't" as a word of its own.
        tags = iter(self._tag([_NEGATIVE.sub("", word) for word in words if word != "-"]))
        return ["HYPH" if word == "-" else next(tags) for word in words]

    def _tag(self, words: list[str]) -> list[str]:
        context = [*_START, *map(_word_class, words), *_END]
        tags = _START[::-1]
        for index, word in enumerate(words):
            fixed = self._fixed_tags.get(word) or ("CD" if word.lstrip(".")[:1].isdigit() else None)
            tags.append(fixed or self._best(_features(word, context[index : index + 5], tags[-1], tags[-2])))
        return tags[2:]

    def _best(self, features: list[str]) -> str:
        scores = dict.fromkeys(self._tags, 0.0)
        for weights in filter(None, map(self._weights.get, features)):
            for tag, weight in weights.items():
                scores[tag] += weight
        return max(scores, key=scores.__getitem__)


def _word_class(word: str) -> str:
    if "-" in word[1:]:
        return "!HYPHEN"
    if word[:1].isdigit():
        return "!YEAR" if word.isdigit() and len(word) == 4 else "!DIGITS"
    return word.lower()


def _features(word: str, window: list[str], last_tag: str, tag_before: str) -> list[str]:
    two_back, back, here, ahead, two_ahead = window
    return [
        "bias",
        f"i suffix {word[-3:]}",
        f"i pref1 {word[:1]}",
        f"i word {here}",
        f"i-1 tag {last_tag}",
        f"i-2 tag {tag_before}",
        f"i tag+i-2 tag {last_tag} {tag_before}",
        f"i-1 tag+i word {last_tag} {here}",
        f"i-1 word {back}",
        f"i-1 suffix {back[-3:]}",
        f"i-2 word {two_back}",
        f"i+1 word {ahead}",
        f"i+1 suffix {ahead[-3:]}",
        f"i+2 word {two_ahead}",
    ]
