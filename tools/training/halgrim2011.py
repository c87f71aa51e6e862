"""Train the models of the halgrim2011 pipeline: python -m tools.training.halgrim2011 CORPORA"""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from casflow.annotators.medications.tagging import MODELS
from casflow.pipeline import Pipeline
from casflow.pipeline.formats.records import Record
from casflow.pipeline.training.flow import Training
from tools.training.medications import all_records, labelled


def train_as_published(records: Iterable[Record], folder: Path, settings: Mapping[str, Any] | None = None) -> Pipeline:
    pipeline = Pipeline.load("halgrim2011", settings, initialize=False)
    Training(from_scratch=True).run(pipeline, labelled(records), folder)
    return pipeline


def main(corpora: Path) -> None:
    train_as_published(all_records(corpora), MODELS / "halgrim2011")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
