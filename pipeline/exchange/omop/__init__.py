"""The NOTE_NLP table of the OMOP Common Data Model 5.4: a row for each medication entry and each condition."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from importlib.metadata import version
from typing import BinaryIO

from msgspec import msgpack

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.evidence import squeeze
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.collection.roll import number_for
from casflow.pipeline.exchange.omop.modifiers import ConditionTerm, DrugTerm, modifier_tables, modifiers
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.tables.columns import Row
from casflow.pipeline.tables.csv_tables import csv_lines, csv_opening
from casflow.typesystems import Condition, Drug, Status, status_of

NOTE_NLP, NOTE_IDS = "omop/note_nlp.csv", "omop/note_ids.csv"
COLUMNS = (
    "note_nlp_id",
    "note_id",
    "section_concept_id",
    "snippet",
    "offset",
    "lexical_variant",
    "note_nlp_concept_id",
    "note_nlp_source_concept_id",
    "nlp_system",
    "nlp_date",
    "nlp_datetime",
    "term_exists",
    "term_temporal",
    "term_modifiers",
)
NO_MATCHING_CONCEPT = 0
# One less than the model allows, for the apostrophe that keeps a cell from being a formula.
TEXT_LENGTH = 249
SNIPPET_REACH = 100
ROWS_OF_A_NOTE = 1000


class OmopWriter(Writer):
    assembled = (NOTE_NLP, NOTE_IDS)

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        findings = self.shared(Findings, cas)
        drugs, conditions = modifier_tables(self.typesystem)
        terms: list[tuple[Drug | Condition, Row]] = [
            (term.drug, (*_drug_meaning(term), modifiers(drugs, findings, term))) for term in drugs.subjects(findings)
        ]
        terms += [
            (term.condition, (*_condition_meaning(term), modifiers(conditions, findings, term)))
            for term in conditions.subjects(findings)
        ]
        terms.sort(key=lambda term: term[0].begin)
        document = cas.document_id or name
        note_id = _note_id(document)
        rows = [
            (_row_id(note_id, name, number), note_id, *_place_cells(cas.text, mention))
            for number, (mention, _) in enumerate(terms)
        ]
        # The day on which the run ends goes between a row's two halves.
        halves = list(zip(map(csv_opening, rows), csv_lines(meaning for _, meaning in terms), strict=True))
        return {NOTE_NLP: msgpack.encode(halves), NOTE_IDS: csv_lines([(note_id, document)])[0]}

    def assemble(self, path: str, pieces: Iterator[bytes], target: BinaryIO, columns: Sequence[str]) -> None:
        target.writelines(csv_lines([COLUMNS if path == NOTE_NLP else ("note_id", "note_source_value")]))
        if path == NOTE_NLP:
            provenance = csv_opening((f"casflow {version('casflow')}", date.today().isoformat(), None))
            pieces = (provenance.join(halves) for piece in pieces for halves in msgpack.decode(piece))
        target.writelines(pieces)


def _note_id(document: str) -> int:
    return int(document) if re.fullmatch(r"0|[1-9][0-9]{0,17}", document) else _stand_in(document)


def _row_id(note_id: int, name: str, number: int) -> int:
    """It depends on its note alone, so it is the same in every run, and the rows of two runs do not collide."""
    row_id = note_id * ROWS_OF_A_NOTE + number
    fits = name == str(note_id) and number < ROWS_OF_A_NOTE and 0 <= row_id < 2**63
    return row_id if fits else _stand_in(f"{note_id} {name} {number}")


def _stand_in(identity: str) -> int:
    """Negative, so that it cannot be taken for a real id and join to another patient's row."""
    return -1 - number_for(identity.encode(errors="replace")) % 2**62


def _place_cells(text: str, mention: Drug | Condition) -> Row:
    snippet = squeeze(text[max(mention.begin - SNIPPET_REACH, 0) : mention.end + SNIPPET_REACH])
    words = mention.get_covered_text()
    # A user's CONCEPT table gives ids, but they need not be standard ones, so they go in the source column alone.
    source_concept = re.fullmatch(r"OMOP:([0-9]{1,18})", mention.code or "")
    concepts = (NO_MATCHING_CONCEPT, int(source_concept[1]) if source_concept else NO_MATCHING_CONCEPT)
    return (None, snippet[:TEXT_LENGTH], mention.begin, words[:TEXT_LENGTH], *concepts)


def _drug_meaning(term: DrugTerm) -> Row:
    """Whether it exists, and when."""
    if status_of(term.drug) != Status.GIVEN:
        return "N", None
    current = term.ingredient.current
    return "Y", None if current is None else "present" if current else "past"


def _condition_meaning(term: ConditionTerm) -> Row:
    condition = term.condition
    exists = not (condition.negated or condition.uncertain or condition.hypothetical or condition.family)
    is_present = exists and all(pair.drug.status != Status.ALLERGY for pair in term.pairs)
    return "Y" if exists else "N", "past" if condition.historical else "present" if is_present else None
