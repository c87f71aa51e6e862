"""One component's place in a resolved flow."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from inspect import get_annotations
from pathlib import Path
from typing import Any
from zlib import crc32

from casflow.pipeline.cas.cas import INITIAL_VIEW, Cas
from casflow.pipeline.cas.provenance import Origin, Slot, short_name
from casflow.pipeline.engine.components import Annotator, Capability, Component, Declared, Upstream
from casflow.pipeline.engine.descriptor import Descriptor, ExternalResource, Settings
from casflow.pipeline.engine.importing import import_class
from casflow.pipeline.engine.parameters import Parameter, parameters_of, plain_value
from casflow.pipeline.errors import InputError
from casflow.typesystems import Feature


@dataclass(eq=False)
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
    repeats: bool = False
    """Whether it has run earlier in the same flow, and now replaces what it made then."""
    declared: Declared | None = None
    """Set where its class has a `declare` of its own."""
    _declarer: Component | None = None

    @property
    def key(self) -> str:
        return ".".join(self.keys)

    @property
    def reads(self) -> list[str]:
        return self._capabilities("reads", self.descriptor.inputs)

    @property
    def writes(self) -> list[str]:
        return self._capabilities("writes", self.descriptor.outputs)

    def _capabilities(self, side: str, described: list[str]) -> list[str]:
        of_class = list(map(capability_name, getattr(self.component_class, side, ())))
        own = map(capability_name, getattr(self.declared, side)) if self.declared else of_class
        return list(dict.fromkeys([*own, *(name for name in described if name not in of_class)]))

    @property
    def declares(self) -> bool:
        return self._overrides("declare")

    @property
    def parallel(self) -> bool:
        """Whether it may run in several processes at once. Its descriptor has the first word, and then its class."""
        stated = (self.descriptor.parallel, getattr(self.component_class, "parallel", None))
        return next((each for each in stated if each is not None), not self._overrides("collection_process_complete"))

    def _overrides(self, method: str) -> bool:
        inherited = getattr(Component, method)
        return getattr(self.component_class, method, inherited) is not inherited

    @property
    def parameters(self) -> dict[str, Parameter]:
        """Those of its class and, as in UIMA, those that only its descriptor declares.

        A class that declares some itself must have an attribute for the others, so that a misspelt one is caught.
        """
        if (component := self.component_class) is None:
            return {}
        own = parameters_of(component)
        attributes = {*dir(component), *(name for base in component.__mro__ for name in get_annotations(base))}
        return own | {
            name: declared.parameter(getattr(component, name, () if declared.multi_valued else None))
            for (group, name), declared in self.descriptor.parameters.items()
            if not (group or name in own or hasattr(Annotator, name)) and (name in attributes or not own)
        }

    @property
    def values(self) -> dict[str, Any]:
        """Every parameter with the value that it takes."""
        return {name: parameter.default for name, parameter in self.parameters.items()} | self.settings

    def create(self, shared: dict[str, Any]) -> Component:
        """An initialised component. `shared` holds the external resources that are loaded already."""
        for resource, path in self.resources.values():
            if resource.name not in shared:
                name = resource.implementation
                shared[resource.name] = import_class(name, resource.place, [resource.folder])(path) if name else path
        component = self._declarer or self._configured()
        component.resources = {key: shared[resource.name] for key, (resource, _) in self.resources.items()}
        component.initialize()
        return component

    def declare(self, upstream: Upstream) -> Declared:
        """Ask its component what it reads and writes. That same object is initialised later."""
        self._declarer = self._configured()
        self.declared = self._declarer.declare(upstream)
        return self.declared

    def _configured(self) -> Component:
        """A component with its settings, which has loaded nothing yet."""
        assert self.component_class is not None
        own = parameters_of(self.component_class)
        component: Component | None = self.descriptor.instance
        if component is None:
            component = self.component_class(**{name: self.settings[name] for name in own.keys() & self.settings})
        elif any(getattr(component, name, None) != value for name, value in self.settings.items()):
            component = copy(component)  # Another pipeline may be using the object as it is.
        for name, value in self.values.items():
            if name not in own or (self.descriptor.instance and name in self.settings):
                setattr(component, name, value)
        component.groups = self.groups
        return component

    @cached_property
    def origin(self) -> Origin:
        """How a CAS records this step."""
        settings = repr((self.describe()["settings"], self.groups)).encode(errors="replace")
        reads = dict.fromkeys(short_name(capability.partition(":")[0]) for capability in self.reads)
        component = self.descriptor.implementation.rpartition(":")[2]
        return Origin(self.key, component, f"{crc32(settings):08x}", " ".join(reads))

    def run(self, cas: Cas) -> None:
        """Annotate a document, and record what this step added."""
        view, provenance = self.view_of(cas), cas.provenance
        if self.repeats:
            cas.discard(fs for fs in view.select_all_fs() if cas.step_of(fs) == self.origin)
        blanks = self._blanks(view) if provenance.came_annotated else ()
        first = cas.next_id
        self.component.process(view)
        provenance.note(self.origin, first, cas.next_id, [blank for blank in blanks if getattr(*blank)])

    def _blanks(self, view: Cas) -> list[Slot]:
        """The features that it may fill in on structures from before this run."""
        return [
            (fs, feature)
            for name, _, feature in (capability.partition(":") for capability in self.writes)
            for fs in (view.select(name) if feature else ())
            if view.provenance.is_earlier(fs) and not getattr(fs, feature, None)
        ]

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
