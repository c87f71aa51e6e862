"""The one place that knows which columns link a note to its patient, encounter, date and kind."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache

from casflow.pipeline.files.delimited import plain_key


class Link(StrEnum):
    """A value is the heading that ranks first, and the one that a column gets when an option names it."""

    PATIENT = "patient_id"
    ENCOUNTER = "encounter_id"
    DATE = "note_date"
    NOTE_TYPE = "note_type"


_KEY = "(id|identifier|key|no|nr|num|number|ref)"
_PATIENT = "(patient|pat|pt|person|subject|subj|member|client)"
_VISIT = "(encounter|enc|visit|visitoccurrence|admission|adm|hadm|stay|episode|spell)"
_NOTE = "(note|document|doc|report|letter)"
_DAY = "(date|datetime|dt|dttm|dtm|time|timestamp|ts)"
# Each link's patterns, the surest first. They match whole headings without case, spaces and punctuation.
_PATTERNS = {
    Link.PATIENT: (
        "patientid",
        f"{_PATIENT}{_KEY}",
        f"{_PATIENT}?(mrn|medicalrecord|medrec|empi|mpi|urn){_KEY}?",
        f"(hospital|nhs|chi|unit|ur)(no|num|number)|[a-z]*patient{_KEY}|[a-z]+mrn|pid",
        "patient",
    ),
    Link.ENCOUNTER: ("encounterid", f"{_PATIENT}?{_VISIT}(csn)?{_KEY}", f"(csn|fin){_KEY}?|encounter|visit"),
    Link.DATE: (
        "notedate",
        f"{_NOTE}{_DAY}",
        "date|datetime",
        f"(discharge|disch|dc){_DAY}|dateofdischarge",
        "chartdate",
        f"(chart|service|serv|contact|entry|authored|signed|created|creation|dictated|filed|recorded)({_DAY}|at|on)",
        f"{_VISIT}{_DAY}|dateof(service|visit|note)|dos|timestamp",
    ),
    Link.NOTE_TYPE: (
        "notetype",
        f"{_NOTE}(type|kind|class|category)(name|desc|description|code|cd|c|conceptid)?",
        "category|type",
    ),
}
_OF_ADMISSION = re.compile(f"(admission|adm|hadm){_DAY}")
"""A summary is written at the end of its stay, so the day of admission is not its date."""


def link_columns(headings: Iterable[str]) -> dict[Link, str]:
    """The heading that serves as each link, for those links that have one."""
    return {link: ranked[0] for link, ranked in _ranked(tuple(headings)).items() if ranked}


def linked(columns: Mapping[str, str], link: Link) -> str:
    """A note's value for a link, from `cas.columns` or the carried cells of an output row; "" if it has none."""
    return next(filter(None, (columns[heading].strip() for heading in _ranked(tuple(columns))[link])), "")


@lru_cache(maxsize=64)
def _ranked(headings: tuple[str, ...]) -> dict[Link, list[str]]:
    keys = {heading: key for heading in headings if not _OF_ADMISSION.fullmatch(key := plain_key(heading))}
    return {
        link: [heading for pattern in patterns for heading, key in keys.items() if re.fullmatch(pattern, key)]
        for link, patterns in _PATTERNS.items()
    }
