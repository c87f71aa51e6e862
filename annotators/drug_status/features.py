"""Which drugs the status classifier judges, and what it sees of each: its sentence and the rest of the note."""

from collections.abc import Iterator

from casflow.annotators.drug_status.decision import has_dose
from casflow.pipeline.cas import Cas, Spans
from casflow.typesystems import Drug, Section

TASK = "drug status"
MODEL_CUE = "model"

_NEAR, _FAR = 5, 18
_DRUG = "<drug>"
_LIST_PARTS = frozenset([_DRUG, ",", "(", ")"])
_OF_A_PATIENT = frozenset(["he", "she", "was", "mg"])


def open_questions(cas: Cas) -> Iterator[tuple[Drug, list[str]]]:
    """Each drug that counts as given only for want of evidence: no cue, action, dose or medication list."""
    drugs = cas.select(Drug)
    if not drugs:
        return
    tokens, sentences, sections = cas.tokens, cas.sentences, cas.select(Section)
    section_spans = Spans([section.begin for section in sections], [section.end for section in sections])
    words, undecided = tokens.norms.copy(), []
    prescribed: set[str] = set()
    refused: set[str] = set()
    for drug in drugs:
        span = tokens.touching(drug.begin, drug.end)
        name = " ".join(tokens.norms[span.start : span.stop])
        words[span.start : span.stop] = [_DRUG] * len(span)
        within = section_spans.touching(drug.begin, drug.end)
        category = (sections[within[0]].category if within else None) or ""
        if drug.status in ("not_given", "allergy") and drug.cue != MODEL_CUE:
            refused.add(name)
        elif (
            drug.action
            or drug.cue not in (None, MODEL_CUE)
            or category.endswith("medications")
            or has_dose(tokens, span)
        ):
            prescribed.add(name)
        else:
            undecided.append((drug, span, name, category))
    # A leaflet speaks of no patient, so the drugs that it names were given to nobody.
    is_leaflet = bool(undecided) and _OF_A_PATIENT.isdisjoint(tokens.norms)
    for drug, span, name, category in undecided:
        index = sentences.index_at(drug.begin)
        sentence = tokens.touching(sentences.begins[index], sentences.ends[index]) if index < len(sentences) else span
        before = words[max(sentence.start, span.start - _FAR) : span.start][::-1]
        after = words[span.stop : min(sentence.stop, span.stop + _FAR)]
        of_note = [f"elsewhere {name in prescribed} {name in refused}", f"leaflet {is_leaflet}", f"section {category}"]
        yield drug, [*of_note, f"ending {name[-3:]}", *_side("<", before), *_side(">", after)]


def _side(mark: str, outwards: list[str]) -> list[str]:
    """The words on one side, without the rest of the drug's list and with all numbers alike."""
    words = ["0" if word[:1].isdigit() else word for word in outwards if word not in _LIST_PARTS]
    first, second, *_ = [*words[:2], "^", "^"]
    return [
        f"{mark}1 {first}",
        f"{mark}2 {first} {second}",
        *[f"{mark}near {word}" for word in words[:_NEAR]],
        *[mark + word for word in dict.fromkeys(words)],
    ]
