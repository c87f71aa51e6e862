"""Builds the token columns that the condition tagger reads."""

from collections.abc import Sequence

import numpy as np

from casflow.annotators.maxent.clusters import token_columns
from casflow.annotators.maxent.columns import NEW_LINE, SPACED, filled_column, key_of, span_column
from casflow.annotators.maxent.tagger import Passage
from casflow.annotators.shared.tables import Tables
from casflow.pipeline import Cas
from casflow.typesystems import Heading, Section, Term
from casflow.typesystems.values import Category

LABEL = Category.CONDITION
_LISTED, _INFERRED, _DRUG, _HEADING = range(1, 5)
_NEW_SENTENCE = NEW_LINE


def passage_of(cas: Cas, terms: Sequence[Term], tables: Tables) -> Passage:
    """Builds the word columns, `section`, `heading`, `term`, and a condition term's `head` and `next` word.

    Neither case nor a line wrap shows in them. A phrase that the vocabulary blocks is out of bounds.
    """
    tokens = cas.tokens
    columns = token_columns(tokens, tables)
    words, gap = columns["word"], np.minimum(columns["gap"], np.uint32(SPACED))
    gap[[first for first in map(tokens.index_at, cas.sentences.begins) if first < len(gap)]] = _NEW_SENTENCE
    head, following = np.zeros((2, len(tokens)), np.uint32)
    within = np.ones(len(tokens), bool)
    marked = []
    for term in terms:
        span = tokens.touching(term.begin, term.end)
        first, stop = span.start, span.stop
        if term.category == Category.BLOCKED:
            within[first:stop] = False
        elif term.category == Category.DRUG:
            marked.append((first, stop, _DRUG))
        elif span:
            marked.append((first, stop, _INFERRED if term.method else _LISTED))
            head[first:stop] = words[stop - 1]
            if stop < len(words) and gap[stop] != _NEW_SENTENCE:
                following[first:stop] = words[stop]
    section = filled_column(tokens, ((each, key_of(each.category or "")) for each in cas.select(Section)))
    in_headings = (tokens.touching(heading.begin, heading.end) for heading in cas.select(Heading))
    headings = [(span.start, span.stop, _HEADING) for span in in_headings]
    own = {"term": span_column(len(tokens), marked), "heading": span_column(len(tokens), headings)}
    return Passage(
        {**columns, **own, "head": head, "next": following, "section": section, "gap": gap}, within, head > 0
    )
