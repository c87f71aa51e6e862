"""Other people's models as stages. Each library is an extra, and is imported when its stage starts."""

from casflow.annotators.adapters.hugging_face import HuggingFaceTagger
from casflow.annotators.adapters.spacy_pipeline import SpacyTagger

__all__ = ["HuggingFaceTagger", "SpacyTagger"]
