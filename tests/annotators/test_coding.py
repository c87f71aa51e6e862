import pytest

from casflow.pipeline import Cas, Pipeline
from casflow.typesystems import Condition, Drug


@pytest.fixture(scope="module")
def coded():
    pipeline = Pipeline.compose({"segmentation": "segmentation", "gazetteer": "gazetteer", "coder": "coder"})

    def code(kind, words, **features):
        cas = Cas.from_text(f"Before aspirin, {words}, then fever.")
        mention = cas.create(kind, begin=16, end=16 + len(words), **features)
        pipeline(cas)
        return mention

    return code


def test_a_mention_takes_the_term_in_its_span(coded):
    assert coded(Drug, "Lasix").ingredient == "furosemide"
    assert coded(Condition, "headache").name.lower() == "headache"


def test_several_drugs_in_one_span_are_a_combination_without_a_code(coded):
    drug = coded(Drug, "warfarin with Lasix")
    assert (drug.ingredient, drug.code) == ("furosemide / warfarin", None)


@pytest.mark.parametrize(
    ("kind", "words", "features"),
    [
        (Drug, "the blue one", {}),
        (Drug, "headache", {}),
        (Condition, "Lasix", {}),
    ],
)
def test_it_stays_blank_without_a_term_of_its_kind(coded, kind, words, features):
    assert coded(kind, words, **features).name is None


def test_values_that_came_with_it_stay(coded):
    assert coded(Drug, "Lasix", ingredient="frusemide").ingredient == "frusemide"
    assert coded(Drug, "Lasix", code="LOCAL:1").code == "LOCAL:1"
