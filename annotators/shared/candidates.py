"""Rules out the candidate pairs that cannot be adverse events, whatever a classifier makes of them."""

import re
from collections import defaultdict

from casflow.annotators.shared.pharmacology import name_of
from casflow.pipeline import Cas
from casflow.typesystems import CandidatePair, FieldLink
from casflow.typesystems.values import FieldKind

DENIED = 0.7
# Notes word these as states ("became DNR"), so a tagger may take them for conditions.
_CARE_ORDER = re.compile(r"(?i)(?:dn(?:a?r|i|acpr)|npo|nbm|cmo|full code|comfort (?:care|measures))(?:/dn[ri])?")


def is_possible(pair: CandidatePair) -> bool:
    """Whether the patient had the condition, and the text does not deny that the drug caused it."""
    condition = pair.condition
    if condition.negated or condition.hypothetical or condition.family or (pair.negationStrength or 0) >= DENIED:
        return False
    return not _CARE_ORDER.fullmatch(condition.get_covered_text())


def telling_of(pair: CandidatePair) -> tuple[object, ...]:
    """The same for the pairs in which one phrase blames several drugs: "due to aspirin and warfarin"."""
    return id(pair.condition), pair.trigger or id(pair), pair.triggerStrength, pair.drug.begin < pair.begin


class Reasons:
    """Looks up what a document's drugs were given for."""

    def __init__(self, cas: Cas) -> None:
        self._tokens = cas.tokens
        self._links: dict[tuple[str, int], list[FieldLink]] = defaultdict(list)
        for link in cas.select(FieldLink):
            if link.Dependent.kind == FieldKind.REASON:
                for token in self._tokens.touching(link.Dependent.begin, link.Dependent.end):
                    self._links[name_of(link.Governor), token].append(link)

    def against(self, pair: CandidatePair) -> list[FieldLink]:
        """The links that make the pair's condition the reason for its drug, or for another mention of that drug."""
        ingredient, tokens = name_of(pair.drug), self._tokens.touching(pair.condition.begin, pair.condition.end)
        return [link for token in tokens for link in self._links.get((ingredient, token), ())]
