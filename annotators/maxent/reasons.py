"""Puts a model's scores into words, for `casflow explain`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from casflow.annotators.maxent.model import Scores

STRONGEST = 3
_WORD = re.compile(r"word\[([-+]?\d+)\]")


def strongest(features: Iterable[str], weights: Scores) -> str:
    """The features that weigh most for and against, in log odds. The empty one is the intercept, which says nothing."""
    totals: dict[str, float] = defaultdict(float)
    for name, weight in zip(features, weights.tolist(), strict=True):
        totals[name] += weight
    ranked = sorted(((weight, name) for name, weight in totals.items() if name), reverse=True)
    sides = {
        "for": [f"{name} {weight:+.1f}" for weight, name in ranked[:STRONGEST] if weight >= 0.05],
        "against": [f"{name} {weight:+.1f}" for weight, name in ranked[::-1][:STRONGEST] if weight <= -0.05],
    }
    return "".join(f"; {side}: {', '.join(named)}" for side, named in sides.items() if named)


def margins(weights: Scores, wanted: int, other: int) -> Scores:
    """What each feature adds to the log odds of one class against another."""
    return np.subtract(weights[:, wanted], weights[:, other])


def with_words(template: str, norms: Sequence[str], position: int) -> str:
    """A template such as "word[-1]" with the word that it read there."""

    def filled(part: re.Match[str]) -> str:
        at = position + int(part[1])
        return f"{part[0]}={norms[at]}" if 0 <= at < len(norms) else part[0]

    return _WORD.sub(filled, template)
