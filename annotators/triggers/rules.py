"""A row of a trigger table."""

from typing import Annotated, Literal

import msgspec

Direction = Literal[
    "event trigger drug",
    "drug trigger event",
    "trigger drug event",
    "trigger event drug",
    "drug event trigger",
    "event drug trigger",
    "drug event",
    "between",
    "anywhere",
]
Fact = Literal["allergy", "stopped", "current", "reaction", "known_effect", "indication"]
Reach = Annotated[float, msgspec.Meta(gt=0)]


class TriggerRule(msgspec.Struct, frozen=True):
    """Phrases that speak for or against a pair when they stand in a given order with its drug and event."""

    id: str
    phrases: str
    direction: Direction
    """In "drug event" the phrase is part of the event: "digoxin toxicity"."""
    strength: Annotated[float, msgspec.Meta(ge=0, le=1)]
    first_gap: Reach = 10
    """The number of tokens between the first two of the three at which the strength has halved."""
    second_gap: Reach = 10
    role: Literal["suggests", "opposes", "denies"] = "suggests"
    when: Fact | None = None
    needs: str = ""
    """Phrases of which one must also stand in the drug's or the event's sentence: "developed" + "changed"."""
