"""Describes each pairing of a drug with a phrase near it that could be its reason."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from casflow.annotators.maxent import Span
from casflow.annotators.maxent.columns import clusters_of
from casflow.annotators.medications.link_features import Pairing
from casflow.annotators.medications.note import Mention, Note, Taken, starting_in
from casflow.annotators.medications.sketch import FIELD_SYMBOLS, Sketch, band, outline
from casflow.annotators.shared.pharmacology import Pharmacology, name_of
from casflow.typesystems import CONDITION_FLAGS

SENTENCES_BEFORE, SENTENCES_AFTER = 3, 1
FARTHEST = 70
MOST_ON_A_SIDE = 5
# A condition leaves these out, but a reason keeps them.
_SIDES = ("left", "right", "bilateral")


def reason_pairings(note: Note, tagged: Sequence[Span], pharmacology: Pharmacology) -> Iterator[Pairing]:
    """The candidates are the conditions, and the phrases that the reason tagger found."""
    fields = [field for field in note.fields if field.kind != "reason"]
    taken = Taken(note, [*fields, *note.drugs])
    chances = {(span.first, span.stop): span.confidence for span in tagged}
    words = note.tokens.norms
    conditions = {(c.first - (c.first and words[c.first - 1] in _SIDES), c.stop): c.annotation for c in note.conditions}
    phrases = [
        Mention(*at, "reason", conditions.get(at)) for at in sorted({*chances, *conditions}) if taken.is_free(*at)
    ]
    sketch = Sketch(note, [*note.conditions, *fields, *note.drugs])
    in_tagged = Taken(note, [Mention(*at, "reason") for at in chances])
    described: dict[Mention, tuple[list[str], list[str], list[str], str]] = {}

    for drug in note.given_drugs:
        around = note.sentences_around(drug.first, SENTENCES_BEFORE, SENTENCES_AFTER)
        earlier = starting_in(phrases, max(around.start, drug.first - FARTHEST), drug.first)[::-1]
        later = starting_in(phrases, drug.stop, min(around.stop, drug.stop + FARTHEST))
        sentence, section = note.sentence_at(drug.first), note.section_around(drug.first)
        before, after = sketch.before(drug.first, 3), _after_fields(sketch, drug)
        found = note.as_found(drug)
        name = name_of(found)
        has_own = any(phrase[:2] in chances and note.sentence_at(phrase.first) == sentence for phrase in later[:1])
        for side, candidates in (("B", earlier[:MOST_ON_A_SIDE]), ("A", later[:MOST_ON_A_SIDE])):
            for phrase in candidates:
                key = Mention(phrase.first, phrase.stop, "reason")
                if key not in described:
                    overlaps = not in_tagged.is_free(phrase.first, phrase.stop)
                    described[key] = _phrase_features(sketch, phrase, chances.get(phrase[:2]), overlaps)
                own, sided, words, evidence = described[key]
                apart = abs(note.sentence_at(phrase.first) - sentence)
                where = f"{side}{min(apart, 1)}"
                features = [*own, *[f"{where} {feature}" for feature in sided]]
                features += _path_features(sketch, drug, phrase, side, apart, evidence)
                features += [
                    f"{where} drug <{before[0]}",
                    f"{where} drug <{before[0]} {before[1]}",
                    f"{where} drug <<{before[1]}",
                    f"{where} drug <<<{before[2]}",
                    f"{where} drug >{after[0]}",
                    f"{where} drug >{after[0]} {after[1]}",
                    f"{where} drug >>{after[1]}",
                    f"{where} own {has_own}",
                    f"{where} in {section and section.kind}",
                    f"{where} same section {section is note.section_around(phrase.first)}",
                    f"{name} treats {words[-1]}",
                    f"{where} name {name}",
                ]
                if condition := phrase.annotation or next(
                    (c.annotation for c in starting_in(note.conditions, phrase.first, phrase.stop)), None
                ):
                    _, is_effect, is_indication = pharmacology.expect(found, condition)
                    features += [
                        f"expected {is_effect} {is_indication}",
                        f"{where} expected {is_indication} {evidence}",
                    ]
                features.append(f"{where} action {found.action}")
                yield Pairing(drug, key, features)


def _after_fields(sketch: Sketch, drug: Mention) -> list[str]:
    return [symbol for symbol in sketch.after(drug.stop, 6) if symbol not in FIELD_SYMBOLS] + ["$", "$"]


def _phrase_features(
    sketch: Sketch, phrase: Mention, chance: float | None, overlaps_tagged: bool
) -> tuple[list[str], list[str], list[str], str]:
    """Features that stand alone, those to join with where the phrase lies, its words, and who proposed it."""
    note, condition = sketch.note, phrase.annotation
    words, before, after = sketch.words(phrase), sketch.before(phrase.first, 3), sketch.after(phrase.stop, 2)
    tagger = f"{int(chance * 5)}" if chance is not None else "overlap" if overlaps_tagged else "no"
    evidence = f"{tagger} {condition is not None}"
    cluster, family = clusters_of(words[-1])
    start = note.sentences_around(phrase.first).start
    own = [f"ends {words[-1]}", f"starts {words[0]}", f"cluster {cluster}", f"length {len(words)}", f"by {evidence}"]
    own += [flag for flag in CONDITION_FLAGS if condition and getattr(condition, flag)]
    sided = [
        f"by {evidence}",
        f"family {family}",
        f"<{before[0]}",
        f"<{before[0]} {before[1]}",
        f"<<{before[1]}",
        f"<<<{before[2]}",
        f">{after[0]}",
        f">{after[0]} {after[1]}",
        f">>{after[1]}",
        f"<{before[0]} >{after[0]}",
        f"heads {min(phrase.first - start, 3)} {sketch.gaps[start] > 2} {after[0] in ':.$-,'}",
    ]
    return own, sided, words, "tagged" if chance is not None else tagger


def _path_features(sketch: Sketch, drug: Mention, phrase: Mention, side: str, apart: int, evidence: str) -> list[str]:
    first, stop = min(drug.stop, phrase.stop), max(drug.first, phrase.first)
    between = [symbol for symbol in sketch.between(first, stop) if symbol not in FIELD_SYMBOLS]
    drugs, conditions = between.count("D"), between.count("C")
    # The other members of a list of drugs or of conditions say nothing about this pair.
    core = _without_lists(between, "D" if side == "A" else "C", "C" if side == "A" else "D")
    where = f"{side}{min(apart, 1)}"
    lines = sum(gap > 2 for gap in sketch.gaps[first : stop + 1])
    features = [
        f"{side} apart {apart}",
        f"{side} apart {apart} {evidence}",
        f"{side} apart {apart} lines {min(lines, 2)} {4 in sketch.gaps[first : stop + 1]}",
        f"{where} length {band(len(between))}",
        f"{where} core length {band(len(core))} {evidence}",
        f"{where} passes {min(drugs, 2)} {min(conditions, 2)}",
        f"{where} core passes {'D' in core} {'C' in core} {evidence}",
        f"{where} core {' '.join(core)}" if len(core) < 5 else "long core",
        f"{where} shape {' '.join(outline(core))}",
        f"{where} opens {' '.join(core[:1])}",
        f"{where} opens {' '.join(core[:2])}",
        f"{where} closes {' '.join(core[-1:])}",
        f"{where} closes {' '.join(core[-2:])}",
        f"{where} listed {len(core) < len(between)} {' '.join(core[-1:])}",
    ]
    near = core if len(core) <= 12 else core[:6] + core[-6:]
    features += [f"{where} has {word}" for word in dict.fromkeys(near)]
    features += [f"{side} pair {one} {other}" for one, other in pairwise(near)]
    return features


_JOINERS = frozenset([",", "and", "or", "/", "+", "(", ")", "plus", "&"])


def _without_lists(between: list[str], leading: str, trailing: str) -> list[str]:
    first, stop = 0, len(between)
    for index, symbol in enumerate(between):
        if symbol == leading:
            first = index + 1
        elif symbol not in _JOINERS:
            break
    for index in range(stop - 1, first - 1, -1):
        if between[index] == trailing:
            stop = index
        elif between[index] not in _JOINERS:
            break
    return between[first:stop]
