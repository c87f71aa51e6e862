from itertools import pairwise
from pathlib import Path
from typing import Annotated

from casflow.annotators.pos_tagger.perceptron import WEIGHTS, Perceptron
from casflow.annotators.shared.taken import Taken
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import POS, Sentence, Token


class PosTagger(Annotator):
    """Gives each token a Penn Treebank part of speech. Tags that came with the document are kept."""

    reads = (Token, Sentence)
    writes = (POS, Token.pos)

    model: Annotated[Path | None, Param("Perceptron weights to use instead of those that ship.")] = None

    def initialize(self) -> None:
        self._perceptron = Perceptron(self.model or WEIGHTS)

    def process(self, cas: Cas) -> None:
        columns, taken = cas.tokens, Taken.by(cas, POS)
        starts = [0, *map(columns.index_at, cas.sentences.begins), len(columns)]
        tags = [tag for first, stop in pairwise(starts) for tag in self._perceptron.tag(columns.words[first:stop])]
        for token, tag in zip(cas.select(Token), tags, strict=True):
            if taken.is_free(token.begin, token.end):
                token.pos = cas.create(POS, begin=token.begin, end=token.end, PosValue=tag)
