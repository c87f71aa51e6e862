from casflow.annotators.layout.annotator import ListFinder

__all__ = ["ListFinder"]
