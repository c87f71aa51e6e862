"""Reduces a catalogue's wording to what a clinician writes: "Norvasc 10 mg OM" is "Norvasc"."""

import re
from functools import cache, lru_cache

from casflow.annotators.gazetteer.concepts import join_ingredients
from casflow.annotators.gazetteer.defaults import TERMS
from casflow.annotators.gazetteer.word_lists import read_word_list
from casflow.annotators.shared.word_classes import any_of, sig_words

_STRENGTH = re.compile(
    r"(?<![\w.])(?:\d[\d.,/-]{0,20}|\.\d{1,9})\s?"
    rf"(?:%|(?:{any_of(sig_words('catalogue'))})\b)"
    r"(?:\s?/\s?[\d.]*\s?(?:ml|l|g|hr?|actuat|dose)\b)?",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\s[(\[][^()\[\]]*[)\]]")
_CATALOGUE_ENDING = re.compile(r",? (?:NOS|NEC|unspecified|\((?:disorder|finding|disease|diagnosis|symptom)\))$")


@cache
def _listed(file_name: str, *labels: str) -> frozenset[str]:
    lines = read_word_list(TERMS / file_name)
    return frozenset(word.lower() for label, words in lines if label in labels for word in words)


def trim_product(name: str) -> str:
    """Removes strengths, bracketed remarks, and the form, route or schedule at either end of a name."""
    forms = _listed("product-words.txt", "form", "route", "schedule")
    first, *rest = _STRENGTH.split(_BRACKETS.sub("", name))
    # What follows a strength is more of the name only in a combination, or when the strength came first.
    words = " ".join([first, *(part for part in rest if not first.strip() or part.lstrip().startswith("/"))]).split()
    while len(words) > 1 and words[-1].lower().strip(".,;()-/") in forms | {""}:
        words.pop()
    while len(words) > 1 and words[0].lower().strip(".") in _listed("product-words.txt", "leading form"):
        del words[0]
    return " ".join(words).strip(",;/- ")


def trim_condition(name: str) -> str:
    return _CATALOGUE_ENDING.sub("", name)


def without_salt(name: str) -> str:
    """Removes the salt from "metoprolol tartrate", but not from "potassium chloride", where it is the drug."""
    salts = _listed("composition.txt", "salt") | _listed("product-words.txt", "hydration")
    minerals = _listed("product-words.txt", "mineral")
    words = name.split()
    while len(words) > 1 and words[-1] in salts and not (len(words) == 2 and words[0] in minerals):
        words.pop()
    return " ".join(words)


@lru_cache(maxsize=2**14)
def ingredient_name(contents: str) -> str:
    return join_ingredients(without_salt(part.lower()) for part in re.split(r" / |[+;]", contents))
