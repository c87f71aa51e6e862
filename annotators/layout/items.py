"""Groups a note's lines into items, and its items into lists."""

import re
from dataclasses import dataclass, field

from casflow.annotators.layout.lines import Line
from casflow.annotators.layout.tables import Cells, Column, ColumnNames, Row, split_row
from casflow.annotators.shared.orders import DOSES, REMARKS, TAGS, Kind, OrderText, order_grammar
from casflow.pipeline.cas import Spans, Tokens
from casflow.typesystems import Term
from casflow.typesystems.values import ItemKind, Role

ALLERGIES = "allergies"
# These lists say something strong of their drugs, so a line that is no item ends them.
_STRICT = (ALLERGIES, "stopped_medications", "held_medications", "new_medications", "changed_medications")
_SHORT_LINE = 14
_MOST_OTHER_WORDS = 3
_INTRODUCTION_LINES = 2
_OF_ORDERS = (Role.DOSE, Role.DIRECTIONS, Role.FREQUENCY, Role.STRENGTH, Role.TIME_OF_DAY)
_NAMES_ALLERGIES = re.compile("allerg|reaction|criticality|manifestation")
_NAMES_DRUGS = re.compile("drug|medic|order")
_MARKS = frozenset([Kind.OPEN, Kind.CLOSE, Kind.COMMA, Kind.STOP])
_GOING_ON = DOSES | REMARKS | {Kind.VERB, Kind.LABEL, Kind.SUPPLY, Kind.REFILL, Kind.LIMIT, Kind.STEP, Kind.FORMER}
_GOING_ON |= {Kind.FREQUENCY, Kind.DURATION, Kind.UNIT, Kind.PACK, Kind.TAPER, Kind.DILUENT}
_BARE = TAGS | {Kind.DRUG, Kind.AMOUNT, Kind.UNTICKED, Kind.OPEN, Kind.CLOSE}
_SHOWS_ORDER = frozenset([Kind.FREQUENCY, Kind.FORM, Kind.ROUTE, Kind.PACK])


@dataclass
class Item:
    kind: ItemKind
    opening: Line
    name: int
    """The token at which it names its drug."""
    stop: int
    cells: Cells
    ingredient: str | None = None


@dataclass
class ItemList:
    category: str
    header: list[Column] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)


