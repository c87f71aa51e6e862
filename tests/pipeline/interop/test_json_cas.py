"""JSON CAS to and from Java UIMA's own JSON library."""

import json

import numpy
import pytest

from casflow.pipeline import Cas, Pipeline
from casflow.pipeline.cas import TypeSystem, clinical_typesystem
from casflow.pipeline.cas.json import cas_to_json
from casflow.pipeline.cas.xmi import read_xmi, write_xmi
from casflow.pipeline.formats.json_cas import read_json
from casflow.pipeline.tables import tables
from casflow.typesystems import FeatureStructure
from tests.conftest import ROOT


def convert(java, triples):
    assert java("Convert", *(path for triple in triples for path in triple)).splitlines() == ["OK"] * len(triples)


def content(cas):
    """Each indexed structure, in an order and a form that ids and Java's default values do not change."""

    def plain(value, depth):
        if hasattr(value, "elements"):
            return [plain(each, depth) for each in value.elements or ()]
        if hasattr(value, "sofaID"):
            return value.sofaID
        if not hasattr(value, "xmiID"):
            return str(numpy.float32(value) if isinstance(value, float) else value)
        values = {each.name: getattr(value, each.name) for each in value.type.all_features} if depth else {}
        return value.type.name, {
            name: kept for name, each in values.items() if each and (kept := plain(each, depth - 1))
        }

    members = (each for view in cas.views for each in view.get_all_fs())
    return sorted(
        repr(plain(each, 2)) for each in members if each.type.short_name not in ("DocumentAnnotation", "Sofa")
    )


@pytest.fixture(scope="module")
def notes():
    records = (ROOT / "tests/corpora/ehr.1.jsonl").read_text(encoding="utf-8").splitlines()[:8]
    texts = [json.loads(line)["text"] for line in records]
    texts += [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/examples/notes/*"))]
    return list(Pipeline.load("clinical").stream(Cas.from_text(f"😀\n{text}", "note") for text in texts))


def test_the_notes_have_layout_and_conclusions(notes):
    used = {each.type.short_name for cas in notes for each in cas.select(FeatureStructure)}
    assert used >= {"ItemList", "ListItem", "Cell", "Remark", "Regimen", "IngredientState", "AdverseEventCase", "Work"}


@pytest.mark.parametrize("ours", ["json", "xmi"])
@pytest.mark.parametrize("theirs", ["json", "xmi"])
def test_our_notes_come_back_from_java_unchanged(notes, java, tmp_path, ours, theirs):
    (types := tmp_path / "types.xml").write_bytes(notes[0].typesystem.to_bytes())
    triples = [(types, tmp_path / f"{n}.{ours}", tmp_path / f"{n}.java.{theirs}") for n in range(len(notes))]
    for cas, (_, source, _) in zip(notes, triples, strict=True):
        source.write_bytes(cas_to_json(cas) if ours == "json" else write_xmi(cas))
    convert(java, triples)
    for cas, (_, _, target) in zip(notes, triples, strict=True):
        back = (read_json if theirs == "json" else read_xmi)(target.read_bytes(), cas.typesystem, target.name)
        assert content(back) == content(cas)
        assert tables(back) == tables(cas)


@pytest.fixture(scope="module")
def real_files(files):
    """Type systems with the XMI that is valid for them."""
    invalid = ("StackedNonMultiToken", "lenient_cas", "multiple_references_allowed")
    pairs = json.loads((files / "pairs.json").read_text())
    return [
        (files / types, files / name) for name, types in pairs.items() if types and not any(k in name for k in invalid)
    ]


@pytest.mark.filterwarnings("ignore:Trying to add feature", "ignore:overflow encountered")
@pytest.mark.parametrize("writer", ["casflow", "java"])
def test_other_peoples_files_cross_as_json(real_files, java, tmp_path, writer):
    # Java cannot read its own JSON of these either: they have annotations in a second view.
    beyond_java = ["cas_with_two_sofas", "xmiMsCasV1"] if writer == "casflow" else []
    # Nor of this, with its nulls in arrays. It also makes one of several empty arrays.
    beyond_java.append("cas_with_collections")
    originals, triples = [], []
    for number, (types, source) in enumerate(pair for pair in real_files if pair[1].stem not in beyond_java):
        originals.append(cas := read_xmi(source.read_bytes(), TypeSystem.load(types)))
        (ours := tmp_path / f"{number}.ours.json").write_bytes(cas_to_json(cas))
        ends = (ours, tmp_path / f"{number}.xmi") if writer == "casflow" else (source, tmp_path / f"{number}.json")
        triples.append((types, *ends))
    convert(java, triples)
    assert len(originals) > 35
    for cas, (types, _, target) in zip(originals, triples, strict=True):
        data = target.read_bytes()
        back = read_xmi(data, cas.typesystem) if writer == "casflow" else read_json(data, clinical_typesystem(), "java")
        assert content(back) == content(cas), types
