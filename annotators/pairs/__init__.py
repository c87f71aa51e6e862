from casflow.annotators.pairs.annotator import PairClassifier

__all__ = ["PairClassifier"]
