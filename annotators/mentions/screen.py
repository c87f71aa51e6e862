from pathlib import Path
from typing import Annotated

from casflow.annotators.mentions.judge import Judge
from casflow.annotators.mentions.rules import read_neighbours
from casflow.pipeline import Annotator, Cas, Param
from casflow.typesystems import Heading, Section, Sentence, Term, Token


class TermScreen(Annotator):
    """Marks the drug terms that MentionFinder's rules would leave out, as a hint for a trained name finder."""

    reads = (Token, Sentence, Section, Heading, Term)
    writes = (Term.doubted,)

    rule_tables: Annotated[tuple[Path, ...], Param("More rules, in the form of the table that ships.")] = ()

    def initialize(self) -> None:
        self._rules = read_neighbours(self.rule_tables, ("drug",))

    def process(self, cas: Cas) -> None:
        if terms := [term for term in cas.select(Term) if term.category == "drug"]:
            mentions = set(map(id, Judge(cas, self._rules).mentions(terms)))
            for term in terms:
                if id(term) not in mentions:
                    term.doubted = True
