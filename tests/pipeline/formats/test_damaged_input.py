"""Files that could lose notes, or give them to the wrong patient."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casflow.pipeline import Cas
from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.files.rows import Rows
from casflow.pipeline.formats import note_tables, sources
from casflow.pipeline.formats.inputs import read_cases
from tests.pipeline.formats.reading_support import read, write_files
from tests.support import casflow

OPENS, ENDS = '"Feels faint on losartan', "Height 5'10\""


@pytest.mark.parametrize(
    "notes",
    [
        [OPENS, "Warfarin", ENDS, "Aspirin"],
        ["Aspirin", '"I feel faint" since losartan', "Warfarin"],
        [OPENS, "Warfarin", "Aspirin"],
        [OPENS, 'Says "no" to statins', OPENS, ENDS],
    ],
)
@pytest.mark.parametrize("row", ["{id}\t{mrn}\t{text}\n", "{id}|{text}|{mrn}\n"])
def test_quotes_in_an_unquoted_table_are_characters(tmp_path, notes, row):
    lines = [row.format(id=n, mrn=f"M{n}", text=text) for n, text in enumerate(notes)]
    write_files(tmp_path, {"a.tsv": row.format(id="id", mrn="mrn", text="text") + "".join(lines)})
    assert read(tmp_path) == [(str(n), text) for n, text in enumerate(notes)]


def test_lines_with_two_readings_fail_until_an_option_settles_them(tmp_path):
    write_files(tmp_path, {"a.tsv": 'id\ttext\n1\t"Takes\n2\tAspirin"\n3\tC\n'})
    unclear, last = read(tmp_path)
    assert "a.tsv:2: 2 lines are either one quoted row" in str(unclear[1])
    assert read(tmp_path, quotes=True) == [("1", "Takes\n2\tAspirin"), last]
    assert read(tmp_path, quotes=False) == [("1", '"Takes'), ("2", 'Aspirin"'), ("3", "C")]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.text('a1"\t,\n ', max_size=8), max_size=5), st.sampled_from("\t,"))
def test_a_quoted_table_is_never_misread(notes, separator):
    rows, stream = [[str(n), text] for n, text in enumerate(notes)], io.StringIO(newline="")
    csv.writer(stream, delimiter=separator).writerows(rows)
    stream.seek(0)
    found = [cells for _, cells in Rows(stream, f"id{separator}text", 1, "")]
    assert all(cells == row or isinstance(cells, Exception) for cells, row in zip(found, rows, strict=True))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"id":1,"text":"A"}\n{"id":2,"text":"LONG"}\n{"id":3,"text":"C"}\n'),
        ("a.csv", "id,text\n1,A\n2,LONG\n3,C\n"),
        ("a.csv", 'id,text\n1,A\n2,"LONG\n9,inside"\n3,C\n'),
        ("a.csv", 'id,text\n1,A\n2,"' + "many short lines\n" * 20 + '9,inside"\n3,C\n'),
    ],
)
def test_an_overlong_row_fails_alone(tmp_path, monkeypatch, name, content):
    for module in (sources, note_tables):
        monkeypatch.setattr(module, "RECORD_BYTES", 100)
    write_files(tmp_path, {name: content.replace("LONG", "x" * 350)})
    first, (_, error), last = read(tmp_path)
    assert (first, last) == (("1", "A"), ("3", "C"))
    assert "over the limit" in str(error)


def test_a_stray_byte_changes_no_other_character_and_its_file_is_named(tmp_path):
    note = "50 µg, 37".encode() + b"\xb0C"
    write_files(tmp_path / "in", {"a.txt": note, "b.csv": b'text\n"' + note + b'"', "c.txt": "µ"})
    assert [text for _, text in read(tmp_path / "in")] == ["50 µg, 37°C", "50 µg, 37°C", "µ"]
    told = casflow("run", tmp_path / "in", "-p", "tokenizer").stderr.partition("2 files not read as UTF-8")[2]
    assert ("a.txt" in told, "b.csv" in told, "c.txt" in told) == (True, True, False)


def test_the_only_view_with_text_is_annotated_and_a_cas_without_one_fails(tmp_path):
    one, two, none = Cas(), Cas(), Cas()
    for cas, name in [(one, "plain"), (two, "plain"), (two, "html")]:
        cas.create_view(name).sofa_string = "Rash after amoxicillin 500 mg."
    none.sofa_uri = "note.txt"
    write_files(tmp_path / "in", {"one.xmi": write_xmi(one), "two.xmi": write_xmi(two), "uri.xmi": write_xmi(none)})
    result = casflow("run", tmp_path / "in", "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "two.xmi: the views plain, html each have text" in result.stderr
    assert "uri.xmi: has a sofaURI" in result.stderr
    assert "one,amoxicillin" in (tmp_path / "out/medications.csv").read_text(encoding="utf-8")
    assert [len(cas.select("casflow.type.Drug")) for cas in read_cases([tmp_path / "out"])] == [1]
