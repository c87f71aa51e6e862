from casflow.annotators.sentences.annotator import SentenceSplitter

__all__ = ["SentenceSplitter"]
