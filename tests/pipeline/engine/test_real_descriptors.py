"""Apache's own descriptors, and ours, against Java UIMA."""

import pytest

from casflow.pipeline import Pipeline
from casflow.pipeline.checking import check_files
from casflow.pipeline.engine.catalogue import BUILT_IN
from casflow.pipeline.engine.parameters import value_text
from casflow.typesystems import CLINICAL_TYPES


@pytest.fixture(scope="module")
def files(shared):
    return shared / "interop/files"


@pytest.fixture(scope="module")
def data_path(files):
    return [files / "ctakes/types", files / "ctakes4-regression/types", files / "uimaj/examples/resources"]


@pytest.fixture(scope="module")
def descriptors(files):
    folders = ("uimaj/core-tests", "uimaj/examples", "ctakes/desc")
    return sorted(path for folder in folders for path in (files / folder).rglob("*.xml"))


def test_we_parse_what_java_parses(descriptors, data_path, java_uima):
    assert java_uima("desc", *descriptors, data_path=data_path).count("OK ") == len(descriptors) > 70
    assert [verdict for verdict in check_files(descriptors, data_path=data_path) if verdict.problems] == []


def test_overrides_resolve_as_in_java(descriptors, data_path, java):
    aggregates = [path for path in descriptors if b"<overrides>" in path.read_bytes()]
    theirs = set(java("ResolvedSettings", *aggregates, data_path=data_path).splitlines())
    ours = {
        f"{path}\t{group}\t/{'/'.join(step.keys)}/{name}\t{value_text(value)}"
        for path in aggregates
        for step in Pipeline.load(path, data_path=data_path, initialize=False).steps
        for group, values in {"": step.settings, **step.groups}.items()
        for name, value in values.items()
    }
    assert len(theirs) > 100
    assert ours == theirs


def test_java_validates_every_descriptor_and_type_system_that_we_ship(java_uima):
    shipped = [*BUILT_IN.rglob("*.xml"), *CLINICAL_TYPES.parent.glob("*.xml")]
    assert java_uima("desc", *shipped).count("OK ") == len(shipped)
