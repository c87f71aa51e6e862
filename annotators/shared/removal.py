"""Removes the fields that no drug has taken."""

from casflow.pipeline import Cas
from casflow.typesystems import FieldLink, MedicationField


def remove_unlinked(cas: Cas, unwanted: list[MedicationField]) -> None:
    """Remove those of these fields that no link points to."""
    if unwanted:
        linked = {id(link.Dependent) for link in cas.select(FieldLink)}
        cas.discard(field for field in unwanted if id(field) not in linked)
