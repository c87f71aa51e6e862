"""Splits lines into cells, and gives each cell its column: by tabs, by bars, or by how the lines are aligned."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from casflow.annotators.layout.lines import Line
from casflow.pipeline.cas import Tokens
from casflow.typesystems.values import Role

# A chart may set its hour off with spaces alone.
_DELIMITER = re.compile(r"[|\t│]|  (?=\d{4} *\|)")
# These are delimiters only where a line has several.
_ALSO_DELIMITERS = (re.compile(r",(?=[^\s\d])|(?<!\d),(?=\d)"), re.compile(" / "))
_FEWEST_REPEATS = 3
_MARKS = ("|", "\t", "│", "   ", "\xa0", " / ")
_HOUR = re.compile(r"(?i)\d\d? ?[ap]m")
_WIDE_GAP = re.compile(r"[ \xa0]{2,}")
_WIDER_GAP = re.compile(r"[ \xa0]{3,}")
# A wrapped line may start this many characters to the left of its column.
_SLACK = 2
_LONGEST_HEADING = 6


class ColumnRule(msgspec.Struct):
    role: Role
    headings: str
    """ "|" separates them."""


class Piece(NamedTuple):
    """The part of a cell that lies on one line."""

    tokens: range
    place: int
    """How many delimiters stand before it or, in an aligned line, how many characters."""


class Column(NamedTuple):
    place: int
    heading: str = ""
    role: Role | None = None


class Row(NamedTuple):
    pieces: list[Piece]
    is_delimited: bool


def split_row(tokens: Tokens, line: Line, *, in_table: bool) -> Row:
    """Two spaces part the cells of a table. Outside one it takes three."""
    begin, end = tokens.begins[line.tokens.start], tokens.ends[line.tokens[-1]]
    text = tokens.text[begin:end]
    # Most lines are prose, which this tells faster than the patterns do.
    if not (in_table or any(mark in text for mark in _MARKS) or text.count(",") - text.count(", ") >= _FEWEST_REPEATS):
        return Row([Piece(line.tokens, line.indent)], False)
    repeated = (each for each in _ALSO_DELIMITERS if len(each.findall(tokens.text, begin, end)) >= _FEWEST_REPEATS)
    delimiter = _DELIMITER if _WIDER_GAP.search(tokens.text, begin, end) else next(repeated, _DELIMITER)
    is_delimited = bool(delimiter.search(tokens.text, tokens.begins[line.content], end))
    if not (is_delimited or in_table or _WIDER_GAP.search(tokens.text, tokens.begins[line.content], end)):
        return Row([Piece(line.tokens, line.indent)], False)
    gaps = list(
        (delimiter if is_delimited else _WIDE_GAP if in_table else _WIDER_GAP).finditer(tokens.text, begin, end)
    )
    stretches = zip([begin, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), end], strict=True)
    pieces = [
        Piece(cell, number if is_delimited else first - begin + line.indent)
        for number, (first, stop) in enumerate(stretches)
        if (cell := tokens.touching(first, stop))
    ]
    return Row(pieces, is_delimited)


class ColumnNames:
    def __init__(self, rules: Iterable[ColumnRule]) -> None:
        self._roles: dict[str, tuple[int, Role]] = {}
        for rank, rule in enumerate(rules):
            for heading in rule.headings.split("|"):
                self._roles.setdefault(heading, (rank, rule.role))

    def header(self, tokens: Tokens, row: Row) -> list[Column] | None:
        """The columns that a row names, if it is a table's header."""
        headings, roles = [_words(tokens, cell) for cell, _ in row.pieces], self._roles_of(tokens, row)
        if Role.DRUG not in roles and headings[:1] in ([["order"]], [["orders"]]):
            roles[0] = Role.DRUG
        roles = [role if words else Role.COMMENT for role, words in zip(roles, headings, strict=True)]  # a chart's days
        known = [role for role in roles if role]
        if not roles[0] and Role.DRUG in roles[1:2]:
            roles[0] = Role.COMMENT  # the number of each row
        if len(known) < 2 or len(known) < len(roles) / 2 or Role.DRUG not in known:
            return None
        return [Column(place, _text(tokens, cell), role) for (cell, place), role in zip(row.pieces, roles, strict=True)]

    def after_heading(self, tokens: Tokens, row: Row) -> list[Column] | None:
        """The columns of a header whose first cell is blank, or was taken as the section's heading."""
        roles = self._roles_of(tokens, row)
        is_named = len(roles) > 1 and sum(map(bool, roles)) > len(roles) / 2
        is_of_allergies = tokens.norms[row.pieces[0].tokens.start].startswith("reaction") if row.pieces else False
        if not (is_named or is_of_allergies) or Role.DRUG in roles:
            return None
        cells = zip(row.pieces, roles, strict=True)
        others = [Column(place + row.is_delimited, _text(tokens, cell), role) for (cell, place), role in cells]
        return [Column(0, "", Role.DRUG), *others]

    def _roles_of(self, tokens: Tokens, row: Row) -> list[Role | None]:
        return [
            Role.TIME_OF_DAY if _HOUR.fullmatch(_text(tokens, cell)) else self._role(_words(tokens, cell))
            for cell, _ in row.pieces
        ]

    def are_headings(self, words: list[str]) -> bool:
        """Whether a line is a header whose gaps have been lost, or the second line of one."""
        return sum(word in self._roles for word in words) >= max(sum(map(str.isalpha, words)) * 0.6, 1)

    def _role(self, words: list[str]) -> Role | None:
        if len(words) > _LONGEST_HEADING:
            return None
        if whole := self._roles.get(" ".join(words)):
            return whole[1]
        ranked = sorted(self._roles[word] for word in words if word in self._roles and len(word) > 1)
        roles = {role for _, role in ranked}
        if Role.DRUG in roles and roles.isdisjoint([Role.DATE, Role.STATUS, Role.REASON]):
            return Role.DRUG
        # "Dose / Frequency" and "How to take" hold the directions, whatever else they name.
        in_order = roles & {Role.DIRECTIONS, Role.DOSE, Role.FREQUENCY, Role.ROUTE}
        if (len(in_order) > 1 or Role.DIRECTIONS in in_order) and Role.DATE not in roles:
            return Role.DIRECTIONS
        return ranked[0][1] if ranked else None