class ListBuilder:
    """Takes a note's headings and lines in order."""

    def __init__(
        self, tokens: Tokens, sentences: Spans, symbols: str, terms: dict[int, Term], names: ColumnNames
    ) -> None:
        """`terms` are the drug terms by their first token, and `symbols` the note with those masked."""
        self.lists = [ItemList("")]
        self._tokens, self._symbols, self._terms, self._names = tokens, symbols, terms, names
        self._sentence_begins = set(sentences.begins)
        self._pattern = order_grammar().pattern
        self._item: Item | None = None
        self._other_lines = 0
        self._section = ""

    def open_section(self, category: str) -> None:
        """A table's header holds on through the subheadings of its list."""
        last, self._section = self.lists[-1], category
        goes_on = category.endswith("medications") and last.category.endswith("medications")
        self._open(ItemList(category, last.header if goes_on else []))

    def add(self, line: Line) -> None:
        if not self._pattern("lettered").search(self._symbols, line.tokens.start, line.tokens.stop):
            return  # a rule under a header
        listed = self.lists[-1]
        if line.follows_blank and listed.category in _STRICT and listed.items and self._is_over(listed, line):
            listed = self._open(ItemList(""))
        row = split_row(self._tokens, line, in_table=bool(listed.header))
        name = self._name_at(line, row)
        term = self._terms.get(name)
        if self._item and self._continues(self._item, line, row, term):
            self._extend(self._item, line, row)
        elif not term and self._takes_header(line):
            self._item = None
        elif kind := self._kind_of(line, name, term):
            if (
                listed.items
                and (kind == ItemKind.TEXT) != (listed.items[-1].kind == ItemKind.TEXT)
                and not self._is_listing()
            ):
                listed = self._open(ItemList(listed.category))
            self._item = Item(
                kind, line, name, line.tokens.stop, Cells(self._header_for(row), row), term.ingredient if term else None
            )
            listed.items.append(self._item)
        else:
            self._pass_over(line)

    def _is_over(self, listed: ItemList, line: Line) -> bool:
        """Whether a blank line ends a list: it began on the line of its heading, or bullets change, or doses follow."""
        if listed.category == ALLERGIES and self._pattern("stated").search(
            self._symbols, line.tokens.start, line.tokens.stop
        ):
            return not self._pattern("date").search(self._symbols, line.tokens.start, line.tokens.stop)
        first = listed.items[0].opening
        return first.follows_heading or line.has_bullet != first.has_bullet

    def _open(self, listed: ItemList) -> ItemList:
        self.lists.append(listed)
        self._item, self._other_lines = None, 0
        return listed

    def _is_listing(self) -> bool:
        return self.lists[-1].category.endswith(("medications", ALLERGIES))

    def _header_for(self, row: Row) -> list[Column]:
        return self.lists[-1].header if len(row.pieces) > 1 else []

    def _name_at(self, line: Line, row: Row) -> int:
        """The token at which a line would name its drug: in the drug's column, or after any tag, date or form."""
        first, stop = line.content, line.tokens.stop
        header = self._header_for(row)
        if header and header[0].role != Role.DRUG:
            cells = Cells(header, row)
            first = next((tokens.start for tokens, at in cells.pieces if cells.columns[at].role == Role.DRUG), first)
        opening = self._pattern("opening").match(self._symbols, first, stop)
        return opening.end() if opening else first

    def _takes_header(self, line: Line) -> bool:
        listed = self.lists[-1]
        if self._pattern("stated").search(self._symbols, line.tokens.start, line.tokens.stop):
            return False
        row = split_row(self._tokens, line, in_table=True)
        if (
            line.follows_heading
            and listed.category == ALLERGIES
            and self._tokens.norms[line.tokens.start].startswith("reaction")
        ):
            listed.header = self._names.after_heading(self._tokens, row)
            return True
        may_be_header = len(row.pieces) > 1 and (listed.items or not listed.header)
        header = self._names.header(self._tokens, row) if may_be_header else None
        if header and (category := self._category_of(header)) is not None:
            self._open(ItemList(category, header))
            return True
        words = self._tokens.norms[line.tokens.start : line.tokens.stop]
        return self._is_listing() and not listed.items and self._names.are_headings(words)

    def _category_of(self, header: list[Column]) -> str | None:
        """What a table lists; None if it may be anything, such as results."""
        category, headings = self.lists[-1].category, " ".join(column.heading.lower() for column in header)
        if any(column.role in _OF_ORDERS for column in header):
            return category if category.endswith("medications") else "medications"
        if _NAMES_ALLERGIES.search(headings) or (category == ALLERGIES and not self.lists[-1].items):
            return ALLERGIES
        return (
            category if category.endswith("medications") else "medications" if _NAMES_DRUGS.search(headings) else None
        )

    def _continues(self, item: Item, line: Line, row: Row, term: Term | None) -> bool:
        first, stop = line.tokens.start, line.tokens.stop
        is_wrap = self._tokens.begins[first] not in self._sentence_begins
        is_indented = line.indent > item.opening.indent and not line.follows_blank
        if item.kind == ItemKind.TEXT:
            return not line.has_bullet and (is_wrap or (is_indented and not term))
        words, own = self._tokens.norms[item.opening.tokens.start : first], self._tokens.norms[first:stop]
        if words.count("(") > words.count(")") and own.count(")") > own.count("(") and not line.has_bullet:
            return True
        if term:
            return item.kind == ItemKind.ORDER and self._is_second_name(item, line, term)
        if item.kind == ItemKind.ALLERGY:
            return not line.has_bullet and (is_wrap or is_indented)
        if line.has_bullet and item.opening.has_bullet and not is_indented and not self._is_false_bullet(line):
            return False
        if self._goes_on(first, stop):
            return not line.follows_blank or not self._is_prose(line)
        if line.follows_blank or self._is_unlisted_order(line, self._name_at(line, row)):
            return is_indented and len(item.cells.columns) > 1 and len(row.pieces) < len(item.cells.columns) - 1
        is_table_wrap = len(item.cells.columns) > 2 and 1 < len(row.pieces) < len(item.cells.columns)
        return (
            is_indented
            or is_wrap
            or is_table_wrap
            or self._tokens.words[first].islower()
            or self._tokens.norms[first] in "(["
        )

    def _goes_on(self, first: int, stop: int) -> bool:
        """Whether some words start as the rest of an order does."""
        parts = order_grammar().find(self._symbols[first:stop])
        opening = next((name for name, _, _ in parts if name not in _MARKS), "")
        return opening in _GOING_ON or bool(self._pattern("going_on").match(self._symbols, first, stop))

    def _is_false_bullet(self, line: Line) -> bool:
        """Whether a line was wrapped inside "--" or "Two (2)"."""
        before, first = self._tokens.norms[line.tokens.start - 1 : line.tokens.start + 1]
        return before == first == "-" or (first == "(" and before in order_grammar().classes["numeral"])

    def _is_second_name(self, item: Item, line: Line, term: Term) -> bool:
        """Whether a line that opens with a drug names the item's drug again, and not the next item's."""
        if line.follows_blank:
            return False
        norms, first = self._tokens.norms, line.tokens.start
        if line.has_bullet or term.begin > self._tokens.begins[min(first + 2, line.tokens[-1])]:
            return False
        is_same = term.ingredient == item.ingredient
        if norms[first] in "([" and not self._pattern("tag").match(self._symbols, first + 1):
            return True
        if norms[first : first + 2] == ["rx", "*"]:
            return item.opening.has_bullet or is_same
        has_dose = self._pattern("stated").search(self._symbols, first, line.tokens.stop)
        if item.opening.follows_heading:
            return is_same and not has_dose
        is_indented = line.indent > item.opening.indent
        return (is_same or not has_dose or not item.ingredient) if is_indented else is_same and not has_dose

    def _extend(self, item: Item, line: Line, row: Row) -> None:
        item.stop = line.tokens.stop
        is_labelled = self._pattern("labelled").match(self._symbols, line.tokens.start, line.tokens.stop)
        is_table = len(item.cells.columns) > 1
        cells = split_row(self._tokens, line, in_table=True) if is_table else row
        is_aligned = len(cells.pieces) > 1 and item.cells.columns[-1].place > 0 and not cells.is_delimited
        width = self._tokens.ends[line.tokens[-1]] - self._tokens.begins[line.tokens.start]
        runs_under = (
            not item.cells.is_delimited and len(cells.pieces) == 1 and item.cells.would_cross(line.indent, width)
        )
        if is_table and (is_aligned or not (is_labelled or runs_under)):
            item.cells.add_line(cells)
        elif is_table or len(row.pieces) > 1:
            item.cells.add_directions(row)
        else:
            item.cells.pieces.append((line.tokens, 0))

    def _kind_of(self, line: Line, name: int, term: Term | None) -> ItemKind | None:
        category = self.lists[-1].category
        if category == ALLERGIES:
            return ItemKind.ALLERGY if self._is_allergy(line, term) else None
        if term and not self._is_about(line, name):
            is_next = bool(self._item and self._item.kind == ItemKind.ORDER and self._item.opening.has_bullet)
            is_next = is_next and line.has_bullet and len(line.tokens) <= _SHORT_LINE
            if self._is_listing() or is_next or self._is_bare_order(line):
                return ItemKind.ORDER
        elif not term and self._is_unlisted_order(line, name):
            return ItemKind.ORDER
        return ItemKind.TEXT if line.has_bullet else None

    def _is_allergy(self, line: Line, term: Term | None) -> bool:
        span = line.tokens.start, line.tokens.stop
        if self._pattern("prescribed").search(self._symbols, *span):
            return False
        if line.has_bullet or line.follows_heading or self.lists[-1].header:
            return True
        is_short = len(line.tokens) <= _SHORT_LINE and not self._is_prose(line)
        return (is_short and bool(term)) if line.follows_blank and self.lists[-1].items else is_short or bool(term)

    def _is_about(self, line: Line, name: int) -> bool:
        """Whether a line that opens with a drug only tells of it: "Warfarin was stopped", "Digoxin toxicity, ..."."""
        stop = line.tokens.stop
        if self._pattern("subject_of_verb").match(self._symbols, name, stop):
            return True
        if self._pattern("soon_dosed").match(self._symbols, name, stop):
            return False
        kinds = [part.kind for part in OrderText(self._tokens, self._symbols, [([range(name, stop)], None)]).found]
        return self._is_prose(line) or (kinds[1:2] == [Kind.WORD] and kinds.count(Kind.WORD) > _MOST_OTHER_WORDS)

    def _is_bare_order(self, line: Line) -> bool:
        """Whether a line that stands under no medication heading is an order and nothing else."""
        is_start = self._tokens.begins[line.tokens.start] in self._sentence_begins or line.follows_heading
        is_start = is_start or self._tokens.norms[line.tokens.start - 1] in "-=_*"
        if not is_start or self._is_prose(line):
            return False
        if self._pattern("drug_label").match(self._symbols, line.content):
            return True
        kinds = {part.kind for part in OrderText(self._tokens, self._symbols, [([line.tokens], None)]).found}
        return not kinds.isdisjoint(DOSES) and (kinds <= _BARE or not kinds.isdisjoint(_SHOWS_ORDER))

    def _is_unlisted_order(self, line: Line, name: int) -> bool:
        """Whether a line orders a drug that is in no vocabulary: a few words, and then a dose or a form."""
        listed = self.lists[-1]
        if not (listed.category.endswith("medications") or (self._item and self._item.kind == ItemKind.ORDER)):
            return False
        is_order = self._pattern("unlisted_order").match(self._symbols, name, line.tokens.stop)
        if not is_order or self._is_prose(line) or self._goes_on(name, line.tokens.stop):
            return False
        return line.has_bullet or not (self._item and self._item.opening.has_bullet)

    def _is_prose(self, line: Line) -> bool:
        return bool(self._pattern("narrating").search(self._symbols, line.tokens.start, line.tokens.stop))

    def _pass_over(self, line: Line) -> None:
        """A line that is no item. A few may introduce a list; after its items, one can end it."""
        listed = self.lists[-1]
        self._item = None
        self._other_lines += 1
        if listed.category in _STRICT:
            is_over = (listed.items and (line.follows_blank or self._is_prose(line))) or line.follows_heading
            if is_over or self._other_lines > _INTRODUCTION_LINES:
                self._open(ItemList(""))
        elif listed.items and (line.follows_blank or not self._is_listing()):
            self._open(ItemList(listed.category if listed.category == self._section else ""))
