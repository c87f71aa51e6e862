"""Looks up the groups of a harm: melena is a hemorrhage."""

from functools import cache, lru_cache
from pathlib import Path

import msgspec

from casflow.annotators.shared.pharmacology import table_keys
from casflow.pipeline.clinical.harms import plain_name
from casflow.pipeline.files.delimited import read_rules

TABLE = Path(__file__).with_name("event_groups.tsv")


class Group(msgspec.Struct):
    group: str
    members: str
    exceptions: str = ""


@cache
def _table() -> list[Group]:
    return read_rules(TABLE, Group)


@lru_cache(maxsize=2**12)
def groups_of(name: str) -> tuple[str, ...]:
    name = plain_name(name)
    singular = " ".join(word.removesuffix("s") for word in name.split())
    keys = {*table_keys(f"{name} {singular}"), *(f"{word}*" for word in name.split())}
    return tuple(row.group for row in _table() if _has(keys, row.members) and not _has(keys, row.exceptions))


def _has(keys: set[str], members: str) -> bool:
    return any(map(keys.issuperset, _word_sets(members)))


@cache
def _word_sets(members: str) -> list[frozenset[str]]:
    return [frozenset(member.split("_")) for member in plain_name(members).split()]
