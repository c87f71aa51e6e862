"""Builds the columns that all taggers read, each with one number for each token."""

import string
import struct
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from casflow.pipeline.cas import Tokens, fold
from casflow.typesystems import Annotation

Column = NDArray[np.uint32]
Columns = Mapping[str, Column]

JOINED, SPACED, NEW_LINE, NEW_PARAGRAPH = range(1, 5)
"""The values of the column `gap`, which says what precedes a token."""
WORD_COLUMNS = ("word", "prefix3", "prefix5", "suffix2", "suffix3", "suffix4", "shape", "length", "numeric")

_pack = struct.Struct(f"={len(WORD_COLUMNS)}I").pack
_ZEROS = bytes.maketrans(string.digits.encode(), b"0" * 10)
_SHAPES = bytes.maketrans((string.ascii_letters + string.digits).encode(), b"a" * 26 + b"A" * 26 + b"0" * 10)


def key_of(value: str) -> int:
    """The number that stands for a string in a column."""
    return crc32(value.encode())


def word_form(word: str) -> bytes:
    """A word as models know it: folded, and with every digit a zero."""
    return fold(word).encode(errors="replace").translate(_ZEROS)


def word_columns(tokens: Tokens) -> dict[str, Column]:
    """Builds WORD_COLUMNS and `gap`, which depend on no table. Use it as `tokens.derive(word_columns)`."""
    rows = np.frombuffer(b"".join(map(_describe, tokens.words)), np.uint32).reshape(-1, len(WORD_COLUMNS))
    begins, ends = tokens.derive(_offsets)
    lines = tokens.derive(line_numbers)
    gap = np.full(len(tokens), NEW_PARAGRAPH, np.uint32)
    gap[1:] = JOINED + (begins[1:] > ends[:-1]) + np.minimum(lines[1:] - lines[:-1], 2)
    return dict(zip(WORD_COLUMNS, rows.T, strict=True), gap=gap)


def line_numbers(tokens: Tokens) -> NDArray[np.intp]:
    """The line of each token, from 0. Use as `tokens.derive(line_numbers)`."""
    line_ends = list(accumulate(map(len, tokens.text.splitlines(keepends=True))))
    return np.searchsorted(line_ends, tokens.derive(_offsets)[0], side="right")


def span_column(length: int, spans: Iterable[tuple[int, int, int]]) -> Column:
    """Marks spans, each a first token, the token after it and a kind from 1, by kind and by place in the span."""
    column = np.zeros(length, np.uint32)
    for first, stop, kind in spans:
        if stop - first == 1:
            column[first] = 4 * kind
        elif stop > first:
            column[first:stop] = 4 * kind + 2
            column[first], column[stop - 1] = 4 * kind + 1, 4 * kind + 3
    return column


def filled_column(tokens: Tokens, values: Iterable[tuple[Annotation, int]]) -> Column:
    """Gives each token the value of the annotation that touches it, and 0 where none does."""
    column = np.zeros(len(tokens), np.uint32)
    for annotation, value in values:
        span = tokens.touching(annotation.begin, annotation.end)
        column[span.start : span.stop] = value
    return column


def _offsets(tokens: Tokens) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return np.fromiter(tokens.begins, np.intp, len(tokens)), np.fromiter(tokens.ends, np.intp, len(tokens))


@lru_cache(maxsize=2**16)
def _describe(word: str) -> bytes:
    form = word_form(word)
    shape = word.encode("ascii", "replace").translate(_SHAPES)
    return _pack(
        crc32(form),
        crc32(form[:3]),
        crc32(form[:5]),
        crc32(form[-2:]),
        crc32(form[-3:]),
        crc32(form[-4:]),
        crc32(shape[:2] + shape[2:][-1:]),
        min(len(word), 12),
        form.lstrip(b".").startswith(b"0"),
    )
