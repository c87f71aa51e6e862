"""The clinical figures of a run's summary and run.json."""

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.own import own_annotations
from casflow.pipeline.collection.outcomes import Count
from casflow.typesystems import AdverseEvent, Condition, Drug


def _has_labels(cas: Cas) -> int:
    """Whether it has mentions that a run will keep as they are."""
    return int(any(cas.reviewed or not cas.step_of(each) for each in [*cas.select(Drug), *cas.select(Condition)]))


COUNTS = (
    Count("drugs", lambda cas: len(cas.select(Drug)), "drug mention"),
    Count("adverse_events", lambda cas: len(cas.select(AdverseEvent)), "adverse drug event"),
    Count("own_annotations", lambda cas: len(list(own_annotations(cas))), "own annotation", is_optional=True),
    Count("came_labelled", _has_labels, of_input=True),
)
