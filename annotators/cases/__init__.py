from casflow.pipeline import Annotator, Cas
from casflow.pipeline.clinical.conclusions import array_of, elements_of
from casflow.pipeline.clinical.entries import causal_links
from casflow.pipeline.clinical.evidence import event_name, ingredient_name
from casflow.typesystems import AdverseEvent, AdverseEventCase, Drug


class CaseBuilder(Annotator):
    """Gathers a note's adverse events into one case for each ingredient and harm."""

    reads = (Drug,)
    writes = (AdverseEventCase,)

    def process(self, cas: Cas) -> None:
        concluded = {id(event) for case in cas.select(AdverseEventCase) for event in elements_of(case.events)}
        harms: dict[str, dict[str, list[AdverseEvent]]] = {}
        for event in (event for event in causal_links(cas) if id(event) not in concluded):
            suspects = harms.setdefault(event_name(event.Dependent), {})
            suspects.setdefault(ingredient_name(event.Governor), []).append(event)
        for number, (name, suspects) in enumerate(
            harms.items(), 1 + max((c.number or 0 for c in cas.select(AdverseEventCase)), default=0)
        ):
            for ingredient, events in suspects.items():
                first = events[0].Dependent
                case = cas.create(AdverseEventCase, begin=first.begin, end=first.end, name=name, number=number)
                case.ingredient, case.events = ingredient, array_of(cas, events)
