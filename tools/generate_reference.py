"""Writes docs/reference.md from the component classes and the type system: python -m tools.generate_reference"""

from collections.abc import Iterable, Iterator
from inspect import getdoc
from pathlib import Path

from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.engine.parameters import UIMA_TYPES, parameters_of, value_text
from casflow.pipeline.engine.step import capability_name
from tools.generate_descriptors import component_classes, descriptor_name

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"


def table(headings: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    if lines:
        yield from ["| " + " | ".join(headings) + " |", "|" + "---|" * len(headings), *lines, ""]


def short(name: str) -> str:
    return name.rpartition(".")[2]


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def component_lines() -> Iterator[str]:
    for module, component in sorted(component_classes(), key=lambda found: found[1].__name__):
        yield from [f"### {component.__name__}", "", getdoc(component) or "", ""]
        yield f"- Class `{module}:{component.__name__}`, descriptor `{descriptor_name(component)}`"
        for label, capabilities in (("Reads", component.reads), ("Writes", component.writes)):
            if capabilities:
                yield f"- {label} {', '.join(code(short(capability_name(each))) for each in capabilities)}"
        yield ""
        rows = (
            [
                code(parameter.name),
                ("Path" if parameter.value_type is Path else UIMA_TYPES[parameter.value_type])
                + (", several" if parameter.multi_valued else ""),
                "mandatory" if parameter.mandatory else ", ".join(map(code, value_text(parameter.default).split(", "))),
                parameter.explanation,
            ]
            for parameter in parameters_of(component).values()
        )
        yield from table(["Parameter", "Type", "Default", "Meaning"], rows)


def type_lines() -> Iterator[str]:
    for declared in sorted(clinical_typesystem().declarations.values(), key=lambda each: short(each.name)):
        yield from [f"### {short(declared.name)}", "", declared.description, ""]
        yield from [f"`{declared.name}` extends `{short(declared.supertype)}`.", ""]
        rows = ([code(feature.name), short(feature.range), feature.description] for feature in declared.features)
        yield from table(["Feature", "Range", "Meaning"], rows)


def page() -> str:
    introduction = (
        "Generated from the classes and the type system by `python -m tools.generate_reference`. A descriptor is\n"
        "imported as `casflow.descriptors.primitives.NAME`, and a type's handle from `casflow.typesystems`."
    )
    heading = ["# Components, parameters and types", "", introduction, ""]
    return "\n".join([*heading, "## Components", "", *component_lines(), "## Types", "", *type_lines()])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
