"""Write CASes that are already annotated, in the formats and with the care of a run."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

import cassis

from casflow.pipeline.cas import Cas, TypeSystem, adopt, clinical_typesystem
from casflow.pipeline.collection.names import Names
from casflow.pipeline.collection.outcomes import Outcome
from casflow.pipeline.collection.output import OutputFolder, RunRecord
from casflow.pipeline.formats.writing import load_writers

DEFAULT_FORMATS = ("xmi", "csv")


class Export:
    def __init__(
        self, folder: Path, formats: Sequence[str], typesystem: TypeSystem, *, overwrite: bool = False
    ) -> None:
        self._writers = load_writers(formats, typesystem)
        self._output = OutputFolder(folder, self._writers)
        self._names = Names()
        self.record = RunRecord(setup={"formats": list(formats)})
        try:
            if self._output.earlier(overwrite=overwrite):
                raise self._output.refusal("holds the output of a run")
            self._output.begin(self.record)
        except BaseException:
            self.close()
            raise

    def add(self, cas: Cas) -> None:
        self.record.read += 1
        outcome = Outcome()
        outcome.add(cas, self._names.unique(cas.document_id or str(self.record.read)), self._writers)
        self._output.sift(outcome)
        self.record.count(outcome)
        self._output.add([outcome])

    def finish(self) -> None:
        self._output.finish()

    def close(self) -> None:
        self._names.close()
        self._output.close()


def export(
    cases: Iterable[cassis.Cas],
    folder: str | Path,
    formats: Sequence[str] = DEFAULT_FORMATS,
    *,
    overwrite: bool = False,
) -> RunRecord:
    """The tables have the columns that the first CAS's type system gives."""
    adopted = (cas if isinstance(cas, Cas) else adopt(cas, clinical_typesystem()) for cas in cases)
    first = list(islice(adopted, 1))
    typesystem = first[0].typesystem if first else clinical_typesystem()
    with closing(Export(Path(folder), formats, typesystem, overwrite=overwrite)) as output:
        for cas in chain(first, adopted):
            output.add(cas)
        output.finish()
        return output.record
