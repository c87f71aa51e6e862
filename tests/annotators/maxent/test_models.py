import json

import numpy as np
import pytest

from casflow.annotators.maxent import Classifier, Passage, Span, Tagger, key_of, span_column, token_columns
from casflow.annotators.maxent.decoding import Decoder, tag_set
from casflow.annotators.maxent.fitting import design_matrix, export, fit_estimator
from casflow.annotators.maxent.keys import KeyIndex
from casflow.annotators.maxent.templates import window
from casflow.annotators.maxent.training import (
    Candidate,
    Fit,
    TaggedPassage,
    TaggerDesign,
    candidate_rows,
    train_classifier,
    train_tagger,
)
from casflow.annotators.shared.words import tokenize
from casflow.pipeline import ConfigurationError

DESIGN = TaggerDesign(["fruit", "place"], [*window("word", -2, 2), *window("word", -1, 1, 2), "shape[0]"])
FRUIT = ["apples", "pears", "blood oranges", "figs", "sour red cherries"]


def passage(text):
    return Passage(token_columns(tokenize(text)))


def shopping(fruit, document, verb="bought"):
    stop = 2 + len(fruit.split())
    spans = [Span(2, stop, "fruit"), Span(stop + 1, stop + 2, "place")]
    return TaggedPassage(passage(f"She {verb} {fruit} in town and went home."), spans, document)


SHOPPING = [shopping(fruit, f"{fruit} {number}") for fruit in FRUIT for number in range(10)]


def found(tagger, text, **options):
    words = tokenize(text).words
    return [(" ".join(words[s.first : s.stop]), s.label) for s in tagger.tag(passage(text), **options)]


@pytest.fixture(scope="module")
def tagger():
    return train_tagger(SHOPPING, DESIGN, Fit())


def test_key_index_finds_exactly_the_known_keys():
    random = np.random.default_rng(0)
    keys = np.unique(random.integers(0, 2**32, 5000, np.uint32))
    wanted = np.concatenate([keys, keys + np.uint32(1), np.array([0, 2**32 - 1], np.uint32)])
    rows = {key: row for row, key in enumerate(keys.tolist())}
    assert KeyIndex(keys).rows(wanted).tolist() == [rows.get(key, len(keys)) for key in wanted.tolist()]


@pytest.mark.parametrize("classes", [["a", "b"], ["a", "b", "c"]])
def test_numpy_gives_the_probabilities_of_scikit_learn(classes):
    random = np.random.default_rng(0)
    draws = [random.choice(30, 5, replace=False) for _ in range(300)]
    candidates = [Candidate([f"f{n}" for n in d], classes[d.min() % len(classes)], str(i)) for i, d in enumerate(draws)]
    rows = candidate_rows(candidates, classes)
    keys, estimator = fit_estimator(rows, classes, Fit())
    ours = Classifier(export(keys, estimator, classes, 0)).probabilities([c.features for c in candidates])
    assert ours.std() > 0.1
    np.testing.assert_allclose(ours, estimator.predict_proba(design_matrix(rows, keys)), atol=0.005)


@pytest.mark.parametrize(("scheme", "history", "greedy"), [("BILU", False, False), ("BI", True, True)])
def test_tagger_finds_known_and_unknown_words(scheme, history, greedy):
    tagger = train_tagger(SHOPPING, TaggerDesign(DESIGN.labels, DESIGN.templates, scheme, history), Fit())
    for fruit in ("sour red cherries", "quinces"):
        assert found(tagger, f"She bought {fruit} in town.", greedy=greedy) == [(fruit, "fruit"), ("town", "place")]
    assert found(tagger, "") == []


def test_common_words_are_not_scored_unless_asked_for(tagger):
    columns = passage("She bought figs and went home").columns
    assert tagger.screen.positions(Passage(columns)).tolist() == [2]
    assert tagger.screen.positions(Passage(columns, always=np.arange(6) == 5)).tolist() == [2, 5]
    assert tagger.tag(Passage(columns, within=np.arange(6) != 2)) == []


