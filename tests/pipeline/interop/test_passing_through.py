"""Real files from cTAKES, INCEpTION, cassis and Java UIMA lose nothing in `casflow run`."""

import json
import shutil

import cassis
import pytest

from casflow.typesystems import CLINICAL_TYPES
from tests.pipeline.collection.support import casflow_run

REFUSED = ("file", "refused")


def run(source, output, *options):
    result = casflow_run(source, "-o", output, "--workers", "1", *options)
    assert result.returncode == 0, result.stderr
    return output


def lost(original, result):
    assert REFUSED not in result, result[REFUSED]
    return {key: (value, result.get(key)) for key, value in original.items() if result.get(key) != value}


@pytest.fixture(scope="module")
def pairs(files):
    return json.loads((files / "pairs.json").read_text())


@pytest.fixture(scope="module")
def originals(files, pairs, java_reading):
    """What Java reads from each XMI file that it loads."""
    names = [name for name in pairs if pairs[name]]
    readings = java_reading([([files / pairs[name]], files / name) for name in names])
    loaded = {name: reading for name, reading in zip(names, readings, strict=True) if REFUSED not in reading}
    # Two have types or features that are not declared, and one gives two structures the same id.
    assert len(loaded) == len(names) - 3
    # A run fails a CAS whose only subject is a URI or an array, as it has no note to annotate.
    return {name: reading for name, reading in loaded.items() if not has_only_other_data((files / name).read_bytes())}


def has_only_other_data(xmi):
    return b"sofaString" not in xmi and (b"sofaURI" in xmi or b"sofaArray" in xmi)


@pytest.fixture(scope="module")
def first_run(files, pairs, originals, tmp_path_factory):
    """Each file is numbered, and has its type system beside it."""
    folder = tmp_path_factory.mktemp("through")
    for number, name in enumerate(originals):
        (folder / f"in/{number}").mkdir(parents=True)
        shutil.copy(files / name, folder / f"in/{number}/doc.xmi")
        shutil.copy(files / pairs[name], folder / f"in/{number}/TypeSystem.xml")
    return run(folder / "in", folder / "out", "-f", "xmi,json")


def losses(originals, java_reading, types_and_file):
    results = java_reading([types_and_file(number, name) for number, name in enumerate(originals)])
    found = {name: lost(originals[name], result) for name, result in zip(originals, results, strict=True)}
    return {name: dict(list(differences.items())[:3]) for name, differences in found.items() if differences}


def written(output, stem):
    return [output / "xmi/TypeSystem.xml"], output / f"xmi/{stem}.xmi"


def test_xmi_with_its_type_system(originals, first_run, java_reading):
    assert sum(map(len, originals.values())) > 50_000
    assert losses(originals, java_reading, lambda number, _: written(first_run, f"{number}_doc")) == {}


def test_xmi_by_way_of_json_cas(originals, first_run, java_reading, tmp_path):
    second_run = run(first_run / "json", tmp_path, "-f", "xmi", "-p", "segmentation")
    assert losses(originals, java_reading, lambda number, _: written(second_run, f"{number}_doc")) == {}


@pytest.mark.parametrize("pipeline", ["clinical", "ctakes"])
def test_ctakes_without_a_type_system(files, originals, java_reading, tmp_path, pipeline):
    output = run(files / "ctakes4-regression/xmi", tmp_path, "-f", "xmi", "-p", pipeline)
    types = [files / "ctakes4-regression/TypeSystem.xml", CLINICAL_TYPES]
    ctakes = {name: reading for name, reading in originals.items() if name.startswith("ctakes")}
    assert len(ctakes) == 8
    assert losses(ctakes, java_reading, lambda _, name: (types, output / "xmi" / name.rpartition("/")[2])) == {}


def test_a_changed_feature_would_be_seen(files, pairs, originals, java_reading, tmp_path):
    name = "ctakes4-regression/xmi/text1.xmi"
    (tmp_path / "changed.xmi").write_bytes((files / name).read_bytes().replace(b'cui="Cui0206"', b'cui="other"'))
    (changed,) = java_reading([([files / pairs[name]], tmp_path / "changed.xmi")])
    assert list(lost(originals[name], changed).values()) == [("Cui0206", "other")]


def cassis_reading(cas):
    def plain(value):
        if isinstance(value, cassis.Sofa):
            return value.sofaID, value.sofaString
        if isinstance(getattr(value, "elements", None), list):
            return list(map(plain, value.elements))
        return f"#{value.xmiID}" if hasattr(value, "xmiID") else value

    indexed = {(fs.xmiID, "view"): view.sofa.sofaID for view in cas.views for fs in view.get_all_fs()}
    return indexed | {
        (fs.xmiID, f"{fs.type.name}:{feature.name}"): plain(value)
        for fs in cas._find_all_fs()
        for feature in fs.type.all_features
        if (value := getattr(fs, feature.name, None)) is not None
    }


def test_json_cas_to_json_cas_and_xmi(files, pairs, tmp_path, java_uima):
    names = [name for name in pairs if pairs[name] is None]
    (tmp_path / "in").mkdir()
    for number, name in enumerate(names):
        shutil.copy(files / name, tmp_path / f"in/{number}.json")
    output = run(tmp_path / "in", tmp_path / "out", "-f", "xmi,json")

    typesystem = cassis.load_typesystem(output / "xmi/TypeSystem.xml")
    for number, name in enumerate(names):
        original = cassis_reading(cassis.load_cas_from_json((files / name).read_text(encoding="utf-8")))
        as_json = cassis.load_cas_from_json((output / f"json/{number}.json").read_text(encoding="utf-8"))
        as_xmi = cassis.load_cas_from_xmi(output / f"xmi/{number}.xmi", typesystem)
        assert len(original) > 100
        assert lost(original, cassis_reading(as_json)) == {}
        assert lost(original, cassis_reading(as_xmi)) == {}
    java_uima("count", output / "xmi/TypeSystem.xml", *output.glob("xmi/*.xmi"))
