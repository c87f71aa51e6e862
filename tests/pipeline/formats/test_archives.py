import gzip
import io
import json
import zipfile

import pytest

from casflow.pipeline.formats.limits import MEGABYTE, NOTE_BYTES
from tests.pipeline.collection.support import casflow_run, read_records
from tests.pipeline.formats.reading_support import read, write_files


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_archives_are_read_in_place(tmp_path):
    inner = {"d/": "", "d/b.txt": "B", "../../up.txt": "U", "__MACOSX/d/._b.txt": "x", "c.csv": "id,text\nc,C"}
    files = {"a.jsonl.gz": gzip.compress(b'{"id": "a", "text": "A"}'), "e.txt.gz": gzip.compress(b"E")}
    write_files(tmp_path, files | {"b.ZIP": zipped({"inner.zip": zipped(inner)})})
    assert read(tmp_path) == [("a", "A"), ("../../up", "U"), ("c", "C"), ("d/b", "B"), ("e", "E")]
    assert len(list(tmp_path.rglob("*"))) == 3


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", zipped({"a.txt": "A"})[:-9], "not a whole zip archive"),
        ("a.zip", zipped({"a.txt": "Aspirin"}, zipfile.ZIP_STORED).replace(b"Aspirin", b"Heparin"), "damaged"),
        ("a.zip", zipped({"a.txt": "A"}, zipfile.ZIP_BZIP2), "another method"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})}), "nested more than 3 deep"),
        ("a.txt.gz", gzip.compress(b"Aspirin")[:-9], "cut off"),
        ("a.txt.gz", b"Zyxwv", "damaged"),
    ],
    ids=range(6),
)
def test_a_bad_archive_fails_alone(tmp_path, name, data, cause):
    write_files(tmp_path, {name: data, "b.txt": "B"})
    (_, error), good = read(tmp_path)
    assert good == ("b", "B")
    assert cause in str(error)


def test_the_notes_before_a_cut_are_kept(tmp_path):
    lines = "".join(json.dumps({"id": n, "text": f"note {n}"}) + "\n" for n in range(10))
    write_files(tmp_path, {"a.jsonl.gz": gzip.compress(lines.encode())[:-4]})
    *notes, (_, error) = read(tmp_path)
    assert notes == [(str(n), f"note {n}") for n in range(10)]
    assert "cut off" in str(error)


def test_the_limits_hold_under_a_cap_on_memory_and_time(tmp_path):
    # gzip files may be joined end to end, which makes 10 GB quick to pack.
    endless = gzip.compress(b"a" * 10 * MEGABYTE) * 1000
    blank_lines = gzip.compress((b" " * MEGABYTE + b"\n") * 10) * 100
    layer = zipped({"blank.jsonl": (b" " * MEGABYTE + b"\n") * 20})
    files = {
        "blank-lines.jsonl.gz": blank_lines,
        "endless.csv.gz": endless,
        "endless.jsonl.gz": endless,
        "endless.txt.gz": endless,
        "endless.xmi.gz": endless,
        "good.txt": "a " * (NOTE_BYTES // 2),
        "many.zip": zipped({"layer.zip": zipped({f"{n:02}.zip": layer for n in range(14)})}),
        "open-quote.csv.gz": gzip.compress(b'id,text\n1,"') + gzip.compress((b"a" * 999 + b"\n") * 10_000) * 1000,
    }
    write_files(tmp_path / "in", files)
    cap = "import resource as r; r.setrlimit(r.RLIMIT_AS, (1500 * 2**20,) * 2); r.setrlimit(r.RLIMIT_CPU, (60, 60))"
    result = casflow_run(tmp_path / "in", "-p", "tokenizer", "-f", "jsonl", "-o", tmp_path / "out", prelude=cap)
    assert result.returncode == 1, result.stderr
    assert [record["id"] for record in read_records(tmp_path / "out/annotations.jsonl")] == ["good"]
    failures = read_records(tmp_path / "out/errors.jsonl")
    assert all("the limit" in failure["message"] for failure in failures), failures
    assert {failure["place"].split("/in/")[1].split("/")[0] for failure in failures} == set(files) - {"good.txt"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_without_the_utf8_flag_is_read_as_macos_or_windows_wrote_it(tmp_path, encoding):
    name = "Jörg".encode(encoding)
    write_files(tmp_path, {"a.zip": zipped({"Q" * len(name) + ".txt": "A"}).replace(b"Q" * len(name), name)})
    assert read(tmp_path) == [("Jörg", "A")]
