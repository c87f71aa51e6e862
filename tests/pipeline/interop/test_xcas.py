import re

import pytest

from casflow.pipeline.cas.xmi import write_xmi
from casflow.pipeline.errors import InputError
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.formats.reading import ReadOptions

XCAS = """<?xml version="1.0" encoding="UTF-8"?><CAS version="2">
<uima.cas.Sofa _indexed="0" _id="1" sofaNum="1" sofaID="_InitialView" sofaString="😀 rash"/>
<uima.cas.Sofa _indexed="0" _id="2" sofaNum="2" sofaID="other" sofaString="x"/>
<my.Mark _indexed="1 2" _id="10" _ref_sofa="1" begin="3" end="7" _ref_words="20" _ref_numbers="30" _ref_shared="40"/>
<uima.cas.StringArray _id="20" size="2"><i>a b</i><i>c</i></uima.cas.StringArray>
<uima.cas.NonEmptyIntegerList _id="30" head="7" _ref_tail="31"/>
<uima.cas.EmptyIntegerList _id="31"/>
<uima.cas.FSArray _id="40" size="2"><i>10</i><i/></uima.cas.FSArray>
</CAS>"""
TYPES = """<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier"><types><typeDescription>
<name>my.Mark</name><supertypeName>uima.tcas.Annotation</supertypeName><features>
<featureDescription><name>words</name><rangeTypeName>uima.cas.StringArray</rangeTypeName></featureDescription>
<featureDescription><name>numbers</name><rangeTypeName>uima.cas.IntegerList</rangeTypeName></featureDescription>
<featureDescription><name>shared</name><rangeTypeName>uima.cas.FSArray</rangeTypeName>
<multipleReferencesAllowed>true</multipleReferencesAllowed></featureDescription>
</features></typeDescription></types></typeSystemDescription>"""


def read(folder, xcas):
    (folder / "note.xml").write_text(xcas, encoding="utf-8")
    (folder / "TypeSystem.xml").write_text(TYPES)
    (cas,) = read_cases([folder])
    return cas


def test_views_arrays_and_lists(tmp_path):
    cas = read(tmp_path, XCAS)
    (mark,) = cas.select("my.Mark")
    assert (cas.document_id, mark.get_covered_text(), mark.words.elements) == ("note", "rash", ["a b", "c"])
    assert (mark.numbers.head, mark.shared.xmiID, mark.shared.elements) == (7, 40, [mark, None])
    assert cas.get_view("other").select("my.Mark") == [mark]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('_ref_tail="31"', '_ref_tail="30"', "list or array that is not valid"),
        ('_indexed="1 2"', '_indexed="9"', "list or array that is not valid"),
        ('begin="3"', 'begin="x"', r"note.xml:4: my.Mark:begin has a value of the wrong type"),
        ("uima.cas.Sofa", "uima.tcas.Document", "without a sofa"),
    ],
)
def test_bad_xcas_is_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, XCAS.replace(old, new))


@pytest.mark.parametrize("with_types", [True, False])
def test_ctakes_files_are_read_as_java_converts_them(files, java_reading, tmp_path, with_types):
    folder = files / "ctakes4-regression"
    types = folder / "TypeSystem.xml"
    pairs = []
    for cas in read_cases([folder / "xcas"], ReadOptions(typesystem=types if with_types else None)):
        name = cas.document_id.removesuffix(".xcas") + ".xmi"
        (tmp_path / name).write_bytes(write_xmi(cas))
        pairs += [([types], tmp_path / name), ([types], folder / "xmi" / name)]
    readings = list(map(without_ids, java_reading(pairs)))
    assert len(readings) == 16
    assert readings[::2] == readings[1::2]


def without_ids(reading):
    """Java numbered the structures anew, so a reference stands for the plain values of its target."""
    structures = {}
    for (owner, feature), value in sorted(reading.items()):
        structures[owner] = f"{structures.get(owner, '')} {feature}={value}"
    return sorted(
        re.sub(r"#(\d+)\b(?!#)", lambda found: re.sub(r"#\d+", "", structures.get(found[1], found[0])), text)
        for text in structures.values()
    )
