"""Classes of words such as units and routes, and the patterns that they form in a prescription."""

import re
from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec
import numpy as np

from casflow.annotators.maxent.columns import token_columns, word_form
from casflow.annotators.maxent.keys import KeyIndex
from casflow.pipeline.cas import Tokens
from casflow.pipeline.files.delimited import read_rules

WORD_CLASSES = Path(__file__).with_name("word_classes.tsv")
SIG_PATTERNS = Path(__file__).with_name("sig_patterns.tsv")

# A class is one byte, so that a note's classes are a string to search. These bytes mean nothing in an expression.
_FIRST_CODE = 128


class _WordClass(msgspec.Struct):
    id: str
    words: str


class _Pattern(msgspec.Struct):
    id: str
    pattern: str
    kind: str = ""


class _Grammar:
    def __init__(self) -> None:
        rows = read_rules(WORD_CLASSES, _WordClass)
        self.codes = {name: code for code, name in enumerate(["word", "number", *(r.id for r in rows)], _FIRST_CODE)}
        self.names = {code: name for name, code in self.codes.items()}
        classes = {crc32(word_form(word)): self.codes[row.id] for row in rows for word in row.words.split()}
        self.words = KeyIndex(np.array(sorted(classes), np.uint32))
        self.classes = np.array([*(classes[word] for word in sorted(classes)), self.codes["word"]], np.uint8)
        parts = {name: chr(code) for name, code in self.codes.items()}
        patterns = read_rules(SIG_PATTERNS, _Pattern)
        for row in patterns:
            parts[row.id] = re.sub(r"\{([a-z_]+)\}", lambda name: parts[name[1]], row.pattern.replace(" ", ""))
        self.step = re.compile(parts["step"].encode("latin-1"))
        self.kinds = [row.kind for row in patterns if row.kind]
        self.expression = re.compile("|".join(f"({parts[row.id]})" for row in patterns if row.kind).encode("latin-1"))


_grammar = cache(_Grammar)


def class_code(name: str) -> int:
    return _grammar().codes[name]


def class_name(code: int) -> str:
    return _grammar().names[code]


def word_classes(tokens: Tokens) -> bytes:
    """The code of each token's class. Use it through `tokens.derive`."""
    grammar, columns = _grammar(), tokens.derive(token_columns)
    classes = grammar.classes.take(grammar.words.rows(columns["word"]))
    np.putmask(classes, columns["numeric"] > 0, grammar.codes["number"])
    return classes.tobytes()


def sig_matches(classes: bytes, first: int, stop: int) -> list[tuple[int, int, str]]:
    """Finds what looks like a field among some tokens: its first token, the token after it and its kind."""
    grammar = _grammar()
    matches = grammar.expression.finditer(classes, first, stop)
    return [(*match.span(), grammar.kinds[(match.lastindex or 1) - 1]) for match in matches]


def opens_with_dose(classes: bytes, first: int, stop: int) -> bool:
    return _grammar().step.match(classes, first, stop) is not None
