from typing import Any

from casflow.annotators.ctakes.mentions import CtakesMentions
from casflow.annotators.ctakes.spans import by_span
from casflow.annotators.shared.flags import CONTEXT_FEATURES, NEGATION_STRENGTHS
from casflow.pipeline import Annotator, Cas
from casflow.typesystems import Condition, Drug, ctakes, status_of
from casflow.typesystems.values import Action, Flag, Status

_ACTIONS = {"start": Action.STARTED, "add": Action.STARTED, "stop": Action.STOPPED} | dict.fromkeys(
    ("change", "increase", "increasefrom", "decrease", "decreasefrom"), Action.CHANGED
)
_HISTORY, _FAMILY_HISTORY, _PROBABLE = 1, 2, 3
# Any other value, such as the "skipped" of a classifier that failed, says nothing.
_OTHER_PEOPLE = ("family_member", "donor_family_member", "donor_other", "other")


class CtakesContext(Annotator):
    """Gives converted mentions cTAKES's polarity, uncertainty, history, subject, allergy and status change.

    It only adds: what an earlier stage found negated stays so, though cTAKES affirms it.
    """

    typesystems = (ctakes.CTAKES_TYPES,)
    reads = (ctakes.MEDICATION, ctakes.FINDING, ctakes.DISORDER, Drug, Condition)
    writes = (*CONTEXT_FEATURES, Drug.status, Drug.action, Drug.cue)

    def process(self, cas: Cas) -> None:
        findings, medications = by_span(cas, ctakes.FINDING, ctakes.DISORDER), by_span(cas, ctakes.MEDICATION)
        for condition in cas.select(Condition):
            if cas.is_from(condition, CtakesMentions.__name__):
                for mention in findings.get((condition.begin, condition.end), ()):
                    _flag(condition, mention)
        for drug in cas.select(Drug):
            if cas.is_from(drug, CtakesMentions.__name__):
                for mention in medications.get((drug.begin, drug.end), ()):
                    _set_status(drug, mention)


def _flags_of(mention: Any) -> dict[str, bool]:
    # The status annotator keeps its code in `uncertainty`. The default pipeline's classifiers write 1 for uncertain,
    # and unlike it they give every mention a subject and a polarity.
    is_classified = mention.subject or mention.polarity == ctakes.AFFIRMED
    is_history = mention.uncertainty == _HISTORY and mention.historyOf == 1 and not is_classified
    is_family_history = mention.uncertainty == _FAMILY_HISTORY
    return {
        Flag.NEGATED: mention.polarity == ctakes.NEGATED,
        Flag.UNCERTAIN: mention.uncertainty in (1, _PROBABLE) and not is_history,
        Flag.HISTORICAL: mention.historyOf == 1 and not is_family_history,
        Flag.HYPOTHETICAL: bool(mention.conditional or mention.generic),
        Flag.FAMILY: is_family_history or mention.subject in _OTHER_PEOPLE,
    }


def _flag(condition: Condition, mention: Any) -> None:
    for flag, is_set in _flags_of(mention).items():
        if is_set and not getattr(condition, flag):
            condition.negationStrength = max(condition.negationStrength or 0.0, NEGATION_STRENGTHS[flag])
            _credit(condition)
        setattr(condition, flag, is_set or bool(getattr(condition, flag)))


def _set_status(drug: Drug, mention: Any) -> None:
    flags = _flags_of(mention)
    drug.status = status_of(drug)
    before = drug.status, drug.action
    if mention.medicationAllergy and mention.medicationAllergy.indicated:
        drug.status = Status.ALLERGY
    elif drug.status == Status.GIVEN and (flags[Flag.NEGATED] or flags[Flag.FAMILY]):
        drug.status = Status.NOT_GIVEN
    if drug.status == Status.GIVEN and (change := mention.medicationStatusChange or mention.statusChange):
        drug.action = drug.action or _ACTIONS.get(getattr(change.normalizedForm, "value", None) or change.category)
    if (drug.status, drug.action) != before:
        _credit(drug)


def _credit(annotation: Drug | Condition) -> None:
    annotation.cue = " ".join(dict.fromkeys([*(annotation.cue or "").split(), ctakes.SOURCE]))
