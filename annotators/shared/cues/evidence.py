"""Shows the deciding cues as annotations."""

from collections.abc import Collection, Iterable

from casflow.annotators.shared.cues.scope import Claim
from casflow.pipeline.cas import Cas
from casflow.typesystems import Cue


def record_cues(cas: Cas, claims: Iterable[Claim], roles: Collection[str]) -> None:
    """Make the Cues of these roles those of the claims. A phrase that decided several things is marked once."""
    tokens = cas.tokens
    wanted = {
        (tokens.begins[first], tokens.ends[stop - 1], rule.id): rule.role for rule, first, stop, _ in claims if stop
    }
    taken: set[int] = set()
    for cue in cas.select(Cue):
        if cue.role in roles and (cue.begin, cue.end, cue.rule) not in wanted:
            cas.remove(cue)
        else:
            taken.update(range(cue.begin, cue.end))
    for (begin, end, rule_id), role in wanted.items():
        if taken.isdisjoint(range(begin, end)):
            taken.update(range(begin, end))
            cas.create(Cue, begin=begin, end=end, rule=rule_id, role=role)
