"""A pipeline: the components that a descriptor names, ready to run."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import cassis

from casflow.pipeline.cas import Cas, adopt, clinical_typesystem
from casflow.pipeline.cas.cas import INITIAL_VIEW
from casflow.pipeline.engine.catalogue import find_descriptor
from casflow.pipeline.engine.components import CasMultiplier, CollectionReader, Component
from casflow.pipeline.engine.composition import compose_descriptor
from casflow.pipeline.engine.conclusions import CONCLUDED, DEFAULTS, lacks_conclusions, left_out, with_conclusions
from casflow.pipeline.engine.descriptor import PYTHON, Descriptor
from casflow.pipeline.engine.loading import collector_paused
from casflow.pipeline.engine.ordering import check_capabilities, check_order, rank_types
from casflow.pipeline.engine.parsing import DescriptorParser
from casflow.pipeline.engine.reruns import prepare
from casflow.pipeline.engine.resolution import Resolution, walk
from casflow.pipeline.engine.settings import apply_user_settings, missing_settings, settle
from casflow.pipeline.engine.step import Step
from casflow.pipeline.engine.writing import flow_to_xml
from casflow.pipeline.errors import ConfigurationError


class Pipeline:
    """Make one with `load` or `compose`. Every fault in its descriptors is reported then, and all together."""

    def __init__(
        self, descriptor: Descriptor, settings: Mapping[str, Any] | None = None, data_path: Sequence[Path] = ()
    ) -> None:
        self.descriptor = descriptor
        descriptors = list(walk(descriptor))
        self.typesystem = clinical_typesystem().merged(declared for d in descriptors for declared in d.types)
        self._type_ranks = rank_types(descriptors, self.typesystem)
        self.parallel = all(d.parallel for d in descriptors if d.kind != "reader")
        """Whether its components may run in several processes at once."""

        resolution = Resolution(descriptor, data_path)
        omitted = left_out(descriptor)
        self.steps = with_conclusions(resolution.steps, omitted)
        self._settles_conclusions = bool(omitted) or any(CONCLUDED & set(step.writes) for step in self.steps)
        problems = [*resolution.problems, *apply_user_settings(self.steps, settings or {})]
        problems += [problem for step in self.steps for problem in settle(step, data_path)]
        problems += check_capabilities(self.steps, self.typesystem)
        if descriptor.kind == "aggregate" and not resolution.problems:
            problems += check_order(resolution.steps, descriptor.inputs, self.typesystem)
        # A primitive may leave a mandatory parameter to the aggregates that use it.
        missing = [problem for step in self.steps for problem in missing_settings(step)]
        if problems or (missing and descriptor.kind == "aggregate"):
            raise ConfigurationError(*dict.fromkeys(problems + missing))

        unsupported = [refusal for d in descriptors for refusal in d.unsupported]
        self.refusals = list(dict.fromkeys([*unsupported, *_foreign_steps(self.steps), *missing]))
        """Why it cannot run, although its descriptors are valid."""
        self._flow = [step for step in self.steps if step.descriptor.kind != "reader"]
        self._may_pause = self.parallel and not any(map(_may_remember, self._flow))
        self._is_initialised = False

    @classmethod
    def load(
        cls,
        name: str | Path = "clinical",
        settings: Mapping[str, Any] | None = None,
        data_path: Sequence[str | Path] = (),
        *,
        initialize: bool = True,
    ) -> Self:
        """Load a built-in pipeline or a descriptor. `settings` maps COMPONENT.PARAMETER to a value, as --set does.

        With `initialize=False` it is only checked, and its models load when it is first used.
        """
        folders = _search_path(data_path)
        pipeline = cls(DescriptorParser(folders).parse_file(find_descriptor(name, folders)), settings, folders)
        return pipeline.initialize() if initialize else pipeline

    @classmethod
    def compose(
        cls,
        components: Mapping[str, str | Path | Component],
        settings: Mapping[str, Any] | None = None,
        data_path: Sequence[str | Path] = (),
        *,
        inputs: Iterable[Any] = (),
        initialize: bool = True,
    ) -> Self:
        """Chain descriptors and component objects in this order. `inputs` are the types that documents bring."""
        folders = _search_path(data_path)
        pipeline = cls(compose_descriptor(components, inputs, folders), settings, folders)
        return pipeline.initialize() if initialize else pipeline

    def save(self, path: str | Path) -> None:
        """Write the flow and its settings as one aggregate descriptor."""
        Path(path).write_bytes(flow_to_xml(self.descriptor, self.steps, Path(path).resolve().parent))

    def initialize(self) -> Self:
        if self.refusals:
            raise ConfigurationError(*self.refusals)
        if not self._is_initialised:
            shared: dict[str, Any] = {}
            with collector_paused():
                for step in self.steps:
                    step.component = step.component or step.create(shared)
            self._is_initialised = True
        return self

    @property
    def reader(self) -> CollectionReader | None:
        """The collection reader of a CPE descriptor."""
        readers = [step for step in self.steps if step.descriptor.kind == "reader"]
        if readers and readers[0].component is None:
            if self.refusals:
                raise ConfigurationError(*self.refusals)
            readers[0].component = readers[0].create({})
        return readers[0].component if readers else None

    def __call__(self, document: str | cassis.Cas) -> Cas:
        """Annotate one document. A casflow CAS with the pipeline's types is changed in place; others are copied."""
        cas, *others = self.process(document)
        if others:
            raise ConfigurationError(f"a CAS multiplier made {len(others) + 1} documents of this one; use stream()")
        return cas

    def process(self, document: str | cassis.Cas) -> Iterator[Cas]:
        """The results for one document: itself, or what CAS multipliers make of it."""
        return (cas for cas in self.process_in_turns(document) if cas is not None)

    def process_in_turns(self, document: str | cassis.Cas) -> Iterator[Cas | None]:
        """Like `process`, with None between stages wherever another document may take a turn."""
        if not self._is_initialised:
            self.initialize()
        return self._run(self.to_cas(document), self._flow)

    def to_cas(self, document: str | cassis.Cas) -> Cas:
        """The document as a CAS with the pipeline's types, not yet annotated."""
        if isinstance(document, str):
            return Cas.from_text(document, None, self.typesystem)
        if not isinstance(document, cassis.Cas):
            raise TypeError(f"a document is a str or a Cas, not {type(document).__name__}")
        return adopt(document, self.typesystem)

    def stream(self, documents: Iterable[str | cassis.Cas]) -> Iterator[Cas]:
        """Annotate lazily, one document at a time."""
        if isinstance(documents, str):
            raise TypeError("stream() takes several documents; call the pipeline itself for one")
        return (cas for document in documents for cas in self.process(document))

    def result_view(self, cas: Cas) -> Cas:
        """The view that the last component works on, from which a run takes its tables."""
        name = self._flow[-1].view_names.get(INITIAL_VIEW) if self._flow else None
        return cas.get_view(name) if name and any(sofa.sofaID == name for sofa in cas.sofas) else cas

    def complete(self) -> None:
        """Tell every component that the collection has ended."""
        for step in self.steps:
            if step.component:
                step.component.collection_process_complete()

    def close(self) -> None:
        for step in self.steps:
            if step.component:
                step.component.destroy()
                step.component = None
        self._is_initialised = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None:
                self.complete()
        finally:
            self.close()

    def describe(self) -> list[dict[str, Any]]:
        """The resolved flow, as JSON values."""
        return [step.describe() for step in self.steps]

    def _run(self, cas: Cas, flow: list[Step]) -> Iterator[Cas | None]:
        cas.type_ranks.update(self._type_ranks)
        flow = prepare(cas, flow, self.descriptor.inputs)
        for step in flow:
            cas.forget_order()
            if not isinstance(step.component, CasMultiplier):
                step.run(cas)
                if self._may_pause:
                    yield None
                continue
            number = 0
            for number, child in enumerate(map(self.to_cas, step.component.split(step.view_of(cas))), 1):
                if child.document_id is None:
                    child.document_id = f"{cas.document_id or 'note'}-{number}"
                yield from self._run(child, self._flow[self._flow.index(step) + 1 :])
            if number:
                return
        cas.provenance.store(cas.get_view(INITIAL_VIEW))
        if not self._settles_conclusions and lacks_conclusions(view := self.result_view(cas)):
            conclude(view)
        yield cas


def conclude(cas: Cas) -> Cas:
    """Draw the default conclusions."""
    return _concluding_pipeline()(cas)


@cache
def _concluding_pipeline() -> Pipeline:
    return Pipeline.load(DEFAULTS)


def _may_remember(step: Step) -> bool:
    """A multiplier can hold on to its document, and a shared resource can carry it from one stage to the next."""
    return bool(step.resources or (step.component_class and issubclass(step.component_class, CasMultiplier)))


def _search_path(data_path: Sequence[str | Path]) -> list[Path]:
    folders = [*data_path, *filter(None, os.environ.get("UIMA_DATAPATH", "").split(os.pathsep))]
    return [Path(folder).resolve() for folder in folders]


def _foreign_steps(steps: list[Step]) -> Iterator[str]:
    for step in steps:
        if step.descriptor.framework != PYTHON and not step.descriptor.unsupported:
            language = "Java" if step.descriptor.framework.endswith("java") else f'"{step.descriptor.framework}"'
            yield (
                f'{step.descriptor.place}: "{step.key}" ({step.descriptor.implementation}) needs {language}; '
                "run it in Apache UIMA and give its XMI to casflow run instead"
            )
