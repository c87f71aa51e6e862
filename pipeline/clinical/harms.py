"""Tells which conditions are one harm."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from casflow.pipeline.files.delimited import read_rules

TABLE = Path(__file__).with_name("harms.tsv")
GENERAL = re.compile(
    r"(?i)(?:(?:side|adverse|allergic|drug)[\s-]+)*(?:effects?|reactions?|events?|toxicit(?:y|ies))|ADRs?|intolerance"
)
"""Matches the wording that says that there was a harm, and not which."""


class Signs(msgspec.Struct):
    harms: str
    shown_by: str


def plain_name(name: str) -> str:
    """In lower case and without the British vowels that MedDRA's names have. It need not be a real word."""
    return name.lower().replace("ae", "e").replace("oe", "e")


@cache
def _table() -> dict[str, set[str]]:
    signs: dict[str, set[str]] = {}
    for row in read_rules(TABLE, Signs):
        for harm in plain_name(row.harms).split(", "):
            signs.setdefault(harm, set()).update(plain_name(row.shown_by).split(", "))
    return signs


@lru_cache(maxsize=2**12)
def _endings(name: str) -> frozenset[str]:
    words = name.split()
    return frozenset(" ".join(words[first:]) for first in range(len(words)))


@lru_cache(maxsize=2**12)
def _signs_of(harm: str) -> tuple[frozenset[str], frozenset[str]]:
    """All its signs, and those that count with any word before them."""
    listed = frozenset(name for ending in _endings(harm) for name in _table().get(ending, ()))
    # "Gastric hemorrhage" ends in a sign of "epistaxis", and is a harm of its own.
    return listed, listed.difference(_table())


@lru_cache(maxsize=2**14)
def shows(sign: str, harm: str) -> bool:
    """Whether one name only shows another harm, or says less than it: "melena" or "hemorrhage" of a gastric bleed."""
    plain_sign, plain_harm = plain_name(sign), plain_name(harm)
    if plain_sign in _endings(plain_harm):
        return sign != harm
    listed, open_ended = _signs_of(plain_harm)
    return plain_sign in listed or not open_ended.isdisjoint(_endings(plain_sign))


def is_same_harm(one: str, other: str) -> bool:
    return one == other or shows(one, other) or shows(other, one)


def harms_of(names: Iterable[str]) -> dict[str, str]:
    """Maps each name to the one among them that says most of its harm. A general term joins the first harm."""
    names = list(dict.fromkeys(names))
    harms = {}
    for name in names:
        chain = [name]
        while better := next((each for each in names if each not in chain and shows(chain[-1], each)), None):
            chain.append(better)
        # Two names can show each other, as "hemorrhage" and "melena" do. The first of the note then stands.
        harms[name] = min((each for each in chain if each == chain[-1] or shows(chain[-1], each)), key=names.index)
    if specific := next((harm for harm in harms.values() if not GENERAL.fullmatch(harm)), None):
        harms |= {name: specific for name in names if GENERAL.fullmatch(name)}
    return harms
