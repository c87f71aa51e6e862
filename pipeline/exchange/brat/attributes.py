"""Which features brat holds as attributes, which people can edit, and which as notes."""

import re

from casflow.pipeline.cas import TypeSystem
from casflow.pipeline.clinical.exported import Exported, further_features, per_typesystem
from casflow.typesystems import CONCLUSIONS, AdverseEvent, Condition, Drug, MedicationField

_ENTITIES = (Drug, MedicationField, Condition)


@per_typesystem
def attributes_and_notes(typesystem: TypeSystem) -> tuple[list[Exported], list[Exported]]:
    """An attribute belongs to an entity, and is a flag or one word of a closed list."""
    features = further_features((*_ENTITIES, AdverseEvent, *CONCLUSIONS), "brat", typesystem, [MedicationField.kind])
    attributes = [each for each in features if each.owner in _ENTITIES and (each.kind is bool or _has_tags(each))]
    return attributes, [each for each in features if each not in attributes]


def _has_tags(feature: Exported) -> bool:
    return bool(feature.choices) and all(re.fullmatch(r"[\w-]+", choice) for choice in feature.choices)
