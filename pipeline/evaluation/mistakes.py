"""Where predictions differ from the gold, in context."""

from collections.abc import Iterator
from typing import NamedTuple

from casflow.pipeline.evaluation.collection import Evaluation
from casflow.pipeline.evaluation.labels import Labels
from casflow.pipeline.evaluation.matching import Item, match_overlapping
from casflow.pipeline.evaluation.scoring import compared_layers, compared_values
from casflow.typesystems import Status

CONTEXT = 60
_LISTED_ELSEWHERE = ("entries", "adverse_event")


class Mistake(NamedTuple):
    document: str
    begin: int
    end: int
    measure: str
    error: str
    """missed, spurious, boundary or value."""
    gold: str
    predicted: str
    context: str


def mistakes(evaluation: Evaluation) -> Iterator[Mistake]:
    """By note and place, for the measures that the gold has labels for."""
    labelled = {measure.removesuffix(" exact") for measure in evaluation.totals}.difference(_LISTED_ELSEWHERE)
    for gold, predicted in evaluation.pairs.values():
        yield from sorted(mistake for mistake in _of_note(gold, predicted) if mistake.measure in labelled)


def _of_note(gold: Labels, predicted: Labels) -> Iterator[Mistake]:
    def at(item: Item, measure: str, error: str, wanted: str, given: str) -> Mistake:
        begin, end = item.spans[-1]
        before, after = gold.text[max(0, begin - CONTEXT) : begin], gold.text[end : end + CONTEXT]
        context = " ".join(f"{before}[[{gold.text[begin:end]}]]{after}".split())
        return Mistake(gold.id, begin, end, measure, error, wanted, given, context)

    def words(item: Item) -> str:
        return " -> ".join(" ".join(gold.text[begin:end].split()) for begin, end in item.spans)

    for layer, expected, found in compared_layers(gold, predicted):
        partners = match_overlapping(expected, found)
        for item in expected:
            if item not in partners:
                yield at(item, layer, "missed", words(item), "")
            elif partners[item] != item:
                yield at(item, layer, "boundary", words(item), words(partners[item]))
        yield from (at(item, layer, "spurious", "", words(item)) for item in found.keys() - partners.values())
    for item, (measure, wanted, given) in compared_values(gold, predicted):
        if wanted != given:
            ordinary = Status.GIVEN if measure.startswith("status") else "none"
            yield at(item, measure, "value", *(measure if v is True else str(v or ordinary) for v in (wanted, given)))
