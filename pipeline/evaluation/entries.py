"""The i2b2 horizontal metric for labels that say which entry of a drug each field belongs to."""

from collections import defaultdict

from casflow.pipeline.evaluation.counts import Counts
from casflow.pipeline.evaluation.labels import Labels
from casflow.pipeline.evaluation.matching import Item, Span

Entry = frozenset[Item]
"""The name and the fields. A field in several pieces is one item."""
_Pieces = dict[tuple[str, Span | None], set[Span]]


def count_entries(gold: Labels, predicted: Labels) -> Counts:
    """The entries of one name are paired, those that share most first, and the items that they share are right."""
    expected, found = _entries(gold), _entries(predicted)
    right = 0
    for name in expected.keys() & found.keys():
        shared = [(-len(a & b), i, j) for i, a in enumerate(expected[name]) for j, b in enumerate(found[name])]
        taken_gold, taken_predicted = set(), set()
        for negative_size, i, j in sorted(shared):
            if i not in taken_gold and j not in taken_predicted:
                right -= negative_size
                taken_gold.add(i)
                taken_predicted.add(j)
    return Counts(right, _size(expected), _size(found))


def _size(entries: dict[Item, list[Entry]]) -> int:
    return sum(len(entry) for of_one_name in entries.values() for entry in of_one_name)


def _entries(labels: Labels) -> dict[Item, list[Entry]]:
    fields: dict[Item, dict[int, _Pieces]] = {
        item: defaultdict(lambda: defaultdict(set)) for item in labels.layers["entries"] if item.kind == "drug"
    }
    for link in labels.links:
        if (name := labels.item("drug", link.Governor)) in fields:
            span = labels.span(link.Dependent)
            fields[name][link.entry or 1][link.Dependent.kind or "", None if link.piece else span].add(span)
    return {
        name: [
            frozenset({name, *(Item(tuple(sorted(spans)), kind) for (kind, _), spans in entry.items())})
            for entry in numbered.values() or [{}]
        ]
        for name, numbered in fields.items()
    }
