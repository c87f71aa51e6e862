import pytest

from casflow.pipeline import Cas, Pipeline
from casflow.typesystems import Sentence
from tests.annotators.marked import SAME_MEANING, wrapped

PIPELINE = Pipeline.load("segmentation")

# ¶ marks where a new sentence starts.
ANY_CASE = [
    "Take 1 tablet p.o. q.4-6h. p.r.n. for pain. ¶She agreed.",
    "Lasix 40 mg. p.o. b.i.d. ¶He improved.",
    "He took atenolol 50 mg. ¶Fatigue followed.",
    "Seen by Dr. X today. ¶Culture grew E. coli and C. difficile.",
    "He was given p.o. Lasix and Tylenol No. 3 at night.",
    "Dose 0.5 mg, e.g. at night. ¶Stable.",
    "No rash.¶Nausea began.",
    "Any rash? No. ¶Is it gout? ¶Perhaps ?cellulitis.",
    'She said "it hurts." ¶We stopped.',
    "Diagnoses: 1. Gout. ¶2. Asthma.",
    "1. Aspirin 81 mg daily\n¶2. Senna b.i.d.\n¶3) Iron",
    "Problems\n¶-no syncope\n¶* bradycardia\n¶• anorexia",
    "Aspirin 81 mg daily\n¶Metformin 500 mg bd\n¶Senna 15 mg ON\n¶Lactulose 10 ml",
    "Rash: no\n¶Fever: yes",
    "Rash:\nNo\n¶Fever:\nYes",
    "Ramipril | 5 mg | with\n¶Aspirin | 75 mg | od",
    "Ramipril    5 mg    daily\n¶Aspirin    75 mg    daily",
    "no fever\n  \n¶rash appeared",
    "end of the\n\f\n¶next page",
    "She has not had any\nheadache or\ninsomnia.",
    "The team stopped valproic\nacid when it caused abdominal\npain.",
    "Isosorbide\nmononitrate caused orthostatic\nhypotension.",
    "The potassium was\n4. ¶She went home.",
]
MIXED_CASE = [
    "Tranexamic\nacid led to deep vein\nthrombosis.",
    "Senna b.i.d. ¶Aspirin daily.",
    "Lasix 40 mg. daily was enough.",
    "Grew H. influenzae twice.",
]
PROSE = (
    "She was admitted with a swollen left leg and was found to have a popliteal DVT on the first day. ¶We began "
    "Lovenox 80 mg twice daily and then Coumadin 5 mg at night, which she took for 10 days without any bleeding. "
    "¶Her platelets fell to 60 on the sixth day and Dr. X of Hematology advised Arixtra instead of the heparin."
)


def check(marked):
    cas = PIPELINE(marked.replace("¶", ""))
    assert [sentence.get_covered_text() for sentence in cas.select(Sentence)] == list(map(str.strip, marked.split("¶")))


@pytest.mark.parametrize("marked", ANY_CASE)
def test_sentences_however_they_are_typed(marked):
    for retype in SAME_MEANING.values():
        check(retype(marked))


@pytest.mark.parametrize("marked", MIXED_CASE)
def test_capitals_settle_an_abbreviation(marked):
    check(marked)


@pytest.mark.parametrize("width", range(36, 100, 7))
@pytest.mark.parametrize("recase", [str, str.upper, str.lower])
def test_hard_wraps_end_no_sentence(width, recase):
    check(recase(wrapped(PROSE, width)))


def test_existing_sentences_are_kept():
    cas = Cas.from_text("One. Two.")
    cas.create(Sentence, begin=0, end=9)
    assert [sentence.get_covered_text() for sentence in PIPELINE(cas).select(Sentence)] == ["One. Two."]
