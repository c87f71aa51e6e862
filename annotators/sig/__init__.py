from casflow.annotators.sig.annotator import SigNormaliser

__all__ = ["SigNormaliser"]
