from casflow.annotators.cases.annotator import CaseBuilder

__all__ = ["CaseBuilder"]
