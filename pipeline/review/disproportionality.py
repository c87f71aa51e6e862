"""Whether an event is reported with a drug more often than with the others."""

from math import exp, sqrt
from statistics import NormalDist
from typing import NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)
FEWEST_REPORTS_OF_A_LEAD = 3
LEAST_PRR_OF_A_LEAD = 2


class Ratio(NamedTuple):
    """With its 95% interval, by the normal approximation to its logarithm."""

    value: float
    low: float
    high: float


class Counts(NamedTuple):
    """The two-by-two table of the patients, or the notes without one, that have any adverse drug event."""

    pair: int
    drug_only: int
    event_only: int
    neither: int

    @property
    def comparable(self) -> bool:
        """False where there is no other drug or no other event to compare with."""
        return self.event_only + self.neither > 0 and self.drug_only + self.neither > 0

    @property
    def prr(self) -> Ratio:
        a, b, c, d = self._corrected
        return _ratio(a / (a + b) / (c / (c + d)), 1 / a - 1 / (a + b) + 1 / c - 1 / (c + d))

    @property
    def ror(self) -> Ratio:
        a, b, c, d = self._corrected
        return _ratio(a * d / (b * c), 1 / a + 1 / b + 1 / c + 1 / d)

    @property
    def is_lead(self) -> bool:
        if self.pair < FEWEST_REPORTS_OF_A_LEAD or not self.comparable:
            return False
        return self.prr.value >= LEAST_PRR_OF_A_LEAD and self.ror.low > 1

    @property
    def _corrected(self) -> list[float]:
        """Haldane's correction: where a cell is empty, a half is added to all four."""
        return [count + 0.5 for count in self] if 0 in self else list(self)


def _ratio(value: float, log_variance: float) -> Ratio:
    spread = exp(Z_95 * sqrt(log_variance))
    return Ratio(value, value / spread, value * spread)
