"""A CAS as one JSON record, with entities and relations: the form of `jsonl` files and labelled corpora."""

from typing import Any

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.conclusions import elements_of
from casflow.pipeline.clinical.exported import Exported, features_of
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.own import add_own_entity, own_annotations, own_type_name, with_types_of
from casflow.pipeline.errors import InputError
from casflow.typesystems import (
    FIELD_KINDS,
    AdverseEvent,
    AdverseEventCase,
    Annotation,
    CaseCue,
    Condition,
    Drug,
    FieldLink,
    IngredientState,
    MedicationField,
    Regimen,
    Status,
)

Record = dict[str, Any]

CONDITION_LABELS = ("problem", "adverse_event")
ENTITY_TYPES: dict[Any, type[Annotation]] = {
    "drug": Drug,
    **dict.fromkeys(FIELD_KINDS, MedicationField),
    **dict.fromkeys(CONDITION_LABELS, Condition),
}
RELATION_TYPES: dict[Any, Any] = {"attribute": FieldLink, "causes": AdverseEvent}
_JSON_TYPES = {str: "String", bool: "Boolean", int: "Integer", float: "Float"}


def to_record(cas: Cas) -> Record:
    """Unset, false and zero values are left out, as Java UIMA cannot tell them apart; `negated` always stands."""
    return record_and_ids(cas)[0]


def with_conclusions(findings: Findings) -> Record:
    """A note's record with its regimens, ingredients and cases, which refer to the ids of its entities."""
    record, ids = record_and_ids(cas := findings.cas)
    regimens = [entry.regimen for entry in findings.entries if entry.regimen]
    states = [(each, each.state) for each in findings.ingredients.values() if each.state]
    events = {id(pair.relation) for pair in findings.listed_pairs if pair.relation}
    record["regimens"] = [{"drug": ids[id(each.drug)], **_values(cas, Regimen, each)} for each in regimens]
    record["ingredients"] = [
        _values(cas, IngredientState, state)
        | {"mentions": [ids[id(drug)] for drug in ingredient.mentions]}
        | {"regimens": [{"drug": ids[id(step.drug)], "entry": step.number} for step in ingredient.steps]}
        for ingredient, state in states
    ]
    record["cases"] = [
        _values(cas, AdverseEventCase, case)
        | {
            "events": links,
            "evidence": [
                {"begin": cue.begin, "end": cue.end, **_values(cas, CaseCue, cue)} for cue in elements_of(case.evidence)
            ],
        }
        for case in cas.select(AdverseEventCase)
        if (links := [_ends(event, ids) for event in elements_of(case.events) if id(event) in events])
    ]
    return record


def record_and_ids(cas: Cas) -> tuple[Record, dict[int, str]]:
    """The record, and the ids of its entities by the `id()` of their annotations."""
    caused = {id(event.Dependent) for event in cas.select(AdverseEvent)}
    entities: list[tuple[Any, str, Record]] = [(drug, "drug", {"status": Status.GIVEN}) for drug in cas.select(Drug)]
    entities += [(field, field.kind, {}) for field in cas.select(MedicationField) if field.kind]
    entities += [(each, CONDITION_LABELS[id(each) in caused], {"negated": False}) for each in cas.select(Condition)]
    entities = [
        (span, label, given | _values(cas, ENTITY_TYPES.get(label, MedicationField), span))
        for span, label, given in entities
    ]
    entities += [(each, own.label, {"type": own.name} | own.values(each)) for own, each in own_annotations(cas)]
    entities.sort(key=lambda entity: entity[0].begin)
    ids = {id(entity[0]): f"T{number}" for number, entity in enumerate(entities, 1)}
    record: Record = {
        "id": cas.document_id,
        "text": cas.text,
        "entities": [
            {"id": ids[id(span)], "label": label, "begin": span.begin, "end": span.end, **values}
            for span, label, values in entities
        ],
        "relations": [
            {"label": label, **_ends(link, ids), **_values(cas, kind, link)}
            for label, kind in RELATION_TYPES.items()
            for link in cas.select(kind)
            if id(link.Governor) in ids and id(link.Dependent) in ids
        ],
    }
    return record | {"columns": columns} if (columns := cas.columns) else record, ids


def _ends(link: Any, ids: dict[int, str]) -> Record:
    return {"head": ids[id(link.Governor)], "tail": ids[id(link.Dependent)]}


def _values(cas: Cas, kind: type[Annotation], structure: object) -> Record:
    filled = [each for each in _features(cas, kind) if getattr(structure, each.name)]
    return {each.key: value for each in filled if (value := each.of(structure)) is not None}


def _features(cas: Cas, kind: type[Annotation]) -> list[Exported]:
    """A field's kind is not among them, being its label."""
    return [each for each in features_of(kind, "jsonl", cas.typesystem) if each.handle is not MedicationField.kind]


def add_annotations(cas: Cas, record: Record, place: object) -> None:
    """Add a record's entities and relations to the CAS of its text. Labels that we have no type for are passed over."""
    spans: dict[object, Any] = {}
    for number, entity in enumerate(_objects(record, "entities", place), 1):
        begin, end, label = entity.get("begin"), entity.get("end"), str(entity.get("label"))
        if not (type(begin) is type(end) is int and 0 <= begin <= end <= len(cas.text)):
            raise InputError(f'{place}: entity {number} needs a "begin" and an "end" between 0 and {len(cas.text)}')
        if own_type_name(entity):
            add_own_entity(cas, entity, f"{place}: entity {number}")
        elif kind := ENTITY_TYPES.get(label):
            span = cas.create(kind.type_name, begin=begin, end=end, **{"kind": label} if label in FIELD_KINDS else {})
            spans[str(entity.get("id"))] = _fill(cas, kind, span, entity, f"{place}: entity {number}")
    for number, relation in enumerate(_objects(record, "relations", place), 1):
        if link_kind := RELATION_TYPES.get(str(relation.get("label"))):
            head, tail = spans.get(str(relation.get("head"))), spans.get(str(relation.get("tail")))
            if head is None or tail is None:
                raise InputError(f'{place}: relation {number} needs a "head" and a "tail" that are ids of entities')
            link = cas.create(link_kind, begin=tail.begin, end=tail.end, Governor=head, Dependent=tail)
            _fill(cas, link_kind, link, relation, f"{place}: relation {number}")


def from_record(record: Record) -> Cas:
    """A labelled record as a CAS."""
    return annotated(Cas.from_text(record["text"], str(record["id"])), record, record["id"])


def annotated(cas: Cas, record: Record, place: object) -> Cas:
    """The CAS with a record's annotations. It is a copy if it lacked the own types that the record uses."""
    cas = with_types_of(cas, _objects(record, "entities", place))
    add_annotations(cas, record, place)
    return cas


def _objects(record: Record, key: str, place: object) -> list[Record]:
    objects = record.get(key) or []
    if not isinstance(objects, list) or not all(isinstance(item, dict) for item in objects):
        raise InputError(f'{place}: "{key}" must be a list of objects')
    return objects


def _fill(cas: Cas, kind: type[Annotation], structure: Any, given: Record, place: str) -> Any:
    for feature in _features(cas, kind):
        if (value := given.get(feature.key)) is not None:
            found = str if isinstance(value, str) else type(value)
            if not (feature.is_numeral or found is feature.kind or (found, feature.kind) == (int, float)):
                raise InputError(f'{place}: "{feature.key}" must be of type {_JSON_TYPES[feature.kind]}')
            setattr(structure, feature.name, str(value) if feature.is_numeral else value)
    return structure
