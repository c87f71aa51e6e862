"""Marked-up test sentences: "denies [fever|negated] but has [cough]" gives two mentions and what to expect of each."""

import re
import textwrap
from pathlib import Path

from casflow.pipeline import Cas

_MENTION = re.compile(r"\[([^\[\]|]{2,})(?:\|([^\]]*))?\]")

SAME_MEANING = {
    "as written": str,
    "capitals": str.upper,
    "lower case": str.lower,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "non-breaking spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "curly quotes": lambda text: text.replace("'", "’"),
}


def read_cases(path):
    """One case a line, with \\n for a line break. "## " starts a comment."""
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("## ")]


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


def with_mentions(marked, kind, lay_out=str):
    """A CAS with the marked mentions, and the expected words of each. `lay_out` must keep the offsets."""
    spans, expected = [], []
    text, *rest = _MENTION.split(marked)
    for mention, words, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans.append((len(text), len(text) + len(mention)))
        expected.append(set((words or "").lower().split()))
        text += mention + after
    cas = Cas.from_text(lay_out(text))
    for begin, end in spans:
        cas.create(kind, begin=begin, end=end)
    return cas, expected
