from pathlib import Path
from typing import Annotated

from casflow.annotators.drug_status.features import MODEL_CUE, TASK, open_questions
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import Drug, Sentence, Token


class StatusClassifier(Annotator):
    """Finds drugs that were only talked about, among those that DrugStatus left as given for want of a cue.

    It never overrules a rule, and passes over a drug that has a dose or an action or stands in a medication list.
    """

    reads = (Token, Sentence, Drug.status)
    writes = (Drug.status, Drug.cue)
    trainer = "casflow.annotators.drug_status.training:StatusTrainer"

    model: Annotated[Path, Param("The classifier's weights.")] = Path(__file__).with_name("model.npz")
    threshold: Annotated[float, Param("From this probability a drug was not given.", minimum=0, maximum=1)] = 0.5

    def initialize(self) -> None:
        from casflow.annotators.maxent import Classifier  # pipelines with rules alone need no NumPy

        self._classifier = Classifier.load(self.model, TASK)

    def process(self, cas: Cas) -> None:
        questions = list(open_questions(cas))
        answers = self._classifier.probability_of("not_given", [features for _, features in questions])
        for (drug, _), probability in zip(questions, answers, strict=True):
            if probability >= self.threshold:
                drug.status, drug.cue = "not_given", MODEL_CUE
