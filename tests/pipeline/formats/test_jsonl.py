import json
import os
import threading

import pytest

from casflow.pipeline import Cas
from casflow.pipeline.exchange.jsonl import JsonlWriter
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.formats.reading import ReadOptions
from casflow.typesystems import Column, Drug
from tests.pipeline.formats.reading_support import read, write_files

RECORDS = [{"id": "007", "text": "50 µg\n"}, {"Note_ID": 8, "NoteText": "½", "score": float("nan")}]
NOTES = [("007", "50 µg\n"), ("8", "½")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_lines_are_read_however_they_were_saved(tmp_path, encoding, line_end, name):
    text = line_end.join(json.dumps(record, ensure_ascii=False) for record in RECORDS)
    write_files(tmp_path, {name: text.encode(encoding)})
    assert read(tmp_path) == NOTES


def test_records_stream_from_a_named_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "a.jsonl")
    threading.Thread(target=pipe.write_text, args=["\n".join(map(json.dumps, RECORDS))], daemon=True).start()
    assert read(pipe) == NOTES


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_json_file_holds_a_list_or_one_record(tmp_path, name):
    write_files(tmp_path, {name: json.dumps(RECORDS, indent=1), "b.json": '{"text": "B"}'})
    assert read(tmp_path) == [*NOTES, ("b-1", "B")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "x", "text": "Zyxwv', "not valid JSON"),
        ('"Zyxwv"', "must be a JSON object"),
        ('{"id": "x", "Zyxwv": "a"}', "no column"),
        ('{"id": "x", "text": ["Zyxwv"]}', "must be a string"),
        ('{"id": "x", "text": "Zyxwv \\ud83d"}', "half characters"),
        ('{"id": "\\ud83d", "text": "Zyxwv"}', "half characters"),
        ('{"text": "Zyxwv", "entities": [{"label": "drug", "begin": 0, "end": 6}]}', "between 0 and 5"),
        ("[" * 100_000, "nested too deeply"),
        ('{"text": "a", "n": ' + "1" * 100_000 + "}", "endless number"),
    ],
    ids=range(9),
)
def test_a_bad_line_fails_alone_and_is_not_quoted(tmp_path, line, cause):
    write_files(tmp_path, {"a.jsonl": f'{line}\n{{"id": "b", "text": "B"}}\n'})
    (_, error), good = read(tmp_path, with_annotations=True)
    assert good == ("b", "B")
    assert str(error).startswith(f"{tmp_path / 'a.jsonl'}:1: ")
    assert cause in str(error)
    assert "Zyxwv" not in str(error)


def test_our_output_reads_back_and_gives_its_labels_only_if_asked(tmp_path):
    cas = Cas.from_text("aspirin\u2028\x85", "a")
    cas.create(Drug, begin=0, end=7)
    cas.create(Column, name="note_id", value="01")
    cas.create(Column, name="text", value="other")
    written = JsonlWriter().render(cas, "a")
    assert len(written["annotations.jsonl"].decode().splitlines()) == 1
    write_files(tmp_path, written)
    assert JsonlWriter().render(next(read_cases([tmp_path])), "a") == written
    assert not next(read_cases([tmp_path], ReadOptions())).select(Drug)
