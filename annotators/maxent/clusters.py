"""Builds the columns `cluster` and the coarser `family`, which group words that occur in like places."""

import struct
from functools import cache
from pathlib import Path

import numpy as np

from casflow.annotators.maxent.columns import Column, word_columns, word_form
from casflow.annotators.maxent.version1 import version1_tables
from casflow.annotators.shared.memo import Memo
from casflow.annotators.shared.tables import Table, Tables
from casflow.pipeline.cas import Tokens

WORD_CLUSTERS = Table("word_clusters", Path(__file__).with_name("word_clusters.txt"))
_REMEMBERED_WORDS = 2**16
_pack = struct.Struct("=2I").pack


class Clusters:
    """Looks up words in a table of clusters. Each of its lines is one cluster: its family, then its words."""

    def __init__(self, text: str) -> None:
        self._by_form: dict[bytes, tuple[int, int]] = {}
        for cluster, line in enumerate(text.encode().splitlines(), 1):
            family, *words = line.split()
            self._by_form.update(dict.fromkeys(words, (cluster, int(family))))
        self._packed = Memo(lambda word: _pack(*self.of(word)), _REMEMBERED_WORDS).__getitem__

    def of(self, word: str) -> tuple[int, int]:
        """A word's cluster and family; zeros for a rare word."""
        return self._by_form.get(word_form(word), (0, 0))

    def columns(self, tokens: Tokens) -> dict[str, Column]:
        rows = np.frombuffer(b"".join(map(self._packed, tokens.words)), np.uint32).reshape(-1, 2)
        return {**tokens.derive(word_columns), "cluster": rows[:, 0], "family": rows[:, 1]}


_parsed = cache(Clusters)


def clusters_in(tables: Tables) -> Clusters:
    return _parsed(tables[WORD_CLUSTERS.name])


def token_columns(tokens: Tokens, tables: Tables | None = None) -> dict[str, Column]:
    """Gives the word columns with `cluster` and `family`, computed once a note for equal tables.

    Without tables it takes the clusters of format version 1, which never change.
    """
    return tokens.derive(clusters_in(tables or version1_tables()).columns)
