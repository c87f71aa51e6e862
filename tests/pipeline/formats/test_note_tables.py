import csv
import io
from datetime import date

import pyarrow
import pytest
from pyarrow import parquet

from casflow.pipeline import ConfigurationError
from casflow.pipeline.formats.inputs import Inputs, read_cases
from casflow.pipeline.formats.reading import ReadOptions
from tests.pipeline.formats.reading_support import read, write_files

NOTES = [("007", 'Fentanyl 50 µg; "as needed",\r\n\r\ndaily\tor so'), ("1e3", ""), ("08", "x" * 200_000)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("separator", "line_end"), [(",", "\r\n"), (";", "\n"), ("\t", "\r"), ("|", "\n")])
@pytest.mark.parametrize("title", [[], [["Discharge summary"], ["Report", "", ""], []]])
def test_a_table_is_read_however_it_was_saved(tmp_path, encoding, separator, line_end, title):
    stream = io.StringIO()
    rows = [[name, "0042", text] for name, text in NOTES]
    header = ["Note ID", "Patient", " NOTE_TEXT"]
    csv.writer(stream, delimiter=separator, lineterminator=line_end).writerows([*title, header, [""] * 3, *rows, []])
    write_files(tmp_path, {"notes.csv": stream.getvalue().encode(encoding)})
    assert read(tmp_path) == NOTES
    assert next(read_cases([tmp_path])).columns == {"Patient": "0042"}


def test_rows_without_an_id_are_numbered(tmp_path):
    write_files(tmp_path, {"a.csv": "text\nOne, two; three\nLabs, summary, plan\n", "b.tsv": "id\ttext\n\tB\n"})
    assert read(tmp_path) == [("a-1", "One, two; three"), ("a-2", "Labs, summary, plan"), ("b-1", "B")]


def test_columns_can_be_named(tmp_path):
    write_files(tmp_path, {"a.csv": "id,Visit No,text,Brief,ward,name\n1,v1,no,Yes,w,Zyxwv\n"})
    options = ReadOptions(id_column="visit_no", text_column="brief", carry=("Ward", "id"))
    (cas,) = read_cases([tmp_path], options)
    assert (cas.document_id, cas.text, cas.columns) == ("v1", "Yes", {"id": "1", "Visit No": "v1", "ward": "w"})


@pytest.mark.parametrize(
    ("content", "options", "fix"),
    [
        ("1,Mrs Zyxwv takes aspirin\n", {}, "--text-column"),
        ("id,text\n1,a\n", {"text_column": "txet"}, "--text-column"),
        ("id,text\n1,a\n", {"id_column": "di"}, "--id-column"),
        ("id,text\n1,a\n", {"carry": ("ward",)}, "--carry"),
    ],
)
def test_a_missing_column_is_refused_before_the_run(tmp_path, content, options, fix):
    write_files(tmp_path, {"a.csv": content})
    with pytest.raises(ConfigurationError, match=fix) as refusal:
        Inputs([tmp_path / "a.csv"], ReadOptions(**options)).check()
    assert "Zyxwv" not in str(refusal.value)


def test_a_bad_row_fails_alone_and_is_not_quoted(tmp_path):
    write_files(tmp_path, {"a.csv": b'id,text\n1,A\nMrs Zyxwv,two,cells\nZyxwv\n4,\x81\n5,E\n6,"Zyxwv cut'})
    found = read(tmp_path)
    assert [note for note in found if isinstance(note[1], str)] == [("1", "A"), ("5", "E")]
    errors = [str(error).removeprefix(str(tmp_path)) for _, error in found if not isinstance(error, str)]
    assert [error.partition(": ")[0] for error in errors] == ["/a.csv:3", "/a.csv:4", "/a.csv:5", "/a.csv:7"]
    assert "Zyxwv" not in str(found)


def test_parquet_values_become_text(tmp_path):
    columns = {
        "ROW_ID": [1, 2],
        "TEXT": ["A", None],
        "hadm_id": [100.0, float("nan")],
        "date": [date(2024, 1, 2), None],
        "tags": [["x"], []],
    }
    parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    assert [(cas.document_id, cas.text, cas.columns) for cas in read_cases([tmp_path])] == [
        ("1", "A", {"hadm_id": "100", "date": "2024-01-02"}),
        ("2", "", {"hadm_id": "", "date": ""}),
    ]


def test_cut_off_parquet_is_a_failure(tmp_path):
    parquet.write_table(pyarrow.table({"text": ["A"]}), path := tmp_path / "a.parquet")
    path.write_bytes(path.read_bytes()[:-9])
    assert "not a whole Parquet file" in str(read(path)[0][1])
