"""Reads "1-0-1": how many are taken in the morning, at noon and at night."""

import re

from casflow.annotators.sig.numbers import EXACT_DIGITS, plain, with_decimals, written

_SLOT = r"(?:(?:[1-9] ?)?[½¼¾]|1/2|\d(?:\.\d+)?|[xX])"
_SLOTS = re.compile(
    rf"(?i)(?<![\w/.-])(?:(?P<dosed>\d+(?:\.\d+)?(?:\s?-\s?\d+(?:\.\d+)?){{2,3}})\s?(?P<unit>i?u|units?|ml|mg|mcg)"
    rf"|{_SLOT}(?:\s?[-–—+]\s?{_SLOT}){{2,3}})(?![\w/-])"
)
_IN_A_CELL = re.compile(rf"(?i)(?!x)({_SLOT})(?: ?(?:tab|cap|puff|drop)[a-z]*)?|[-–—]+|nil")


def slots_in(text: str) -> list[float]:
    """The amounts that are taken in the course of a day; none if the text has no such pattern."""
    match = _SLOTS.search(text)
    slots = re.split(r"\s?[-–—+]\s?", match["dosed"] or match[0]) if match else []
    amounts = [float(with_decimals(plain(slot))) for slot in slots if slot not in "xX"]
    return [amount for amount in amounts if amount]


def without_slots(text: str) -> str:
    return _SLOTS.sub(" ", text)


def slot_dose(text: str) -> str | None:
    """What is taken each time, with any unit. It is empty if the times differ, and None without such a pattern."""
    amounts, match = set(slots_in(text)), _SLOTS.search(text)
    if not match or len(amounts) != 1:
        return "" if amounts else None
    return f"{written(amounts.pop(), EXACT_DIGITS)} {match['unit'] or ''}"


def as_slots(cells: list[str]) -> str | None:
    """Writes the cells under "Morning", "Noon" and "Night" as "1-0-1"; None if one holds more than a count."""
    counts = [_IN_A_CELL.fullmatch(" ".join(cell.split())) for cell in cells]
    slots = [match[1] or "0" for match in counts if match]
    return "-".join([*slots, "0", "0"][: max(len(slots), 3)]) if len(slots) == len(cells) else None
