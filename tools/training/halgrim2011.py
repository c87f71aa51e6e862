"""Train the models of the halgrim2011 pipeline: python -m tools.training.halgrim2011 CORPORA"""

import sys
from pathlib import Path

from casflow.annotators.medications.tagging import MODELS
from casflow.pipeline import Pipeline
from casflow.pipeline.training.flow import Training
from tools.training.medications import all_records, labelled


def main(corpora: Path) -> None:
    pipeline = Pipeline.load("halgrim2011", initialize=False)
    Training(from_scratch=True).run(pipeline, labelled(all_records(corpora)), MODELS / "halgrim2011")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
