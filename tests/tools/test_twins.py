import pytest

from tools.training.twins import find_twins, note_twins, pattern_twins, read_test_texts
from tools.training.written_notes import read_written_notes


@pytest.fixture(scope="module")
def tests(shared):
    return read_test_texts(shared / "corpora")


def test_no_written_training_text_has_a_twin(shared):
    assert find_twins(shared / "corpora") == []


def words_in_a_row(original):
    return {"text": "Seen today. " + " ".join(original["text"].upper().split()[20:36]) + " Home tomorrow."}


def same_words_reordered(original):
    return {"text": " ".join(sorted(original["text"].split()[::2]))}


def same_terms_alone(original):
    terms = sorted({original["text"][each["begin"] : each["end"]] for each in original["entities"]})
    text = " then ".join(terms)
    return {"text": text, "entities": [{"label": "problem", "begin": 0, "end": len(text)}]}


@pytest.mark.parametrize(
    ("retell", "evidence"),
    [
        (words_in_a_row, "words in a row"),
        (same_words_reordered, "rare words"),
        (same_terms_alone, "drugs and conditions"),
    ],
)
def test_a_planted_note_is_found(tests, retell, evidence):
    original = next(each for each in tests if each["id"].startswith("styles.dev"))
    twins = note_twins([*read_written_notes(), {"id": "planted", **retell(original)}], tests)
    assert ("planted", original["id"]) in [(twin.training, twin.test) for twin in twins if evidence in twin.evidence]


@pytest.mark.parametrize(
    ("test", "note", "is_twin"),
    [
        ("He had a rash on day two of Keflex.", "Seen today: he had a rash on day two of Keflex. Home.", True),
        ("Aspirin 81 mg daily", "aspirin 81 mg daily.", True),
        ("Aspirin 81 mg daily", "He takes aspirin 81 mg daily.", False),
    ],
)
def test_a_short_test_text_must_be_quoted_whole(test, note, is_twin):
    assert any(note_twins([{"id": "note", "text": note}], [{"id": "test", "text": test}])) == is_twin


@pytest.mark.parametrize(
    ("text", "is_twin"),
    [
        ("Dry cough due to ramipril.", True),
        ("Seen today. Back\npain due to folic acid. Home.", True),
        ("cough due to ramipril", True),
        ("Cough due to pneumonia.", False),
        ("She has a cough due to ramipril.", False),
        ("Cough due to ramipril, now stopped.", False),
    ],
)
def test_a_planted_pattern_is_found_where_it_spells_a_whole_sentence(text, is_twin):
    twins = pattern_twins(["@E due to @D."], [{"id": "test", "text": text}], {"ramipril", "folic", "acid"})
    assert any(twins) == is_twin
