import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from casflow.annotators.layout.end_dates import has_ended
from casflow.annotators.layout.item import Item
from casflow.annotators.layout.lines import Line, lines_and_headings
from casflow.annotators.layout.lists import ListBuilder
from casflow.annotators.layout.tables import ColumnNames, ColumnRule
from casflow.annotators.layout.wording import LineWording
from casflow.annotators.shared.orders import Kind, OrderText, item_text, order_grammar, symbols_of
from casflow.annotators.shared.orders.tags import status_of_item, tags_of
from casflow.annotators.shared.taken import Taken
from casflow.pipeline import Annotator, Cas, Param
from casflow.pipeline.cas import Tokens
from casflow.pipeline.files.delimited import read_rules
from casflow.typesystems import Cell, Heading, ItemList, ListItem, Remark, Section, Sentence, Term, Token
from casflow.typesystems.values import Category, ItemKind, ItemStatus, RemarkKind

COLUMNS = Path(__file__).with_name("columns.tsv")
_TICKS = ("x", "✓", "✔", "√", "☑", "☒", "y", "yes")
_TICKED = {
    heading: status
    for status, headings in (
        (ItemStatus.STOPPED, "stop stopped discontinue discontinued cease ceased d/c"),
        (ItemStatus.HELD, "hold held withhold"),
        (ItemStatus.CHANGED, "change changed modify"),
        (ItemStatus.CONTINUED, "continue"),
        (ItemStatus.NEW, "new"),
    )
    for heading in headings.split()
}
# Under these a date says that it was done. A resumption follows the hold, so it comes first.
_DATED = {"resumed": ItemStatus.CONTINUED, "restarted": ItemStatus.CONTINUED, "held": ItemStatus.HELD}
_DAY = re.compile(r"\d\d?[/.-](?:\d\d?|[a-z]{3})(?:[/.-]\d{2,4})?")
_REMARKS = {Kind(kind): kind for kind in RemarkKind if kind != RemarkKind.STATUS}


class ListFinder(Annotator):
    """Finds lists and tables, their items over any number of lines, and each item's cells, remarks and status tag.

    A list has the category of its heading, also where blank lines have ended that heading's section.
    """

    reads = (Token, Sentence, Section, Heading, Term)
    writes = (ItemList, ListItem, Cell, Remark)

    extra_columns: Annotated[
        tuple[Path, ...],
        Param("Tables of more column headings, with the columns role and headings. They win over ours."),
    ] = ()

    def initialize(self) -> None:
        self._names = ColumnNames(read_rules([*self.extra_columns, COLUMNS], ColumnRule))
        order_grammar()

    def process(self, cas: Cas) -> None:
        tokens = cas.tokens
        terms = {tokens.touching(t.begin, t.end): t for t in cas.select(Term) if t.category == Category.DRUG}
        plain, is_no_name = symbols_of(tokens, ()), order_grammar().pattern("never_a_name").fullmatch
        terms = {span: term for span, term in terms.items() if not is_no_name(plain, span.start, span.stop)}
        symbols = symbols_of(tokens, terms)
        wording = LineWording(tokens, cas.sentences, symbols)
        builder = ListBuilder(wording, {span.start: t for span, t in terms.items()}, self._names)
        categories = {section.begin: section.category for section in cas.select(Section)}
        for each in lines_and_headings(tokens, cas.select(Heading)):
            if isinstance(each, Line):
                builder.add(each)
            else:
                builder.open_section(categories.get(each.begin) or "")
        taken = Taken(len(cas.text), [(item.begin, item.end) for item in cas.select(ListItem)])
        for listed in builder.lists:
            items = [item for item in listed.items if taken.is_free(*_offsets(cas, item).values())]
            if items:
                begin, end = _offsets(cas, items[0])["begin"], _offsets(cas, items[-1])["end"]
                parent = cas.create(ItemList, begin=begin, end=end, category=listed.category or None)
                for item in items:
                    _add_item(cas, symbols, item, parent)


def _offsets(cas: Cas, item: Item) -> dict[str, Any]:
    return {"begin": cas.tokens.begins[item.opening.tokens.start], "end": cas.tokens.ends[item.stop - 1]}


def _add_item(cas: Cas, symbols: str, item: Item, parent: ItemList) -> None:
    tokens, columns = cas.tokens, item.cells.columns
    if len(columns) > 1:
        for span, index in item.cells.pieces:
            _, heading, role = columns[index]
            begin, end = tokens.begins[span.start], tokens.ends[span[-1]]
            cas.create(Cell, begin=begin, end=end, column=index + 1, heading=heading or None, role=role)
    status = None
    if item.kind == ItemKind.ORDER:
        text = item_text(tokens, symbols, [(span, index, columns[index].role) for span, index in item.cells.pieces])
        tags = tags_of(text)
        status = status_of_item(text, tags) or _ticked(tokens, item)
        ends = [span for part in text.parts if part.kind is Kind.ENDS for span in text.spans(part)]
        # The two characters after it may be the dash of a period that is still open.
        if ends and status is None and has_ended(cas.text[ends[-1][0] : ends[-1][1] + 2], cas.text):
            status = ItemStatus.STOPPED
        for kind, (begin, end) in [*_remarks(text), *((RemarkKind.STATUS, text.spans(tag)[0]) for tag in tags)]:
            cas.create(Remark, begin=begin, end=end, kind=kind)
    name = tokens.begins[item.name] if item.name < item.stop and item.kind != ItemKind.TEXT else None
    cas.create(ListItem, **_offsets(cas, item), kind=item.kind, status=status, nameBegin=name, list=parent)


def _ticked(tokens: Tokens, item: Item) -> ItemStatus | None:
    """The status whose column has a tick, under headings such as "Continue" and "Stop", or the day of a hold."""
    cells = [
        (heading, "".join(tokens.norms[span.start : span.stop]))
        for span, index in item.cells.pieces
        if (heading := item.cells.columns[index].heading.lower()) in _TICKED or heading in _DATED
    ]
    dated = {heading for heading, text in cells if heading in _DATED and _DAY.fullmatch(text)}
    ticked = (_TICKED[heading] for heading, text in cells if heading in _TICKED and text.strip("[]()") in _TICKS)
    return next((status for heading, status in _DATED.items() if heading in dated), next(ticked, None))


def _remarks(text: OrderText) -> Iterator[tuple[RemarkKind, tuple[int, int]]]:
    return ((_REMARKS[part.kind], span) for part in text.parts if part.kind in _REMARKS for span in text.spans(part))
