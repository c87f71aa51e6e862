"""Pipelines that are put together and used from Python."""

import cassis
import pytest

from casflow.pipeline import Annotator, Cas, CasMultiplier, ConfigurationError, Pipeline
from casflow.typesystems import Column, Reviewed, Sentence
from tests.pipeline.engine.components import Marker, drugs


def test_stream_is_lazy_and_takes_texts_and_plain_cases():
    pipeline = Pipeline.compose({"tokens": "tokenizer", "marker": Marker()})
    documents = iter(["aspirin", cassis.Cas(sofa_string="no Aspirin"), "later"])
    results = pipeline.stream(documents)
    assert [drugs(next(results)), drugs(next(results))] == [["aspirin"], ["Aspirin"]]
    assert list(documents) == ["later"]


def test_a_multipliers_children_go_through_the_rest_of_the_flow():
    components = {"split": "note_splitter", "tokens": "tokenizer", "marker": Marker()}
    pipeline = Pipeline.compose(components, {"split.separator": r"={5,}|RECORD (?P<id>\d+)"})
    file = Cas.from_text("aspirin\r\n=====\r\n\r\n=====\r\nnone\r\nRECORD 007\r\nAspirin", "file")
    file.create(Column, name="ward", value="4")
    results = [(cas.document_id, drugs(cas), cas.columns["ward"]) for cas in pipeline.stream([file])]
    assert results == [("file-1", ["aspirin"], "4"), ("file-2", [], "4"), ("007", ["Aspirin"], "4")]
    assert drugs(pipeline("one aspirin")) == ["aspirin"]
    with pytest.raises(ConfigurationError, match=r"3 documents .* use stream\(\)"):
        pipeline(file)


def test_the_layers_of_a_reviewed_document_are_left_alone():
    cas = Cas.from_text("aspirin")
    cas.create(Reviewed)
    Pipeline.compose({"segmentation": "segmentation", "marker": Marker()})(cas)
    assert (drugs(cas), cas.has(Sentence)) == ([], True)


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "words.txt").touch()
    components = {"first": "segmentation", "marker": Marker(words=["x", "y"], table=tmp_path / "words.txt")}
    pipeline = Pipeline.compose(components, {"sections.guess_headings": "false"})
    pipeline.save(tmp_path / "saved.xml")
    return pipeline, tmp_path / "saved.xml"


def test_a_composed_pipeline_saves_itself(saved):
    pipeline, path = saved
    again = Pipeline.load(path)
    assert [step.values for step in again.steps] == [step.values for step in pipeline.steps]
    assert drugs(again("x or aspirin")) == ["x"]
    assert "<string>words.txt</string>" in path.read_text()


def test_java_accepts_a_saved_pipeline(saved, java_uima):
    assert java_uima("desc", saved[1]).startswith("OK")


def test_a_composed_object_is_the_one_that_runs(tmp_path):
    class Collector(Annotator):
        def __init__(self, texts):
            self.texts = texts

        def process(self, cas):
            self.texts.append(cas.text)

    collector = Collector([])
    pipeline = Pipeline.compose({"collector": collector})
    pipeline("one")
    assert (collector.texts, pipeline.steps[0].component is collector) == (["one"], True)
    with pytest.raises(ConfigurationError, match='cannot save "collector"'):
        pipeline.save(tmp_path / "saved.xml")


def test_settings_do_not_change_an_object_that_another_pipeline_has():
    components = {"tokens": "tokenizer", "marker": Marker(words=["a"])}
    first, second = Pipeline.compose(components), Pipeline.compose(components, {"marker.words": "b"})
    assert (drugs(first("a b")), drugs(second("a b"))) == (["a"], ["b"])


def test_compose_says_what_it_takes():
    with pytest.raises(ConfigurationError, match="or a component object"):
        Pipeline.compose({"marker": Marker})


def test_a_multipliers_nameless_children_are_named_after_their_parent():
    class Words(CasMultiplier):
        def split(self, cas):
            yield from cas.text.split()

    children = Pipeline.compose({"words": Words()}).stream([Cas.from_text("a b", "n1")])
    assert [(cas.document_id, cas.text) for cas in children] == [("n1-1", "a"), ("n1-2", "b")]
