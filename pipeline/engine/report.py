"""A pipeline's resolved flow, for people to read."""

from collections.abc import Iterator
from shutil import get_terminal_size
from textwrap import wrap

from casflow.pipeline.engine.descriptor import PYTHON
from casflow.pipeline.engine.parameters import REQUIRED, value_text
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.engine.step import Step


def report_lines(pipeline: Pipeline) -> Iterator[str]:
    root = pipeline.descriptor
    if root.kind == "aggregate":
        yield from _wrapped(f"{root.name}: {root.description}".removesuffix(": "), 0)
    for number, step in enumerate(pipeline.steps, 1):
        yield ""
        yield from _step_lines(number, step)
    if pipeline.refusals:
        yield from ["", "It cannot run:", *(f"  {refusal}" for refusal in pipeline.refusals)]


def _step_lines(number: int, step: Step) -> Iterator[str]:
    descriptor = step.descriptor
    framework = "" if descriptor.framework == PYTHON else f", {descriptor.framework}"
    yield f"{number:>2}. {step.key}  ({descriptor.implementation}{framework})"
    yield from _wrapped(descriptor.description, 4)
    for label, names in (("reads: ", step.reads), ("writes:", step.writes)):
        if names:
            yield from _wrapped(f"{label} {', '.join(name.rpartition('.')[2] for name in names)}", 4)
    parameters = step.parameters
    for name, value in step.values.items():
        origin = "  (set)" if name in step.settings and name in parameters else ""
        yield f"    {name} = {'' if value is REQUIRED else value_text(value)}{origin}".rstrip()
        if name in parameters:
            yield from _wrapped(parameters[name].explanation, 8)
    for group, values in step.groups.items():
        yield from (f"    [{group}] {name} = {value_text(value)}" for name, value in values.items())
    yield from (f"    view {inner} is {outer}" for inner, outer in step.view_names.items())
    yield from (f"    resource {key} is {path}" for key, (_, path) in step.resources.items())


def _wrapped(text: str, indent: int) -> list[str]:
    margin = " " * indent
    return wrap(text, min(get_terminal_size().columns, 120), initial_indent=margin, subsequent_indent=margin)
