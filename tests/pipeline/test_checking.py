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
