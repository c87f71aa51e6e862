import pytest

from casflow.pipeline.collection.job import Job
from casflow.pipeline.collection.run import Run
from tests.pipeline.collection.support import trouble_descriptor


@pytest.fixture(scope="session")
def trouble(tmp_path_factory):
    return trouble_descriptor(tmp_path_factory.mktemp("trouble"))


@pytest.fixture
def run(trouble):
    """Runs Trouble from this process, which is quicker than starting the command."""

    def execute(inputs, folder, formats=("xmi", "csv", "jsonl"), settings=None, timeout=120, pipeline=None, **options):
        settings = {f"trouble.{name}": value for name, value in (settings or {}).items()}
        job = Job(str(pipeline or trouble), settings, formats=formats, timeout=timeout)
        return Run(inputs if isinstance(inputs, list) else [inputs], folder, job, **{"workers": 1} | options).execute()

    return execute