def test_search_repairs_a_first_tag_that_greedy_choice_gets_wrong():
    decoder = Decoder(tag_set(["x"], "BI"), np.zeros((3, 3), np.float32))
    scores = np.log(np.array([[0.6, 0.39, 0.01], [0.02, 0.01, 0.97], [0.99, 0.005, 0.005]], np.float32))
    assert decoder.spans(np.arange(4, 7), scores) == [Span(4, 6, "x", 0.39)]
    assert decoder.spans(np.arange(4, 7), scores, greedy=True) == []


def test_a_word_of_one_document_never_enters_a_model():
    def trained(name):
        return train_tagger([*SHOPPING, *[shopping(name, "one note")] * 20], DESIGN, Fit()).model

    first, second = trained("abernathy"), trained("zimmerman")
    assert first.index.keys.tolist() == second.index.keys.tolist()
    assert first.arrays["common_words"].tolist() == second.arrays["common_words"].tolist()


def test_going_on_from_a_model_learns_the_new_and_keeps_the_old(tagger):
    text = "Then home was eaten"
    corrections = [TaggedPassage(passage(text), [Span(1, 2, "fruit")], str(number)) for number in range(12)]
    assert ("home", "fruit") not in found(tagger, text)
    tuned = train_tagger(corrections, DESIGN, Fit(tagger.model, epochs=5))
    assert found(tuned, text) == [("home", "fruit")]
    assert found(tuned, "She bought blood oranges in town.") == [("blood oranges", "fruit"), ("town", "place")]


def test_a_classifier_goes_on_from_examples_of_one_class():
    old = [Candidate([word], label, str(n)) for n in range(20) for word, label in [("a", "yes"), ("b", "no")]]
    start = train_classifier(old, ["no", "yes"], Fit()).model
    tuned = train_classifier([Candidate(["c"], "no", str(n)) for n in range(3)], ["no", "yes"], Fit(start, epochs=2))
    yes = tuned.probability_of("yes", [["a"], ["b"], ["c"]])
    assert yes[0] > 0.5 > max(yes[1:])
    assert tuned.probability_of("yes", []) == []


def test_a_saved_model_is_the_same_model_and_the_same_bytes(tagger, tmp_path):
    tagger.model.save(tmp_path / "a.npz", "fruit")
    train_tagger(SHOPPING, DESIGN, Fit()).model.save(tmp_path / "b.npz", "fruit")
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()
    assert Tagger.load(tmp_path / "a.npz", "fruit").tag(SHOPPING[0].passage) == tagger.tag(SHOPPING[0].passage)


def test_wrong_models_are_refused_by_name(tagger, tmp_path):
    path = tmp_path / "model.npz"
    tagger.model.save(path, "fruit")
    whole = path.read_bytes()
    with pytest.raises(ConfigurationError, match=r'model.npz: this is a model for "fruit"'):
        Tagger.load(path, "drugs")
    for damaged in (b"", b"text", whole[: len(whole) // 2], whole[:400] + bytes(50) + whole[450:]):
        path.write_bytes(damaged)
        with pytest.raises(ConfigurationError, match=r"model.npz: the model is damaged"):
            Tagger.load(path, "fruit")
    np.savez(path, header=np.frombuffer(json.dumps({"version": 99}).encode(), np.uint8))
    with pytest.raises(
        ConfigurationError, match=r"model.npz: the model has format version 99, from a newer casflow.*upgrade"
    ):
        Tagger.load(path, "fruit")
    np.savez(path, header=np.array([{"a pickle": 1}]))
    with pytest.raises(ConfigurationError, match="damaged"):
        Tagger.load(path, "fruit")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_columns(line_end):
    columns = token_columns(tokenize("Café 25mg\nb\n\nc".replace("\n", line_end)))
    assert columns["gap"].tolist() == [4, 2, 1, 3, 4]
    assert columns["word"][:2].tolist() == [key_of("cafe"), key_of("00")]
    assert span_column(6, [(0, 1, 1), (2, 5, 2)]).tolist() == [4, 0, 9, 10, 11, 0]
