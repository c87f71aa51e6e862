"""Finds the drugs that a patient was given at or after a recorded allergy to them or their family."""

from collections.abc import Iterator, Sequence

from casflow.pipeline.clinical.codes import split
from casflow.pipeline.patients.rows import TRUE, IngredientRow, MedicationRow, Note, has_class, is_class_word, parts_of
from casflow.pipeline.tables.columns import Row
from casflow.typesystems.values import ENDING_ACTIONS, Action, Basis, Status

COLUMNS = (
    *("allergy", "ingredient", "match", "shared", "reaction", "allergy_date", "allergy_document", "allergy_passage"),
    *("given_date", "given_document", "given_passage"),
)


def conflict_rows(notes: Sequence[Note]) -> Iterator[Row]:
    """One for each allergy and ingredient: its first record, and the first time that the drug is given from then on."""
    allergies: dict[str, tuple[Note, IngredientRow]] = {}
    for note in notes:
        for row in note.ingredients:
            if row.allergy == TRUE:
                allergies.setdefault(row.ingredient, (note, row))
    if not allergies:
        return
    given: dict[str, list[tuple[Note, IngredientRow]]] = {}
    for note in notes:
        for row in note.ingredients:
            if row.status == Status.GIVEN:
                given.setdefault(row.ingredient, []).append((note, row))
    for recorded, allergy in allergies.values():
        for name, mentions in given.items():
            if (match := _match(allergy, mentions[0][1])) and (found := _first_exposure(recorded, allergy, mentions)):
                note, entry = found
                records = [
                    e for e in recorded.events if e.status == Status.ALLERGY and e.ingredient == allergy.ingredient
                ]
                reaction = "; ".join(dict.fromkeys(row.event_name for row in records if row.is_harm))
                yield (
                    *(allergy.ingredient, name, *match, reaction, recorded.iso_date, recorded.document),
                    *(records[0].sentence if records else "", note.iso_date, note.document, entry.sentence),
                )


def _match(allergy: IngredientRow, drug: IngredientRow) -> tuple[str, str] | None:
    """How the two are related, and by what."""
    if same := parts_of(allergy.ingredient) & parts_of(drug.ingredient):
        return "ingredient", " / ".join(sorted(same))
    if is_class_word(allergy) and has_class(drug.drug_classes, allergy.ingredient):
        return "class", allergy.ingredient
    families = (family for family in split(allergy.drug_families) if has_class(drug.drug_families, family))
    return next((("family", family) for family in families), None)


def _first_exposure(
    recorded: Note, allergy: IngredientRow, mentions: list[tuple[Note, IngredientRow]]
) -> tuple[Note, MedicationRow] | None:
    is_same_drug = allergy.ingredient == mentions[0][1].ingredient
    for number, (note, row) in enumerate(mentions):
        if note.day and recorded.day and note.day < recorded.day:
            continue
        if is_same_drug and note.day == recorded.day and row.current != TRUE and note.harms_of(row.ingredient):
            continue  # These are the doses that showed the allergy.
        if not (entries := note.entries_of(row.ingredient)):
            continue
        is_taken = TRUE in (row.current, row.during_visit, row.complete_list)
        is_started = any(entry.action in (Action.STARTED, Action.CHANGED) for entry in entries)
        # A drug that is first heard of as it is withdrawn was taken until then.
        is_withdrawn = row.basis == Basis.STOPPED and number == 0 and not is_same_drug and note is not recorded
        if is_taken or is_started or is_withdrawn:
            return note, min(entries, key=lambda entry: (entry.action in ENDING_ACTIONS, not entry.dosage))
    return None
