"""The collection reader and the consumer that CPE descriptors name."""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Annotated

from casflow.pipeline.cas import Cas, TypeSystem
from casflow.pipeline.collection.export import DEFAULT_FORMATS, Export
from casflow.pipeline.engine.components import Annotator, CollectionReader
from casflow.pipeline.engine.parameters import Param
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.formats.reading import ReadOptions


class FileReader(CollectionReader):
    """Reads whatever `casflow run` reads: files, folders, globs and archives of text, tables or CASes."""

    inputs: Annotated[tuple[Path, ...], Param("Files, folders or globs.", must_exist=False)] = (Path("notes"),)
    id_column: Annotated[str | None, Param("The column of ids, if its name is not a usual one.")] = None
    text_column: Annotated[str | None, Param("The column of notes, if its name is not a usual one.")] = None
    encoding: Annotated[str | None, Param("The encoding, if not UTF-8, UTF-16 or Windows-1252.")] = None
    typesystem: Annotated[Path | None, Param("The type system of XMI files that have none beside them.")] = None
    with_annotations: Annotated[bool, Param("Whether labelled corpora give their labels too.")] = False
    carry: Annotated[tuple[str, ...] | None, Param('More columns to carry to the output, or "*" for all.')] = None
    patient_column: Annotated[str | None, Param("The column of patients, if its name is not a usual one.")] = None
    encounter_column: Annotated[str | None, Param("The column of encounters, if its name is not a usual one.")] = None
    date_column: Annotated[str | None, Param("The column of dates, if its name is not a usual one.")] = None
    note_type_column: Annotated[str | None, Param("The column of note types, if its name is not a usual one.")] = None

    @property
    def options(self) -> ReadOptions:
        shared = [field.name for field in fields(ReadOptions) if hasattr(self, field.name)]
        return ReadOptions(**{name: getattr(self, name) for name in shared})

    def read(self, typesystem: TypeSystem) -> Iterator[Cas]:
        return read_cases(self.inputs, self.options, typesystem)


class FileWriter(Annotator):
    """Writes each CAS to a folder, as `casflow run -o` does. The tables appear when the collection is complete."""

    parallel = True

    folder: Annotated[Path, Param("The output folder.", must_exist=False)] = Path("out")
    formats: Annotated[tuple[str, ...], Param("The formats to write.")] = DEFAULT_FORMATS
    overwrite: Annotated[bool, Param("Whether to replace the output of an earlier run.")] = False

    _export: Export | None = None
    _left_to_run = False

    def leave_to_run(self) -> None:
        """`casflow run` writes in this component's place, so that the work can be spread and resumed."""
        self._left_to_run = True

    def process(self, cas: Cas) -> None:
        if not self._left_to_run:
            self._export = self._export or Export(self.folder, self.formats, cas.typesystem, overwrite=self.overwrite)
            self._export.add(cas)

    def collection_process_complete(self) -> None:
        if self._export:
            self._export.finish()
        self.destroy()

    def destroy(self) -> None:
        if self._export:
            self._export.close()
        self._export = None
