"""The notes of a batch take turns at each stage, and nobody can tell from the results."""

import gc

import pytest

from casflow.pipeline import Annotator, Cas, CasMultiplier, ConfigurationError, Pipeline
from casflow.pipeline.cas.xmi import write_xmi
from tests.pipeline.engine.components import Plain

NOTES = ["Rash after Augmentin 625 mg PO TDS for cellulitis.", "Lasix 40 mg daily was held. No fever.", ""]


class Lines(CasMultiplier):
    def split(self, cas):
        yield from cas.text.splitlines()


class Unloadable(Annotator):
    def initialize(self):
        raise ConfigurationError("no model")

    def process(self, cas):
        pass


def test_notes_that_take_turns_get_the_results_that_they_get_alone():
    pipeline = Pipeline.load("clinical")
    *pauses, results = zip(*map(pipeline.process_in_turns, NOTES), strict=True)
    assert pauses == [(None, None, None)] * len(pipeline.steps)
    assert list(map(write_xmi, results)) == [write_xmi(pipeline(note)) for note in NOTES]


def test_a_flow_with_a_multiplier_never_pauses():
    pipeline = Pipeline.compose({"before": Plain(), "lines": Lines(), "after": Plain()})
    assert list(map(type, pipeline.process_in_turns("One.\nTwo."))) == [Cas, Cas]


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_loading_leaves_the_garbage_collector_as_it_was(switch):
    switch()
    try:
        with pytest.raises(ConfigurationError, match="no model"):
            Pipeline.compose({"broken": Unloadable()})
        assert gc.isenabled() is (switch is gc.enable)
    finally:
        gc.enable()
