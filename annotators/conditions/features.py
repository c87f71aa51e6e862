"""What the condition tagger sees of a text."""

from collections.abc import Sequence

import numpy as np

from casflow.annotators.maxent.columns import key_of, span_column, token_columns
from casflow.annotators.maxent.tagger import Passage
from casflow.pipeline import Cas
from casflow.typesystems import Heading, Section, Term

TASK = "conditions"
LABEL = "condition"
_LISTED, _INFERRED, _DRUG, _HEADING = range(1, 5)
_LINE_END = 3


def passage_of(cas: Cas, terms: Sequence[Term]) -> Passage:
    """Word columns, `section`, `heading`, `term` (kind and place), and a condition term's `head` and `next` word."""
    tokens = cas.tokens
    columns = tokens.derive(token_columns)
    words = columns["word"]
    head, following, section = np.zeros((3, len(tokens)), np.uint32)
    drugs, conditions, headings = [], [], []
    for term in terms:
        span = tokens.touching(term.begin, term.end)
        if term.category == "drug":
            drugs.append((span.start, span.stop, _DRUG))
        elif span:
            conditions.append((span.start, span.stop, _INFERRED if "+" in (term.source or "") else _LISTED))
            head[span.start : span.stop] = words[span.stop - 1]
            if span.stop < len(words) and columns["gap"][span.stop] < _LINE_END:
                following[span.start : span.stop] = words[span.stop]
    for each in cas.select(Section):
        span = tokens.touching(each.begin, each.end)
        section[span.start : span.stop] = key_of(each.category or "")
    for heading in cas.select(Heading):
        span = tokens.touching(heading.begin, heading.end)
        headings.append((span.start, span.stop, _HEADING))
    own = {"term": span_column(len(tokens), drugs + conditions), "heading": span_column(len(tokens), headings)}
    return Passage({**columns, **own, "head": head, "next": following, "section": section}, always=head > 0)
