import errno
import os

import pytest

from casflow.pipeline.collection import output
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


@pytest.fixture
def fail_at(monkeypatch):
    """Makes the disk full at the nth time that a file is moved into place."""
    monkeypatch.setattr(output, "CHECKPOINT_SECONDS", 0)
    replace, left = os.replace, [-1]

    def failing(source, target):
        left[0] -= 1
        if left[0] == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    return lambda number: left.__setitem__(0, number)
