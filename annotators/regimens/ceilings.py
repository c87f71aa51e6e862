"""The last guard: a dose far beyond any use of its ingredient is a misreading or a slip."""

from collections.abc import Iterable

import msgspec

from casflow.annotators.regimens.amounts import Amount


class Ceiling(msgspec.Struct):
    ingredient: str
    unit: str
    dose: float
    day: float


class Ceilings:
    def __init__(self, rows: Iterable[Ceiling], margin: float) -> None:
        self._rows = {(row.ingredient.lower(), row.unit): row for row in rows}
        self._margin = margin

    def are_exceeded(self, ingredient: str | None, dose: Amount | None, daily_dose: Amount | None) -> bool:
        for amount, limit in ((dose, "dose"), (daily_dose, "day")):
            _, high, unit = amount.in_base_unit() if amount else (0, 0, None)
            if (row := self._rows.get((ingredient or "", unit or ""))) and high > getattr(row, limit) * self._margin:
                return True
        return False
