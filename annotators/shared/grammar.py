"""A grammar over words, compiled to one regular expression in which each word is a single character.

A grammar file has one rule a line. An indented line continues the rule before it, and "# " starts a comment line.

    name: word word ...     a class of words; a word may be in several
    name ~ regex            the class of all words that match this and no earlier such rule
    name = pattern          a pattern that later ones can name
    NAME = pattern          a pattern that is searched for; of those that match at one place, the first wins

A pattern holds words, 'quoted' marks and <names>, joined by the operators of regular expressions. END is the end,
and UNLISTED is any word of the shape `word` that no rule lists.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from casflow.annotators.shared.memo import Memo
from casflow.pipeline.files.text import read_text

Match = tuple[str, int, int]
"""The name of a pattern in lower case, the first word that it matches and the word after the last."""

_RULE = re.compile(r"(\w+) ?([:~=]) (.*)")
_ELEMENT = re.compile(
    r"(?P<operator>\(\?<?[=!]|\{[\d,]+\}|[()|?*+])|<(?P<name>\w+)>|'(?P<mark>\S+?)'|(?P<word>[^\s()|?*+{]+)"
)
_FIRST_CODE = 0x80
# These read compiled patterns, in which all that is not ASCII stands for a word.
_SYMBOL = r"(?:[^\0-\x7f]|\[[^]]+\])"
_CHOICE_OF_SYMBOLS = re.compile(rf"(?<![^:|=!]){_SYMBOL}(?:\|{_SYMBOL})+(?![^|)])")
_NEEDLESS_GROUP = re.compile(
    rf"\(\?:({_SYMBOL})\)"  # one symbol
    r"|\(\?:([^()|]+)\)(?![?*+{])"  # a sequence that is not repeated
)
_REMEMBERED = 2**15


class Grammar:
    def __init__(self, path: Path) -> None:
        lines = re.sub(r"\n +", " ", read_text(path)).splitlines()
        rules = [match.groups() for match in map(_RULE.fullmatch, lines) if match]
        self.classes = {name: frozenset(body.split()) for name, sign, body in rules if sign == ":"}
        shapes = {name: body for name, sign, body in rules if sign == "~"}
        self._shaped = re.compile("|".join(f"(?P<{name}>{body})" for name, body in shapes.items()), re.DOTALL).fullmatch
        patterns = {name: list(_ELEMENT.finditer(body)) for name, sign, body in rules if sign == "="}
        literals = {each["mark"] or each["word"] for elements in patterns.values() for each in elements} - {None}
        roles = self._roles(literals)
        # In the order of the file, the members of a class lie side by side, and a few ranges compile quickly.
        ranks = {name: rank for rank, name in enumerate([*shapes, *self.classes])}
        kinds = sorted({*roles.values(), *((shape,) for shape in shapes)})
        kinds.sort(key=lambda kind: [ranks.get(name, len(ranks)) for name in kind])
        self._codes = {kind: chr(code) for code, kind in enumerate(kinds, _FIRST_CODE)}
        self._listed = {word: self._codes[kind] for word, kind in roles.items()}
        self.symbol = Memo(self._symbol, _REMEMBERED).__getitem__
        """The character that stands for a folded word."""
        self._compiled: dict[str, str] = {}
        for name, elements in patterns.items():
            self._compiled[name] = f"(?:{_simplified(''.join(map(self._translate, elements)))})"
        self._searched = [name for name in patterns if name.isupper()]
        # With its group at the end, a pattern that cannot start at a word is passed over at once.
        self._search = re.compile("|".join(f"{self._compiled[name]}()" for name in self._searched))
        self.find = lru_cache(_REMEMBERED)(self._find)
        """The matches of the searched patterns in a string of symbols."""
        self.pattern = cache(self._pattern)
        """One rule alone, to match against symbols."""
        named = {each["name"] for elements in patterns.values() for each in elements}
        for name in patterns.keys() - named - set(self._searched):
            self.pattern(name)  # now, so that the first note is no slower than the rest

    def _pattern(self, name: str) -> re.Pattern[str]:
        return re.compile(self._reference(name))

    def _find(self, symbols: str) -> list[Match]:
        matches = self._search.finditer(symbols)
        return [(self._searched[(match.lastindex or 1) - 1].lower(), *match.span()) for match in matches]

    def _roles(self, literals: set[str]) -> dict[str, tuple[str, ...]]:
        """Each listed word's shape and classes. Words that no rule tells apart share a character."""
        roles: dict[str, list[str]] = defaultdict(list)
        for name, words in [*self.classes.items(), *((f"'{word}", [word]) for word in literals)]:
            for word in words:
                roles[word].append(name)
        return {word: (self._shape(word), *names) for word, names in roles.items()}

    def _shape(self, word: str) -> str:
        match = self._shaped(word)
        assert match, "a grammar's last shape takes any word"
        return str(match.lastgroup)

    def _symbol(self, word: str) -> str:
        return self._listed.get(word) or self._codes[(self._shape(word),)]

    def _translate(self, element: re.Match[str]) -> str:
        if operator := element["operator"]:
            return "(?:" if operator == "(" else operator
        if element["word"] == "END":
            return r"\Z"
        if element["word"] == "UNLISTED":
            return self._codes[("word",)]
        return self._reference(element["name"]) if element["name"] else self._listed[element["mark"] or element["word"]]

    def _reference(self, name: str) -> str:
        if name in self._compiled:
            return self._compiled[name]
        if members := [code for roles, code in self._codes.items() if name in roles]:
            self._compiled[name] = _one_of(members)
            return self._compiled[name]
        raise KeyError(f"the grammar names <{name}> before any rule defines it")


def _one_of(symbols: list[str]) -> str:
    """The character class of these sorted symbols."""
    runs = [[symbol for _, symbol in run] for _, run in groupby(enumerate(symbols), lambda at: ord(at[1]) - at[0])]
    return f"[{''.join(f'{run[0]}-{run[-1]}' if len(run) > 1 else run[0] for run in runs)}]"


def _simplified(pattern: str) -> str:
    """The same pattern with fewer groups and branches. Each would be compiled again wherever its rule is named."""
    before = None
    while pattern != before:
        before = pattern
        pattern = _CHOICE_OF_SYMBOLS.sub(_joined, pattern)
        pattern = _NEEDLESS_GROUP.sub(lambda group: group[1] or group[2], pattern)
    return pattern


def _joined(choice: re.Match[str]) -> str:
    """One character class for a choice such as "a|[c-e]"."""
    runs = re.findall(r"([^][|])(?:-(.))?", choice[0])
    return _one_of(sorted({chr(code) for first, last in runs for code in range(ord(first), ord(last or first) + 1)}))
