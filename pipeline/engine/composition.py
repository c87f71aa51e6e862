"""The descriptors that stand for components and chains made in Python."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import getdoc
from pathlib import Path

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
    components: Mapping[str, str | Path | Component], inputs: Iterable[str], data_path: Sequence[Path]
) -> Descriptor:
    aggregate = Descriptor("aggregate", "compose", name="Composed pipeline", inputs=list(inputs))
    for key, component in components.items():
        place = f'compose["{key}"]'
        aggregate.delegates[key] = delegate_of(component, place, data_path)
        aggregate.flow.append(Node(key, place))
    return aggregate


def delegate_of(source: str | Path | Component, place: str, data_path: Sequence[Path]) -> Descriptor:
    if isinstance(source, str | Path):
        return DescriptorParser(data_path).parse_file(find_descriptor(source, data_path))
    if not isinstance(source, Component):
        raise ConfigurationError(f"{place}: give a pipeline's name, a descriptor's path or a component object")
    delegate = class_descriptor(type(source))
    delegate.instance = source
    given = parameters_of(type(source)).keys() & vars(source).keys()
    delegate.settings = {(None, name): Setting(getattr(source, name), place, Path.cwd()) for name in sorted(given)}
    return delegate
