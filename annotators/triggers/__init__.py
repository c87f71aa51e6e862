from casflow.annotators.triggers.annotator import TriggerClassifier

__all__ = ["TriggerClassifier"]
