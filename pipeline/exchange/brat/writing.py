"""Writes brat's .txt and .ann files, and the configuration that goes with them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

from msgspec import msgpack

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.clinical.evidence import squeeze
from casflow.pipeline.clinical.exported import Exported, Kind, filled_values
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.own import own_annotations, own_types_of
from casflow.pipeline.clinical.records import CONDITION_LABELS, ENTITY_TYPES, Record, record_and_ids
from casflow.pipeline.exchange.brat.attributes import attributes_and_notes
from casflow.pipeline.exchange.brat.own import Attribute, attributes_of, definitions, label_of
from casflow.pipeline.formats.writing import Writer
from casflow.typesystems import (
    FIELD_KINDS,
    AdverseEvent,
    AdverseEventCase,
    Condition,
    Drug,
    IngredientState,
    MedicationField,
    Regimen,
    Status,
)

CONFIGURATION_FILE = "brat/annotation.conf"
_ONE_LINE = re.compile(r"\S(?:[^\r\n\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")

Holders = dict[Kind, Iterable[object]]
OwnEntities = dict[str, tuple[str, list[Attribute]]]
"""The label and attributes of each entity of an own type, by its id."""


class BratWriter(Writer):
    """A link of a drug's second entry is named attribute_2, and so on."""

    folder = "brat"
    assembled = (CONFIGURATION_FILE,)

    def render(self, cas: Cas, name: str) -> Mapping[str, bytes]:
        findings = self.shared(Findings, cas)
        record, ids = record_and_ids(findings.cas)
        own = {
            ids[id(each)]: (label_of(kind), list(attributes_of(kind, each)))
            for kind, each in own_annotations(findings.cas)
        }
        lines = _lines(findings, record, ids, own, self.typesystem)
        entries = max((link.get("entry", 1) for link in record["relations"]), default=1)
        return {
            f"brat/{name}.txt": cas.text.encode(errors="replace"),
            f"brat/{name}.ann": "".join(f"{line}\n" for line in lines).encode(errors="replace"),
            CONFIGURATION_FILE: msgpack.encode((entries, list(own.values()))),
        }

    def assemble(self, path: str, pieces: Iterator[bytes], target: BinaryIO, columns: Sequence[str]) -> None:
        fields, conditions = "|".join(FIELD_KINDS), "|".join(CONDITION_LABELS)
        types, most_entries = own_types_of(self.typesystem), 1
        labels, used = set(map(label_of, types)), set[Attribute]()
        for count, own in map(msgpack.decode, pieces):
            most_entries = max(most_entries, count)
            labels.update(label for label, _ in own)
            used.update(tuple(attribute) for _, attributes in own for attribute in attributes)
        entries = range(1, most_entries + 1)
        lines = [
            *("[entities]", *ENTITY_TYPES, *sorted(labels), "[relations]"),
            *(f"{_link_name('attribute', entry)} Arg1:drug, Arg2:{fields}" for entry in entries),
            f"causes Arg1:drug, Arg2:{conditions}",
            *("<OVERLAP> Arg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>", "[events]", "[attributes]"),
            *map(_attribute_definition, attributes_and_notes(self.typesystem)[0]),
            *definitions(types, sorted(used)),
        ]
        target.write("".join(f"{line}\n" for line in lines).encode())


def _link_name(label: str, entry: int) -> str:
    return f"{label}_{entry}" if entry > 1 else label


def _attribute_definition(feature: Exported) -> str:
    labels = "|".join(label for label, kind in ENTITY_TYPES.items() if kind is feature.owner)
    return f"{feature.key} Arg:{labels}" + (f", Value:{'|'.join(feature.choices)}" if feature.choices else "")


def _lines(
    findings: Findings, record: Record, ids: dict[int, str], own_entities: OwnEntities, typesystem: TypeSystem
) -> Iterator[str]:
    attributes, noted = attributes_and_notes(typesystem)
    holders = _holders(findings, ids)
    written: dict[str, Holders] = {}
    for entity in record["entities"]:
        if fragments := list(_ONE_LINE.finditer(record["text"], entity["begin"], entity["end"])):
            written[entity["id"]] = holders.get(entity["id"], {})
            label = own_entities[entity["id"]][0] if entity["id"] in own_entities else entity["label"]
            offsets = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
            yield f"{entity['id']}\t{label} {offsets}\t{' '.join(fragment[0] for fragment in fragments)}"
    settings = [setting for key, own in written.items() for setting in _settings(key, own, attributes)]
    for key in filter(own_entities.__contains__, written):
        settings += [f"{name} {key} {value}".rstrip() for _, name, value in own_entities[key][1]]
    yield from (f"A{number}\t{setting}" for number, setting in enumerate(settings, 1))
    links = [link for link in record["relations"] if link["head"] in written and link["tail"] in written]
    for number, link in enumerate(links, 1):
        written[f"R{number}"] = holders.get((link["head"], link["tail"]), {})
        yield f"R{number}\t{_link_name(link['label'], link.get('entry', 1))} Arg1:{link['head']} Arg2:{link['tail']}"
    notes = ((key, values) for key, own in written.items() if (values := filled_values(noted, own)))
    for number, (key, values) in enumerate(notes, 1):
        yield f"#{number}\tAnnotatorNotes {key}\t" + squeeze(", ".join(f"{name}={values[name]}" for name in values))


def _settings(key: str, holders: Holders, attributes: list[Exported]) -> Iterator[str]:
    for feature in attributes:
        if feature.owner in holders:
            value = feature.among(holders[feature.owner]) or (Status.GIVEN if feature.handle is Drug.status else None)
            if value is True or value in feature.choices:
                yield f"{feature.key} {key}" if value is True else f"{feature.key} {key} {value}"


def _holders(findings: Findings, ids: dict[int, str]) -> dict[Any, Holders]:
    """The annotations behind each entity, by its id, and behind each adverse event, by the ids of its ends."""
    kinds: tuple[Kind, ...] = (Drug, MedicationField, Condition)
    holders: dict[Any, Holders] = {
        ids[id(span)]: {kind: [span]} for kind in kinds for span in findings.cas.select(kind) if id(span) in ids
    }
    for drug in findings.drugs:
        holders[ids[id(drug)]][Regimen] = [entry.regimen for entry in findings.entries_of(drug)]
    for ingredient in findings.ingredients.values():
        holders[ids[id(ingredient.mentions[-1])]][IngredientState] = [ingredient.state]
    for drug, condition, relation, case in findings.pairs:
        if condition:
            holders[ids[id(drug)], ids[id(condition)]] = {AdverseEvent: [relation], AdverseEventCase: [case]}
    return holders
