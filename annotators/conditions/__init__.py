from casflow.annotators.conditions.annotator import ConditionTagger

__all__ = ["ConditionTagger"]
