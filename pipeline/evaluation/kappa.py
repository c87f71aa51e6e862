"""Cohen's kappa: how far two annotators agree beyond what their habits would give by chance.

For a kind of mention the units are the note's words, each inside one or not. For a feature they are the mentions
that both marked. With more annotators it is the mean over all pairs, which is Light's kappa.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from statistics import mean

from casflow.pipeline.cas import Spans
from casflow.pipeline.evaluation.labels import MENTION_KINDS, Labels
from casflow.pipeline.evaluation.matching import Item, match_overlapping

_WORD = re.compile(r"\w+")

Confusion = Counter[tuple[object, object]]
"""How many units got each pair of answers."""


def cohens_kappa(confusion: Confusion) -> float | None:
    """None where both always gave the same answer, since chance then explains it all."""
    total = confusion.total()
    firsts, seconds = Counter[object](), Counter[object]()
    for (first, second), count in confusion.items():
        firsts[first] += count
        seconds[second] += count
    observed = total * sum(count for (first, second), count in confusion.items() if first == second)
    expected = sum(count * seconds[answer] for answer, count in firsts.items())
    return (observed - expected) / (total**2 - expected) if expected < total**2 else None


def kappas(notes: Iterable[tuple[Labels, Labels]]) -> dict[str, float]:
    """By class, for the two annotators whose copies these are. Links have none, as they have no units to count."""
    pairs = list(notes)
    own = sorted({label for pair in pairs for labels in pair for label in labels.own})
    confusions: dict[str, Confusion] = defaultdict(Counter)
    for first, second in pairs:
        found = list(_WORD.finditer(first.text))
        words = Spans([word.start() for word in found], [word.end() for word in found])
        for layer in (*MENTION_KINDS, "adverse_event", *own):
            ones, others = (_covered(words, labels.layers[layer]) for labels in (first, second))
            counts = len(ones & others), len(ones - others), len(others - ones), len(words) - len(ones | others)
            confusions[layer].update(dict(zip([(1, 1), (1, 0), (0, 1), (0, 0)], counts, strict=True)))
        for name, answers in _answers(first, second):
            confusions[name][answers] += 1
    return {name: kappa for name, table in confusions.items() if (kappa := cohens_kappa(table)) is not None}


def mean_kappas(of_pairs: Iterable[Mapping[str, float]]) -> dict[str, float]:
    by_class = defaultdict(list)
    for name, kappa in (item for pair in of_pairs for item in pair.items()):
        by_class[name].append(kappa)
    return {name: mean(values) for name, values in by_class.items()}


def _covered(words: Spans, items: Iterable[Item]) -> set[int]:
    return {index for item in items for index in words.touching(*item.spans[0])}


def _answers(first: Labels, second: Labels) -> Iterator[tuple[str, tuple[object, object]]]:
    for name, (layer, value_of) in (first.judgements | second.judgements).items():
        ones, others = first.layers[layer], second.layers[layer]
        for item, partner in match_overlapping(ones, others).items():
            yield name, (value_of(first, ones[item]), value_of(second, others[partner]))
