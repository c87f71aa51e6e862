"""What a list says of the drugs that its items name. That outweighs the cues in an item's directions and remarks."""

from collections.abc import Iterator

from casflow.annotators.drug_status.decision import Decision
from casflow.annotators.shared.cues import LEAD_IN
from casflow.annotators.shared.orders import Order, Orders
from casflow.pipeline import Cas
from casflow.typesystems import Drug, ListItem
from casflow.typesystems.values import ENDING_ACTIONS, Action, ItemKind, ItemStatus, Status

LIST_CUE = "list-item"
_BY_TAG: dict[str, Action] = {
    ItemStatus.NEW: Action.STARTED,
    ItemStatus.CHANGED: Action.CHANGED,
    ItemStatus.HELD: Action.HELD,
    ItemStatus.STOPPED: Action.STOPPED,
}
_OVERRULING = (ItemStatus.STOPPED, ItemStatus.HELD, ItemStatus.CONTINUED)
_BY_LIST = {
    "new_medications": Action.STARTED,
    "changed_medications": Action.CHANGED,
    "held_medications": Action.HELD,
    "stopped_medications": Action.STOPPED,
}


def listed_statuses(cas: Cas, decisions: dict[int, Decision]) -> Iterator[tuple[Drug, str, str | None]]:
    """Each drug whose status and action its item decides. `decisions` are those of the cues, by a drug's `id`."""
    for order in Orders(cas).listed() if cas.has(ListItem) else ():
        status, action = _of_order(order, decisions[id(order.drug)])
        yield from ((drug, status, action) for drug in (order.drug, *order.aliases))
    for item in cas.select(ListItem):
        for drug in cas.select_covered(Drug, item)[:1] if item.kind == ItemKind.ALLERGY else ():
            is_denied = (
                any(claim.rank < LEAD_IN for claim in decisions[id(drug)].claims)
                and decisions[id(drug)].status != Status.GIVEN
            )
            if drug.begin == item.nameBegin and item.status != ItemStatus.STOPPED and not is_denied:
                yield drug, Status.ALLERGY, None


def _of_order(order: Order, by_cues: Decision) -> tuple[str, str | None]:
    category = (order.item and order.item.list and order.item.list.category) or ""
    is_inherited = any(claim.rank == LEAD_IN for claim in by_cues.claims)
    if is_inherited and by_cues.action == Action.STARTED and not order.status:
        return Status.GIVEN, Action.STARTED  # "replaced with:" in a list of stopped drugs
    if order.status == ItemStatus.NOT_GIVEN:
        return Status.NOT_GIVEN, None
    if (
        by_cues.status != Status.GIVEN
        and not (order.status or category.endswith("medications"))
        and len(order.parts) > 2
    ):
        return by_cues.status, None
    of_list = _BY_LIST.get(category)
    if of_list in (Action.STOPPED, Action.HELD) and order.status not in _OVERRULING:
        return Status.GIVEN, of_list
    if order.status or of_list:
        return Status.GIVEN, _BY_TAG.get(
            order.status or ""
        ) if order.status in _BY_TAG or of_list in ENDING_ACTIONS else of_list
    if is_inherited or not category.endswith("medications"):
        return by_cues.status, by_cues.action
    return Status.GIVEN, by_cues.action if by_cues.action in (Action.STARTED, Action.CHANGED) else None
