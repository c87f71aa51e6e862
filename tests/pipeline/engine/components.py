"""Components as a user would write them."""

from pathlib import Path
from typing import Annotated, Literal

from casflow.pipeline import Annotator, Param
from casflow.typesystems import Drug, Token


class Marker(Annotator):
    """Marks some words as drugs."""

    reads = (Token,)
    writes = (Drug,)

    words: Annotated[tuple[str, ...], Param("The words to mark.")] = ("aspirin",)
    reach: Annotated[int, Param("Unused.", minimum=0)] = 5
    status: Annotated[Literal["given", "allergy"], Param("Their status.")] = "given"
    table: Annotated[Path | None, Param("Unused.")] = None

    def initialize(self):
        self.calls = ["initialize"]

    def process(self, cas):
        tokens = cas.tokens
        for word, begin, end in zip(tokens.norms, tokens.begins, tokens.ends, strict=True):
            if word in self.words:
                cas.create(Drug, begin=begin, end=end, status=self.status)

    def collection_process_complete(self):
        self.calls.append("complete")

    def destroy(self):
        self.calls.append("destroy")


class NeedsName(Annotator):
    name: Annotated[str, Param("Mandatory.")]

    def process(self, cas):
        pass


class Plain(Annotator):
    """Leaves its parameters to its descriptor."""

    limit = 1

    def process(self, cas):
        pass


class Idle(Annotator):
    pass


class NoComma(Plain):
    writes = "casflow.type.Drug"


class OddParameter(Plain):
    table: Annotated[dict, Param("Of no UIMA type.")]


class Shouter(Annotator):
    def process(self, cas):
        cas.create_view("loud").sofa_string = cas.get_view("quiet").text.upper()


class WordList:
    def __init__(self, path):
        self.words = path.read_text().split()


def drugs(cas):
    return [drug.get_covered_text() for drug in cas.select(Drug)]
