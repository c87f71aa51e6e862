import pytest

from casflow.pipeline import Pipeline


@pytest.fixture(scope="package")
def clinical():
    return Pipeline.load("clinical")


@pytest.fixture(scope="package")
def real_files(shared):
    return shared / "interop/files"
