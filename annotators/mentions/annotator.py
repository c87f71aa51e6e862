import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from casflow.annotators.mentions.judge import Judge
from casflow.annotators.mentions.regions import Regions
from casflow.annotators.mentions.rules import read_neighbours
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import Condition, Drug, Heading, Section, Sentence, Term, Token

_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[^\S\r\n]*+[\r\n]")


class MentionFinder(Annotator):
    """Turns vocabulary terms into drugs and conditions, without a trained model.

    It leaves out "potassium 4.1", "Coumadin clinic", "insulin-dependent", "diabetic nurse" and headings.
    """

    reads = (Token, Sentence, Section, Heading, Term)
    writes = (Drug, Condition)

    use_rules: Annotated[bool, Param("Leave out analytes, headings, and terms that only qualify another word.")] = True
    rule_tables: Annotated[tuple[Path, ...], Param("More rules, in the form of the table that ships.")] = ()
    skip_investigations: Annotated[bool, Param("Ignore an investigations section up to its first blank line.")] = False

    def initialize(self) -> None:
        self._rules = read_neighbours(self.rule_tables, ("drug", "condition"))

    def process(self, cas: Cas) -> None:
        terms = cas.select(Term)
        if self.skip_investigations:
            blocks = Regions(_investigation_blocks(cas))
            terms = [term for term in terms if not blocks.overlaps(term.begin, term.end)]
        if self.use_rules:
            terms = Judge(cas, self._rules).mentions(terms)
        for category, kind in (("drug", Drug), ("condition", Condition)):
            if cas.has(kind):
                taken = Regions((mention.begin, mention.end) for mention in cas.select(kind))
                terms = [t for t in terms if t.category != category or not taken.overlaps(t.begin, t.end)]
        drugs_end = conditions_end = 0
        for term in terms:
            begin, end = term.begin, term.end
            if term.category == "drug" and begin >= drugs_end:
                drugs_end = end
                cas.create(
                    Drug,
                    begin=begin,
                    end=end,
                    code=term.code,
                    name=term.name,
                    ingredient=term.ingredient,
                    source=term.source,
                    confidence=term.confidence,
                )
            elif term.category == "condition" and begin >= conditions_end:
                conditions_end = end
                cas.create(
                    Condition,
                    begin=begin,
                    end=end,
                    code=term.code,
                    name=term.name,
                    source=term.source,
                    confidence=term.confidence,
                )


def _investigation_blocks(cas: Cas) -> Iterator[tuple[int, int]]:
    for section in cas.select(Section):
        if section.category == "investigations":
            blank_line = _BLANK_LINE.search(cas.text, section.begin, section.end)
            yield section.begin, blank_line.start() if blank_line else section.end
