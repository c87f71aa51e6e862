"""The parts of an order, and the account that is given of each number in it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from casflow.annotators.shared.grammar import Grammar
from casflow.annotators.shared.layout import LINE_BREAK
from casflow.pipeline.cas import Tokens
from casflow.typesystems.values import Role


class Kind(StrEnum):
    """The patterns of grammar.txt, and two kinds that only a part's place gives it."""

    # What is taken, how and when
    DRUG = auto()
    AMOUNT = auto()
    STRENGTH = auto()
    """A number without a unit, straight after the name."""
    COUNT = auto()
    FORM = auto()
    ROUTE = auto()
    FREQUENCY = auto()
    DURATION = auto()
    LENGTH = auto()
    # What changes how those are read
    TOTAL = auto()
    STEP = auto()
    FORMER = auto()
    DIFFERENTLY = auto()
    IRREGULAR = auto()
    CYCLE = auto()
    VARIABLE = auto()
    TAPER = auto()
    SPLIT = auto()
    # Numbers that are no dose
    SUPPLY = auto()
    REFILL = auto()
    LIMIT = auto()
    PACK = auto()
    LEVEL = auto()
    DILUENT = auto()
    RELEASE = auto()
    DATE = auto()
    ENDS = auto()
    CAUTION = auto()
    # Labels
    LABEL = auto()
    NOTE = auto()
    ALIAS = auto()
    PHARMACY = auto()
    LAST_GIVEN = auto()
    # Tags
    ACTIVE = auto()
    NEW = auto()
    RESUMED = auto()
    CHANGED = auto()
    CONTINUED = auto()
    HELD = auto()
    STOPPED = auto()
    NOT_GIVEN = auto()
    UNTICKED = auto()
    # The rest
    NUMBER = auto()
    UNIT = auto()
    VERB = auto()
    REASON = auto()
    ELSEWHERE = auto()
    FILLER = auto()
    WORD = auto()
    AND = auto()
    STOP = auto()
    COMMA = auto()
    OPEN = auto()
    CLOSE = auto()
    BORDER = auto()
    ASIDE = auto()
    """A number or schedule that is about something else."""
    STRAY = auto()
    """A number that may belong to the dose, and that nothing explains."""


DOSES = frozenset([Kind.AMOUNT, Kind.STRENGTH, Kind.COUNT])
TAGS = frozenset(
    [Kind.ACTIVE, Kind.NEW, Kind.RESUMED, Kind.CHANGED, Kind.CONTINUED, Kind.HELD, Kind.STOPPED, Kind.NOT_GIVEN]
)
REMARKS = frozenset([Kind.NOTE, Kind.ALIAS, Kind.PHARMACY, Kind.LAST_GIVEN, Kind.CAUTION, Kind.ENDS])
"""Each takes in the rest of its line or cell."""
GLUE = frozenset([Kind.FILLER, Kind.COMMA, Kind.OPEN, Kind.CLOSE, Kind.BORDER, Kind.FORM, Kind.ROUTE, Kind.RELEASE])
"""What can stand between a dose and its schedule."""
PROSE = frozenset([Kind.WORD, Kind.REASON, Kind.ELSEWHERE])

BORDER = -1
"""In place of a token's position: the edge of a cell."""

_KINDS = {kind.value: kind for kind in Kind}
_ENDS_REMARK = REMARKS | {Kind.BORDER, Kind.LABEL, Kind.SUPPLY, Kind.REFILL}
_BEFORE_SCHEDULE = GLUE | DOSES | {Kind.VERB, Kind.TOTAL, Kind.LABEL}
_OUTSIDE_ORDER = {
    Role.SUPPLY: Kind.SUPPLY,
    Role.DATE: Kind.DATE,
    Role.END_DATE: Kind.ENDS,
    Role.REASON: Kind.NOTE,
    Role.TAKING: Kind.NOTE,
    Role.COMMENT: Kind.NOTE,
    Role.FORMER: Kind.NOTE,
}
_MAY_HOLD_DURATION = (Role.DURATION, Role.END_DATE, Role.COMMENT)
# More tablets than this, named after the schedule, are the pack.
_MOST_AT_ONCE = 4
_SMALLEST_TUBE = 10


