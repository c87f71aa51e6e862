"""Lines become rows. In many tab-separated exports a quote is just a character, so quoting is checked, not assumed."""

import csv
import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Self

from casflow.pipeline.errors import InputError
from casflow.pipeline.files.text import LongLine

csv.field_size_limit(2**31 - 1)

_OFTEN_UNQUOTED = "\t|"
_SHAPE = re.compile(r"\d+")
_ALIKE_CELLS = 2


class _OverlongError(Exception):
    pass


class _Lines:
    """Remembers the lines of the current row, so that they can be read again in another way."""

    def __init__(self, lines: Iterable[str], longest_row: float) -> None:
        self._lines, self._longest_row = iter(lines), longest_row
        self.ahead: deque[str] = deque()
        self.row: list[str] = []
        self.size = 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        line = self.ahead.popleft() if self.ahead else next(self._lines)
        self.row.append(line)
        self.size += len(line)
        if self.size > self._longest_row or isinstance(line, LongLine):
            raise _OverlongError
        return line

    def pass_open_quote(self) -> tuple[int, bool]:
        """Skip to the end of a quoted cell. Returns how many lines that took, and whether the cell ended."""
        quotes, count = sum(line.count('"') for line in self.row), 0
        while quotes % 2 and (line := self.ahead.popleft() if self.ahead else next(self._lines, "")):
            quotes, count = quotes + line.count('"'), count + 1
        return count, quotes % 2 == 0


class Rows:
    """Gives each non-empty row with its line, or in place of its cells the reason why it cannot be read."""

    def __init__(
        self,
        lines: Iterable[str],
        header: str,
        line: int,
        place: object,
        quotes: bool | None = None,
        longest_row: float = math.inf,
    ) -> None:
        """`line` is the header's number. `quotes` says whether cells are quoted; with None the file must show it."""
        self._separator = separator_of(header)
        self._lines, self._line, self._place = _Lines(lines, longest_row), line, place
        self._width = len(header_cells(header))
        self._stated, self._shown = quotes, True if header.startswith('"') else None

    def __iter__(self) -> Iterator[tuple[int, list[str] | InputError]]:
        lines = self._lines
        reader = csv.reader(
            lines,
            delimiter=self._separator,
            strict=True,
            quoting=csv.QUOTE_NONE if self._stated is False else csv.QUOTE_MINIMAL,
        )
        while True:
            lines.row, lines.size, first = [], 0, self._line + 1
            row: list[str] | InputError
            try:
                row = self._checked(next(reader))
            except StopIteration:
                return
            except _OverlongError:
                row = self._unquoted() or self._overlong()
            except csv.Error as error:
                if not (row := self._unquoted() or []):
                    fix = "a quoted cell must close, and doubles its own quotes"
                    raise InputError(f"{self._place}:{first}: {error}; {fix}") from None
            self._line += len(lines.row)
            if isinstance(row, InputError) or any(map(str.strip, row)):
                yield first, row

    def _checked(self, cells: list[str]) -> list[str] | InputError:
        """A quote that opens one note and another that ends a later one look like a single cell."""
        lines = self._lines.row
        if self._stated is not None or self._shown or '"' not in lines[0]:
            return cells
        if len(lines) == 1:
            if cells == self._split(lines[0]):
                self._shown = False
            elif len(cells) != self._width:
                return self._unquoted() or cells
            elif self._shown is None and any('"' in cell or self._separator in cell for cell in cells):
                self._shown = True
            return cells
        if not self._each_line_is_a_row() or self._width == 1:
            self._shown = True
            return cells
        if self._shown is False or self._lines_are_alike():
            return self._take_first_line()
        if self._separator not in _OFTEN_UNQUOTED:
            return cells
        where = f"{self._place}:{self._line + 1}"
        fix = "give --quotes if the file quotes its cells, or --no-quotes if it does not"
        return InputError(f"{where}: {len(lines)} lines are either one quoted row or as many rows; {fix}")

    def _unquoted(self) -> list[str] | None:
        """The first line with its quotes as characters, if the file can be of that kind."""
        first, *others = self._lines.row
        if self._stated is not None or self._shown or isinstance(first, LongLine) or not self._each_line_is_a_row():
            return None
        is_closed = not others and first.count('"') % 2 == 0
        is_likely = self._separator in _OFTEN_UNQUOTED or is_closed or (others and self._lines_are_alike())
        return self._take_first_line() if is_likely else None

    def _overlong(self) -> InputError:
        where = f"{self._place}:{self._line + 1}"
        is_quoted = self._stated or self._shown or (self._stated is None and self._separator not in _OFTEN_UNQUOTED)
        skipped, ended = self._lines.pass_open_quote() if is_quoted or len(self._lines.row) > 1 else (0, True)
        if not ended:
            raise InputError(f"{where}: a quoted cell is never closed")
        self._line += skipped
        return InputError(f"{where}: a row is over the limit on size; split it")

    def _take_first_line(self) -> list[str]:
        lines = self._lines
        lines.ahead.extendleft(reversed(lines.row[1:]))
        del lines.row[1:]
        self._shown = False
        return self._split(lines.row[0])

    def _each_line_is_a_row(self) -> bool:
        """Where the file has shown that it does not quote, a ragged line among them changes nothing."""
        lines = self._lines.row[:1] if self._shown is False and self._separator in _OFTEN_UNQUOTED else self._lines.row
        return all(line.count(self._separator) == self._width - 1 for line in lines if line.strip())

    def _lines_are_alike(self) -> bool:
        """Whether several columns hold the same kind of number on every line, as ids and dates do."""
        columns = zip(*(self._split(line) for line in self._lines.row if line.strip()), strict=False)
        shapes = [{_SHAPE.sub("0", cell) for cell in column} for column in columns]
        return sum(len(each) == 1 and "0" in min(each) for each in shapes) >= _ALIKE_CELLS

    def _split(self, line: str) -> list[str]:
        return line.rstrip("\r\n").split(self._separator)


def separator_of(header: str) -> str:
    return max("\t,;|", key=header.count)


def header_cells(header: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([header.rstrip("\r\n")], delimiter=separator_of(header)), [])]
