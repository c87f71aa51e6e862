import pytest

from casflow.annotators.pos_tagger import PosTagger
from casflow.pipeline import ConfigurationError
from casflow.typesystems import POS, Token
from tests.annotators.gazetteer.marking import ready, run


@pytest.fixture(scope="module")
def tagger():
    return ready(PosTagger())


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("The patient was given 2.5 tablets for her pain.", "DT NN VBD VBN CD NNS IN PRP$ NN ."),
        ("She didn't take it (twice).", "PRP VBD VB PRP -LRB- RB -RRB- ."),
        ("A long-term risk", "DT JJ HYPH NN NN"),
        ("", ""),
    ],
)
def test_tags(tagger, text, tags):
    assert [token.pos.PosValue for token in run(text, tagger).select(Token)] == tags.split()


def test_a_second_run_adds_nothing(tagger):
    assert len(run("He is well. She is too.", tagger, tagger).select(POS)) == 8


def test_a_file_that_is_no_model_is_reported(tmp_path):
    (tmp_path / "weights").write_text("{}")
    with pytest.raises(ConfigurationError, match="not tagger weights"):
        ready(PosTagger(model=tmp_path / "weights"))
