"""The NOTE_NLP table of the OMOP Common Data Model 5.4: a row for each medication entry and each condition."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from importlib.metadata import version
from typing import BinaryIO

from msgspec import msgpack

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.evidence import squeeze
from casflow.pipeline.clinical.features import Cell, score_of
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.tables.columns import Row
from casflow.pipeline.tables.csv_tables import csv_lines
from casflow.pipeline.tables.rows import REGIMEN
from casflow.typesystems import CONDITION_FLAGS, FIELD_KINDS, OWN_CODE_PREFIX, Condition, Drug, Status, status_of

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
MODIFIERS_LENGTH = 2000
SNIPPET_REACH = 100


class OmopWriter(Writer):
    assembled = (NOTE_NLP, NOTE_IDS)

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        findings = Findings(cas)
        terms = sorted([*_drug_terms(findings), *_condition_terms(findings)], key=lambda term: term[0].begin)
        rows = [(_place_cells(cas.text, mention), meaning) for mention, meaning in terms]
        document = cas.document_id or name
        return {NOTE_NLP: msgpack.encode((document, rows)), NOTE_IDS: msgpack.encode((document, []))}

    def assemble(self, path: str, pieces: Iterator[bytes], target: BinaryIO, columns: Sequence[str]) -> None:
        target.writelines(csv_lines([COLUMNS if path == NOTE_NLP else ("note_id", "note_source_value")]))
        provenance = (f"casflow {version('casflow')}", date.today().isoformat(), None)
        written = 0
        for position, (document, rows) in enumerate(map(msgpack.decode, pieces), 1):
            # A stand-in is negative, so that it cannot join to another patient's row in NOTE.
            note_id = int(document) if re.fullmatch(r"0|[1-9][0-9]{0,17}", document) else -position
            if path == NOTE_IDS:
                target.writelines(csv_lines([(note_id, document)]))
            numbered = enumerate(rows, written + 1)
            target.writelines(
                csv_lines((n, note_id, *place, *provenance, *meaning) for n, (place, meaning) in numbered)
            )
            written += len(rows)


def _place_cells(text: str, mention: Drug | Condition) -> Row:
    snippet = squeeze(text[max(mention.begin - SNIPPET_REACH, 0) : mention.end + SNIPPET_REACH])
    words = mention.get_covered_text()
    # A user's CONCEPT table gives ids, but they need not be standard ones, so they go in the source column alone.
    source_concept = re.fullmatch(r"OMOP:([0-9]{1,18})", mention.code or "")
    concepts = (NO_MATCHING_CONCEPT, int(source_concept[1]) if source_concept else NO_MATCHING_CONCEPT)
    return (None, snippet[:TEXT_LENGTH], mention.begin, words[:TEXT_LENGTH], *concepts)


def _drug_terms(findings: Findings) -> Iterator[tuple[Drug | Condition, Row]]:
    for drug in findings.drugs:
        ingredient, given = findings.ingredient_of(drug), status_of(drug) == Status.GIVEN
        temporal = None if ingredient.current is None else "present" if ingredient.current else "past"
        for entry in findings.entries_of(drug):
            modifiers = _modifiers(
                type="drug",
                status=status_of(drug),
                action=drug.action,
                last_action=ingredient.action,
                ingredient=ingredient.name,
                code=_standard(drug.code),
                context=drug.context,
                confidence=score_of(drug.confidence),
                **{column.name: column.value(findings, entry) for column in REGIMEN},
                **{kind: entry.wording(kind) for kind in FIELD_KINDS},
            )
            yield drug, ("Y" if given else "N", temporal if given else None, modifiers)


def _condition_terms(findings: Findings) -> Iterator[tuple[Drug | Condition, Row]]:
    causes: dict[int, dict[str, None]] = {}
    for pair in findings.pairs:
        causes.setdefault(id(pair.condition), {})[findings.ingredient_of(pair.drug).name] = None
    allergic = {id(pair.condition) for pair in findings.pairs if pair.drug.status == Status.ALLERGY}
    for condition in findings.cas.select(Condition):
        exists = not (condition.negated or condition.uncertain or condition.hypothetical or condition.family)
        is_present = exists and id(condition) not in allergic
        temporal = "past" if condition.historical else "present" if is_present else None
        modifiers = _modifiers(
            type="adverse_event" if id(condition) in causes else "condition",
            **{flag: getattr(condition, flag) for flag in CONDITION_FLAGS},
            name=condition.name,
            code=_standard(condition.code),
            confidence=score_of(condition.confidence),
            caused_by="; ".join(causes.get(id(condition), ())),
        )
        yield condition, ("Y" if exists else "N", temporal, modifiers)


def _modifiers(**values: Cell) -> str:
    """As many whole name=value pairs as fit. A value's own commas and equals signs are percent-encoded."""
    escapes = {ord("%"): "%25", ord(","): "%2C", ord("="): "%3D"}
    pairs = [
        f"{name}={'true' if value is True else str(value).translate(escapes)}"
        for name, value in values.items()
        if value
    ]
    while len(joined := ",".join(pairs)) > MODIFIERS_LENGTH:
        pairs.pop()
    return joined


def _standard(code: str | None) -> str | None:
    return None if code and code.startswith(OWN_CODE_PREFIX) else code
