from casflow.annotators.negation.annotator import ConditionContext

__all__ = ["ConditionContext"]
