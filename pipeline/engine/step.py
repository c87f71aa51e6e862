"""One component's place in a resolved flow."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from casflow.pipeline.cas.cas import INITIAL_VIEW, Cas
from casflow.pipeline.engine.components import Capability, Component
from casflow.pipeline.engine.descriptor import Descriptor, ExternalResource, Settings
from casflow.pipeline.engine.parameters import parameters_of, plain_value
from casflow.pipeline.errors import ConfigurationError, InputError, suggest
from casflow.typesystems import Feature


@dataclass
class Step:
    keys: tuple[str, ...]
    """The delegate keys from the outermost aggregate down."""
    place: str
    descriptor: Descriptor
    given: Settings
    """Its settings as written, after overrides."""
    view_names: dict[str, str] = field(default_factory=dict)
    resources: dict[str, tuple[ExternalResource, Path]] = field(default_factory=dict)
    component_class: type[Component] | None = None
    """None for a component in another language."""
    settings: dict[str, Any] = field(default_factory=dict)
    """The values that descriptors and the user gave it, converted."""
    groups: dict[str, dict[str, Any]] = field(default_factory=dict)
    component: Any = None
    """Set once the pipeline is initialised."""

    @property
    def key(self) -> str:
        return ".".join(self.keys)

    @property
    def reads(self) -> list[str]:
        return _names(self.component_class.reads if self.component_class else (), self.descriptor.inputs)

    @property
    def writes(self) -> list[str]:
        return _names(self.component_class.writes if self.component_class else (), self.descriptor.outputs)

    @property
    def values(self) -> dict[str, Any]:
        """Every parameter with the value that it takes."""
        declared = parameters_of(self.component_class) if self.component_class else {}
        return {name: parameter.default for name, parameter in declared.items()} | self.settings

    def create(self, shared: dict[str, Any]) -> Component:
        """An initialised component. `shared` holds the external resources that are loaded already."""
        assert self.component_class is not None
        for resource, path in self.resources.values():
            if resource.name not in shared:
                name = resource.implementation
                shared[resource.name] = import_class(name, resource.place, [resource.folder])(path) if name else path
        component = self.component_class(**self.settings)
        component.resources = {key: shared[resource.name] for key, (resource, _) in self.resources.items()}
        component.groups = self.groups
        component.initialize()
        return component

    def view_of(self, cas: Cas) -> Cas:
        """The CAS as this component sees it, through its sofa mappings."""
        if not self.view_names:
            return cas
        name, names = self.view_names.get(INITIAL_VIEW, INITIAL_VIEW), [sofa.sofaID for sofa in cas.sofas]
        if name not in names:
            raise InputError(f'{self.place}: "{self.key}" needs the view "{name}"; there is only {", ".join(names)}')
        return cas.with_view_names(self.view_names).get_view(INITIAL_VIEW)

    def describe(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "implementation": self.descriptor.implementation,
            "settings": {name: plain_value(value) for name, value in self.values.items()},
            "reads": self.reads,
            "writes": self.writes,
        } | {
            name: value
            for name, value in (
                ("groups", {group: {n: plain_value(v) for n, v in vs.items()} for group, vs in self.groups.items()}),
                ("views", self.view_names),
                ("resources", {key: str(path) for key, (_, path) in self.resources.items()}),
            )
            if value
        }


def capability_name(capability: Capability) -> str:
    if isinstance(capability, Feature):
        return f"{capability.owner.type_name}:{capability.name}"
    return capability if isinstance(capability, str) else capability.type_name


def _names(declared: tuple[Capability, ...], described: list[str]) -> list[str]:
    return list(dict.fromkeys([*map(capability_name, declared), *described]))


def import_class(name: str, place: str, folders: Sequence[Path]) -> type:
    """A module that is not installed can lie in one of the folders."""
    module_name, _, class_name = name.partition(":")
    if not all(part.isidentifier() for part in [*module_name.split("."), class_name]):
        raise ConfigurationError(f'{place}: "{name}" must have the form package.module:Class')
    package = module_name.partition(".")[0]
    if package not in sys.modules and not find_spec(package):
        sys.path += [str(folder) for folder in folders if PathFinder.find_spec(package, [str(folder)])][:1]
    try:
        module = import_module(module_name)
    except ImportError as error:
        raise ConfigurationError(
            f'{place}: cannot import "{module_name}" ({error}); install it, or put it beside its descriptor'
        ) from None
    classes = {key: value for key, value in vars(module).items() if isinstance(value, type)}
    if class_name not in classes:
        raise ConfigurationError(f'{place}: {module_name} has no class "{class_name}"; {suggest(class_name, classes)}')
    return classes[class_name]
