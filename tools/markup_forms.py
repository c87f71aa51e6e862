"""Writes notes in each form of markup, and counts how many of their plain text's ingredient rows are still found.

python -m tools.markup_forms NOTES.jsonl
"""

import csv
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from casflow.pipeline import Pipeline
from casflow.pipeline.formats.inputs import read_cases
from casflow.pipeline.tables import tables

COMPARED = ("document", "ingredient", "status", "current")
_ITEM = re.compile(r"([-*•]|\d+\.) +(.*)")


def _kind(line: str) -> str:
    item = _ITEM.match(line)
    return "table" if " | " in line else "p" if not item else "ol" if item[1][0].isdigit() else "ul"


def as_html(text: str) -> str:
    """With real lists and tables, as an editor saves it."""
    blocks = []
    for kind, lines in groupby(map(escape, text.split("\n")), _kind):
        if kind == "p":
            blocks += [f"<p>{line or '&nbsp;'}</p>" for line in lines]
        elif kind == "table":
            rows = "".join(f"<tr><td>{line.replace(' | ', '</td><td>')}</td></tr>" for line in lines)
            blocks.append(f"<table>{rows}</table>")
        else:
            items = "".join(_ITEM.sub(r"<li>\2</li>", line, 1) for line in lines)
            blocks.append(f"<{kind}>{items}</{kind}>")
    return "<html><body>\n" + "\n".join(blocks) + "\n</body></html>"


def as_rtf(text: str) -> str:
    escaped = re.sub(r"[^\x00-\x7f]", lambda sign: f"\\u{ord(sign[0])}?", re.sub(r"[\\{}]", r"\\\g<0>", text))
    lines = [
        r"\trowd " + line.replace(" | ", r"\cell ") + r"\cell\row" if " | " in line else line + r"\par"
        for line in escaped.replace("\t", r"\tab ").split("\n")
    ]
    return r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}\f0 " + "\r\n".join(lines) + "}"


def as_hl7(text: str) -> str:
    codes = {"\\": "E", "|": "F", "^": "S", "&": "T", "~": "R", "\n": ".br"}
    return text.translate({ord(sign): f"\\{code}\\" for sign, code in codes.items()})


FORMS: dict[str, Callable[[str], str]] = {
    "HTML with paragraphs, lists and tables": as_html,
    "HTML with <br>": lambda text: escape(text).replace("\n", "<br>"),
    "RTF": as_rtf,
    "HL7 escapes": as_hl7,
    "Literal \\n": lambda text: text.replace("\n", "\\n"),
    "Excel's _x000D_": lambda text: text.replace("\n", "_x000D_"),
    "Line breaks as two spaces": lambda text: text.replace("\n", "  "),
}


def ingredient_rows(pipeline: Pipeline, texts: Iterable[str]) -> Counter[tuple[object, ...]]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "notes.csv")
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("id", "text"), *enumerate(texts)])
        rows = tables(pipeline.stream(read_cases([path]))).ingredients
    return Counter(tuple(row[name] for name in COMPARED) for row in rows)


def main() -> None:
    texts = [json.loads(line)["text"] for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    pipeline = Pipeline.load("clinical")
    plain = ingredient_rows(pipeline, texts)
    print(f"| Form | Of {plain.total()} rows, the same | Other rows |\n|---|---|---|")
    for name, convert in FORMS.items():
        rows = ingredient_rows(pipeline, map(convert, texts))
        print(f"| {name} | {(rows & plain).total() / plain.total():.1%} | {(rows - plain).total()} |")


if __name__ == "__main__":
    main()
