"""The integers by which OMOP knows notes, people, visits and concepts."""

import re

from casflow.pipeline.clinical.codes import OMOP_STANDARD, codes_of
from casflow.pipeline.collection.roll import number_for
from casflow.typesystems import Condition, Drug

NO_MATCHING_CONCEPT = 0
ROWS_OF_A_NOTE = 1000
LARGEST_INTEGER = 2**31 - 1
"""Of the official columns. Many sites have widened them."""


def integer(text: str) -> int | None:
    """None unless the text is a plain integer: "007" could be another patient than 7."""
    return int(text) if re.fullmatch(r"0|[1-9][0-9]{0,17}", text) else None


def id_of(text: str) -> int:
    number = integer(text)
    return _stand_in(text) if number is None else number


def row_id_of(note_id: int, name: str, number: int) -> int:
    """It depends on its note alone, so it is the same in every run, and the rows of two runs do not collide."""
    row_id = note_id * ROWS_OF_A_NOTE + number
    fits = name == str(note_id) and number < ROWS_OF_A_NOTE and 0 <= row_id < 2**63
    return row_id if fits else _stand_in(f"{note_id} {name} {number}")


def _stand_in(identity: str) -> int:
    """Negative, so that it cannot be taken for a real id and join to another patient's row."""
    return -1 - number_for(identity.encode(errors="replace")) % 2**62


def standard_concepts(mention: Drug | Condition) -> list[int]:
    """A combination has one for each ingredient."""
    return _concepts(mention, OMOP_STANDARD)


def source_concept(mention: Drug | Condition) -> int:
    return next(iter(_concepts(mention, "OMOP:")), NO_MATCHING_CONCEPT)


def _concepts(mention: Drug | Condition, prefix: str) -> list[int]:
    found = (integer(code.removeprefix(prefix)) for code in codes_of(mention) if code.startswith(prefix))
    return list(filter(None, found))
