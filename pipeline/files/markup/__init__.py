"""Notes in markup become plain text, with their lines, lists and table cells."""

from collections.abc import Callable

from casflow.pipeline.files.markup import escapes
from casflow.pipeline.files.markup.flattened import restore_line_breaks
from casflow.pipeline.files.markup.html import from_entities, from_html
from casflow.pipeline.files.markup.rtf import from_rtf

FORMS: dict[str, Callable[[str], str | None]] = {
    "excel_escapes": escapes.from_excel,
    "hl7_escapes": escapes.from_hl7,
    "rtf": from_rtf,
    "backslash_escapes": escapes.from_backslashes,
    "html_entities": from_entities,
    "html": from_html,
    "flattened_lines": restore_line_breaks,
}
"""Each gives None for a text that is not in its form. One can wrap another, so the outermost come first."""


def plain_text(text: str) -> tuple[str, list[str]]:
    """The text, and the forms that it was taken out of. Plain text comes back as it is."""
    found: list[str] = []
    for form, convert in FORMS.items():
        if (converted := convert(text)) is not None:
            text = converted
            found.append(form)
    return text, found
