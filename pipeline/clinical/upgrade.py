"""Upgrades a CAS of type system 1, which does not record the steps that made its annotations.

Their `source` tells the step well enough. An annotation with any other source is a person's or another tool's,
and so may tokens and sentences be, which have none.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from casflow.pipeline.cas import Cas
from casflow.pipeline.cas.provenance import Origin, add_work
from casflow.typesystems import (
    CONDITION_FLAGS,
    LAYERS,
    CandidatePair,
    Cue,
    Heading,
    Section,
    Term,
    Token,
    Trigger,
    Work,
)

_VOCABULARIES = frozenset(
    "casflow drug-ner drugbank mesh mondo ndc meddra rxnorm umls obo bsv omop delimited".split()  # noqa: SIM905
)
_BY_SOURCE = {
    ("Drug", "find_name"): "NameFinder",
    ("Condition", "model"): "ConditionTagger",
    ("MedicationField", "find_others"): "FieldFinder",
    ("MedicationField", "find_duration"): "DurationFinder",
    ("MedicationField", "find_reason"): "ReasonFinder",
    ("FieldLink", "linker"): "Linker",
    ("FieldLink", "nearest_name"): "NearestNameLinker",
    ("FieldLink", "find_reason"): "ReasonFinder",
    ("AdverseEvent", "triggers"): "RelationSelector",
    ("AdverseEvent", "model"): "RelationSelector",
    **{(layer.__name__, "ctakes"): "CtakesMentions" for layer in LAYERS},
    **{(name, source): "MentionFinder" for name in ("Drug", "Condition") for source in _VOCABULARIES},
    **{("Term", source): "Gazetteer" for source in _VOCABULARIES},
}
# The vocabularies have changed since, so mentions that were copied from terms go when the terms are found again.
_ORIGINS = {
    "Gazetteer": Origin("", "Gazetteer", settings="earlier"),
    "MentionFinder": Origin("", "MentionFinder", reads="Term"),
}


def credit_steps(cas: Cas) -> None:
    """Record the step of each annotation. Labels that come without tokens are a corpus's, and no run's."""
    if cas.has(Work) or not cas.has(Token):
        return
    made = defaultdict(list)
    for component, annotation in sorted(_credited(cas), key=lambda credit: credit[1].xmiID):
        made[component].append(annotation)
    for component, annotations in made.items():
        add_work(cas, _ORIGINS.get(component) or Origin("", component), annotations, {}, [])


def _credited(cas: Cas) -> Iterator[tuple[str, Any]]:
    for kind in (Term, *LAYERS):
        for annotation in cas.select(kind.type_name):
            if component := _BY_SOURCE.get((kind.__name__, (annotation.source or "").partition("+")[0])):
                yield component, annotation
    yield from (("ConditionContext" if cue.role in CONDITION_FLAGS else "DrugStatus", cue) for cue in cas.select(Cue))
    yield from (
        ("ProximityFinder", pair) for pair in cas.select(CandidatePair) if pair.source != "review" and not pair.verdict
    )
    yield from (("TriggerClassifier", trigger) for trigger in cas.select(Trigger))
    headings = {heading.begin: heading for heading in cas.select(Heading)}
    for section in cas.select(Section):
        if (heading := headings.get(section.begin)) and heading.xmiID == section.xmiID + 1:
            yield from (("Sectioniser", section), ("Sectioniser", heading))
