"""What a UIMA descriptor says, whatever its XML looked like."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from casflow.pipeline.cas.declarations import TypeDeclaration
from casflow.pipeline.engine.parameters import Param, Parameter

PYTHON = "org.apache.uima.python"
VALUE_TYPES = {"string": str, "integer": int, "long": int, "float": float, "double": float, "boolean": bool}

Kind = Literal["annotator", "aggregate", "reader", "flow controller"]
Group = str | None
"""The name of a configuration group; None outside any."""


@dataclass(frozen=True)
class ParameterDeclaration:
    name: str
    description: str
    type: str
    multi_valued: bool
    mandatory: bool
    overrides: tuple[str, ...]
    place: str

    def parameter(self, default: Any = None) -> Parameter:
        """What stands for it where the component's class declares none."""
        value_type = VALUE_TYPES.get(self.type.lower(), str)
        return Parameter(self.name, Param(self.description), value_type, (), self.multi_valued, default)


@dataclass(frozen=True)
class Setting:
    value: Any
    place: str
    folder: Path
    """Where a relative path in the value starts."""


Settings = dict[tuple[Group, str], Setting]


@dataclass(frozen=True)
class ExternalResource:
    name: str
    location: str
    implementation: str
    place: str
    folder: Path


@dataclass(frozen=True)
class Binding:
    resource: str
    place: str


@dataclass(frozen=True)
class Node:
    """A delegate's turn in a flow."""

    key: str
    place: str


@dataclass
class Descriptor:
    kind: Kind
    place: str
    path: Path | None = None
    """None where it stands inside another descriptor."""
    name: str = ""
    description: str = ""
    framework: str = PYTHON
    implementation: str = ""
    component_class: type | None = None
    """Set where it was made from a class, not read from a file."""
    instance: Any = None
    """The component object that was composed, if any."""
    parallel: bool | None = None
    """None where it leaves that to the component's class."""
    folder: Path = field(default_factory=Path.cwd)

    parameters: dict[tuple[Group, str], ParameterDeclaration] = field(default_factory=dict)
    settings: Settings = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    default_group: Group = None
    search_strategy: str = "language_fallback"

    types: list[TypeDeclaration] = field(default_factory=list)
    type_priorities: list[list[str]] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)

    resources: list[ExternalResource] = field(default_factory=list)
    bindings: dict[str, Binding] = field(default_factory=dict)
    dependencies: dict[str, bool] = field(default_factory=dict)
    """Resource keys, and whether each is optional."""

    delegates: dict[str, "Descriptor"] = field(default_factory=dict)
    flow: list[Node] = field(default_factory=list)
    view_names: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each delegate, its names for views and the aggregate's."""

    unsupported: list[str] = field(default_factory=list)
    """What parses but cannot run, each with its place."""
