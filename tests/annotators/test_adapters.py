"""What the adapters do without their libraries. tests/heavy runs them with real models."""

import sys

import pytest

from casflow.annotators.adapters import SpacyTagger
from casflow.annotators.adapters.adapter import Entity
from casflow.annotators.adapters.hugging_face import joined
from casflow.annotators.adapters.spacy_pipeline import windows
from casflow.pipeline import ConfigurationError, Pipeline


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B-X I-X O I-X B-X I-Y", [(0, 2, "X"), (3, 4, "X"), (4, 5, "X"), (5, 6, "Y")]),
        ("S-X B-X E-X I-X U-X", [(0, 1, "X"), (1, 3, "X"), (3, 4, "X"), (4, 5, "X")]),
        ("BRAND BRAND O SIGN-X", [(0, 2, "BRAND"), (3, 4, "SIGN-X")]),
    ],
)
def test_tags_of_any_scheme_are_joined(tags, expected):
    words = [Entity(at, at + 1, tag, 0.5) for at, tag in enumerate(tags.split())]
    assert [entity[:3] for entity in joined(words)] == expected


def test_windows_end_with_a_sentence_a_word_or_wherever_they_must():
    text = "One two. Three four five sixsevenEIGHTnine"
    assert [text[slice(*span)] for span in windows(text, [8], 14)] == [
        "One two.",
        " Three four",
        " five",
        " sixsevenEIGHT",
        "nine",
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"labels": "A=B"}, "set either model or folder"),
        ({"model": "m", "labels": "Drug"}, "write LABEL=Type"),
        ({"model": "m", "labels": "A=Token"}, "must name a type of your own"),
        ({"model": "m", "labels": "A=Drug"}, r"pip install 'casflow\[spacy\]'"),
    ],
)
def test_faults_are_explained(settings, message, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(ConfigurationError, match=message):
        Pipeline.compose({"ner": SpacyTagger(**settings)})


def test_a_flow_whose_only_finder_is_an_adapter_gets_its_conclusions():
    pipeline = Pipeline.compose({"ner": SpacyTagger(model="m", labels=["A=Drug", "B=dosage"])}, initialize=False)
    assert pipeline.steps[0].writes == ["casflow.type.Drug", "casflow.type.MedicationField"]
    assert "conclusions.ingredients" in [step.key for step in pipeline.steps]
