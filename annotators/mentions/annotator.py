import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from casflow.annotators.mentions.judge import Judge
from casflow.annotators.mentions.rules import read_neighbours
from casflow.annotators.shared.coding import coding_of
from casflow.annotators.shared.taken import Taken
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import Condition, Drug, Heading, Section, Sentence, Term, Token
from casflow.typesystems.values import Category

_TYPES: dict[str | None, Any] = {Category.DRUG: Drug, Category.CONDITION: Condition}
_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[^\S\r\n]*+[\r\n]")


class _Judging(Annotator):
    reads = (Token, Sentence, Section, Heading, Term)

    rule_tables: Annotated[tuple[Path, ...], Param("More rules, in the form of the table that ships.")] = ()

    def initialize(self) -> None:
        self._rules = read_neighbours(self.rule_tables)


class MentionFinder(_Judging):
    """Turns vocabulary terms into drugs and conditions, without a trained model.

    It leaves out "potassium 4.1", "Coumadin clinic", "insulin-dependent", "diabetic nurse" and headings.
    """

    writes = (Drug, Condition)

    use_rules: Annotated[bool, Param("Leave out analytes, headings, and terms that only qualify another word.")] = True
    skip_investigations: Annotated[bool, Param("Ignore an investigations section up to its first blank line.")] = False

    def process(self, cas: Cas) -> None:
        terms = cas.select(Term)
        if self.skip_investigations:
            blocks = Taken(len(cas.text), _investigation_blocks(cas))
            terms = [term for term in terms if blocks.is_free(term.begin, term.end)]
        if self.use_rules:
            terms = Judge(cas, self._rules).mentions(terms)
        for category, kind in _TYPES.items():
            if cas.has(kind):
                taken = Taken.by(cas, kind)
                terms = [t for t in terms if t.category != category or taken.is_free(t.begin, t.end)]
        free_from = dict.fromkeys(_TYPES, 0)
        for term in terms:
            if (category := term.category) in _TYPES and term.begin >= free_from[category]:
                free_from[category] = term.end
                evidence = {"source": term.source, "confidence": term.confidence}
                cas.create(_TYPES[category], begin=term.begin, end=term.end, **coding_of(term), **evidence)


class TermScreen(_Judging):
    """Marks the drug terms that MentionFinder's rules would leave out, as a hint for a trained name finder."""

    writes = (Term.doubted,)

    def process(self, cas: Cas) -> None:
        if terms := [term for term in cas.select(Term) if term.category == Category.DRUG]:
            mentions = set(map(id, Judge(cas, self._rules).mentions(terms)))
            for term in terms:
                if id(term) not in mentions:
                    term.doubted = True


def _investigation_blocks(cas: Cas) -> Iterator[tuple[int, int]]:
    for section in cas.select(Section):
        if section.category == "investigations":
            blank_line = _BLANK_LINE.search(cas.text, section.begin, section.end)
            yield section.begin, blank_line.start() if blank_line else section.end
