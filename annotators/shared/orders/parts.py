"""The kinds of part that an order has."""

from enum import StrEnum, auto
from typing import NamedTuple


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


class Part(NamedTuple):
    """Words `first` to `stop` of an OrderText."""

    kind: Kind
    first: int
    stop: int