class Part(NamedTuple):
    """Words `first` to `stop` of an OrderText."""

    kind: Kind
    first: int
    stop: int


@cache
def order_grammar() -> Grammar:
    return Grammar(Path(__file__).with_name("grammar.txt"))


def symbols_of(tokens: Tokens, drugs: Iterable[range]) -> str:
    """A note as the grammar sees it, with the tokens of these drug names masked."""
    symbols, mask = tokens.derive(_symbols).copy(), order_grammar().symbol("DRUG")
    measured = order_grammar().pattern("measured")
    for drug in drugs:
        # Some brands end in a number, which is their strength if a unit follows: "Pan 40 mg".
        is_dosed = len(drug) > 1 and measured.match("".join(symbols[drug.stop - 1 : drug.stop + 1]))
        symbols[drug.start : drug.stop - bool(is_dosed)] = mask * (len(drug) - bool(is_dosed))
    return "".join(symbols)


def _symbols(tokens: Tokens) -> list[str]:
    return list(map(order_grammar().symbol, tokens.norms))


class OrderText:
    """Some tokens in the order in which they are read. In a table that is cell by cell, however the cells wrap."""

    def __init__(
        self,
        tokens: Tokens,
        symbols: str,
        cells: Iterable[tuple[Sequence[range], Role | None]],
        *,
        is_item: bool = False,
    ) -> None:
        self.tokens = tokens
        self.positions: list[int] = []
        self._roles: dict[int, Role] = {}
        pieces: list[str] = []
        border = order_grammar().symbol("BORDER")
        for ranges, role in cells:
            if pieces:
                pieces.append(border)
                self.positions.append(BORDER)
            if role:
                self._roles[len(self.positions)] = role
            for each in ranges:
                pieces.append(symbols[each.start : each.stop])
                self.positions += each
        self.symbols = "".join(pieces)
        if is_item and (number := order_grammar().pattern("row_number").match(self.symbols)):
            self.symbols = order_grammar().symbol("•") * number.end() + self.symbols[number.end() :]
        self.found = [Part(_KINDS[name], first, stop) for name, first, stop in order_grammar().find(self.symbols)]
        """The parts by their wording alone."""

    @cached_property
    def parts(self) -> list[Part]:
        """The parts by their wording and their place."""
        return self.accounted(self._with_grid(self._with_remarks()))

    def words(self, part: Part) -> list[str]:
        return [self.tokens.norms[at] for at in self.positions[part.first : part.stop] if at != BORDER]

    def spans(self, part: Part) -> list[tuple[int, int]]:
        """A part's offsets in the note. It has several if other cells stand between its lines."""
        spans: list[tuple[int, int]] = []
        last = BORDER - 1
        for at in self.positions[part.first : part.stop]:
            if at != BORDER:
                spans.append((spans.pop()[0] if at == last + 1 else self.tokens.begins[at], self.tokens.ends[at]))
                last = at
        return spans

    def starts_line(self, index: int) -> bool:
        """Whether the word at this index is the first of its line or cell. So is the end of the text."""
        if not 0 < index < len(self.positions) or BORDER in (pair := self.positions[index - 1 : index + 1]):
            return True
        return bool(LINE_BREAK.search(self.tokens.text, self.tokens.ends[pair[0]], self.tokens.begins[pair[1]]))

    def role_of(self, part: Part) -> Role | None:
        first = part.first
        while first and self.positions[first - 1] != BORDER:
            first -= 1
        return self._roles.get(first)

    def _with_remarks(self) -> list[Part]:
        """A labelled remark is one part, and so is a cell whose column is outside the order."""
        parts: list[Part] = []
        column = self._roles.get(0)
        for part in self.found:
            last = parts[-1].kind if parts else None
            if part.kind is Kind.BORDER:
                column = self._roles.get(part.stop)
            elif part.kind in (Kind.DURATION, Kind.LENGTH) and column in _MAY_HOLD_DURATION and last is Kind.BORDER:
                part = part._replace(kind=Kind.DURATION)
            elif column in _OUTSIDE_ORDER:
                first = parts.pop().first if last is _OUTSIDE_ORDER[column] else part.first
                part = Part(_OUTSIDE_ORDER[column], first, part.stop)
            elif last in REMARKS and not self._ends_remark(last, part):
                part = parts.pop()._replace(stop=part.stop)
            elif part.kind is Kind.NUMBER and column in (Role.DOSE, Role.STRENGTH):
                part = part._replace(kind=Kind.STRENGTH)
            elif part.kind is Kind.NUMBER and column is Role.DURATION:
                part = part._replace(kind=Kind.ASIDE)
            parts.append(part)
        return parts

    def _with_grid(self, parts: list[Part]) -> list[Part]:
        """The cells under "Morning", "Noon" and "Night" are one schedule, and so are the hours under "Times".

        Where the directions give a schedule, these only repeat it.
        """
        if not self._roles:
            return parts
        cells = [(part, self.role_of(part)) for part in parts if part.kind not in (Kind.BORDER, Kind.COMMA)]
        hours = [part for part, role in cells if role is Role.FREQUENCY]
        are_hours = all(part.kind is Kind.NUMBER for part in hours)
        grid = [part for part, role in cells if role is Role.TIME_OF_DAY] or (hours if are_hours else [])
        if not grid:
            return parts
        first, stop = grid[0].first, grid[-1].stop
        before, after = [part for part in parts if part.stop <= first], [part for part in parts if part.first >= stop]
        is_told = any(part.kind is Kind.FREQUENCY for part in before + after)
        return [*before, Part(Kind.NOTE if is_told else Kind.FREQUENCY, first, stop), *after]

    def _ends_remark(self, remark: Kind, part: Part) -> bool:
        is_brief = remark in (Kind.CAUTION, Kind.ENDS, Kind.ALIAS)
        closes = is_brief and part.kind in (Kind.STOP, Kind.CLOSE, Kind.COMMA, Kind.STEP, Kind.VERB)
        return closes or part.kind in _ENDS_REMARK or self.starts_line(part.first)

    def accounted(self, parts: list[Part]) -> list[Part]:
        """Give each number and schedule the kind that its place shows: 28 tablets after the schedule are the supply."""
        seen: set[Kind] = set()
        accounted: list[Part] = []
        lead = Kind.DRUG
        for index, part in enumerate(parts):
            kind = part.kind
            if kind in DOSES:
                is_supply = self._is_supply(parts, index, seen)
                kind = Kind.SUPPLY if is_supply else self._dose_kind(part, seen, lead, _has_schedule_next(parts, index))
            elif kind is Kind.FREQUENCY:
                is_foreign = lead is Kind.ELSEWHERE or (
                    Kind.FREQUENCY in seen and (lead in PROSE or lead is Kind.ASIDE)
                )
                kind = Kind.ASIDE if is_foreign and not self._is_as_needed(part) else kind
                if lead is Kind.FREQUENCY and order_grammar().pattern("times_n").fullmatch(self.symbols, *part[1:]):
                    kind = Kind.DURATION  # "q4h x3"
            elif kind is Kind.NUMBER and lead in (Kind.AND, Kind.STEP) and _has_schedule_next(parts, index):
                kind = Kind.STRENGTH  # "200 in the morning and 100 at night"
            elif kind in (Kind.NUMBER, Kind.UNIT):
                is_in_prose = lead in PROSE and not (_has_schedule_next(parts, index) or self.starts_line(part.first))
                is_other = Kind.FREQUENCY in seen or is_in_prose or lead is Kind.FORMER or self._is_code(part, lead)
                kind = Kind.ASIDE if is_other else Kind.STRAY
            elif kind is Kind.LENGTH:
                kind = Kind.DURATION if lead in (Kind.FREQUENCY, Kind.LABEL) else Kind.ASIDE
            elif kind in (Kind.IRREGULAR, Kind.TAPER, Kind.VARIABLE) and Kind.FREQUENCY in seen and lead is Kind.WORD:
                kind = kind if kind is Kind.IRREGULAR and self.words(part) == ["except"] else Kind.ASIDE
            is_next_drug = kind is Kind.DRUG and parts[index - 1].kind not in (Kind.OPEN, Kind.BORDER)
            if is_next_drug or kind in (Kind.STEP, Kind.DIFFERENTLY):
                seen.clear()
            seen.add(kind)
            if kind not in GLUE:
                lead = kind
            accounted.append(part if kind is part.kind else part._replace(kind=kind))
        return accounted

    def _is_supply(self, parts: list[Part], index: int, seen: set[Kind]) -> bool:
        """Whether a count or a volume is the pack, as the directions follow it ("28 tablet - take one") or are over."""
        part = parts[index]
        words = self.words(part)
        is_volume = len(words) == 2 and words[1] in order_grammar().classes["volume"]
        if not (is_volume or part.kind is Kind.COUNT):
            return False
        following = next((each.kind for each in parts[index + 1 : index + 4] if each.kind not in GLUE), None)
        if Kind.FREQUENCY in seen:
            return following is Kind.REFILL or (
                Kind.VERB in seen and self.starts_line(part.first) and following is None
            )
        is_many = _size(words) > _MOST_AT_ONCE and not is_volume
        return Kind.VERB not in seen and (following is Kind.VERB or (is_many and following in (Kind.COUNT, Kind.LABEL)))

    def _dose_kind(self, part: Part, seen: set[Kind], lead: Kind, has_schedule_next: bool) -> Kind:
        """`lead` is the last part before it that is more than glue."""
        if lead is Kind.ELSEWHERE:
            return Kind.ASIDE
        if Kind.FREQUENCY not in seen or lead in (Kind.FORMER, Kind.LABEL):
            return part.kind
        if lead in PROSE or lead is Kind.ASIDE:
            return Kind.STRAY if has_schedule_next and lead is not Kind.ASIDE else Kind.ASIDE
        if has_schedule_next or lead is Kind.AND:
            return part.kind
        words = self.words(part)
        size = _size(words)
        is_bulk = words[-1] in ("g", "gm", "gram", "grams") and size >= _SMALLEST_TUBE
        if part.kind is Kind.COUNT or is_bulk or (len(words) == 2 and words[-1] in order_grammar().classes["volume"]):
            return Kind.SUPPLY if Kind.COUNT in seen or size > _MOST_AT_ONCE or size == 1 else Kind.STRAY
        return part.kind if lead in DOSES or lead is Kind.FREQUENCY or seen.isdisjoint(DOSES) else Kind.ASIDE

    def _is_as_needed(self, part: Part) -> bool:
        return bool(order_grammar().pattern("needed").fullmatch(self.symbols, part.first, part.stop))

    def _is_code(self, part: Part, lead: Kind) -> bool:
        """Whether a number before the schedule is a row's number, a time of day or part of a name."""
        words = self.words(part)
        is_alone = self.starts_line(part.first) and self.starts_line(part.stop)
        return part.first == 0 or lead is Kind.DATE or len(words) > 1 or (is_alone and len(words[0]) > 1)


def _has_schedule_next(parts: list[Part], index: int) -> bool:
    following = next((part.kind for part in parts[index + 1 : index + 16] if part.kind not in _BEFORE_SCHEDULE), None)
    return following in (Kind.FREQUENCY, Kind.DURATION)


def _size(words: list[str]) -> float:
    if words[0] in order_grammar().classes["many"]:
        return _MOST_AT_ONCE + 1
    return float(words[0]) if words[0].replace(".", "", 1).isdecimal() else 0
