from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from typing import Annotated

from casflow.annotators.medications.columns import near_drugs
from casflow.annotators.medications.fields import FieldFinder
from casflow.annotators.medications.link_features import drugs_near
from casflow.annotators.medications.note import Mention, Note
from casflow.annotators.medications.sig_words import GRAMMAR_TABLES
from casflow.annotators.medications.sketch import Sketch, band, outline
from casflow.annotators.medications.tagging import MODELS
from casflow.annotators.shared.model_stage import ClassifyingStage
from casflow.annotators.shared.removal import remove_unlinked
from casflow.pipeline import Cas, Param
from casflow.typesystems import Drug, MedicationField, Section, Sentence, Token, status_of
from casflow.typesystems.values import FieldKind

# What the tagger's silence about a phrase counts for, as a chance.
_UNTAGGED = 0.2
_OTHER_KINDS = (FieldKind.DOSAGE, FieldKind.MODE, FieldKind.FREQUENCY)


class DurationFinder(ClassifyingStage):
    """Judges each length of time near a drug by its whole sentence: "on it for a week", but "off it for a week".

    It and find_others, which sees only three words either way, decide by the geometric mean of their chances.
    """

    task = "find_duration"
    trainer = "casflow.annotators.medications.training.classifiers:DurationTrainer"
    word_tables = GRAMMAR_TABLES
    reads = (Token, Sentence, Section, Drug, MedicationField)
    writes = (MedicationField,)

    model: Annotated[Path, Param("The classifier's weights.")] = MODELS / "find_duration.npz"
    threshold: Annotated[float, Param("The chance from which a length of time is a duration.", 0, 1)] = 0.35

    def process(self, cas: Cas) -> None:
        note = Note(cas, self._tables)
        phrases = list(lengths_of_time(note))
        if not phrases:
            return
        known = {at: field for field in note.fields_of(FieldKind.DURATION) for at in range(*field[:2])}
        rejected = []
        chances = self._classifier.probability_of("yes", duration_features(note, phrases))
        for phrase, chance in zip(phrases, chances, strict=True):
            tagged = next((known[at].annotation for at in range(*phrase[:2]) if at in known), None)
            chance = sqrt(chance * ((tagged.confidence or 0) if tagged else _UNTAGGED))
            if tagged is None and chance >= self.threshold:
                note.add_field(phrase.first, phrase.stop, FieldKind.DURATION, self.task, chance)
            elif tagged and cas.is_from(tagged, FieldFinder.__name__) and chance < self.threshold:
                rejected.append(tagged)
        remove_unlinked(cas, rejected)


def lengths_of_time(note: Note) -> Iterator[Mention]:
    """Finds the lengths of time near a given drug that are no part of a name or of another kind of field."""
    stretches = near_drugs(note, note.open_drugs, 0, 1)
    matches = [match for stretch in stretches for match in note.grammar.matches(note.classes, stretch)]
    if lengths := [(first, stop) for first, stop, kind in matches if kind in (FieldKind.DURATION, "length")]:
        taken = note.taken_by([*note.drugs, *note.fields_of(*_OTHER_KINDS)])
        yield from (Mention(first, stop, FieldKind.DURATION) for first, stop in lengths if taken.is_free(first, stop))


def duration_features(note: Note, phrases: list[Mention]) -> list[list[str]]:
    sketch = Sketch(note, [*note.fields_of(*_OTHER_KINDS), *note.drugs])
    return [_features(sketch, phrase) for phrase in phrases]


def _features(sketch: Sketch, phrase: Mention) -> list[str]:
    note, words = sketch.note, sketch.wording(phrase)
    before, after = sketch.before(phrase.first, 3), sketch.after(phrase.stop, 3)
    opening = note.class_at(phrase.first)
    features = [f"is {word}" for word in words]
    features += [
        f"opens {opening}",
        f"opens {opening} ends {words[-1]}",
        f"<{before[0]}",
        f"<{before[0]} {opening}",
        f"<{before[0]} {before[1]}",
        f"<<{before[1]}",
        f">{after[0]}",
        f">{after[0]} {opening}",
        f">{after[0]} {after[1]}",
        f">>{after[1]}",
        f"> class {note.class_at(min(phrase.stop, len(note.classes) - 1))}",
    ]
    for side, drugs in zip("BA", drugs_near(note, phrase), strict=True):
        if not drugs:
            features.append(f"{side} none")
            continue
        drug, found = drugs[0], note.as_found(drugs[0])
        between = sketch.between(drug, phrase)
        where = f"{side}{note.sentence_at(drug.first) == note.sentence_at(phrase.first)}"
        features += [
            f"{where} {opening}",
            f"{where} length {band(len(between))}",
            f"{where} words {band(sum(not symbol.isupper() for symbol in between))} {opening}",
            f"{where} shape {' '.join(outline(between))}",
            f"{where} {status_of(drug.annotation)}",
            f"{where} action {found.action}",
            *(f"{where} has {word}" for word in dict.fromkeys(between[:6] + between[-6:])),
            f"{where} led by class {note.class_at(drug.first - 1) if drug.first else None} {opening}",
            *(f"{where} led by {word}" for word in sketch.before(drug.first, 3)),
        ]
    return features
