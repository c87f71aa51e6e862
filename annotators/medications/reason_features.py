"""Describes each pairing of a drug with a phrase near it that could be its reason."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from casflow.annotators.maxent import Span
from casflow.annotators.maxent.clusters import clusters_in
from casflow.annotators.maxent.columns import NEW_LINE, NEW_PARAGRAPH
from casflow.annotators.medications.link_features import Pairing
from casflow.annotators.medications.note import Mention, Note, starting_in
from casflow.annotators.medications.sketch import FIELD_SYMBOLS, Sketch, band, outline
from casflow.annotators.shared.pharmacology import Pharmacology, name_of
from casflow.annotators.shared.taken import Taken
from casflow.typesystems import CONDITION_FLAGS
from casflow.typesystems.values import FieldKind

INDICATIONS = Path(__file__).with_name("indications.tsv")
SENTENCES_BEFORE = 3
FARTHEST = 70
MOST_ON_A_SIDE = 4
_LINE_OPENING = 4
# A condition leaves these out, but a reason keeps them.
_SIDES = ("left", "right", "bilateral")
_JOINERS = frozenset([",", "and", "or", "/", "+", "(", ")", "plus", "&"])


class _Phrase:
    """A candidate, with the features that all drugs near it share."""

    def __init__(self, sketch: Sketch, at: Mention, condition: Any, proposed: str) -> None:
        """Takes a span, a condition that it overlaps, and who proposed it and how surely."""
        self.sketch, self.at, self.condition, self.proposed = sketch, at, condition, proposed
        self.sentence = sketch.note.sentence_at(at.first)
        self.start = sketch.note.sentence_starts[self.sentence]
        self.opens_line = at.first - self.start <= _LINE_OPENING and sketch.gaps[self.start] >= NEW_LINE
        self.words = sketch.wording(at)
        self.wording = " ".join([getattr(condition, "name", None) or "", *self.words])

    @cached_property
    def features(self) -> tuple[list[str], list[str]]:
        """The features that stand alone, and those to join with the phrase's side of the drug."""
        words, before, after = self.words, self.sketch.before(self.at.first, 2), self.sketch.after(self.at.stop, 2)
        cluster, _ = clusters_in(self.sketch.note.tables).of(words[-1])
        own = [f"ends {words[-1]}", f"starts {words[0]}", f"cluster {cluster}"]
        own += [flag for flag in CONDITION_FLAGS if getattr(self.condition, flag, None)]
        return own, [
            f"by {self.proposed}",
            f"<{before[0]}",
            f"<{before[0]} {before[1]}",
            f"<<{before[1]}",
            f">{after[0]}",
            f">{after[0]} {after[1]}",
            f"<{before[0]} >{after[0]}",
            f"heads {min(self.at.first - self.start, 3)} {self.opens_line} {after[0] in ':.$-,'}",
        ]


