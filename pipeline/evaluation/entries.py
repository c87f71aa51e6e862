"""The i2b2 horizontal metric for labels that say which entry of a drug each field belongs to."""

from collections import Counter, defaultdict

from casflow.pipeline.evaluation.counts import Counts
from casflow.pipeline.evaluation.labels import Labels
from casflow.pipeline.evaluation.matching import Item
from casflow.typesystems import FIELD_KINDS

Entry = frozenset[Item]
"""The name and the fields. A field in several pieces is one item."""


def count_entries(gold: Labels, predicted: Labels) -> Counts:
    """The entries of one name are paired, those that share most first, and the items that they share are right."""
    expected, found = _entries(gold), _entries(predicted)
    right = sum(_shared(name, expected[name], found[name]) for name in expected.keys() & found.keys())
    return Counts(right, _size(expected), _size(found))


def _shared(name: Item, expected: list[Entry], found: list[Entry]) -> int:
    holders = defaultdict(list)
    for j, entry in enumerate(found):
        for field in entry - {name}:
            holders[field].append(j)
    common = Counter((i, j) for i, entry in enumerate(expected) for field in entry for j in holders[field])
    # However they are paired, each pair shares the name.
    right = min(len(expected), len(found))
    taken_gold, taken_predicted = set(), set()
    for i, j in sorted(common, key=lambda pair: (-common[pair], pair)):
        if i not in taken_gold and j not in taken_predicted:
            right += common[i, j]
            taken_gold.add(i)
            taken_predicted.add(j)
    return right


def _size(entries: dict[Item, list[Entry]]) -> int:
    return sum(len(entry) for of_one_name in entries.values() for entry in of_one_name)


def _entries(labels: Labels) -> dict[Item, list[Entry]]:
    numbered: dict[Item, dict[int, set[Item]]] = {item: {} for item in labels.layers["entries"] if item.kind == "drug"}
    for entry in labels.entries:
        if (name := labels.item("drug", entry.drug)) in numbered:
            for kind in entry.links.keys() & FIELD_KINDS:
                items = numbered[name].setdefault(entry.number, {name})
                items |= {labels.item(kind, link.Dependent) for link in entry.links[kind] if not link.piece}
                if pieces := {labels.span(link.Dependent) for link in entry.links[kind] if link.piece}:
                    items.add(Item(tuple(sorted(pieces)), kind))
    return {name: list(map(frozenset, entries.values() or [{name}])) for name, entries in numbered.items()}
