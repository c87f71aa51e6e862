"""Whose note it is and from when, by the columns that came with it."""

from collections.abc import Sequence
from datetime import date

from casflow.pipeline.cas import Cas
from casflow.pipeline.files.delimited import column_key

PATIENT_COLUMNS = ("patient_id", "patient", "person_id", "subject_id", "mrn")
DATE_COLUMNS = ("note_date", "date", "discharge_date", "chartdate")


def patient_of(cas: Cas) -> str:
    return _first_filled(cas, PATIENT_COLUMNS)


def date_of(cas: Cas) -> str | None:
    """Only year-month-day: 03/04/2026 has two readings."""
    text = _first_filled(cas, DATE_COLUMNS)
    try:
        return date.fromisoformat(text[:10]).isoformat() if text[4:5] == "-" else None
    except ValueError:
        return None


def _first_filled(cas: Cas, names: Sequence[str]) -> str:
    columns = {column_key(heading): value.strip() for heading, value in cas.columns.items()}
    return next(filter(None, map(columns.get, names)), "")
