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
