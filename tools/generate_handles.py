"""Writes typesystems/generated.py from the type system XML: python -m tools.generate_handles"""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

FOLDER = Path(__file__).parents[1] / "typesystems"
SOURCES = ("dkpro.xml", "document.xml", "clinical.xml")
PRIMITIVES = {"String": "str", "Integer": "int", "Float": "float", "Boolean": "bool"}
# INCEpTION wants both ends of a relation to have one range, so the XML cannot say which types they hold.
RELATION_ENDS = {
    ("FieldLink", "Governor"): "Drug",
    ("FieldLink", "Dependent"): "MedicationField",
    ("AdverseEvent", "Governor"): "Drug",
    ("AdverseEvent", "Dependent"): "Condition",
    ("Regimen", "drug"): "Drug",
    ("CandidatePair", "drug"): "Drug",
    ("CandidatePair", "condition"): "Condition",
}
HEADER = '''"""Handles for casflow's types. Written by tools/generate_handles.py: edit the XML instead."""

# ruff: noqa: N815
from __future__ import annotations

from casflow.typesystems.handle import Annotation, Feature, FeatureStructure, FSArray
'''


def short_name(element: etree._Element, tag: str) -> str:
    return element.findtext(f"{{*}}{tag}", "").rpartition(".")[2]


def class_lines(uima_type: etree._Element) -> Iterator[str]:
    name = short_name(uima_type, "name")
    base = "FeatureStructure" if short_name(uima_type, "supertypeName") == "TOP" else "Annotation"
    summary = textwrap.wrap(uima_type.findtext("{*}description", ""), 108)
    yield f"\n\nclass {name}({base}):"
    yield '    """' + "\n    ".join(summary) + ('\n    """' if len(summary) > 1 else '"""')
    yield f'\n    type_name = "{uima_type.findtext("{*}name")}"'
    for number, feature in enumerate(uima_type.iter("{*}featureDescription")):
        feature_name, range_name = short_name(feature, "name"), short_name(feature, "rangeTypeName")
        if range_name == "FSArray":
            range_name = f"FSArray[{short_name(feature, 'elementType') or 'FeatureStructure'}]"
        value = RELATION_ENDS.get((name, feature_name)) or f"{PRIMITIVES.get(range_name, range_name)} | None"
        yield ("" if number else "\n") + f"    {feature_name}: Feature[{value}] = Feature()"


def source() -> str:
    types = [t for name in SOURCES for t in etree.parse(str(FOLDER / name)).getroot().iter("{*}typeDescription")]
    return HEADER + "".join(f"{line}\n" for uima_type in types for line in class_lines(uima_type))


if __name__ == "__main__":
    (FOLDER / "generated.py").write_text(source(), encoding="utf-8")
