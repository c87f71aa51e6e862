import pytest

from casflow.annotators.gazetteer import Gazetteer
from tests.annotators.gazetteer.marking import ready


@pytest.fixture(scope="session")
def gazetteer():
    return ready(Gazetteer())


@pytest.fixture
def only(tmp_path):
    """Builds a gazetteer that has nothing but the given vocabularies."""

    def build(**settings):
        defaults = {"default_drugs": False, "default_conditions": False, "cache_folder": tmp_path / "cache"}
        return ready(Gazetteer(**defaults | settings))

    return build


@pytest.fixture
def write(tmp_path):
    def write_file(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write_file
