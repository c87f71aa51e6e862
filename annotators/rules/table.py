"""Reads tables of rules. Every fault is reported, with its file and line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from casflow.annotators.gazetteer.spelling import OWN_CASE, spaced
from casflow.annotators.rules.patterns import Pattern
from casflow.annotators.rules.regexes import Expression
from casflow.pipeline.cas.own_types import CUE_FEATURE, RULE_FEATURE, is_feature_name, snake_case
from casflow.pipeline.errors import ConfigurationError, InputError
from casflow.pipeline.files.delimited import checked_rows, column_key, split_table
from casflow.pipeline.files.text import read_lines
from casflow.typesystems import CONDITION_FLAGS

WAYS = ("phrase", "regex", "pattern")
MOST_FAULTS = 20
_SYNONYMS = {"section": "sections"}
_TAKEN = frozenset(["text", "document", "section", "id", "type", RULE_FEATURE.name, CUE_FEATURE.name])
_TRUTH = dict.fromkeys(["yes", "y", "true", "x", "1"], True) | dict.fromkeys(["no", "n", "false", "0"], False)
_TYPE_NAME = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Rule:
    place: str
    id: str
    type: str
    """As written."""
    matcher: str | Expression | Pattern
    """A phrase, in the form that the gazetteer takes, or else a regex or a pattern."""
    features: dict[str, str | bool]
    groups: dict[str, str]
    """The feature that each named group or part fills."""
    sections: frozenset[str]
    not_sections: frozenset[str]
    blocks: bool
    fuzzy: bool | None

    def applies_in(self, section: str) -> bool:
        return section not in self.not_sections and (not self.sections or section in self.sections)


def read_rule_tables(paths: Sequence[Path]) -> list[Rule]:
    rules: list[Rule] = []
    problems: list[str] = []
    for path in paths:
        try:
            found = len(rules) + len(problems)
            for line, row in _rows(path):
                try:
                    rules.append(_rule(row, path, line))
                except ValueError as error:
                    problems.append(f"{path}:{line}: {error}")
            if len(rules) + len(problems) == found:
                problems.append(f"{path}: it has no rules; add a row under the header")
        except (InputError, ConfigurationError) as error:
            problems.append(str(error))
    raise_faults(problems)
    return rules


def raise_faults(problems: Sequence[str]) -> None:
    if problems:
        more = [f"and {len(problems) - MOST_FAULTS} more"] if len(problems) > MOST_FAULTS else []
        raise ConfigurationError(*problems[:MOST_FAULTS], *more)


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    table = split_table(read_lines(path), lambda keys: "type" in keys and not set(WAYS).isdisjoint(keys), path)
    if table is None:
        raise ConfigurationError(f"{path}: no header row; it needs the column type, and one of {', '.join(WAYS)}")
    keys = [_SYNONYMS.get(key, key) for key in map(_key, table.headings)]
    if repeated := [key for key in keys if key and keys.count(key) > 1]:
        raise ConfigurationError(f'{path}: two columns are headed "{repeated[0]}"; remove or rename one')
    for line, cells in checked_rows(table, path):
        yield line, {key: cell for key, cell in zip(keys, cells, strict=False) if cell}


def _key(heading: str) -> str:
    """The feature that a heading names: pack_years for "Pack years" or packYears."""
    key = column_key(heading)
    return key if key in WAYS else column_key(snake_case(heading))


def _rule(row: dict[str, str], path: Path, line: int) -> Rule:
    if not _TYPE_NAME.fullmatch(type_name := row.pop("type", "")):
        raise ValueError(f'the type "{type_name}" must be one word, such as EjectionFraction')
    given = {way: row.pop(way) for way in WAYS if way in row}
    if len(given) != 1:
        raise ValueError(f"it has {' and '.join(given) or 'nothing to match'}; give one of {', '.join(WAYS)}")
    [(way, source)] = given.items()
    matcher = _phrase(source) if way == "phrase" else Expression(source) if way == "regex" else Pattern(source)
    rule_id = row.pop("id", None) or f"{path.name}:{line}"
    sections = re.findall(r"[^\s|,;]+", row.pop("sections", "").lower())
    blocks = "block" in row and _truth("block", row.pop("block"))
    fuzzy = _truth("fuzzy", row.pop("fuzzy")) if "fuzzy" in row else None
    if fuzzy and way != "phrase":
        raise ValueError("only a phrase can be fuzzy")
    groups = {} if isinstance(matcher, str) else {name: _feature(_key(name)) for name in matcher.groups}
    return Rule(
        f"{path}:{line}",
        rule_id,
        type_name,
        matcher,
        {_feature(key): _truth(key, cell) if key in CONDITION_FLAGS else cell for key, cell in row.items()},
        groups,
        frozenset(name for name in sections if name[0] != "!"),
        frozenset(name[1:] for name in sections if name[0] == "!"),
        blocks,
        fuzzy,
    )


def _phrase(source: str) -> str:
    term = spaced(source)
    if not term.removeprefix(OWN_CASE) or source.endswith("-") or source.startswith("-"):
        raise ValueError("a phrase ignores hyphens, so this one would lose its sign; write it as a pattern")
    return term


def _truth(column: str, cell: str) -> bool:
    if cell.lower() not in _TRUTH:
        raise ValueError(f'{column} cannot be "{cell}"; write yes or no')
    return _TRUTH[cell.lower()]


@lru_cache(maxsize=1024)
def _feature(key: str) -> str:
    if not key:
        raise ValueError("a cell has no heading; name its column")
    if key in _TAKEN or not is_feature_name(key):
        raise ValueError(f'"{key}" cannot name a feature; rename the column or group')
    return key
