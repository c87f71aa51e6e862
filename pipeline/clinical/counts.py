"""The clinical figures of a run's summary and run.json."""

from casflow.pipeline.collection.outcomes import Count
from casflow.typesystems import AdverseEvent, Condition, Drug

COUNTS = (
    Count("drugs", lambda cas: len(cas.select(Drug)), "drug mention"),
    Count("adverse_events", lambda cas: len(cas.select(AdverseEvent)), "adverse drug event"),
    Count("came_labelled", lambda cas: int(cas.has(Drug) or cas.has(Condition)), of_input=True),
)
