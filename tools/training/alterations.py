"""Altered copies of labelled notes, which help a model to generalise."""

import re
from random import Random

from casflow.pipeline.clinical.records import Record

_PEOPLE_AND_PLACES = re.compile(
    "patient|daughter|wife|husband|mother|father|family|doctor|physician|surgeon|nurse|team|hospital|clinic|home|rehab"
    "|office|ward|pharmacy|school|work|them|abcd|.*ology"
)
_SENTENCE_GAP = re.compile(r"(?<=[a-z]{4}[.:])\s+(?=[A-Z])|\n\n+")


def in_capitals(record: Record) -> Record:
    return _with_text(record, record["text"].upper())


def in_lower_case(record: Record) -> Record:
    return _with_text(record, record["text"].lower())


def hard_wrapped(record: Record, width: int = 72) -> Record:
    return _with_text(
        record, re.sub(rf"(?m)(?:^|(?<= ))(?=.{{{width + 1}}})(.{{1,{width}}}) ", "\\1\n", record["text"])
    )


def with_invented_words(record: Record) -> Record:
    """Unknown words stand in for some drugs, for people and places, and for a few other words.

    The corpora are de-identified, so a model would otherwise take any surname for a drug that it has not met.
    """
    random = Random(record["id"])
    label_at = {at: entity["label"] for entity in record["entities"] for at in range(entity["begin"], entity["end"])}

    def replace(word: re.Match[str]) -> str:
        label = label_at.get(word.start())
        is_name = _PEOPLE_AND_PLACES.fullmatch(word[0].lower()) or (word[0].istitle() and label is None)
        if random.random() >= (0.1 if label == "drug" else 0.25 if is_name else 0.01):
            return word[0]
        letters = [random.choice("aeiou" if place % 2 else "bcdfghklmnprstvwz") for place in range(len(word[0]))]
        return "".join(letters).title() if is_name or word[0].istitle() else "".join(letters)

    return record | {"text": re.sub(r"\b[A-Za-z]{4,12}\b", replace, record["text"])}


def excerpt(record: Record) -> Record:
    """One sentence that names a drug, without the note around it, as a short input would be."""
    drugs = [entity for entity in record["entities"] if entity["label"] == "drug"]
    if not drugs:
        return record | {"text": "", "entities": [], "relations": []}
    text, drug = record["text"], drugs[len(record["text"]) % len(drugs)]
    starts = [0, *(gap.end() for gap in _SENTENCE_GAP.finditer(text)), len(text)]
    begin, end = max(at for at in starts if at <= drug["begin"]), min(at for at in starts if at >= drug["end"])
    entities = [
        {key: value for key, value in entity.items() if key != "context"}
        | {"begin": entity["begin"] - begin, "end": entity["end"] - begin}
        for entity in record["entities"]
        if begin <= entity["begin"] and entity["end"] <= end
    ]
    ids = {entity["id"] for entity in entities}
    relations = [relation for relation in record["relations"] if {relation["head"], relation["tail"]} <= ids]
    return record | {"text": text[begin:end], "entities": entities, "relations": relations}


def _with_text(record: Record, text: str) -> Record:
    """The labels hold only while every character keeps its offset."""
    return record | {"text": text} if len(text) == len(record["text"]) else record
