"""Tags for spans, and the search for the likeliest sequence of tags that is well formed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from casflow.annotators.maxent.model import Scores, softmax

OUTSIDE = "O"
# A token that is this surely outside starts no search, and a path this far behind the best is dropped.
SURELY_OUTSIDE = 0.9
BEAM = 0.003
ILL_FORMED = 1e-6


class Span(NamedTuple):
    """Tokens first..stop-1."""

    first: int
    stop: int
    label: str
    confidence: float = 1.0


def tag_set(labels: Iterable[str], scheme: str) -> list[str]:
    """The scheme is "BI" (begin, inside), or "BILU", which also marks a span's last token and a span of one."""
    return [OUTSIDE, *(f"{place}-{label}" for label in labels for place in scheme)]


def tags_of(span: Span, scheme: str) -> list[str]:
    rest = span.stop - span.first - 1
    places = "B" + "I" * rest if scheme == "BI" else "B" + "I" * (rest - 1) + "L" if rest else "U"
    return [f"{place}-{span.label}" for place in places]


class Decoder:
    """`history` holds the weights that the previous tag adds, a row for each previous tag."""

    def __init__(self, tags: Sequence[str], history: Scores) -> None:
        self._labels = [tag[2:] for tag in tags]
        self._continues = [tag[0] in "IL" for tag in tags]
        marks_last = any(tag[0] == "L" for tag in tags)
        self._unfinished = [marks_last and tag[0] in "BI" for tag in tags]
        self._history = np.exp(history.astype(np.float64))
        self._successors = [
            [
                (tag, float(self._history[previous, tag]))
                for tag in range(len(tags))
                if (tags[previous][0] in "BI" and self._labels[previous] == self._labels[tag] and self._continues[tag])
                or not (self._continues[tag] or self._unfinished[previous])
            ]
            for previous in range(len(tags))
        ]

    def spans(self, positions: list[int], scores: Scores, greedy: bool = False) -> list[Span]:
        """Every token that is not among `positions` is outside."""
        odds = softmax(scores) + 1e-12
        totals = odds @ self._history.T
        uncertain = odds[:, 0] * self._history[0, 0] < SURELY_OUTSIDE * totals[:, 0]
        spans: list[Span] = []
        row = 0
        for start in uncertain.nonzero()[0].tolist():
            if start >= row:
                path = self._best_path(positions, odds, totals, start, 1.0 if greedy else BEAM)
                spans += self._read(positions[start], path)
                row = start + len(path)
        return spans

    def _best_path(
        self, positions: list[int], odds: Any, totals: Any, start: int, beam: float
    ) -> list[tuple[int, float]]:
        """Viterbi's search from an uncertain token until only O is left: each tag, with its probability."""
        paths: dict[int, tuple[float, Any]] = {0: (1.0, None)}
        for row in range(start, len(positions)):
            if positions[row] - positions[start] != row - start:
                break
            token_odds, token_totals = odds[row].tolist(), totals[row].tolist()
            longer: dict[int, tuple[float, Any]] = {}
            best = 0.0
            for previous, (weight, path) in paths.items():
                total = token_totals[previous]
                for tag, factor in self._successors[previous]:
                    probability = token_odds[tag] * factor / total
                    joint = weight * probability
                    if joint >= best * beam and (tag not in longer or joint > longer[tag][0]):
                        longer[tag] = joint, (path, tag, probability)
                        best = max(best, joint)
            paths = {tag: (weight / best, path) for tag, (weight, path) in longer.items() if weight >= best * beam}
            if len(paths) == 1 and 0 in paths:
                break
        path = paths[max(paths, key=lambda tag: paths[tag][0] * (ILL_FORMED if self._unfinished[tag] else 1))][1]
        steps = []
        while path:
            path, tag, probability = path
            steps.append((tag, probability))
        return steps[::-1]

    def _read(self, position: int, path: list[tuple[int, float]]) -> Iterator[Span]:
        first, label, confidence = position, "", 1.0
        for index, (tag, probability) in enumerate([*path, (0, 1.0)], position):
            if self._continues[tag]:
                confidence = min(confidence, probability)
                continue
            if label:
                yield Span(first, index, label, round(confidence, 3))
            first, label, confidence = index, self._labels[tag], probability
