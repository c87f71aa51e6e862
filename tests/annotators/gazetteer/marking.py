"""Shows results as marked-up text: [drug] and {condition}."""

import re

from casflow.annotators.sections import Sectioniser
from casflow.annotators.sentences import SentenceSplitter
from casflow.annotators.tokenizer import Tokenizer
from casflow.pipeline import Cas
from casflow.typesystems import Term


def ready(annotator):
    annotator.initialize()
    return annotator


_SEGMENTATION = [ready(Tokenizer()), ready(SentenceSplitter()), ready(Sectioniser())]


def run(text, *annotators):
    cas = Cas.from_text(text)
    for annotator in (*_SEGMENTATION, *annotators):
        annotator.process(cas)
    return cas


def unmarked(marked):
    return re.sub(r"[\[\]{}]", "", marked)


def marked(text, drugs, conditions):
    spans = [(drug.begin, drug.end, "[]") for drug in drugs] + [(c.begin, c.end, "{}") for c in conditions]
    for begin, end, (opening, closing) in sorted(spans, reverse=True):
        text = text[:begin] + opening + text[begin:end] + closing + text[end:]
    return text


def marked_terms(gazetteer, text):
    terms = run(text, gazetteer).select(Term)
    return marked(text, *([term for term in terms if term.category == kind] for kind in ("drug", "condition")))


def described_terms(gazetteer, text):
    return [(t.get_covered_text(), t.code, t.name, t.ingredient) for t in run(text, gazetteer).select(Term)]
