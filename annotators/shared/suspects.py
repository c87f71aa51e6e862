"""Tells which drug of a note a class word stands for."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from casflow.annotators.shared.pharmacology import table_keys
from casflow.pipeline.files.delimited import read_rules

TABLE = Path(__file__).with_name("drug_classes.tsv")


class Members(msgspec.Struct):
    classes: str
    members: str


@cache
def _table() -> dict[str, set[str]]:
    classes: dict[str, set[str]] = {}
    for row in read_rules(TABLE, Members):
        for member in row.members.split():
            classes.setdefault(member, set()).update(row.classes.split(", "))
    return classes


@lru_cache(maxsize=2**12)
def classes_of(ingredient: str) -> frozenset[str]:
    return frozenset(name for key in table_keys(ingredient) for name in _table().get(key, ())) - {ingredient}


def members_among(ingredients: Iterable[str], drug_class: str) -> list[str]:
    return [each for each in dict.fromkeys(ingredients) if drug_class in classes_of(each)]
