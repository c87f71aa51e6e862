"""Scores against gold labels, their significance, and agreement between annotators."""

from casflow.pipeline.evaluation.collection import Evaluation, evaluate
from casflow.pipeline.evaluation.counts import Counts, Scores
from casflow.pipeline.evaluation.scoring import score
from casflow.pipeline.evaluation.significance import bonferroni, randomisation_test

__all__ = ["Counts", "Evaluation", "Scores", "bonferroni", "evaluate", "randomisation_test", "score"]
