"""Reads UIMA descriptors, following their imports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from casflow.pipeline.cas.cas import INITIAL_VIEW
from casflow.pipeline.cas.declarations import parse_declarations
from casflow.pipeline.engine.configuration import parse_parameters, parse_settings
from casflow.pipeline.engine.descriptor import PYTHON, Binding, Descriptor, ExternalResource, Kind, Node
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.schema import check_elements
from casflow.pipeline.files.xml import (
    Element,
    find_all,
    folder_of,
    place_of,
    read_configuration,
    resolve_import,
    tag_of,
    text_of,
)

MAX_NESTING = 50
KINDS: dict[str, Kind] = {
    "analysisEngineDescription": "annotator",
    "taeDescription": "annotator",
    "casConsumerDescription": "annotator",
    "collectionReaderDescription": "reader",
    "flowControllerDescription": "flow controller",
}
_REMOTE_ROOTS = ("uriSpecifier", "customResourceSpecifier", "pearSpecifier")


class DescriptorParser:
    def __init__(self, data_path: Sequence[Path] = ()) -> None:
        self._data_path = data_path
        self._importing: list[Path] = []
        self._depth = 0
        self._type_files: set[Path] = set()

    def parse_file(self, path: Path) -> Descriptor:
        self._importing.append(path.resolve())
        try:
            return replace(self.parse(read_configuration(path)), path=path.resolve())
        finally:
            self._importing.pop()

    def parse(self, root: Element) -> Descriptor:
        tag = tag_of(root)
        check_elements(root)
        if tag == "cpeDescription":
            return self._collection_engine(root)
        if tag in _REMOTE_ROOTS:
            refusal = f"{place_of(root)}: <{tag}> is not supported; run that component elsewhere and read its XMI"
            return Descriptor("annotator", place_of(root), framework=tag, unsupported=[refusal])
        if tag not in KINDS:
            raise ConfigurationError(f"{place_of(root)}: <{tag}> is no component; expected <analysisEngineDescription>")
        implementations = find_all(root, "annotatorImplementationName") + find_all(root, "implementationName")
        descriptor = Descriptor(
            KINDS[tag],
            place_of(next(iter(implementations), root)),
            framework=text_of(root, "frameworkImplementation"),
            implementation="".join((element.text or "").strip() for element in implementations),
            parallel=_allows_copies(root),
            folder=folder_of(root),
        )
        for metadata in find_all(root, "analysisEngineMetaData") + find_all(root, "processingResourceMetaData"):
            self._read_metadata(metadata, descriptor)
        self._read_resources(root, descriptor)
        if text_of(root, "primitive").lower() == "false" or find_all(root, "delegateAnalysisEngineSpecifiers/*"):
            self._read_aggregate(root, descriptor)
        elif not descriptor.framework:
            raise ConfigurationError(f"{place_of(root)}: it needs a <frameworkImplementation>, such as {PYTHON}")
        return descriptor

    def _read_metadata(self, metadata: Element, descriptor: Descriptor) -> None:
        descriptor.name = text_of(metadata, "name")
        descriptor.description = " ".join(text_of(metadata, "description").split())
        parse_parameters(metadata, descriptor)
        descriptor.settings = parse_settings(metadata)
        for element in find_all(metadata, "typeSystemDescription"):
            descriptor.types += parse_declarations(element, self._data_path, self._type_files)
        for element in self._with_imports(find_all(metadata, "typePriorities"), "imports/import", set()):
            for priorities in find_all(element, "priorityList") + find_all(element, "priorityLists/priorityList"):
                descriptor.type_priorities.append([(name.text or "").strip() for name in priorities])
        for side, names in (("inputs", descriptor.inputs), ("outputs", descriptor.outputs)):
            names += [(name.text or "").strip() for name in find_all(metadata, f"capabilities/capability/{side}/*")]

    def _read_resources(self, root: Element, descriptor: Descriptor) -> None:
        for element in find_all(root, "externalResourceDependencies/externalResourceDependency"):
            descriptor.dependencies[text_of(element, "key")] = text_of(element, "optional").lower() == "true"
        for manager in self._with_imports(find_all(root, "resourceManagerConfiguration"), "import", set()):
            for element in find_all(manager, "externalResources/externalResource"):
                location = text_of(element, "fileResourceSpecifier/fileUrl")
                name, implementation = text_of(element, "name"), text_of(element, "implementationName")
                descriptor.resources.append(
                    ExternalResource(name, location, implementation, place_of(element), folder_of(element))
                )
            for element in find_all(manager, "externalResourceBindings/externalResourceBinding"):
                binding = Binding(text_of(element, "resourceName"), place_of(element))
                descriptor.bindings[text_of(element, "key")] = binding

    def _with_imports(self, elements: list[Element], imports: str, seen: set[Path]) -> Iterator[Element]:
        for element in elements:
            yield element
            for path in (resolve_import(found, self._data_path) for found in find_all(element, imports)):
                if path not in seen:
                    seen.add(path)
                    yield from self._with_imports([read_configuration(path)], imports, seen)

    def _read_aggregate(self, root: Element, aggregate: Descriptor) -> None:
        aggregate.kind = "aggregate"
        problems: list[object] = []
        for element in find_all(root, "delegateAnalysisEngineSpecifiers/delegateAnalysisEngine"):
            key = element.get("key", "")
            if not key or key in aggregate.delegates:
                problems.append(f"{place_of(element)}: each delegate needs a key of its own")
            try:
                aggregate.delegates[key] = self._delegate(element)
            except ConfigurationError as error:
                problems += error.args
        if problems:
            raise ConfigurationError(*problems)
        for element in find_all(root, "flowController"):
            names = [found.get("name", "") for found in find_all(element, "import")]
            # UIMA's own controllers lie in its jar, where we cannot read them.
            name = next((name for name in names if name.startswith("org.apache.uima.flow.")), None)
            controller = Descriptor("flow controller", name, framework="", implementation=name) if name else None
            controller = controller or self._delegate(element)
            aggregate.delegates[element.get("key", "_FlowController")] = controller
            aggregate.unsupported.append(
                f"{place_of(element)}: custom flow controllers ({controller.implementation}) are not supported; "
                "remove <flowController> and use a <fixedFlow>"
            )
        for flow in find_all(root, "analysisEngineMetaData/flowConstraints/*"):
            aggregate.flow = [Node((node.text or "").strip(), place_of(node)) for node in flow]
            if tag_of(flow) != "fixedFlow":
                aggregate.unsupported.append(f"{place_of(flow)}: <{tag_of(flow)}> is not supported; use a <fixedFlow>")
        for mapping in find_all(root, "sofaMappings/sofaMapping"):
            views = aggregate.view_names.setdefault(text_of(mapping, "componentKey"), {})
            views[text_of(mapping, "componentSofaName") or INITIAL_VIEW] = text_of(mapping, "aggregateSofaName")

    def _delegate(self, holder: Element) -> Descriptor:
        if len(holder) != 1:
            raise ConfigurationError(f"{place_of(holder)}: <{tag_of(holder)}> must hold one <import> or one descriptor")
        if self._depth >= MAX_NESTING:
            raise ConfigurationError(f"{place_of(holder)}: aggregates nest more than {MAX_NESTING} deep")
        self._depth += 1
        try:
            return self._inline_or_imported(holder[0])
        finally:
            self._depth -= 1

    def _inline_or_imported(self, element: Element) -> Descriptor:
        if tag_of(element) == "include":
            element.set("location", element.get("href", ""))
        elif tag_of(element) != "import":
            return self.parse(element)
        path = resolve_import(element, self._data_path)
        if path in self._importing:
            cycle = " -> ".join(file.name for file in [*self._importing[self._importing.index(path) :], path])
            raise ConfigurationError(f"{place_of(element)}: the imports form a cycle ({cycle}); remove one of them")
        return self.parse_file(path)

    def _collection_engine(self, root: Element) -> Descriptor:
        """A CPE is an aggregate whose first delegate is a reader."""
        engine = Descriptor("aggregate", place_of(root), name="Collection processing engine")
        for element in find_all(root, "collectionReader/collectionIterator") + find_all(root, "casProcessors/*"):
            key = element.get("name", "reader")
            holders = find_all(element, "descriptor")
            if len(holders) != 1 or key in engine.delegates:
                raise ConfigurationError(f"{place_of(element)}: it needs one <descriptor> and a name of its own")
            delegate = engine.delegates[key] = self._delegate(holders[0])
            delegate.settings |= parse_settings(element)
            engine.flow.append(Node(key, place_of(element)))
            engine.view_names[key] = {
                mapping.get("componentSofaName") or INITIAL_VIEW: mapping.get("cpeSofaName", "")
                for mapping in find_all(element, "sofaNameMappings/sofaNameMapping")
            }
        engine.unsupported += _unsupported_in_collection_engine(root)
        return engine


def _allows_copies(root: Element) -> bool | None:
    """As in UIMA, a consumer runs alone unless it says otherwise."""
    stated = text_of(root, "*/operationalProperties/multipleDeploymentAllowed").lower()
    return stated == "true" if stated else False if tag_of(root) == "casConsumerDescription" else None


def _unsupported_in_collection_engine(root: Element) -> Iterator[str]:
    for element in find_all(root, "casProcessors/*"):
        if (deployment := element.get("deployment", "integrated")) != "integrated":
            yield f'{place_of(element)}: {deployment} deployment is not supported; use deployment="integrated"'
    for path, neutral in (
        ("resourceManagerConfiguration", ()),
        ("casProcessors/*/filter", ("",)),
        ("collectionReader/casInitializer", ()),
        ("cpeConfig/numToProcess", ("", "-1")),
    ):
        for element in find_all(root, path):
            if (element.text or "").strip() not in neutral:
                yield f"{place_of(element)}: <{tag_of(element)}> is not supported; remove it"
