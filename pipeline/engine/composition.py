"""The descriptors that stand for components and chains made in Python."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import getdoc
from pathlib import Path
from typing import Any

from casflow.pipeline.cas.declarations import parse_declarations
from casflow.pipeline.engine.catalogue import find_descriptor
from casflow.pipeline.engine.components import CollectionReader, Component
from casflow.pipeline.engine.descriptor import Descriptor, Node, Setting
from casflow.pipeline.engine.parameters import parameters_of
from casflow.pipeline.engine.parsing import DescriptorParser
from casflow.pipeline.engine.step import capability_name
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.xml import read_configuration


def class_descriptor(component: type[Component], module: str | None = None) -> Descriptor:
    """`module` is the public module that exports the class, where that is not its own."""
    return Descriptor(
        "reader" if issubclass(component, CollectionReader) else "annotator",
        component.__name__,
        name=component.__name__,
        description=" ".join((getdoc(component) or "").split("\n\n")[0].split()),
        implementation=f"{module or component.__module__}:{component.__name__}",
        component_class=component,
        types=[found for path in component.typesystems for found in parse_declarations(read_configuration(path))],
        inputs=list(map(capability_name, component.reads)),
        outputs=list(map(capability_name, component.writes)),
    )


def compose_descriptor(
    components: Mapping[str, str | Path | Component], inputs: Iterable[Any], data_path: Sequence[Path]
) -> Descriptor:
    aggregate = Descriptor("aggregate", "compose", name="Composed pipeline", inputs=list(map(capability_name, inputs)))
    parser = DescriptorParser(data_path)
    for key, component in components.items():
        place = f'compose["{key}"]'
        if isinstance(component, Component):
            delegate = class_descriptor(type(component))
            delegate.instance = component
            given = parameters_of(type(component)).keys() & vars(component).keys()
            delegate.settings = {
                (None, name): Setting(getattr(component, name), place, Path.cwd()) for name in sorted(given)
            }
        elif isinstance(component, str | Path):
            delegate = parser.parse_file(find_descriptor(component, data_path))
        else:
            raise ConfigurationError(f"{place}: give a pipeline's name, a descriptor's path or a component object")
        aggregate.delegates[key] = delegate
        aggregate.flow.append(Node(key, place))
    return aggregate
