"""The approximate randomisation test of Halgrim et al. (2011)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from casflow.pipeline.evaluation.counts import Counts

ROUNDS = 10_000
_SWAPS_AT_ONCE = 2_000_000
_ROUNDING = 1e-12


def randomisation_test(first: Sequence[Counts], second: Sequence[Counts], rounds: int = ROUNDS, seed: int = 0) -> float:
    """The two-sided p-value of the difference in F between two systems, given the counts of each document."""
    table = [(a.right, a.gold + a.predicted, b.right, b.gold + b.predicted) for a, b in zip(first, second, strict=True)]
    ours, theirs = np.hsplit(np.array(table, dtype=float).reshape(-1, 4), 2)
    our_total, their_total = ours.sum(axis=0), theirs.sum(axis=0)
    observed = abs(_f(our_total) - _f(their_total))
    changes = (theirs - ours)[(ours != theirs).any(axis=1)]
    random = np.random.default_rng(seed)
    batch = max(1, _SWAPS_AT_ONCE // max(1, len(changes)))
    as_large = 0
    for done in range(0, rounds, batch):
        moved = (random.random((min(batch, rounds - done), len(changes))) < 0.5) @ changes
        as_large += int((abs(_f(our_total + moved) - _f(their_total - moved)) >= observed - _ROUNDING).sum())
    return (as_large + 1) / (rounds + 1)


def bonferroni(p_value: float, comparisons: int) -> float:
    return min(1.0, p_value * comparisons)


def _f(totals: NDArray[np.float64]) -> NDArray[np.float64]:
    return 2 * totals[..., 0] / np.maximum(totals[..., 1], 1)
