import re

import pytest

from casflow.pipeline.tables.terminal import TerminalWriter
from tests.pipeline.clinical.marked import discharge_summary, marked


@pytest.fixture
def printed(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    writer = TerminalWriter()
    writer.is_printed = True
    return lambda cas: writer.render(cas, "n1")["tables.txt"].decode()


def test_tables_fit_the_terminal_without_breaking_words(printed):
    text = printed(discharge_summary())
    assert max(map(len, text.splitlines())) <= 80
    assert {"hypothyroidism", "Prednisolone", "Frequency"} <= set(text.split())
    assert re.search(r"sulfa +none stated +allergy", text)


def test_no_drug_that_has_ended_or_was_not_given_looks_current(printed):
    text = printed(discharge_summary())
    for line in (r"Zestril +given,.*\n? *(then )?.*\n? *stopped", r"warfarin +not given", r"Metformin +held"):
        assert re.search(line, text)


def test_a_note_cannot_style_or_command_the_terminal(printed):
    text = printed(marked("{[red]X\x1b[2J|drug} {1 mg|dosage}", "[/bold]\x07"))
    assert "[red]X [2J" in text
    assert "[/bold]" in text
    assert not re.search("[\x1b\x07]", text)


def test_a_note_without_findings_says_so(printed):
    assert "Medications: none found" in printed(marked(""))
