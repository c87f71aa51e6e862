"""Reads an OBO ontology: the names and exact synonyms of its current terms, optionally only those below some roots."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from casflow.annotators.gazetteer.formats.rows import Row, Selection
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.text import read_lines

# Outside its findings, the Human Phenotype Ontology has such terms as "Left", "Mild" and "Frequency".
_DEFAULT_ROOTS = ("HP:0000118",)
_EXACT_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*+)"\s+EXACT\b(?!\s+obsolete)')
_PLAIN_VALUE = re.compile(r"(?:[^!{\\]|\\.)*+")
_ESCAPE = re.compile(r"\\(.)")
_TAGS = ("id", "name", "synonym", "is_a", "is_obsolete")

Stanza = dict[str, list[str]]


def recognises(path: Path) -> bool:
    return path.suffix.lower() == ".obo"


def read(path: Path, selection: Selection) -> Iterator[Row]:
    terms = {term["id"][0]: term for term in _terms(path) if term["id"] and term["is_obsolete"] != ["true"]}
    prefixes = {code.partition(":")[0] for code in terms}
    roots = [root for root in selection.roots if root.partition(":")[0] in prefixes or ":" not in root]
    if unknown := [root for root in roots if root not in terms]:
        raise ConfigurationError(f'{path}: no current term "{unknown[0]}"; give a root as it follows "id:"')
    roots = roots or [root for root in _DEFAULT_ROOTS if root in terms]
    wanted = _descendants(terms, roots) if roots else terms.keys()
    for code, term in terms.items():
        if code in wanted:
            yield from (Row(code, name, name) for name in term["name"])
            yield from (Row(code, synonym) for synonym in term["synonym"])


def _terms(path: Path) -> Iterator[Stanza]:
    stanza: Stanza | None = None
    for line in map(str.strip, read_lines(path)):
        if line.startswith("["):
            if stanza:
                yield stanza
            stanza = {tag: [] for tag in _TAGS} if line == "[Term]" else None
            continue
        tag, _, value = line.partition(":")
        if stanza and tag in stanza:
            match = (_EXACT_SYNONYM if tag == "synonym" else _PLAIN_VALUE).match(value.strip())
            if match:
                stanza[tag].append(_ESCAPE.sub(r"\1", match[match.lastindex or 0]).strip())
    if stanza:
        yield stanza


def _descendants(terms: dict[str, Stanza], roots: list[str]) -> set[str]:
    children = defaultdict(list)
    for code, term in terms.items():
        for parent in term["is_a"]:
            children[parent].append(code)
    found, waiting = set(roots), list(roots)
    while waiting:
        new = set(children[waiting.pop()]) - found
        found |= new
        waiting += new
    return found
