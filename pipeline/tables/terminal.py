"""A note's findings for a person at a terminal."""

import re

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from casflow.pipeline.cas import Cas
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.tables.findings import Entry, Findings, score_of, status_of
from casflow.typesystems import CONDITION_FLAGS, FIELD_KINDS

_STYLES = {"stopped": "red", "held": "yellow", "not given": "magenta", "allergy": "red", "started": "green"}


class TerminalWriter(Writer):
    appended = ("tables.txt",)

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        console = Console(highlight=False)
        with console.capture() as capture:
            print_findings(cas, console)
        return {"tables.txt": re.sub(r"(?m) +$", "", capture.get()).encode()}


def print_findings(cas: Cas, console: Console) -> None:
    findings = Findings(cas)
    if findings.document:
        console.rule(_plain(findings.document, "bold"), align="left", style="dim")
    medications, events = medication_lines(findings), event_lines(findings)
    for title, lines in (("Medications", medications), ("Adverse drug events and allergies", events)):
        if lines:
            console.print(title, style="bold")
            console.print(_table(lines, console.width))
        else:
            console.print(f"{title}: none found", style="dim")
        console.print()


def medication_lines(findings: Findings) -> list[dict[str, str]]:
    """By ingredient. A mention that adds nothing to another of its ingredient is left out."""
    lines = []
    for ingredient in findings.ingredients.values():
        mentions = [drug for drug in ingredient.mentions if status_of(drug) == ingredient.status != "allergy"]
        entries = [entry for drug in mentions for entry in findings.entries_of(drug)]
        telling = {
            (entry.drug.action, *entry.wording.items()): entry
            for entry in entries
            if entry.wording or entry.drug.action
        }
        for entry in telling.values() or entries[:1]:
            fields = {kind.capitalize(): entry.wording.get(kind, "") for kind in FIELD_KINDS}
            lines.append(
                {"Drug": findings.evidence.words(entry.drug), "Status": _state(entry, ingredient.action)} | fields
            )
    return lines


def event_lines(findings: Findings) -> list[dict[str, str]]:
    lines = []
    for drug, condition, relation in findings.pairs:
        flags = [flag for flag in CONDITION_FLAGS if condition and getattr(condition, flag)]
        status = status_of(drug).replace("_", " ")
        confidence = score_of(relation.confidence) if relation else None
        lines.append(
            {
                "Drug": findings.evidence.words(drug),
                "Event": findings.evidence.words(condition) if condition else "none stated",
                "Status": ", ".join([drug.action or status if status == "given" else status, *flags]),
                "Confidence": f"{confidence:.2f}" if confidence else "",
                "Evidence": findings.evidence.passage(drug, condition or drug),
            }
        )
    return lines


def _state(entry: Entry, last_action: str | None) -> str:
    drug = entry.drug
    if status_of(drug) != "given":
        return status_of(drug).replace("_", " ")
    if last_action in ("stopped", "held") and drug.action != last_action:
        return f"{drug.action}, then {last_action}" if drug.action else f"last {last_action}"
    return drug.action or "given"


def _table(lines: list[dict[str, str]], room: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    headings = [heading for heading in lines[0] if any(line[heading] for line in lines)]
    columns = [[heading, *(line[heading] for line in lines)] for heading in headings]
    for heading, width in zip(headings, _widths(columns, room - 2 * len(headings)), strict=True):
        table.add_column(heading, width=width, overflow="fold", style={"Drug": "cyan", "Evidence": "dim"}.get(heading))
    for line in lines:
        style = next((style for word, style in _STYLES.items() if word in line["Status"]), "")
        table.add_row(*(_plain(line[heading], style if heading == "Status" else "") for heading in headings))
    return table


def _widths(columns: list[list[str]], room: int) -> list[int]:
    """Rich would break words in one column while another has room to wrap, so the widths are shared out here."""
    widths = [min(max(map(cell_len, cells)), max(room, 1)) for cells in columns]
    longest_words = [max(map(cell_len, " ".join(cells).split())) for cells in columns]
    for _ in range(sum(widths) - max(room, len(columns))):
        widest = max(range(len(widths)), key=lambda index: (widths[index] > longest_words[index], widths[index]))
        widths[widest] -= 1
    return widths


def _plain(words: str, style: str) -> Text:
    """A note's brackets are no markup, and its control characters no commands to the terminal."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", words), style)
