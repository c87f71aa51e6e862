"""Scores against gold labels, their significance, and agreement between annotators."""

from casflow.pipeline.evaluation.counts import Counts, Scores
from casflow.pipeline.evaluation.scoring import score
from casflow.pipeline.evaluation.significance import bonferroni, randomisation_test

__all__ = ["Counts", "Scores", "bonferroni", "randomisation_test", "score"]
