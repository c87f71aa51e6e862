"""Maximum-entropy models for annotators: scikit-learn fits them, and NumPy applies them.

`Tagger` finds spans of tokens, and `Classifier` judges candidates such as links. `training` fits both.
"""

from casflow.annotators.maxent.classifier import Classifier
from casflow.annotators.maxent.clusters import token_columns
from casflow.annotators.maxent.columns import Column, Columns, key_of, line_numbers, span_column
from casflow.annotators.maxent.decoding import Span
from casflow.annotators.maxent.tagger import Passage, Tagger

__all__ = [
    "Classifier",
    "Column",
    "Columns",
    "Passage",
    "Span",
    "Tagger",
    "key_of",
    "line_numbers",
    "span_column",
    "token_columns",
]
