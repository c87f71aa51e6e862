import pytest

from casflow.annotators.tokenizer import Tokenizer
from casflow.pipeline import Cas
from casflow.typesystems import Token


def words(cas):
    Tokenizer().process(cas)
    return cas.tokens.words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p.o. b.i.d q.4-6h.", "p.o. b.i.d q. 4 - 6 h ."),
        ("6.25mg 5/325 1,000 .5", "6.25 mg 5 / 325 1,000 .5"),
        ("Norvasc10mg ASA81mg B12 HbA1c", "Norvasc 10 mg ASA 81 mg B12 HbA1c"),
        ("can’t Crohn's", "can’t Crohn 's"),
        ("nausea x2/vomiting", "nausea x2 / vomiting"),
        ("rash.Nausea", "rash . Nausea"),
        ("\ufeff50\xa0µg\fcafe\u0301", "50 µg cafe\u0301"),
    ],
)
def test_tokens(text, expected):
    assert words(Cas.from_text(text)) == expected.split(" ")


def test_existing_tokens_are_kept():
    cas = Cas.from_text("6.25mg")
    cas.create(Token, begin=0, end=6)
    assert words(cas) == ["6.25mg"]
