from casflow.annotators.shared.taken import add_where_free
from casflow.annotators.shared.words import tokenize
from casflow.pipeline import Annotator, Cas
from casflow.typesystems import Token


class Tokenizer(Annotator):
    """Splits clinical text into words, numbers and marks. Where there are tokens already, it fills the gaps.

    "p.o." and "1,000" stay whole; "6.25mg" and "5/325" split at the unit and the slash.
    """

    writes = (Token,)

    def process(self, cas: Cas) -> None:
        add_where_free(cas, Token, tokenize(cas.text))
