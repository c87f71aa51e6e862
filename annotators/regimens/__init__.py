from casflow.annotators.regimens.annotator import RegimenReader

__all__ = ["RegimenReader"]
