from casflow.annotators.sentences.breaks import sentence_starts
from casflow.annotators.shared.taken import add_where_free
from casflow.pipeline import Annotator, Cas
from casflow.pipeline.cas import Spans
from casflow.typesystems import Sentence, Token


class SentenceSplitter(Annotator):
    """Ends sentences at full stops, paragraphs, bullets and list lines, but not at hard wraps.

    Where there are sentences already, it splits only the text between them.
    """

    reads = (Token,)
    writes = (Sentence,)

    def process(self, cas: Cas) -> None:
        tokens = cas.tokens
        if not tokens:
            return
        starts, others = sentence_starts(tokens), cas.sentences
        if others:
            edges = map(tokens.index_at, [*others.begins, *others.ends])
            starts = sorted({*starts, *edges} - {len(tokens)})
        ends = [tokens.ends[start - 1] for start in [*starts[1:], len(tokens)]]
        add_where_free(cas, Sentence, Spans([tokens.begins[start] for start in starts], ends))