def _words(tokens: Tokens, cell: range) -> list[str]:
    return [word for word in tokens.norms[cell.start : cell.stop] if word.isalpha()]


def _text(tokens: Tokens, cell: range) -> str:
    return tokens.text[tokens.begins[cell.start] : tokens.ends[cell[-1]]]


class Cells:
    """The cells of one item, as its lines are added."""

    def __init__(self, header: list[Column], row: Row) -> None:
        self.pieces: list[tuple[range, int]] = []
        """Each with the index of its column."""
        self.is_delimited = row.is_delimited
        self.columns = list(header) or [Column(piece.place) for piece in row.pieces]
        if not row.is_delimited and len(row.pieces) == len(header):
            # A row with a cell for each heading needs no alignment, and shows where its own lines wrap.
            self.columns = [
                column._replace(place=piece.place) for column, piece in zip(header, row.pieces, strict=True)
            ]
        self._add(row, 0)

    def add_line(self, row: Row) -> None:
        if len(row.pieces) == 1 and self.columns[-1].place < 0:
            self.pieces.append((row.pieces[0].tokens, len(self.columns) - 1))  # The directions go on.
            return
        # A row of bars that is short of cells was wrapped in the middle of its last one.
        last = self.columns[self.pieces[-1][1]].place
        is_wrapped = self.is_delimited and last < self.columns[-1].place
        if self.is_delimited and not row.is_delimited:
            row = Row([Piece(piece.tokens, 0) for piece in row.pieces], True)
        if row.is_delimited == self.is_delimited:
            self._add(row, last if is_wrapped else 0)
        else:
            self.add_directions(row)

    def would_cross(self, place: int, width: int) -> bool:
        """Whether some text starts in the first column and runs on well into the next."""
        return len(self.columns) > 1 and place + _SLACK < self.columns[1].place < place + width - _LONGEST_HEADING

    def add_directions(self, row: Row) -> None:
        """Add a line that runs under the columns, such as "Sig: Take 1 tablet daily"."""
        for tokens, _ in row.pieces:
            self.columns.append(Column(-1, role=Role.DIRECTIONS))
            self.pieces.append((tokens, len(self.columns) - 1))

    def _add(self, row: Row, shift: int) -> None:
        slack = 0 if row.is_delimited else _SLACK
        for tokens, place in row.pieces:
            reached = [index for index, column in enumerate(self.columns) if 0 <= column.place <= place + shift + slack]
            self.pieces.append((tokens, reached[-1] if reached else 0))
