"""Keeps a flow's conclusions up to date with its findings.

Tables and formats only copy conclusions. So a flow that changes findings after its concluding steps, or that has
none, gets them where they are next needed. An aggregate leaves one out by keeping its delegate out of the flow.
"""

from dataclasses import replace
from functools import cache

from casflow.pipeline.cas import Cas
from casflow.pipeline.engine.catalogue import find_descriptor
from casflow.pipeline.engine.descriptor import Descriptor, Node
from casflow.pipeline.engine.parsing import DescriptorParser
from casflow.pipeline.engine.resolution import Resolution, walk
from casflow.pipeline.engine.step import Step
from casflow.typesystems import CONCLUSIONS, LAYERS

DEFAULTS = "conclusions"
"""The built-in descriptor of the default concluding steps."""

CONCLUDED = frozenset(kind.type_name for kind in CONCLUSIONS)
_FINDINGS = frozenset(layer.type_name for layer in LAYERS)


@cache
def _defaults() -> Descriptor:
    return DescriptorParser().parse_file(find_descriptor(DEFAULTS))


def default_steps() -> list[Step]:
    wrapper = Descriptor("aggregate", DEFAULTS, delegates={DEFAULTS: _defaults()}, flow=[Node(DEFAULTS, DEFAULTS)])
    return Resolution(wrapper, ()).steps


def lacks_conclusions(cas: Cas) -> bool:
    return any(map(cas.has, _FINDINGS)) and not any(map(cas.has, CONCLUDED))


def left_out(root: Descriptor) -> list[Descriptor]:
    """The default concluding components whose types the pipeline names a delegate for, and does not run."""
    unused = [
        delegate
        for aggregate in walk(root)
        for key, delegate in aggregate.delegates.items()
        if aggregate.flow and key not in {node.key for node in aggregate.flow}
    ]
    return defaults_writing({name for delegate in unused for part in walk(delegate) for name in part.outputs}, [])


def defaults_writing(types: set[str], known: list[Descriptor]) -> list[Descriptor]:
    """The default concluding components that write one of these types, without those that are known."""
    defaults = _defaults().delegates.values()
    return [default for default in defaults if types & _whole_types(default.outputs) and default not in known]


def with_conclusions(steps: list[Step], omitted: list[Descriptor]) -> list[Step]:
    """The flow, with concluding steps before each step that needs them fresh, and at its end."""
    if not any(_types(step.writes) & _FINDINGS for step in steps):
        return steps
    concluding = _concluding_steps(steps, omitted)
    keys = {step.key for step in concluding}
    flow: list[Step] = []
    due: list[Step] = []

    def add(step: Step) -> None:
        has_run = step.key in keys and any(earlier.key == step.key for earlier in flow)
        flow.append(replace(step, repeats=True) if has_run else step)

    for step in [*steps, None]:
        if step is None or (step.key not in keys and (not step.writes or _types(step.reads) & CONCLUDED)):
            while due:
                add(due.pop(0))
        if step:
            add(step)
            is_change = step.key not in keys and _types(step.writes) & _FINDINGS
            due = list(concluding) if is_change else [other for other in due if other.key != step.key]
    return flow


def _concluding_steps(steps: list[Step], omitted: list[Descriptor]) -> list[Step]:
    """For each kind of conclusion, the flow's own steps, or else the default one."""
    chosen: dict[str, Step] = {}
    for default in default_steps():
        own = [step for step in steps if _whole_types(default.writes) & _types(step.writes)]
        if not any(_whole_types(default.writes) & set(step.writes) for step in own):
            last_finder = [step for step in steps if _types(step.writes) & _FINDINGS][-1]
            own = [] if default.descriptor in omitted else [replace(default, view_names=last_finder.view_names), *own]
        chosen |= {step.key: step for step in own if step.key not in chosen}
    return list(chosen.values())


def _types(capabilities: list[str]) -> set[str]:
    return {capability.partition(":")[0] for capability in capabilities}


def _whole_types(capabilities: list[str]) -> set[str]:
    return {capability for capability in capabilities if ":" not in capability}
