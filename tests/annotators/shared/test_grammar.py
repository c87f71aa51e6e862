from itertools import product

import pytest

from casflow.annotators.shared import grammar
from casflow.annotators.shared.grammar import Grammar

RULES = r"""
number ~ \d+
word ~ .*
unit: mg g
amount = <number> <unit>
either = <number> | <unit> | of
PLAIN = UNLISTED
REPEATED = of <amount>{2} | (of) (<amount>)? (?<= g | of) END
CHOICE = (mg | g <either> | of | <number>)+ (?! of | g)
OTHER = <word>
"""


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text(RULES)
    return path


def matches(rules, words):
    return rules.find("".join(map(rules.symbol, words)))


def test_simplifying_a_pattern_does_not_change_what_it_matches(rules, monkeypatch):
    simplified = Grammar(rules)
    monkeypatch.setattr(grammar, "_simplified", str)
    as_written = Grammar(rules)
    assert len(simplified.pattern("CHOICE").pattern) < len(as_written.pattern("CHOICE").pattern)
    for words in product(["5", "mg", "g", "of", "rest"], repeat=5):
        assert matches(simplified, words) == matches(as_written, words)


def test_unlisted_is_a_word_that_no_rule_names(rules):
    assert matches(Grammar(rules), ["rest", "of", "rest"]) == [("plain", 0, 1), ("choice", 1, 2), ("plain", 2, 3)]
