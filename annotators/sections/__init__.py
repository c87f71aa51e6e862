from casflow.annotators.sections.annotator import Sectioniser

__all__ = ["Sectioniser"]
