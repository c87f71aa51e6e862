"""Write CASes that are already annotated, in the formats and with the care of a run."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

import cassis

from casflow.pipeline.cas import Cas, TypeSystem, adopt, clinical_typesystem
from casflow.pipeline.collection.outcomes import Outcome
from casflow.pipeline.collection.output import OutputFolder
from casflow.pipeline.collection.record import RunRecord
from casflow.pipeline.collection.roll import Roll
from casflow.pipeline.formats.writing import load_writers

DEFAULT_FORMATS = ("xmi", "csv")


class Export:
    def __init__(
        self, folder: Path, formats: Sequence[str], typesystem: TypeSystem, *, overwrite: bool = False
    ) -> None:
        self._writers = load_writers(formats, typesystem)
        self._output = OutputFolder(folder, self._writers)
        self._roll = Roll()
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
        document_id, outcome = cas.document_id or str(self.record.read), Outcome()
        note = self._roll.enter(document_id, digest=0)._replace(name=self._roll.free_name(document_id))
        outcome.add(cas, note.name, self._writers)
        self._output.check(outcome)
        self.record.count(outcome)
        self._output.add([(note, outcome)])

    def finish(self) -> None:
        self._output.finish(self._roll)

    def close(self) -> None:
        self._roll.close()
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
