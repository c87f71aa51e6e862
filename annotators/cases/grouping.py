"""Sorts a note's links into cases: one for each suspect and harm."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from casflow.annotators.shared.suspects import is_class, members_among
from casflow.pipeline.clinical.evidence import event_name, ingredient_name
from casflow.pipeline.clinical.harms import harms_of
from casflow.typesystems import AdverseEvent, Drug, Status, status_of
from casflow.typesystems.values import ENDING_ACTIONS, Action


@dataclass
class Case:
    suspect: str
    harm: str
    links: list[AdverseEvent] = field(default_factory=list)


def cases_of(links: Sequence[AdverseEvent], drugs: Sequence[Drug]) -> list[Case]:
    by_suspect: dict[str, list[AdverseEvent]] = {}
    members: dict[str, str] = {}
    for link in links:
        name = ingredient_name(link.Governor)
        if link.Governor.status != Status.ALLERGY and is_class(name):
            name = members.get(name) or members.setdefault(name, _member_meant(link, links, drugs))
        by_suspect.setdefault(name, []).append(link)
    cases: dict[tuple[str, str], Case] = {}
    for suspect, own in by_suspect.items():
        harms = harms_of(event_name(link.Dependent) for link in own)
        for link in own:
            key = suspect, harms[event_name(link.Dependent)]
            cases.setdefault(key, Case(*key)).links.append(link)
    return sorted(cases.values(), key=lambda case: case.links[0].begin)


def _member_meant(link: AdverseEvent, links: Sequence[AdverseEvent], drugs: Sequence[Drug]) -> str:
    """The one member of the link's class that the note shows to be meant, or else the class."""
    name = ingredient_name(link.Governor)
    had = [drug for drug in drugs if status_of(drug) != Status.NOT_GIVEN]
    # A drug that the note starts is the replacement, unless it is blamed or withdrawn too.
    started = {ingredient_name(drug) for drug in had if drug.action == Action.STARTED and drug.begin > link.end}
    for narrowed in (
        [ingredient_name(other.Governor) for other in links],
        [ingredient_name(drug) for drug in had if drug.action in ENDING_ACTIONS],
        [each for drug in had if drug.status != Status.ALLERGY and (each := ingredient_name(drug)) not in started],
    ):
        if members := members_among(narrowed, name):
            return members[0] if len(members) == 1 else name
    return name
