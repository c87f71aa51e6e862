"""The table of headings, and learning more of them from notes."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

import msgspec

from casflow.annotators.shared.words import split_norms

OTHER = "other"

_CAPITALISED_HEADING = re.compile(r"(?:^|(?<=\r))[ \t]*([A-Z][A-Z /&-]{1,58}):", re.MULTILINE)


class HeadingRule(msgspec.Struct, frozen=True):
    """A row of a headings table. "|" separates spellings."""

    category: str
    heading: str
    match: Literal["whole", "colon", "word"] = "whole"
    """whole: the heading itself. colon: the same, but only before a colon. word: any heading that holds this word."""
    within: str = ""
    """Categories in which this is only a subheading, separated by spaces; * for all."""

    def opens_section(self, current_category: str) -> bool:
        return self.within != "*" and current_category not in self.within.split()


def heading_key(heading: str) -> str:
    """The form in which headings are compared: "Assessment & Plan" is "assessment plan"."""
    return words_key(split_norms(heading))


def words_key(norms: list[str]) -> str:
    return " ".join([word for word in norms if word.isalnum() and word != "and"])


class Headings:
    """Looks up a heading. Of two rows for one heading the later wins; of two words, the earlier."""

    def __init__(self, rules: Iterable[HeadingRule]) -> None:
        self._whole: dict[str, HeadingRule] = {}
        self._words: dict[str, tuple[int, HeadingRule]] = {}
        for rank, rule in enumerate(rules):
            for key in map(heading_key, rule.heading.split("|")):
                if rule.match == "word":
                    self._words[key] = rank, rule
                else:
                    self._whole[key] = rule

    def exactly(self, key: str) -> HeadingRule | None:
        return self._whole.get(key)

    def by_word(self, key: str) -> HeadingRule | None:
        ranked = [self._words[word] for word in key.split() if word in self._words]
        return min(ranked)[1] if ranked else None

    def category(self, heading: str) -> str:
        key = heading_key(heading)
        rule = self.exactly(key) or self.by_word(key)
        return rule.category if rule else OTHER


def frequent_headings(texts: Iterable[str], minimum_notes: int) -> list[str]:
    """Finds headings by the rule of Halgrim et al.: capitals and a colon at the start of a line, in enough notes."""
    notes = Counter(key for text in texts for key in set(map(heading_key, _CAPITALISED_HEADING.findall(text))))
    return sorted(key for key, count in notes.items() if key and count >= minimum_notes)
