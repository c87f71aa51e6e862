"""Chooses the drugs that the status classifier judges, and builds their features."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from casflow.annotators.drug_status.decision import dose_pattern, has_dose
from casflow.annotators.shared.layout import sentence_tokens
from casflow.annotators.shared.masking import MaskedNote
from casflow.annotators.shared.sections import Sections, is_medication_list
from casflow.annotators.shared.tables import Table, Tables
from casflow.annotators.shared.word_classes import sig_words, word_classes
from casflow.pipeline.cas import Cas
from casflow.typesystems import Drug
from casflow.typesystems.values import Status

_NEXT_TO, _NEAR, _FAR = 1, 5, 18
_SHORTEST_LEAFLET = 60
_DRUG = "<drug>"
_LIST_PARTS = frozenset([_DRUG, ",", "(", ")"])
_OF_FINDINGS = frozenset(["no", "nil", "without", "denies", "neither", "nor"])  # as in "no rash on [lamotrigine]"
_OF_A_PATIENT = frozenset(["he", "she", "was", "mg", "pt"])
WORD_CLASSES = Table("status_word_classes", Path(__file__).with_name("word_classes.tsv"))


class Words:
    """The classes of words and the units of doses, as a model's tables give them."""

    def __init__(self, tables: Tables) -> None:
        self.kinds = word_classes(tables[WORD_CLASSES.name]) | dict.fromkeys(sig_words("order", tables), "sig")
        self.dose = dose_pattern(sig_words("dose", tables))


def open_questions(cas: Cas, words: Words, and_settled: bool = False) -> Iterator[tuple[Drug, list[str]]]:
    """Gives each drug that has no cue, action, dose or medication list, with its features.

    Training adds the settled ones, whose wording teaches the classifier the near misses of the rules.
    """
    drugs = cas.select(Drug)
    if not drugs:
        return
    tokens, sentences, sections, note = cas.tokens, cas.sentences, Sections(cas), MaskedNote(cas)
    spans, undecided = [tokens.touching(drug.begin, drug.end) for drug in drugs], []
    note.mask(spans, _DRUG)
    prescribed: Counter[str] = Counter()
    refused: Counter[str] = Counter()
    for drug, span in zip(drugs, spans, strict=True):
        name, category = " ".join(tokens.norms[span.start : span.stop]), sections.category_at(drug.begin)
        is_refused = drug.status in (Status.NOT_GIVEN, Status.ALLERGY)
        is_listed = is_medication_list(category)
        has_cue = bool(drug.action or drug.cue)
        is_prescribed = not is_refused and (is_listed or has_cue or has_dose(tokens, span, words.dose))
        if is_refused or is_prescribed:
            (refused if is_refused else prescribed)[name] += 1
        if and_settled or not (is_refused or is_prescribed):
            undecided.append((drug, span, name, category, is_prescribed, is_refused))
    # A leaflet speaks of no patient, so the drugs that it names were given to nobody.
    is_leaflet = bool(undecided) and len(tokens) > _SHORTEST_LEAFLET and _OF_A_PATIENT.isdisjoint(tokens.norms)
    for drug, span, name, category, is_prescribed, is_refused in undecided:
        sentence = sentence_tokens(tokens, sentences, sentences.index_at(drug.begin)) or span
        before = note.words[max(sentence.start, span.start - _FAR) : span.start][::-1]
        after = note.words[span.stop : min(sentence.stop, span.stop + _FAR)]
        elsewhere = f"elsewhere {prescribed[name] > is_prescribed} {refused[name] > is_refused}"
        # The cue takes the credit for a settled drug, so that "no" alone does not come to mean not given.
        cue = f"cue {drug.cue if is_prescribed or is_refused else None}"
        of_note = [cue, elsewhere, f"leaflet {is_leaflet}", f"section {category}"]
        yield drug, [*of_note, f"ending {name[-3:]}", *_side("<", before, words.kinds), *_side(">", after, words.kinds)]


def _side(mark: str, outwards: list[str], kind_of: Mapping[str, str]) -> list[str]:
    """Builds features of the words on one side, without the rest of the drug's list and with all numbers alike."""
    words = ["0" if word[:1].isdigit() else word for word in outwards if word not in _LIST_PARTS]
    words[_NEXT_TO:] = [word for word in words[_NEXT_TO:] if word not in _OF_FINDINGS]
    first, second, *_ = [*words[:2], "^", "^"]
    kinds = [kind_of[word] for word in words if word in kind_of]
    return [
        *[f"{mark}kind {kind}" for kind in dict.fromkeys(kinds)],
        *[f"{mark}near kind {kind_of[word]}" for word in words[:_NEAR] if word in kind_of],
        f"{mark}kinds {' '.join(kinds[:2])}",
        f"{mark}1 {first}",
        f"{mark}2 {first} {second}",
        *[f"{mark}near {word}" for word in words[:_NEAR]],
        *[mark + word for word in dict.fromkeys(words)],
    ]
