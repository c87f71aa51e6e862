"""Validates descriptors, type systems and CAS files without running anything."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from casflow.pipeline.cas import Cas, TypeSystem, clinical_typesystem
from casflow.pipeline.cas.declarations import INFERRED
from casflow.pipeline.engine.pipeline import Pipeline
from casflow.pipeline.errors import CasflowError, ConfigurationError, suggest
from casflow.pipeline.files.xml import read_configuration, tag_of
from casflow.pipeline.formats.inputs import Inputs
from casflow.pipeline.formats.json_cas import is_json_cas
from casflow.pipeline.formats.plain_text import TEXT_ENDINGS
from casflow.pipeline.formats.reading import ReadOptions, file_types
from casflow.pipeline.formats.sources import on_disk

TARGETS = {
    "ctakes": ("casflow.pipeline.exchange.ctakes.checks", "ctakes_faults"),
    "inception": ("casflow.pipeline.exchange.inception.checks", "import_faults"),
}
"""The tools that --for names. Each has a function from a CAS to the faults for which that tool would refuse it, and
in the same module `json_faults`, which gives those that it has only as a JSON CAS."""

_UNREADABLE = "casflow cannot read this kind of file; it checks UIMA's XML descriptors, type systems and CAS files"


class Verdict(NamedTuple):
    place: str
    problems: Sequence[str] = ()
    notes: Sequence[str] = ()


def check_files(
    paths: Iterable[Path], target: str | None = None, typesystem: Path | None = None, data_path: Sequence[Path] = ()
) -> Iterator[Verdict]:
    if target is not None and target not in TARGETS:
        raise ConfigurationError(f'cannot check for "{target}"; {suggest(target, TARGETS)}')
    for path in paths:
        found = sorted(filter(_can_be_checked, path.rglob("*"))) if path.is_dir() else ()
        if path.is_dir() and not any(path.iterdir()):
            yield Verdict(str(path), ["the folder is empty"])
        for file in found or [path]:
            try:
                root = tag_of(read_configuration(file)) if file.suffix.lower() == ".xml" else "XMI"
                if file.is_file() and not _has_reader(file):
                    yield Verdict(str(file), [_UNREADABLE])
                elif root in ("XMI", "CAS"):
                    yield from _check_documents(file, ReadOptions(True, typesystem), target)
                elif root == "typeSystemDescription":
                    TypeSystem.load(file, data_path=data_path)
                    yield Verdict(str(file))
                else:
                    refusals = Pipeline.load(file, data_path=data_path, initialize=False).refusals
                    yield Verdict(str(file), notes=refusals)
            except CasflowError as error:
                yield Verdict(str(file), str(error).splitlines())


def _can_be_checked(path: Path) -> bool:
    ending = path.suffix.lower() if path.is_file() else ""
    return ending in (".xml", ".xmi", ".xcas") or (ending == ".json" and is_json_cas(on_disk(path, path.name, 0)))


def _has_reader(path: Path) -> bool:
    """A run takes any file that it is given for a plain note, which would pass a file that nobody has understood."""
    name = path.name.lower().removesuffix(".gz")
    named = (matches for matches, file_type in file_types(of_folders=False) if "*" not in file_type.patterns)
    return name.endswith(TEXT_ENDINGS) or any(matches(name) for matches in named)


def _faults_for(target: str, cas: Cas, data: bytes) -> list[str]:
    module, function = TARGETS[target]
    is_json = data.removeprefix(BOM_UTF8).lstrip().startswith(b"{") and b'"%FEATURE_STRUCTURES"' in data
    functions = [function, "json_faults"] if is_json else [function]
    return [fault for name in functions for fault in resolve_name(f"{module}:{name}")(cas)]


def _check_documents(path: Path, options: ReadOptions, target: str | None) -> Iterator[Verdict]:
    inputs = Inputs([path], options)
    for document in inputs:
        try:
            cas = document.to_cas(clinical_typesystem())
            yield Verdict(
                document.place, _faults_for(target, cas, document.data) if target else [], list(_undeclared(cas))
            )
        except CasflowError as error:
            yield Verdict(document.place, str(error).splitlines())
    yield from (Verdict(str(path), [reason]) for reason in inputs.skipped)


def _undeclared(cas: Cas) -> Iterator[str]:
    names = [
        declaration.name
        for declaration in cas.typesystem.declarations.values()
        if INFERRED in (declaration.description, *(feature.description for feature in declaration.features))
    ]
    if names:
        yield f"{len(names)} of its types, such as {names[0]}, are not fully declared; they are kept as they are"
