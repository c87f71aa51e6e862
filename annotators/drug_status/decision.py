"""From the cues that reach a drug to its status and action."""

from typing import NamedTuple

from casflow.annotators.shared.cues import Claim, Reading

STATUSES = ("not_given", "allergy", "given")
ACTIONS = ("stopped", "held", "changed", "started")
ROLES = (*STATUSES, *ACTIONS, "replaced", "continued", "conditional", "other_person")
"""Beyond the statuses and actions: replaced is stopped where another drug takes over and else changed; continued
states that nothing was done; conditional puts an action in doubt; other_person is not_given, whatever else is said."""

_TAKING_OVER = frozenset(["to", "with", "by", "for", ">"])
_LONGEST_HANDOVER = 12
_PRECEDENCE = {role: order for order, role in enumerate(ROLES)}


class Decision(NamedTuple):
    status: str
    action: str | None
    claims: list[Claim]


def decide(readings: list[Reading], norms: list[str]) -> list[Decision]:
    decisions, handover = [], None
    for index, reading in enumerate(readings):
        status, action, claims = _decide_one(reading.claims) if reading.claims else ("given", None, [])
        if handover and status == "given" and action is None:
            action, claims = "started", [handover]
        handover = None
        if action == "replaced":
            is_switch = index + 1 < len(readings) and _takes_over(reading, readings[index + 1], norms)
            action, handover = ("stopped", claims[-1]) if is_switch else ("changed", None)
        decisions.append(Decision(status, action, claims))
    return decisions


def _decide_one(claims: list[Claim]) -> Decision:
    """The nearest cue decides. Any action, even none ("continue"), implies that the drug was given."""
    by_role = {claim.rule.role: claim for claim in claims}
    if relative := by_role.get("other_person"):
        return Decision("not_given", None, [relative])
    claims = [claim for claim in claims if claim.rule.role != "conditional"]
    claims.sort(key=lambda claim: (claim.rank, _PRECEDENCE[claim.rule.role]))
    if not claims:
        return Decision("given", None, [])
    nearest = claims[0]
    if nearest.rule.role in ("not_given", "allergy"):
        return Decision(nearest.rule.role, None, [nearest])
    if "allergy" in by_role and nearest.rule.role in ("given", "stopped") and by_role["allergy"].rank > 1:
        return Decision("allergy", None, [by_role["allergy"]])
    act = next((claim for claim in claims if claim.rule.role not in STATUSES), None)
    if act is None or act.rule.role == "continued":
        return Decision("given", None, [])
    if act.rank < 2 and (condition := by_role.get("conditional")):
        return Decision("not_given" if act.rule.role == "started" else "given", None, [condition])
    return Decision("given", act.rule.role, [act])


def _takes_over(old: Reading, new: Reading, norms: list[str]) -> bool:
    """Whether the next drug is another one that stands where "to B" does in "A was changed to B"."""
    if old.sentence != new.sentence or new.span.start - old.span.stop > _LONGEST_HANDOVER:
        return False
    between = norms[old.span.stop : new.span.start]
    is_other = norms[old.span.start : old.span.stop] != norms[new.span.start : new.span.stop]
    return is_other and not _TAKING_OVER.isdisjoint(between[-4:]) and {",", "and", ";"}.isdisjoint(between[-4:])