def reason_pairings(note: Note, tagged: Sequence[Span], pharmacology: Pharmacology) -> Iterator[Pairing]:
    """Pairs each drug with the conditions near it that are not denied, and with the tagger's phrases."""
    fields = [field for field in note.fields if field.kind != FieldKind.REASON]
    sketch = Sketch(note, [*note.conditions, *fields, *note.drugs])
    spans = _candidates(note, tagged, note.taken_by([*fields, *note.drugs]))
    phrases: dict[Mention, _Phrase] = {}
    for drug in note.given_drugs:
        around, sentence = note.sentences_around(drug.first, SENTENCES_BEFORE), note.sentence_at(drug.first)
        earlier = starting_in(spans, max(around.start, drug.first - FARTHEST), drug.first)[::-1]
        later = starting_in(spans, drug.stop, min(around.stop, drug.stop + FARTHEST))
        if not (earlier or later) or _is_second_name(note, drug):
            continue
        found, section = note.as_found(drug), note.sections.at(drug.annotation.begin)
        name, before = name_of(found), sketch.before(drug.first, 2)
        after = [symbol for symbol in sketch.after(drug.stop, 6) if symbol not in FIELD_SYMBOLS] + ["$", "$"]
        of_drug = [f"drug <{before[0]}", f"drug <{before[0]} {before[1]}", f"drug <<{before[1]}", f"drug >{after[0]}"]
        of_drug += [f"drug >{after[0]} {after[1]}", f"action {found.action}", f"in {section and section.category}"]
        has_own = bool(later) and later[0].annotation.startswith("tagged")
        for side, candidates in (("B", earlier), ("A", later)):
            for rank, span in enumerate(candidates):
                if span not in phrases:
                    condition = next((c.annotation for c in starting_in(note.conditions, *span[:2])), None)
                    phrases[span] = _Phrase(sketch, span, condition, span.annotation)
                phrase = phrases[span]
                apart = sentence - phrase.sentence
                is_elsewhere = bool(section and section.begin >= note.tokens.ends[span.first])
                fits = pharmacology.treats(found, phrase.wording)
                is_far = rank >= MOST_ON_A_SIDE or apart == SENTENCES_BEFORE or is_elsewhere
                # Far from the drug, hardly anything but a problem's heading or a known use is its reason.
                if is_far and not (phrase.opens_line or fits):
                    continue
                own, sided = phrase.features
                sided = [*sided, *of_drug, f"own {has_own}", f"elsewhere {is_elsewhere}"]
                sided += _path_features(sketch, drug, phrase, side, apart)
                features = [*own, f"{name} treats {phrase.words[-1]}"]
                is_effect = bool(phrase.condition) and pharmacology.expect(found, phrase.condition).known_effect
                features += [f"fits {fits} effect {is_effect}", f"fits {fits} apart {apart}"]
                sided += [
                    f"fits {fits} {phrase.proposed[0]}",
                    f"fits {fits} {has_own} {phrase.opens_line} {min(rank, 2)}",
                ]
                features += map(f"{side}{min(apart, 1)} ".__add__, sided)
                yield (drug, Mention(span.first, span.stop, FieldKind.REASON)), features


def _is_second_name(note: Note, drug: Mention) -> bool:
    """Whether a drug repeats the one before it, as in "Norvasc (amlodipine)", whose fields go to the first."""
    first = note.name_before_brackets(drug)
    return first is not None and name_of(note.as_found(first)) == name_of(note.as_found(drug))


def _candidates(note: Note, tagged: Sequence[Span], taken: Taken) -> list[Mention]:
    """Lists the phrases that could be reasons. In place of an annotation, each says who proposed it."""
    words = note.tokens.norms
    conditions = {
        (condition.first - (condition.first > 0 and words[condition.first - 1] in _SIDES), condition.stop)
        for condition in note.conditions
        if not condition.annotation.negated
    }
    proposed = {span[:2]: f"tagged {int(span.confidence * 5)} {span[:2] in conditions}" for span in tagged}
    in_tagged = note.taken_by([Mention(span.first, span.stop, FieldKind.REASON) for span in tagged])
    proposed |= {at: "condition" if in_tagged.is_free(*at) else "overlap" for at in conditions if at not in proposed}
    return [Mention(*at, FieldKind.REASON, proposed[at]) for at in sorted(proposed) if taken.is_free(*at)]


def _path_features(sketch: Sketch, drug: Mention, phrase: _Phrase, side: str, apart: int) -> list[str]:
    first, stop = min(drug.stop, phrase.at.stop), max(drug.first, phrase.at.first)
    between = [symbol for symbol in sketch.read(first, stop) if symbol not in FIELD_SYMBOLS]
    # The other members of a list of drugs or of conditions say nothing about this pair.
    core = _without_lists(between, *("DC" if side == "A" else "CD"))
    gaps, proposer = sketch.gaps[first : stop + 1], phrase.proposed[0]
    near = core if len(core) <= 10 else core[:5] + core[-5:]
    return [
        f"apart {apart} {proposer}",
        f"apart {apart} lines {min(gaps.count(NEW_LINE), 2)} {NEW_PARAGRAPH in gaps}",
        f"length {band(len(core))} {proposer}",
        f"passes {min(between.count('D'), 2)} {min(between.count('C'), 2)}",
        f"core passes {'D' in core} {'C' in core} {proposer}",
        f"core {' '.join(core)}" if len(core) < 5 else "long core",
        f"shape {' '.join(outline(core))}",
        f"opens {' '.join(core[:1])}",
        f"opens {' '.join(core[:2])}",
        f"closes {' '.join(core[-1:])}",
        f"closes {' '.join(core[-2:])}",
        f"listed {len(core) < len(between)} {' '.join(core[-1:])}",
        *dict.fromkeys(near),
        *map(" ".join, pairwise(near)),
    ]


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
