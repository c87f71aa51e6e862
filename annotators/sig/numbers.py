"""Brings a field's text to one spelling, with its numbers as digits."""

import re
from decimal import Decimal

from casflow.pipeline.cas import fold

NUMBER = r"(?:\d{1,9}(?:\.\d{1,6})?|\.\d{1,6})"
RANGE = rf"(?P<low>{NUMBER})(?: ?(?:-|to|or) ?(?P<high>{NUMBER}))?"

_SMALL = (  # noqa: SIM905
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(_SMALL, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[:9])})\b)?|(?:{'|'.join(_SMALL)})\b)"
_WORDS = re.compile(rf"\b{_UNDER_100}(?: hundred(?: (?:and )?{_UNDER_100})?)?(?: thousand)?\b")
_FRACTIONS = str.maketrans({"½": " half ", "¼": " quarter ", "¾": " 0.75 ", "×": " x ", "·": "."})
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![\d.,])([1-9]\d{0,2})(?:,| , )(\d{3})(?:,(\d{3}))?(?![\d,])", r"\1\2\3"),
        (r"\b(\d+) \( ?\1 ?\)", r"\1"),  # two (2) tablets
        (r"\b(\d)[ -]and[ -](?:a[ -]|1[ -])?half\b|\b(\d) (?:1/2|half)\b(?<!1 half)", r"\1\2.5"),
        (r"\b(?:(?:a|1)[ -])?half\b(?: of)?(?: an?\b)?", "0.5"),
        (r"\b(?:(?:a|1)[ -])?quarter\b(?: of)?(?: an?\b)?", "0.25"),
    )
]


def plain(text: str) -> str:
    """In lower case and single-spaced: "One and a half Tablets" is "1.5 tablets"."""
    text = re.sub(r"(?<=\d) ?½", ".5", text).translate(_FRACTIONS)
    text = _WORDS.sub(_as_digits, " ".join(map(fold, text.split())))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.rstrip(" .,;:")


def _as_digits(words: re.Match[str]) -> str:
    value = 0
    for word in re.findall("[a-z]+", words[0]):
        value = value * {"hundred": 100, "thousand": 1000}.get(word, 1) + _VALUES.get(word, 0)
    return str(value)


def written(value: float, digits: int = 12) -> str:
    """A number as it is stored: without exponent or trailing zeros."""
    return f"{Decimal(f'{value:.{digits}g}'):f}"
