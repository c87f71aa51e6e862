from casflow.annotators.sentences.breaks import sentence_starts
from casflow.pipeline import Annotator, Cas
from casflow.pipeline.cas import Spans
from casflow.typesystems import Sentence, Token


class SentenceSplitter(Annotator):
    """Ends sentences at full stops, paragraphs, bullets and list lines, but not at hard wraps.

    Sentences that came with the document are kept.
    """

    reads = (Token,)
    writes = (Sentence,)

    def process(self, cas: Cas) -> None:
        tokens = cas.tokens
        if tokens and not cas.has(Sentence):
            starts = sentence_starts(tokens)
            ends = [tokens.ends[start - 1] for start in [*starts[1:], len(tokens)]]
            cas.add_spans(Sentence, Spans([tokens.begins[start] for start in starts], ends))
