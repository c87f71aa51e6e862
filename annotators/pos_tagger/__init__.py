"""Part-of-speech tags."""

from casflow.annotators.pos_tagger.annotator import PosTagger

__all__ = ["PosTagger"]
