"""Removes annotations from a CAS."""

from collections.abc import Iterable

from casflow.pipeline import Cas
from casflow.typesystems import Annotation, FieldLink, MedicationField


def remove_many(cas: Cas, kind: type[Annotation], unwanted: Iterable[object]) -> None:
    """Remove annotations of one type at once, since removing each by itself would search the index."""
    if gone := set(map(id, unwanted)):
        kept = [annotation for annotation in cas.select(kind) if id(annotation) not in gone]
        cas.remove_all(kind)
        cas.add_all(kept)


def remove_unlinked(cas: Cas, unwanted: list[MedicationField]) -> None:
    """Remove those of these fields that no link points to."""
    if unwanted:
        linked = {id(link.Dependent) for link in cas.select(FieldLink)}
        remove_many(cas, MedicationField, (field for field in unwanted if id(field) not in linked))
