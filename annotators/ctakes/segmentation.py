from pathlib import Path
from typing import Annotated, Any

import msgspec

from casflow.annotators.ctakes.spans import Span, as_columns, without_overlaps
from casflow.annotators.shared.taken import Taken, add_where_free
from casflow.annotators.shared.words import split_norms
from casflow.pipeline import Annotator, Cas, Param
from casflow.pipeline.files.delimited import read_rules
from casflow.typesystems import POS, Heading, Section, Sentence, Token, ctakes

SEGMENTS = Path(__file__).with_name("segments.tsv")
_AFTER_HEADING = 20
"""How many characters can lie between a heading and its segment."""


class SegmentRule(msgspec.Struct, frozen=True):
    category: str
    name: str
    """A segment's id, preferred text or heading; "|" separates several."""


class CtakesSegmentation(Annotator):
    """Takes tokens with their parts of speech, sentences and sections from cTAKES, where the document has none of ours.

    Line ends are no tokens, and a segment without a heading is no section.
    """

    typesystems = (ctakes.CTAKES_TYPES,)
    reads = (ctakes.TOKEN, ctakes.SENTENCE, ctakes.SEGMENT)
    writes = (Token, POS, Sentence, Section, Heading)

    extra_segments: Annotated[
        tuple[Path, ...], Param("Tables of more segment names, with the columns category and name. They win over ours.")
    ] = ()

    def initialize(self) -> None:
        rules = read_rules([SEGMENTS, *self.extra_segments], SegmentRule)
        self._categories = {_key(name): r.category for r in rules for name in (r.category, *r.name.split("|"))}

    def process(self, cas: Cas) -> None:
        taken = Taken.by(cas, Token)
        for (begin, end), token in without_overlaps(cas.text, cas.select(ctakes.TOKEN)).items():
            if taken.is_free(begin, end):
                pos = cas.create(POS, begin=begin, end=end, PosValue=token.partOfSpeech) if token.partOfSpeech else None
                cas.create(Token, begin=begin, end=end, pos=pos)
        add_where_free(cas, Sentence, as_columns(without_overlaps(cas.text, cas.select(ctakes.SENTENCE))))
        self._add_sections(cas)

    def _add_sections(self, cas: Cas) -> None:
        headed = [segment for segment in cas.select(ctakes.SEGMENT) if segment.id != ctakes.UNHEADED_SEGMENT]
        reached, taken = 0, Taken.by(cas, Section)
        for (begin, end), segment in without_overlaps(cas.text, headed).items():
            if not taken.is_free(begin, end):
                continue
            if heading := _heading(cas.text, segment, reached, (begin, end)):
                begin = heading[0]
                cas.create(Heading, begin=begin, end=heading[1])
            names = (_key(name or "") for name in (segment.tagText, segment.preferredText, segment.id))
            category = next((self._categories[name] for name in names if name in self._categories), "other")
            cas.create(Section, begin=begin, end=end, category=category)
            reached = end


def _heading(text: str, segment: Any, earliest: int, body: Span) -> Span | None:
    """Finds a segment's heading, which most of cTAKES's sectionisers leave just before the segment."""
    words, (begin, end) = (segment.tagText or "").strip(), body
    start = text.rfind(words, max(earliest, begin - len(words) - _AFTER_HEADING), min(end, begin + len(words)))
    return (start, start + len(words)) if words and start >= 0 else None


def _key(name: str) -> str:
    return " ".join(filter(str.isalnum, split_norms(name)))
