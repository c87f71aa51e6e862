import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.cas.json import cas_to_json
from casflow.pipeline.checking import check_files


def test_each_kind_of_file_gets_a_verdict(tmp_path):
    (tmp_path / "cut.xmi").write_text("<xmi:XMI")
    (tmp_path / "good.xml").write_text("<typeSystemDescription><types/></typeSystemDescription>")
    (tmp_path / "misspelt.xml").write_text("<typeSystemDescription><typs/></typeSystemDescription>")
    (tmp_path / "empty").mkdir()
    cut, good, misspelt, empty = ("".join(verdict.problems) for verdict in check_files([tmp_path, tmp_path / "empty"]))
    assert "not well-formed" in cut
    assert 'did you mean "types"' in misspelt
    assert (good, empty) == ("", "the folder is empty")


def test_xcas_is_checked_as_a_document_whatever_its_ending(tmp_path):
    sofa = '<uima.cas.Sofa _indexed="0" _id="1" sofaNum="1" sofaID="_InitialView" sofaString="rash"/>'
    (tmp_path / "cut.xcas").write_text(f'<CAS version="2">{sofa}')
    (tmp_path / "good.xml").write_text(f'<CAS version="2">{sofa}</CAS>')
    assert [bool(verdict.problems) for verdict in check_files([tmp_path])] == [True, False]


def test_json_cas_is_checked_beside_xml_and_other_json_is_not(tmp_path):
    (tmp_path / "cut.json").write_text('{"%TYPES": {')
    (tmp_path / "run.json").write_text("{}")
    (tmp_path / "types.xml").write_text("<typeSystemDescription/>")
    assert [bool(verdict.problems) for verdict in check_files([tmp_path])] == [True, False]


@pytest.mark.parametrize("name", ["Fast.piper", "Main.ruta", "Makefile"])
def test_a_file_that_cannot_be_read_does_not_pass(tmp_path, name):
    (tmp_path / name).write_text("load DictionarySubPipe")
    (verdict,) = check_files([tmp_path / name])
    assert "cannot read this kind of file" in verdict.problems[0]


@pytest.mark.parametrize(("target", "advice"), [("inception", "upload XMI instead"), ("ctakes", "reads no JSON CAS")])
def test_our_json_cas_is_for_neither_tool(tmp_path, target, advice):
    (tmp_path / "note.json").write_bytes(cas_to_json(Pipeline.load("segmentation")("PLAN:\nRest.")))
    assert not next(check_files([tmp_path])).problems
    assert advice in next(check_files([tmp_path], target)).problems[-1]
