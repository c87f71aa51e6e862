import csv

import pandas
import pytest

from casflow.pipeline.collection.export import export
from casflow.pipeline.patients import write_patients
from tests.support import load


class Chart:
    """A run of one patient's notes. Each is a text, a month after the last, or a pair of date and text."""

    def __init__(self, folder):
        self.folder = folder

    def run(self, *notes, formats=("csv",), patient="p"):
        dated = [(f"2024-{n:02}-01", note) if isinstance(note, str) else note for n, note in enumerate(notes, 1)]
        rows = [(f"n{number}", patient, *note) for number, note in enumerate(dated, 1)]
        frame = pandas.DataFrame(reversed(rows), columns=["id", "mrn", "date", "text"])
        export(load("clinical").stream(frame), self.folder, formats, overwrite=True)
        return self

    def table(self, name, columns, **options):
        write_patients(self.folder, **options)
        with (self.folder / f"patients/{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return [tuple(row[column] for column in columns.split()) for row in csv.DictReader(file)]


@pytest.fixture
def chart(tmp_path):
    return Chart(tmp_path / "out")
