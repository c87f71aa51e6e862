import os

import pytest

from casflow.pipeline import ConfigurationError, InputError
from casflow.pipeline.formats.inputs import Inputs, read_cases
from casflow.pipeline.formats.limits import NOTE_BYTES
from casflow.pipeline.formats.reading import ReadOptions
from tests.pipeline.formats.reading_support import read, write_files

NOTE = "Fentanyl 50 µg – “as needed”,\u00a0½ patch.\r\nAt 37°.\r"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_read_as_it_was_saved(tmp_path, encoding):
    write_files(tmp_path, {"007.txt": NOTE.encode(encoding)})
    assert read(tmp_path) == [("007", NOTE)]


def test_another_encoding_can_be_named(tmp_path):
    write_files(tmp_path, {"a.txt": "Łódź".encode("cp1250"), "b.csv": "id,text\nb,Łódź".encode("cp1250")})
    assert read(tmp_path, encoding="cp1250") == [("a", "Łódź"), ("b", "Łódź")]
    with pytest.raises(ConfigurationError, match="unknown encoding"):
        Inputs([tmp_path], ReadOptions(encoding="polish")).check()


def test_a_folder_is_read_in_order_and_ids_are_paths_below_it(tmp_path):
    write_files(tmp_path, {"b.TXT": "B", "a/1043.2": "A", "a/c/11995": "C", "empty.txt": ""})
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert read(tmp_path) == [("a/1043.2", "A"), ("a/c/11995", "C"), ("b", "B"), ("empty", "")]


def test_stray_files_are_reported_and_not_read(tmp_path):
    strays = {
        ".DS_Store": b"\0\0\0\1Bud1",
        "._a.txt": "fork",
        "~$a.txt": "lock",
        "Thumbs.db": b"\xd0\xcf\x11\xe0",
        "scan.pdf": b"%PDF-1.4",
        "scan": b"%PDF-1.4",
        "README.md": "About",
        "page.xml": "<html/>",
        "wards.csv": "ward,beds\n1,20\n",
        "settings.json": '{"a": 1}',
    }
    write_files(tmp_path, {"a.txt": "A", ".git/HEAD": "ref", "old/.casflow-files": "", "old/b.txt": "B"} | strays)
    os.mkfifo(tmp_path / "pipe")
    inputs = Inputs([tmp_path])
    assert [document.id for document in inputs] == ["a"]
    reported = {reason.partition(": ")[0] for reason in inputs.skipped}
    assert reported == {str(tmp_path / name) for name in [*strays, ".git", "old", "pipe"]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.4", "is a PDF"),
        ("Aspirin 81 mg".encode("utf-16-le"), "UTF-16 without a byte order mark"),
        (b"\x81\x8d\x8f", "not UTF-8"),
        (b"a" * (NOTE_BYTES + 1), "over the limit of 10 MB"),
    ],
    ids=range(4),
)
def test_a_txt_file_that_is_no_note_fails_alone(tmp_path, data, cause):
    write_files(tmp_path, {"a.txt": data, "b.txt": "B\0\f"})
    (name, error), good = read(tmp_path)
    assert (name, good) == ("a", ("b", "B\0\f"))
    assert str(error).startswith(str(tmp_path / "a.txt"))
    assert cause in str(error)


def test_a_broken_link_is_a_failure(tmp_path):
    (tmp_path / "a.txt").symlink_to("gone")
    assert "No such file" in str(read(tmp_path)[0][1])


def test_a_named_file_is_text_whatever_its_ending(tmp_path):
    write_files(tmp_path, {"a[1].md": "A"})
    assert read(tmp_path / "a[1].md") == [("a[1]", "A")]


def test_a_file_name_that_is_no_text_gives_an_id_that_is(tmp_path):
    write_files(tmp_path, {os.fsdecode(b"caf\xe9.txt"): "A"})
    assert read(tmp_path) == [("caf\\udce9", "A")]


@pytest.mark.parametrize("pattern", ["**/*.txt", "**/*", "**", "*"])
def test_a_glob_reads_each_file_once(tmp_path, pattern):
    write_files(tmp_path, {"2020/a.txt": "A", "2021/a.txt": "B"})
    assert read(tmp_path / pattern) == [("2020/a", "A"), ("2021/a", "B")]


def test_missing_and_empty_inputs_are_refused(tmp_path):
    with pytest.raises(ConfigurationError, match="no such file or folder"):
        Inputs([tmp_path / "*.txt"])
    write_files(tmp_path, {"scan.pdf": b"%PDF-"})
    with pytest.raises(InputError, match=r"no notes in .*\n.*scan\.pdf"):
        list(read_cases([tmp_path]))


def test_notes_put_into_a_runs_folder_are_not_passed_over_in_silence(tmp_path):
    run = {".casflow-files": "annotations.jsonl\n", "run.json": "{}", "annotations.jsonl": '{"id":"a","text":"A"}'}
    write_files(tmp_path, run | {"new.txt": "B"})
    inputs = Inputs([tmp_path])
    assert [document.id for document in inputs] == ["a"]
    assert [reason.partition(": ")[0] for reason in inputs.skipped] == [str(tmp_path / "new.txt")]


def test_a_descriptor_without_its_option_is_not_taken_for_a_note(tmp_path):
    write_files(tmp_path, {"mine.xml": "<analysisEngineDescription/>"})
    with pytest.raises(ConfigurationError, match="put -p before it"):
        Inputs([tmp_path / "mine.xml"]).check()
