"""Programs and descriptors that follow the manual of casflow 0.1.0 keep working."""

import json
import re
import shutil
from pathlib import Path

import pytest

from casflow.pipeline import Pipeline

STORED = Path(__file__).with_name("0.1.0")
NOTES = Path(__file__).parents[2] / "docs/examples/notes"
_, *PARTS = re.split(r"^## (\S+\.md)$", (STORED / "manual.md").read_text(encoding="utf-8"), flags=re.MULTILINE)
PAGES = dict(zip(PARTS[::2], PARTS[1::2], strict=True))


@pytest.mark.parametrize("page", PAGES)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    for folder in ("notes", "docs/examples/notes"):
        shutil.copytree(NOTES, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    examples = re.findall(r"^```python\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)
    assert examples
    for example in examples:
        exec(compile(example, page, "exec"), names)


def test_each_component_keeps_its_class_and_parameters():
    for name, words in json.loads((STORED / "components.json").read_bytes()).items():
        step = Pipeline.load(f"casflow.descriptors.primitives.{name}", initialize=False).steps[0]
        assert set(words.split()) <= {step.descriptor.implementation, *step.parameters}, name
