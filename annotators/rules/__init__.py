from casflow.annotators.rules.annotator import RuleAnnotator

__all__ = ["RuleAnnotator"]
