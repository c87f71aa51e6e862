from casflow.annotators.shared.words import tokenize
from casflow.pipeline import Annotator, Cas
from casflow.typesystems import Token


class Tokenizer(Annotator):
    """Splits clinical text into words, numbers and marks. Tokens that came with the document are kept.

    "p.o." and "1,000" stay whole; "6.25mg" and "5/325" split at the unit and the slash.
    """

    writes = (Token,)

    def process(self, cas: Cas) -> None:
        if not cas.has(Token):
            cas.add_spans(Token, tokenize(cas.text))
