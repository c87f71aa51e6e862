"""Reads an item's status from its tags: "[DISCONTINUED]", "Status: Active", "Patient not taking"."""

from casflow.annotators.shared.orders.parts import TAGS, Kind, Part
from casflow.annotators.shared.orders.text import OrderText
from casflow.annotators.shared.words import split_norms
from casflow.typesystems.values import ItemStatus, Role

_ENDINGS = (Kind.STOPPED, Kind.HELD, Kind.NOT_GIVEN)
_IN_A_PHRASE = (Kind.WORD, Kind.VERB, Kind.FILLER, Kind.REASON, Kind.ELSEWHERE, Kind.STEP, Kind.AND, Kind.TAPER)
# These are tags only where they stand alone: "new" is one, and "new onset" is none.
_AMBIGUOUS = frozenset(
    split_norms("new complete change increase decrease same regular current active taking ordered stop")
)


def tags_of(text: OrderText) -> list[Part]:
    """The tags that are set off from the words around them."""
    found = text.found
    last_doses = [range(part.first, part.stop) for part in text.parts if part.kind is Kind.LAST_GIVEN]
    return [
        part
        for index, part in enumerate(found)
        if part.kind in TAGS
        and not (
            part.kind is Kind.NOT_GIVEN
            and (text.role_of(part) is Role.DATE or any(part.first in each for each in last_doses))
        )  # one dose was refused
        and _is_set_off(text, part, found[index - 1] if index else None, found[index + 1 : index + 2])
    ]


def status_of_item(text: OrderText, tags: list[Part]) -> ItemStatus | None:
    """An ending outweighs other tags, unless the item goes on to say that the drug was resumed."""
    kinds = [tag.kind for tag in tags]
    endings = [index for index, kind in enumerate(kinds) if kind in _ENDINGS]
    if endings and Kind.RESUMED not in kinds[endings[-1] :]:
        return ItemStatus(Kind.HELD if Kind.HELD in kinds and Kind.NOT_GIVEN not in kinds else kinds[endings[-1]])
    if any(text.role_of(part) is Role.TAKING and text.words(part) in (["no"], ["n"]) for part in text.parts):
        return ItemStatus.STOPPED
    for kind in (Kind.CHANGED, Kind.NEW, Kind.CONTINUED, Kind.RESUMED, Kind.ACTIVE):
        if kind in kinds:
            return ItemStatus.CONTINUED if kind is Kind.RESUMED else ItemStatus(kind)
    return None


def _is_set_off(text: OrderText, tag: Part, before: Part | None, after: list[Part]) -> bool:
    if before and before.stop == tag.first and not text.starts_line(tag.first) and text.words(tag)[0] != ":":
        is_infusion_log = before.kind is Kind.NUMBER or text.words(before) == ["intravenous"]
        ends_course = text.words(tag) == ["stop"] and any(
            part.kind in (Kind.DURATION, Kind.LENGTH) for part in text.found
        )
        if ends_course or before.kind in _IN_A_PHRASE or (is_infusion_log and text.words(tag) == ["stopped"]):
            return False
    is_followed = bool(after) and after[0].first == tag.stop and not text.starts_line(tag.stop)
    return not (is_followed and after[0].kind in _IN_A_PHRASE and " ".join(text.words(tag)) in _AMBIGUOUS)
