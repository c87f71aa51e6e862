"""A CAS as one JSON record, with entities and relations: the form of `jsonl` files and labelled corpora."""

from collections.abc import Callable
from typing import Any

from casflow.pipeline.cas import Cas
from casflow.pipeline.errors import InputError
from casflow.typesystems import (
    CONDITION_FLAGS,
    FIELD_KINDS,
    AdverseEvent,
    Condition,
    Drug,
    FieldLink,
    MedicationField,
)

Record = dict[str, Any]

CONDITION_LABELS = ("problem", "adverse_event")
# Keys of a record, with the features that hold them.
_EVIDENCE = {"source": "source", "confidence": "confidence"}
_DRUG = {key: key for key in ("status", "context", "action", "ingredient", "name", "code", "cue")} | _EVIDENCE
_CONDITION = {key: key for key in (*CONDITION_FLAGS, "name", "code", "cue")} | _EVIDENCE
_FIELD = {"unit": "unit", "measure": "measure", "route": "route", "as_needed": "asNeeded"} | _EVIDENCE
_FIELD_NUMBERS = {
    "low": "low",
    "high": "high",
    "per_day_low": "perDayLow",
    "per_day_high": "perDayHigh",
    "days": "days",
}
_LINK = {"entry": "entry", "piece": "piece"} | _EVIDENCE
_EVENT = {
    "distance": "distance",
    "trigger": "trigger",
    "trigger_strength": "triggerStrength",
    "negation_strength": "negationStrength",
} | _EVIDENCE


def to_record(cas: Cas) -> Record:
    """Unset, false and zero values are left out, as Java UIMA cannot tell them apart; `negated` always stands."""
    events = cas.select(AdverseEvent)
    caused = {id(event.Dependent) for event in events}
    entities: list[tuple[Any, str, Record]] = [
        (drug, "drug", {"status": "given"} | _values(drug, _DRUG)) for drug in cas.select(Drug)
    ]
    entities += [
        (field, field.kind, _numbers(field) | _values(field, _FIELD))
        for field in cas.select(MedicationField)
        if field.kind
    ]
    entities += [
        (condition, CONDITION_LABELS[id(condition) in caused], {"negated": False} | _values(condition, _CONDITION))
        for condition in cas.select(Condition)
    ]
    entities.sort(key=lambda entity: entity[0].begin)
    ids = {id(entity[0]): f"T{number}" for number, entity in enumerate(entities, 1)}
    relations: list[tuple[str, Any, dict[str, str]]] = [("attribute", link, _LINK) for link in cas.select(FieldLink)]
    relations += [("causes", event, _EVENT) for event in events]
    record: Record = {
        "id": cas.document_id,
        "text": cas.text,
        "entities": [
            {"id": ids[id(span)], "label": label, "begin": span.begin, "end": span.end, **values}
            for span, label, values in entities
        ],
        "relations": [
            {"label": label, "head": ids[id(link.Governor)], "tail": ids[id(link.Dependent)], **_values(link, keys)}
            for label, link, keys in relations
            if id(link.Governor) in ids and id(link.Dependent) in ids
        ],
    }
    return record | {"columns": columns} if (columns := cas.columns) else record


def _values(structure: object, features: dict[str, str]) -> Record:
    return {key: value for key, feature in features.items() if (value := getattr(structure, feature))}


def _numbers(field: MedicationField) -> Record:
    numbers = {key: number_of(text) for key, text in _values(field, _FIELD_NUMBERS).items()}
    return {key: number for key, number in numbers.items() if number is not None}


def number_of(text: str | None) -> float | int | None:
    """The value of a normalised number; None where it is blank, or a person typed something else."""
    whole, _, decimals = (text or "").strip().partition(".")
    if not (whole + decimals).isdecimal() or len(whole) > 15:
        return None
    return float(f"{whole}.{decimals}") if decimals else int(whole)


def add_annotations(cas: Cas, record: Record, place: object) -> None:
    """Add a record's entities and relations to the CAS of its text. Labels that we have no type for are passed over."""
    spans: dict[object, Any] = {}
    for number, entity in enumerate(_objects(record, "entities", place), 1):
        begin, end, label = entity.get("begin"), entity.get("end"), entity.get("label")
        if not (type(begin) is type(end) is int and 0 <= begin <= end <= len(cas.text)):
            raise InputError(f'{place}: entity {number} needs a "begin" and an "end" between 0 and {len(cas.text)}')
        span: Record = {"begin": begin, "end": end}
        where = f"{place}: entity {number}"
        if label == "drug":
            spans[str(entity.get("id"))] = _create(cas, Drug, span, entity, _DRUG, where)
        elif label in CONDITION_LABELS:
            spans[str(entity.get("id"))] = _create(cas, Condition, span, entity, _CONDITION, where)
        elif label in FIELD_KINDS:
            span |= {name: str(entity[key]) for key, name in _FIELD_NUMBERS.items() if entity.get(key) is not None}
            spans[str(entity.get("id"))] = _create(cas, MedicationField, span | {"kind": label}, entity, _FIELD, where)
    for number, relation in enumerate(_objects(record, "relations", place), 1):
        if relation.get("label") in ("attribute", "causes"):
            kind, keys = (FieldLink, _LINK) if relation["label"] == "attribute" else (AdverseEvent, _EVENT)
            head, tail = spans.get(str(relation.get("head"))), spans.get(str(relation.get("tail")))
            if head is None or tail is None:
                raise InputError(f'{place}: relation {number} needs a "head" and a "tail" that are ids of entities')
            ends = {"begin": tail.begin, "end": tail.end, "Governor": head, "Dependent": tail}
            _create(cas, kind, ends, relation, keys, f"{place}: relation {number}")


def from_record(record: Record) -> Cas:
    """A labelled record as a CAS."""
    cas = Cas.from_text(record["text"], str(record["id"]))
    add_annotations(cas, record, record["id"])
    return cas


def _objects(record: Record, key: str, place: object) -> list[Record]:
    objects = record.get(key) or []
    if not isinstance(objects, list) or not all(isinstance(item, dict) for item in objects):
        raise InputError(f'{place}: "{key}" must be a list of objects')
    return objects


_JSON_TYPES = {"String": (str,), "Boolean": (bool,), "Integer": (int,), "Float": (int, float)}


def _create(cas: Cas, kind: Callable[..., Any], fixed: Record, given: Record, keys: dict[str, str], place: str) -> Any:
    structure = cas.create(kind, **fixed)
    for key, feature in keys.items():
        if (value := given.get(key)) is not None:
            expected = structure.type.get_feature(feature).rangeType.short_name
            if type(value) not in _JSON_TYPES[expected]:
                raise InputError(f'{place}: "{key}" must be of type {expected}')
            setattr(structure, feature, value)
    return structure
