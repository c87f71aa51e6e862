"""A note's findings for a person at a terminal."""

import re

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.own import own_types_of
from casflow.pipeline.formats.writing import Writer
from casflow.pipeline.tables.summary import Lines, own_summaries, summary_tables
from casflow.typesystems import LAYERS, Term

FILE_WIDTH = 120
_STYLES = {"stopped": "red", "held": "yellow", "not given": "magenta", "allergy": "red", "started": "green"}


class TerminalWriter(Writer):
    appended = ("tables.txt",)

    def render(self, cas: Cas, name: str) -> dict[str, bytes]:
        # A file is the same whatever terminal the run was started from.
        console = Console(highlight=False) if self.is_printed else Console(width=FILE_WIDTH, color_system=None)
        with console.capture() as capture:
            print_findings(self.shared(Findings, cas), console)
        return {"tables.txt": re.sub(r"(?m) +$", "", capture.get()).encode()}


def print_findings(findings: Findings, console: Console) -> None:
    if findings.document:
        console.rule(Text(_printable(findings.document), "bold"), align="left", style="dim")
    clinical, own = summary_tables(findings), own_summaries(findings)
    # "None found" would mislead where only rules have run.
    is_own_alone = own_types_of(findings.cas.typesystem) and not any(
        findings.cas.has(k.type_name) for k in (Term, *LAYERS)
    )
    for title, lines in ((own or {"Your types": []}) if is_own_alone else clinical | own).items():
        if lines:
            console.print(title, style="bold")
            console.print(_table(lines, console.width))
        else:
            console.print(f"{title}: none found", style="dim")
        console.print()


def _table(lines: Lines, room: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    lines = [{heading: _printable(cell) for heading, cell in line.items()} for line in lines]
    headings = list(lines[0])
    columns = [[heading, *(line[heading] for line in lines)] for heading in headings]
    for heading, width in zip(headings, _widths(columns, room - 2 * len(headings)), strict=True):
        table.add_column(heading, width=width, overflow="fold", style={"Drug": "cyan", "Evidence": "dim"}.get(heading))
    for line in lines:
        style = next((style for word, style in _STYLES.items() if word in line.get("Status", "")), "")
        table.add_row(*(Text(line[heading], style if heading == "Status" else "") for heading in headings))
    return table


def _widths(columns: list[list[str]], room: int) -> list[int]:
    """Rich would break words in one column while another has room to wrap, so the widths are shared out here."""
    widths = [min(max(map(cell_len, cells)), max(room, 1)) for cells in columns]
    longest_words = [max(map(cell_len, " ".join(cells).split())) for cells in columns]
    for _ in range(sum(widths) - max(room, len(columns))):
        widest = max(range(len(widths)), key=lambda index: (widths[index] > longest_words[index], widths[index]))
        widths[widest] -= 1
    return widths


def _printable(words: str) -> str:
    """A note's control characters must not command the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", words)
