import json
import re
from collections import Counter

import cassis
import pytest

from casflow.pipeline import Cas
from casflow.pipeline.cas import clinical_typesystem
from casflow.pipeline.cas.declarations import FeatureDeclaration, TypeDeclaration
from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.clinical.records import to_record
from casflow.pipeline.collection.export import export
from casflow.pipeline.collection.job import Job
from casflow.pipeline.collection.run import Run
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.formats.reading import ReadOptions
from casflow.typesystems import Column, DocumentMetaData, Drug
from tests.pipeline.formats.reading_support import read, write_files


def foreign(type_name, range_name="uima.cas.Integer", value=3):
    declaration = TypeDeclaration(type_name, "uima.tcas.Annotation", (FeatureDeclaration("grade", range_name),))
    cas = Cas(clinical_typesystem().merged([declaration]), sofa_string="😀 Zyxwv rash")
    cas.create(type_name, begin=8, end=12, grade=value)
    return cas


@pytest.mark.parametrize("name", ["xmi", "json"])
def test_what_is_written_reads_back(tmp_path, name):
    cas = Cas.from_text("😀 aspirin", "007/a")
    cas.create(Drug, begin=2, end=9, status="given")
    cas.create(Column, name="ward", value="3")
    export([cas, foreign("my.Finding")], tmp_path, [name])
    ours, other = read_cases([tmp_path], ReadOptions())
    assert to_record(ours) == to_record(cas)
    assert [(found.get_covered_text(), found.grade) for found in other.select("my.Finding")] == [("rash", 3)]


def test_the_type_system_lies_beside_the_file_is_named_or_is_inferred(tmp_path):
    cas = foreign("my.Finding")
    files = {
        "bare/a.xmi": write_xmi(cas),
        "with/a.xml": write_xmi(cas),
        "with/TypeSystem.xml": cas.typesystem.to_bytes(),
    }
    write_files(tmp_path, files)

    def grade(folder, typesystem=None):
        (found,) = read_cases([tmp_path / folder], ReadOptions(typesystem=typesystem))
        return found.select("my.Finding")[0].grade

    assert (grade("with"), grade("bare", tmp_path / "with/TypeSystem.xml"), grade("bare")) == (3, 3, "3")


def test_the_written_type_system_covers_every_file(tmp_path):
    export([foreign("my.Finding"), foreign("your.Finding")], tmp_path, ["xmi"])
    typesystem = cassis.load_typesystem(tmp_path / "xmi/TypeSystem.xml")
    for name, kind in (("1", "my.Finding"), ("2", "your.Finding")):
        assert cassis.load_cas_from_xmi(tmp_path / f"xmi/{name}.xmi", typesystem).select(kind)[0].grade == 3


def test_a_document_whose_types_contradict_an_earlier_ones_fails_alone(tmp_path):
    for name, cas in enumerate([foreign("my.A"), foreign("my.A", "uima.cas.String", "high"), foreign("my.B")]):
        write_files(tmp_path / f"in/{name}", {"a.xmi": write_xmi(cas), "TypeSystem.xml": cas.typesystem.to_bytes()})
    record = Run([tmp_path / "in"], tmp_path / "out", Job("tokenizer")).execute()
    assert (record.counts["documents"], record.counts["failed"]) == (2, 1)
    assert "fit no one TypeSystem.xml" in (tmp_path / "out/errors.jsonl").read_text()
    assert [cas.document_id for cas in read_cases([tmp_path / "out"])] == ["0_a", "2_a"]


def test_a_cas_that_does_not_name_itself_goes_by_its_file(tmp_path):
    exported = foreign("my.Finding")
    exported.create(DocumentMetaData, begin=0, end=1, documentId="admin", documentTitle="b.txt")
    write_files(tmp_path, {"a.xmi": write_xmi(foreign("my.Finding")), "b.xmi": write_xmi(exported)})
    assert [name for name, _ in read(tmp_path)] == ["a", "b"]


XMI, JSON = write_xmi(foreign("my.Finding")), foreign("my.Finding").to_json()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xmi", XMI[:-30], "is the file whole?"),
        ("a.xmi", b"", "is the file whole?"),
        ("a.xmi", XMI.replace(b"?>", b"?><!DOCTYPE a>", 1), "DOCTYPE"),
        ("a.json", JSON[:-30], "is it whole?"),
        ("a.json", JSON.replace('"end": 13', '"end": 14'), "outside the text"),
        ("a.json", json.dumps(json.loads(JSON) | {"%TYPES": {}}), "give --typesystem"),
    ],
    ids=range(6),
)
def test_a_bad_cas_fails_alone_and_is_not_quoted(tmp_path, name, content, cause):
    write_files(tmp_path, {name: content, "b.txt": "B"})
    (_, error), good = read(tmp_path)
    assert good == ("b", "B")
    assert cause in str(error)
    assert "Zyxwv" not in str(error)


def test_json_cas_from_inception_is_read_as_cassis_reads_it(shared):
    def spans(cas):
        return Counter((a.type.name, a.begin, a.end) for a in cas.select("uima.tcas.Annotation"))

    files = sorted((shared / "interop/files/inception-gemtex").glob("*/**/*.json"))
    assert files
    for path in files:
        with path.open("rb") as stream:
            assert spans(next(read_cases([path]))) == spans(cassis.load_cas_from_json(stream))


def test_any_xmi_keeps_its_content_through_json_cas(shared, tmp_path):
    def content(cas):
        indexed = [(view.sofa.sofaID, fs) for view in cas.views for fs in view.get_all_fs()]
        spans = Counter((name, fs.type.name, getattr(fs, "begin", 0), getattr(fs, "end", 0)) for name, fs in indexed)
        written = Counter(re.findall(rb"<((?!cas:)\w+:\w+) xmi:id", write_xmi(cas)))
        return spans, written, [(sofa.sofaID, sofa.sofaString) for sofa in cas.sofas]

    files = shared / "interop/files"
    pairs = json.loads((files / "pairs.json").read_text())
    names = [name for name in pairs if name.startswith(("cassis/", "uimaj/")) or name.endswith("text1.xmi")]
    assert len(names) > 15
    for name in names:
        (cas,) = read_cases([files / name], ReadOptions(typesystem=files / pairs[name]))
        export([cas], tmp_path, ["json"], overwrite=True)
        assert content(next(read_cases([tmp_path]))) == content(cas), name
