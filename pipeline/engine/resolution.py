"""Flattens nested aggregates into steps, applying overrides, sofa mappings and resource bindings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from casflow.pipeline.engine.descriptor import PYTHON, Binding, Descriptor, ExternalResource, Node, Settings
from casflow.pipeline.engine.importing import check_component, import_class
from casflow.pipeline.engine.parameters import parameters_of
from casflow.pipeline.engine.step import Step
from casflow.pipeline.errors import ConfigurationError, suggest
from casflow.pipeline.files.xml import locate


@dataclass(frozen=True)
class _Inherited:
    """What the aggregates around a component decide for it. The outermost has the last word."""

    keys: tuple[str, ...] = ()
    settings: Settings = field(default_factory=dict)
    view_names: dict[str, str] = field(default_factory=dict)
    bindings: dict[str, Binding] = field(default_factory=dict)


def walk(descriptor: Descriptor) -> Iterator[Descriptor]:
    yield descriptor
    for delegate in descriptor.delegates.values():
        yield from walk(delegate)


class Resolution:
    def __init__(self, root: Descriptor, data_path: Sequence[Path]) -> None:
        self.steps: list[Step] = []
        self.problems: list[str] = []
        self._data_path = data_path
        self._resources: dict[str, ExternalResource] = {}
        for descriptor in walk(root):
            for resource in descriptor.resources:
                self._resources.setdefault(resource.name, resource)
        own_key = () if root.kind == "aggregate" else (root.path.stem if root.path else root.name,)
        self._resolve(root, root.place, _Inherited(own_key))

    def _resolve(self, descriptor: Descriptor, place: str, outer: _Inherited) -> None:
        own = replace(
            outer, settings=descriptor.settings | outer.settings, bindings=descriptor.bindings | outer.bindings
        )
        if descriptor.kind != "aggregate":
            self.steps.append(self._step(descriptor, place, own))
            return
        self._check_aggregate(descriptor)
        # A flow controller would choose the order; the aggregate is refused when it is run.
        flow = descriptor.flow or [
            Node(key, delegate.place)
            for key, delegate in descriptor.delegates.items()
            if delegate.kind != "flow controller"
        ]
        for node in flow:
            if node.key in descriptor.delegates:
                self._resolve(descriptor.delegates[node.key], node.place, _inherit(descriptor, node.key, own))

    def _check_aggregate(self, aggregate: Descriptor) -> None:
        keys = aggregate.delegates
        if not aggregate.flow and not aggregate.unsupported:
            self.problems.append(f"{aggregate.place}: the aggregate has no flow; add <flowConstraints><fixedFlow>")
        mentions = [(node.key, node.place) for node in aggregate.flow]
        mentions += [(key, aggregate.place) for key in aggregate.view_names]
        mentions += [(key.partition("/")[0], b.place) for key, b in aggregate.bindings.items() if "/" in key]
        for declaration in dict.fromkeys(aggregate.parameters.values()):
            if not declaration.overrides:
                self.problems.append(
                    f'{declaration.place}: "{declaration.name}" overrides nothing; '
                    "add <overrides><parameter>DELEGATE/PARAMETER</parameter></overrides>"
                )
            for key, _, name in (target.partition("/") for target in declaration.overrides):
                mentions.append((key, declaration.place))
                is_component = key in keys and keys[key].kind != "flow controller"
                if is_component and name not in (names := self._parameter_names(keys[key])):
                    self.problems.append(
                        f'{declaration.place}: "{key}" has no parameter "{name}"; {suggest(name, names)}'
                    )
        self.problems += [f'{at}: no delegate "{key}"; {suggest(key, keys)}' for key, at in mentions if key not in keys]
        declared = {name for _, name in aggregate.parameters}
        for (group, name), setting in aggregate.settings.items():
            if (group, name) not in aggregate.parameters:
                fix = suggest(name, declared) if declared - {name} else "declare it with an override"
                self.problems.append(f'{setting.place}: unknown parameter "{name}"; {fix}')

    def _parameter_names(self, descriptor: Descriptor) -> set[str]:
        component = self._component_class(descriptor)
        return {name for _, name in descriptor.parameters} | set(parameters_of(component) if component else ())

    def _step(self, descriptor: Descriptor, place: str, own: _Inherited) -> Step:
        step = Step(own.keys, place, descriptor, own.settings, own.view_names)
        step.component_class = self._component_class(descriptor)
        if descriptor.framework != PYTHON:
            return step
        for key in sorted(descriptor.dependencies.keys() - own.bindings.keys()):
            if not descriptor.dependencies[key]:
                self.problems.append(f'{descriptor.place}: the resource "{key}" needs an <externalResourceBinding>')
        for key, binding in own.bindings.items():
            if (resource := self._resources.get(binding.resource)) is None:
                fix = suggest(binding.resource, self._resources)
                self.problems.append(f'{binding.place}: no external resource "{binding.resource}"; {fix}')
            elif not resource.location:
                self.problems.append(f"{resource.place}: only a <fileResourceSpecifier> with a <fileUrl> is supported")
            elif not (path := locate(resource.location, resource.folder, self._data_path)).exists():
                self.problems.append(f'{resource.place}: no file "{resource.location}" beside it or in the data path')
            else:
                step.resources[key] = resource, path
        return step

    def _component_class(self, descriptor: Descriptor) -> type | None:
        if descriptor.kind == "aggregate" or descriptor.framework != PYTHON:
            return None
        try:
            component = descriptor.component_class or import_class(
                descriptor.implementation, descriptor.place, [descriptor.folder, *self._data_path]
            )
            check_component(component, descriptor.place, is_reader=descriptor.kind == "reader")
        except ConfigurationError as error:
            self.problems += error.args
            return None
        return component


def _inherit(aggregate: Descriptor, key: str, own: _Inherited) -> _Inherited:
    prefix = f"{key}/"
    settings = {
        (group, target.removeprefix(prefix)): own.settings[group, name]
        for (group, name), declaration in aggregate.parameters.items()
        for target in declaration.overrides
        if target.startswith(prefix) and (group, name) in own.settings
    }
    mapped = {inner: own.view_names.get(name, name) for inner, name in aggregate.view_names.get(key, {}).items()}
    bindings = {name.removeprefix(prefix): bound for name, bound in own.bindings.items() if name.startswith(prefix)}
    return _Inherited((*own.keys, key), settings, own.view_names | mapped, bindings)
