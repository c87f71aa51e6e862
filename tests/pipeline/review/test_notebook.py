import lxml.html

from casflow.typesystems import Cue
from tests.pipeline.clinical.marked import discharge_summary, marked


def shown(cas):
    page = lxml.html.fromstring(cas._repr_html_())
    (note,) = page.find_class("note-text")
    assert note.text_content() == cas.text
    return page, [(span.text, span.get("class")) for span in note]


def test_mentions_are_coloured_and_tabled():
    page, spans = shown(discharge_summary())
    assert {("Lisinopril", "drug ended"), ("cough", "event"), ("fever", "condition absent")} <= set(spans)
    assert page.xpath("//caption/text()") == ["Medications", "Adverse drug events and allergies"]


def test_overlapping_annotations_share_a_stretch():
    cas = marked("no {chest pain|condition}")
    cas.create(Cue, begin=0, end=8)
    assert shown(cas)[1] == [("no ", "cue"), ("chest", "cue condition"), (" pain", "condition")]


def test_markup_in_a_note_stays_text():
    page, _ = shown(marked('<script>1</script> {"><img src=x>|drug status=<b>} {<i>|dosage} &amp;'))
    assert not page.xpath("//script | //img | //b | //i")


def test_an_empty_note():
    assert shown(marked(""))[1] == []
