"""Gathers the pairs that make one claim, that this suspect did this harm, and describes it beside its rivals."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import exp, log

from casflow.annotators.shared.candidates import Reasons, telling_of
from casflow.annotators.shared.pharmacology import Pharmacology, name_of
from casflow.annotators.shared.suspects import classes_of
from casflow.annotators.shared.topics import Topics
from casflow.pipeline import Cas
from casflow.pipeline.clinical.harms import GENERAL, harms_of, is_same_harm
from casflow.typesystems import CandidatePair, Condition, Drug
from casflow.typesystems.values import ENDING_ACTIONS, Action, Status

WEIGHTS = "claim_weights"
"""Among the facts of a pair model: the weight of each feature of a claim."""
FAINTEST = 0.02
_SUREST = 0.99
# The rivals of a claim are among this many on either side, so that a very long note takes no longer for each.
_NEIGHBOURS = 40

Judged = tuple[CandidatePair, float]


@dataclass
class Claim:
    suspect: str
    harm: str
    pairs: list[Judged] = field(default_factory=list)
    """The likeliest first."""

    @property
    def best(self) -> CandidatePair:
        return self.pairs[0][0]

    @property
    def probability(self) -> float:
        return self.pairs[0][1]


def claims_of(judged: Iterable[Judged]) -> list[Claim]:
    """The claims of the pairs that have any chance, in the order of their best pairs."""
    by_suspect = defaultdict(list)
    for pair, probability in sorted((each for each in judged if each[1] >= FAINTEST), key=lambda each: -each[1]):
        by_suspect[name_of(pair.drug)].append((pair, probability))
    claims: dict[tuple[str, str], Claim] = {}
    for suspect, own in by_suspect.items():
        harms = harms_of(name_of(pair.condition) for pair, _ in own)
        for each in own:
            key = suspect, harms[name_of(each[0].condition)]
            claims.setdefault(key, Claim(*key)).pairs.append(each)
    return sorted(claims.values(), key=lambda claim: claim.best.begin)


class ClaimFeatures:
    """The features of one note's claims, by name."""

    def __init__(self, cas: Cas, claims: Sequence[Claim], pharmacology: Pharmacology) -> None:
        self._claims, self._pharmacology = claims, pharmacology
        self._expect = pharmacology.expectations()
        self._places = {id(claim): place for place, claim in enumerate(claims)}
        self._reasons, self._topics = Reasons(cas), cas.tokens.derive(Topics)
        self._mentions: dict[str, list[Drug]] = defaultdict(list)
        for drug in cas.select(Drug):
            self._mentions[name_of(drug)].append(drug)
        self._given = {word for name in self._mentions for word in name.split()}
        self._negated = {name_of(each) for each in cas.select(Condition) if each.negated}

    def of(self, claim: Claim) -> dict[str, float]:
        own = {"intercept": 1.0, "log odds": _log_odds(claim.probability)}
        return own | self._support(claim) | self._rivals(claim) | self._best_pair(claim.best)

    def _support(self, claim: Claim) -> dict[str, float]:
        """What the rest of the note, and pharmacology, say of it."""
        best, mentions, name = claim.best, self._mentions[claim.suspect], name_of(claim.best.condition)
        expectations = [self._expect(pair.drug, pair.condition) for pair, _ in claim.pairs]
        reaction, known, indication = map(any, zip(*expectations, strict=True))
        actions, statuses = {drug.action for drug in mentions}, {drug.status for drug in mentions}
        is_ended = not actions.isdisjoint(ENDING_ACTIONS)
        return {
            "told again": max(
                (chance for pair, chance in claim.pairs if pair.condition is not best.condition), default=0
            ),
            "typical reaction": reaction,
            "known effect": known,
            "indication": indication,
            "no evidence": not (reaction or known or best.triggerStrength),
            "its reason": any(self._reasons.against(pair) for pair, _ in claim.pairs),
            "drug ended": is_ended,
            "drug ended for a known effect": is_ended and known,
            "dose changed": Action.CHANGED in actions,
            "allergy": Status.ALLERGY in statuses,
            "never given": statuses == {Status.NOT_GIVEN},
            "antidote given": known and not self._given.isdisjoint(self._pharmacology.antidotes(claim.suspect)),
            "harm also negated": name in self._negated,
        }

    def _rivals(self, claim: Claim) -> dict[str, float]:
        """How it stands against other causes of its harm, and other harms of its suspect."""
        place, best = self._places[id(claim)], claim.best
        others: dict[str, list[float]] = defaultdict(list)
        for other in self._claims[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]:
            if other.suspect == claim.suspect:
                if other is not claim:
                    others["other harm"].append(other.probability)
                    others["other harm here"] += [chance for pair, chance in other.pairs if pair.drug is best.drug]
            elif is_same_harm(other.harm, claim.harm):
                if other.suspect in classes_of(claim.suspect) or claim.suspect in classes_of(other.suspect):
                    others["its class or member"].append(other.probability)
                else:
                    others["fellow cause" if _is_told_with(other.best, best) else "other cause"].append(
                        other.probability
                    )
                    others["other cause here"] += [
                        chance
                        for pair, chance in other.pairs
                        if pair.condition is best.condition and not _is_told_with(pair, best)
                    ]
        strongest = {name: max(chances, default=0) for name, chances in others.items()}
        return strongest | {f"behind {name}": max(each - claim.probability, 0) for name, each in strongest.items()}

    def _best_pair(self, pair: CandidatePair) -> dict[str, float]:
        drug, condition = pair.drug, pair.condition
        return {
            "sentences apart": pair.distance or 0,
            "trigger": pair.triggerStrength or 0,
            "negation": pair.negationStrength or 0,
            "other topic": self._topics.at(drug.begin) != self._topics.at(condition.begin),
            "unlisted drug": not drug.ingredient,
            "unlisted condition": not condition.name,
            "value": condition.source == "values",
            "general term": bool(GENERAL.fullmatch(condition.get_covered_text())),
        }


def probability_of(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    log_odds = sum(value * weights.get(name, 0) for name, value in features.items())
    return min(1 / (1 + exp(-log_odds)), _SUREST)


def _is_told_with(one: CandidatePair, other: CandidatePair) -> bool:
    return telling_of(one) == telling_of(other)


def _log_odds(probability: float) -> float:
    probability = min(probability, _SUREST)
    return log(probability / (1 - probability))
