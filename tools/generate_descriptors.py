"""Writes descriptors/primitives/ from the component classes: python -m tools.generate_descriptors"""

import re
from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from casflow import annotators
from casflow.pipeline.engine.catalogue import BUILT_IN
from casflow.pipeline.engine.components import Component
from casflow.pipeline.engine.composition import class_descriptor
from casflow.pipeline.engine.writing import primitive_to_xml

FOLDER = BUILT_IN / "primitives"


def component_classes() -> Iterator[tuple[str, type[Component]]]:
    """Each component that ships, with the module that exports it."""
    modules = [found.name for found in iter_modules(annotators.__path__, f"{annotators.__name__}.")]
    for module in [*modules, "casflow.pipeline.collection.components"]:
        for name, value in vars(import_module(module)).items():
            is_component = isinstance(value, type) and issubclass(value, Component)
            if is_component and value.__module__.startswith(module) and not name.startswith("_"):
                yield module, value


def descriptor_name(component: type[Component]) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", component.__name__).lower()


def descriptor_files() -> dict[str, bytes]:
    return {
        f"{descriptor_name(component)}.xml": primitive_to_xml(class_descriptor(component, module))
        for module, component in component_classes()
    }


if __name__ == "__main__":
    for file_name, content in descriptor_files().items():
        (FOLDER / file_name).write_bytes(content)
