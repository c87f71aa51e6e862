import runpy
from pathlib import Path

import pytest

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "tools/training/written_notes.py"))
read_written_notes = SCRIPT["read_written_notes"]


def read(folder, markup):
    (folder / "ward.txt").write_text(f"=== 1\n{markup}\n", encoding="utf-8")
    (record,) = read_written_notes(folder)
    return record


def links(record):
    words = {e["id"]: record["text"][e["begin"] : e["end"]] for e in record["entities"]}
    return [(words[r["head"]], r["label"], words[r["tail"]]) for r in record["relations"]]


def test_links_go_to_the_previous_the_next_or_a_numbered_drug(tmp_path):
    record = read(tmp_path, "[Rash|e>] on [Keflex|D1] [1 g|d] and [aspirin|D], both [daily|f1<].")
    assert record["id"] == "written-ward-1"
    assert record["text"] == "Rash on Keflex 1 g and aspirin, both daily."
    assert links(record) == [
        ("Keflex", "causes", "Rash"),
        ("Keflex", "attribute", "1 g"),
        ("Keflex", "attribute", "daily"),
        ("aspirin", "attribute", "daily"),
    ]


def test_a_second_name_shares_the_context_and_leaves_fields_to_the_first(tmp_path):
    record = read(tmp_path, "[Lasix|L] ([furosemide|G]) [40 mg|d]")
    assert record["entities"][1]["context"] == "list"
    assert links(record) == [("Lasix", "attribute", "40 mg")]


def test_escaped_brackets_are_text(tmp_path):
    record = read(tmp_path, r"\[Held\] [furosemide|L] \[[Lasix|G]\] | [40 mg|d] a\b")
    assert record["text"] == r"[Held] furosemide [Lasix] | 40 mg a\b"
    assert [record["text"][e["begin"] : e["end"]] for e in record["entities"]] == ["furosemide", "Lasix", "40 mg"]


@pytest.mark.parametrize(
    ("mark", "expected"),
    [
        ("[pain]", [("problem", False)]),
        ("[pain|-]", [("problem", True)]),
        ("[pain|r]", [("problem", False), ("reason", None)]),
        ("[prophylaxis|u]", [("reason", None)]),
        ("[pain|e r]", [("adverse_event", False), ("reason", None)]),
    ],
)
def test_conditions_and_reasons(tmp_path, mark, expected):
    _, *entities = read(tmp_path, f"[aspirin|D] {mark}")["entities"]
    assert [(e["label"], e.get("negated")) for e in entities] == expected


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("[aspirin|D", "unpaired bracket"),
        (r"\[Held]", "unpaired bracket"),
        (r"[Held\]", "unpaired bracket"),
        ("[aspirin|Q]", "unknown tag 'Q'"),
        ("[daily|f] [aspirin|D]", "points to no drug"),
        ("[aspirin|D] [daily|f2]", "points to no drug"),
        ("[aspirin|D1] [heparin|D1]", "two drugs have the number 1"),
        ("[aspirin|N] [daily|f]", "only a given drug"),
        ("[aspirin|G]", "needs a drug before it"),
    ],
)
def test_bad_markup_names_the_place_and_the_cause(tmp_path, markup, cause):
    with pytest.raises(ValueError, match=f"ward.txt, note 1, line 2 of the note: .*{cause}"):
        read(tmp_path, f"Plan\n{markup}")


def test_text_before_the_first_note_is_refused(tmp_path):
    (tmp_path / "ward.txt").write_text("[aspirin|D]\n", encoding="utf-8")
    with pytest.raises(ValueError, match="must start with"):
        list(read_written_notes(tmp_path))


def test_the_project_notes_parse_and_have_distinct_ids():
    ids = [record["id"] for record in read_written_notes()]
    assert ids
    assert len(set(ids)) == len(ids)
