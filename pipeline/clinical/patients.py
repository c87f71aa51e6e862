"""Whose note it is and from when, by the columns that came with it."""

from casflow.pipeline.cas import Cas
from casflow.pipeline.files.dates import read_date
from casflow.pipeline.formats.links import Link, linked


def patient_of(cas: Cas) -> str:
    return linked(cas.columns, Link.PATIENT)


def encounter_of(cas: Cas) -> str:
    return linked(cas.columns, Link.ENCOUNTER)


def date_of(cas: Cas) -> str | None:
    """As year-month-day. None for a date such as 03/04/2026 whose column did not settle the order."""
    day = read_date(linked(cas.columns, Link.DATE))
    return day.isoformat() if day else None
