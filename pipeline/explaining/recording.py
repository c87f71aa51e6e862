"""Runs a pipeline and compares the document before and after each step. It knows no particular type."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from casflow.pipeline.cas import Cas
from casflow.pipeline.cas.provenance import elements
from casflow.pipeline.clinical.evidence import squeeze
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.engine.step import Step
from casflow.pipeline.engine.tracing import Span, tracing
from casflow.typesystems import Annotation, Sentence, Token

MADE, CHANGED, REMOVED, REASON = "+", "~", "-", "·"
LONGEST_QUOTE = 60
_NO_VALUES = ("begin", "end", "sofa")

Snapshot = dict[int, tuple[Any, dict[str, str]]]
"""Each annotation with its filled features as text, by its `id()`."""


class Event(NamedTuple):
    sign: str
    subject: str
    detail: str
    spans: Sequence[Span]
    """Of its subject, and of what that points to."""


@dataclass
class Turn:
    key: str
    events: list[Event]


@dataclass
class Recording:
    cas: Cas
    turns: list[Turn]


def record(pipeline: Pipeline, document: Cas, asked: Callable[[str], Sequence[Span]]) -> Iterator[Recording]:
    """One recording for the document, or for each that a CAS multiplier makes of it.

    `asked` finds, in a text, the words that the steps must account for even if they make nothing of them.
    """
    turns: list[Turn] = []

    def run(step: Step, cas: Cas) -> None:
        view = step.view_of(cas)
        before, layers = _snapshot(view), _dense_layers(view)
        with tracing(view, asked(view.text)) as trace:
            step.run(cas)
        events = [_reason(view, parts, why) for parts, why in trace.reasons]
        for name, spans in _dense_layers(view).items():
            events += [Event(MADE, name, "", [span]) for span in sorted(spans - layers[name])]
        turns.append(Turn(step.key, events + list(_differences(before, _snapshot(view)))))

    for cas in pipeline.process(document, run):
        yield Recording(pipeline.result_view(cas), turns.copy())
        turns.clear()


def _dense_layers(cas: Cas) -> dict[str, set[Span]]:
    layers = {Token.__name__: cas.tokens, Sentence.__name__: cas.sentences}
    return {name: set(zip(spans.begins, spans.ends, strict=True)) for name, spans in layers.items()}


def _snapshot(cas: Cas) -> Snapshot:
    dense = (Token.type_name, Sentence.type_name)
    return {id(each): (each, values_of(each)) for each in cas.select(Annotation) if each.type.name not in dense}


def _differences(before: Snapshot, after: Snapshot) -> Iterator[Event]:
    for key, (annotation, values) in after.items():
        if key not in before:
            yield _event(MADE, annotation, values)
        elif (old := before[key][1]) != values:
            changed = {name: values.get(name, "blank") for name in old | values if old.get(name) != values.get(name)}
            changed |= {name: f"{changed[name]} (was {old[name]})" for name in changed if name in old}
            yield _event(CHANGED, annotation, changed)
    yield from (_event(REMOVED, annotation, {}) for key, (annotation, _) in before.items() if key not in after)


def _event(sign: str, annotation: Any, values: dict[str, str]) -> Event:
    return Event(sign, f"{annotation.type.short_name} {_name(annotation)}", listed(values), _spans(annotation))


def _reason(cas: Cas, parts: list[Any], why: str) -> Event:
    names = [quoted(cas.text[slice(*part)]) if isinstance(part, tuple) else _name(part) for part in parts]
    spans = [span for part in parts for span in ([part] if isinstance(part, tuple) else _spans(part))]
    return Event(REASON, " → ".join(names), why, spans)


def _name(annotation: Any) -> str:
    """Its words, or for a link between two annotations the words of both."""
    ends = _ends(annotation)
    return " → ".join(quoted(each.get_covered_text()) for each in ends.values() or [annotation])


def _ends(annotation: Any) -> dict[str, Any]:
    values = {feature.name: getattr(annotation, feature.name) for feature in annotation.type.all_features}
    ends = {name: value for name, value in values.items() if isinstance(value, Annotation)}
    is_link = len(ends) == 2 and any(
        (end.begin, end.end) == (annotation.begin, annotation.end) for end in ends.values()
    )
    return ends if is_link else {}


def _spans(annotation: Any) -> list[Span]:
    arrays = (getattr(annotation, feature.name) for feature in annotation.type.all_features)
    members = [each for array in arrays for each in elements(array) if isinstance(each, Annotation)]
    return [(each.begin, each.end) for each in [annotation, *_ends(annotation).values(), *members]]


def values_of(annotation: Any) -> dict[str, str]:
    """Its features as text, without those that are blank, false or zero, and without the ends of a link."""
    left_out = {*_NO_VALUES, *_ends(annotation)}
    names = (feature.name for feature in annotation.type.all_features if feature.name not in left_out)
    return {name: text for name in names if (value := getattr(annotation, name)) and (text := _as_text(value))}


def _as_text(value: Any) -> str:
    if isinstance(value, Annotation):
        return quoted(value.get_covered_text())
    if isinstance(value, str | int | float):
        return f"{value:.3g}" if isinstance(value, float) and abs(value) < 1 else str(value)
    return ", ".join(filter(None, map(_as_text, elements(value))))


def listed(values: dict[str, str]) -> str:
    return ", ".join(name if text == "True" else f"{name}={text}" for name, text in values.items())


def quoted(words: str) -> str:
    words = squeeze(words)
    half = LONGEST_QUOTE // 2
    return f'"{words}"' if len(words) <= LONGEST_QUOTE else f'"{words[:half]}…{words[-half:]}"'
