from pathlib import Path
from typing import Annotated

from casflow.annotators.drug_status.features import WORD_CLASSES, Words, open_questions
from casflow.annotators.shared.model_stage import ClassifyingStage
from casflow.annotators.shared.word_classes import SIG_WORDS
from casflow.pipeline import Cas, Param
from casflow.typesystems import Drug, Sentence, Token
from casflow.typesystems.values import Status

MODEL_CUE = "model"


class StatusClassifier(ClassifyingStage):
    """Finds drugs that were only talked about, among those that DrugStatus left as given for want of a cue.

    It never overrules a rule, and passes over a drug that has a dose or an action or stands in a medication list.
    """

    task = "drug status"
    word_tables = (WORD_CLASSES, SIG_WORDS)
    reads = (Token, Sentence, Drug.status)
    writes = (Drug.status, Drug.cue)
    trainer = "casflow.annotators.drug_status.training:StatusTrainer"

    model: Annotated[Path, Param("The classifier's weights.")] = Path(__file__).with_name("model.npz")
    threshold: Annotated[float, Param("From this probability a drug was not given.", minimum=0, maximum=1)] = 0.5

    def initialize(self) -> None:
        super().initialize()
        self._words = Words(self._tables)

    def process(self, cas: Cas) -> None:
        for drug, probability in self._classifier.judge(Status.NOT_GIVEN, open_questions(cas, self._words)):
            if probability >= self.threshold:
                drug.status, drug.cue = Status.NOT_GIVEN, MODEL_CUE
