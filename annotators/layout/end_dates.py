"""Whether an order's stop date has come by the day of its note."""

import re
from collections.abc import Iterable

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    rf"(?i)(?<![\d/.-])(\d{{1,2}}|20\d\d)([/. -])(\d{{1,2}}|(?:{'|'.join(_MONTHS)})[a-z]*)\2(20\d\d|\d\d)(?![\d/:])"
)
_BIRTH_OR_FUTURE = re.compile(
    r"(?i)\b(?:dob|d\.o\.b|birth|born|next|due|expected|edd|follow|review|until|stop|end)\W.{0,12}$"
)
# A note is dated in its first lines.
_TOP = 500

Day = tuple[int, int, int]


def has_ended(end: str, note: str) -> bool:
    """ "03/04/26" has two readings. It is over only if it is so in each that the note's own dates allow."""
    top = note[:_TOP]
    today = [date for date in _DATE.finditer(top) if not _BIRTH_OR_FUTURE.search(top, 0, date.start())]
    last = next(reversed(list(_DATE.finditer(end))), None)
    if not last or not today or end.rstrip().endswith(("-", "–", "to")):
        return False
    readings = [list(_days([last, *today], day_first=day_first)) for day_first in (True, False)]
    possible = [days for days in readings if all(month <= 12 for _, month, _ in days)]
    return bool(possible) and all(days[0] <= max(days[1:]) for days in possible)


def _days(dates: list[re.Match[str]], *, day_first: bool) -> Iterable[Day]:
    for date in dates:
        first, _, middle, last = date.groups()
        number = int(middle) if middle.isdigit() else _MONTHS.index(middle[:3].lower()) + 1
        if len(first) == 4:
            yield int(first) % 100, number, int(last)
        elif day_first or not middle.isdigit():
            yield int(last) % 100, number, int(first)
        else:
            yield int(last) % 100, int(first), number
