"""A CAS as HTML, which a notebook shows."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.review.marks import marks_of
from casflow.pipeline.tables.summary import own_summaries, summary_tables

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)


def note_html(cas: Cas) -> str:
    findings = Findings(cas)
    marks = marks_of(findings)
    gap_begins = [0, *(mark.end for mark in marks)]
    return _TEMPLATES.get_template("notebook.html").render(
        text=cas.text,
        stretches=zip(gap_begins, marks, strict=False),
        rest=cas.text[gap_begins[-1] :],
        tables=summary_tables(findings) | own_summaries(findings),
    )
