"""Counts that add up over documents, and the percentages that follow from them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Counts:
    """`sum(counts, Counts())` gives the micro-average. A share of nothing is 0."""

    right: int = 0
    gold: int = 0
    predicted: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.gold + other.gold, self.predicted + other.predicted)

    @property
    def precision(self) -> float:
        return percentage(self.right, self.predicted)

    @property
    def recall(self) -> float:
        return percentage(self.right, self.gold)

    @property
    def f(self) -> float:
        return percentage(2 * self.right, self.gold + self.predicted)


class Scores(dict[str, Counts]):
    """Counts by the name of their measure, such as "entries exact". These add up too."""

    def __missing__(self, measure: str) -> Counts:
        return Counts()

    def __add__(self, other: "Scores") -> "Scores":
        return Scores({measure: self[measure] + other[measure] for measure in self | other})


def percentage(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0
