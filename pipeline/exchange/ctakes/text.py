"""The document's name, segments, sentences and tokens, where cTAKES has not made them itself."""

import re
from collections.abc import Iterator
from typing import Any

from casflow.pipeline.cas import Cas
from casflow.typesystems import POS, Heading, Section, ctakes

_DOCUMENT_ANNOTATION = "uima.tcas.DocumentAnnotation"
_LINE_END = re.compile(r"\r\n?|\n")
_PUNCTUATION = frozenset(".,;:?!'\"()[]{}-/\\‘’“”")


def add_text_layers(source: Cas, target: Cas) -> None:
    if not target.has(_DOCUMENT_ANNOTATION):
        target.create(_DOCUMENT_ANNOTATION, begin=0, end=len(source.text), language="x-unspecified")
    if not target.has(ctakes.DOCUMENT_ID):
        target.create(ctakes.DOCUMENT_ID, documentID=source.document_id)
    if not target.has(ctakes.SEGMENT):
        for segment in _segments(source):
            target.create(ctakes.SEGMENT, **segment)
    if not target.has(ctakes.SENTENCE):
        sentences = source.sentences
        for number, (begin, end) in enumerate(zip(sentences.begins, sentences.ends, strict=True)):
            target.create(ctakes.SENTENCE, begin=begin, end=end, sentenceNumber=number)
    if not target.has(ctakes.TOKEN) and (tokens := source.tokens):
        tags = {tag.begin: tag.PosValue for tag in source.select(POS)}
        spans = [*zip(tokens.begins, tokens.ends, strict=True), *(m.span() for m in _LINE_END.finditer(source.text))]
        for number, (begin, end) in enumerate(sorted(spans)):
            kind, features = _token(source.text[begin:end])
            target.create(kind, begin=begin, end=end, tokenNumber=number, partOfSpeech=tags.get(begin), **features)


def _segments(cas: Cas) -> Iterator[dict[str, Any]]:
    """They cover all the text, as cTAKES's annotators look nowhere else."""
    headings = {heading.begin: heading.get_covered_text() for heading in cas.select(Heading)}
    reached = 0
    for section in cas.select(Section):
        if cas.text[reached : section.begin].strip():
            yield {"begin": reached, "end": section.begin, "id": ctakes.UNHEADED_SEGMENT}
        category = section.category or "other"
        names = {"id": category, "preferredText": category.replace("_", " "), "tagText": headings.get(section.begin)}
        yield {"begin": section.begin, "end": section.end, **names}
        reached = max(reached, section.end)
    if cas.text[reached:].strip():
        yield {"begin": reached, "end": len(cas.text), "id": ctakes.UNHEADED_SEGMENT}


def _token(word: str) -> tuple[str, dict[str, int]]:
    if word.isspace():
        return ctakes.NEWLINE, {}
    if word in ("'s", "’s"):
        return f"{ctakes.CORE}syntax.ContractionToken", {}
    if word.lower() != word.upper():
        capitals = 0 if word.islower() else 3 if word.isupper() else 1 if word[1:].islower() else 2
        digits = 1 if word[0].isdigit() else 3 if word[-1].isdigit() else 2 * any(map(str.isdigit, word))
        return f"{ctakes.CORE}syntax.WordToken", {"capitalization": capitals, "numPosition": digits}
    if word[-1:].isdigit():
        return f"{ctakes.CORE}syntax.NumToken", {"numType": 2 if "." in word else 1}
    return f"{ctakes.CORE}syntax.{'Punctuation' if word in _PUNCTUATION else 'Symbol'}Token", {}
