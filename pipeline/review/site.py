"""Writes the review page: a small overview that opens at once, and script files that it loads when needed.

A page opened from disk may not fetch files, but it may load scripts. So each data file is one call of `casflowData`.
"""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from casflow.pipeline.cas import Cas
from casflow.pipeline.clinical.findings import Findings
from casflow.pipeline.clinical.verdicts import as_found
from casflow.pipeline.errors import ConfigurationError
from casflow.pipeline.files.private import OWNER_ONLY, make_folder, open_to_write
from casflow.pipeline.formats.folders import REVIEW_ASSETS, REVIEW_DATA, RUN_MARK, remove_unfinished_review
from casflow.pipeline.review.disproportionality import Ratio
from casflow.pipeline.review.index import CollectionIndex
from casflow.pipeline.review.kept import note_key
from casflow.pipeline.review.notes import candidates_of, note_data

PAGE = Path(__file__).with_name("page")
NOTES_IN_A_FILE = 50


def write_review(cases: Iterable[Cas], folder: Path) -> Path:
    """Returns the page to open. An earlier page is replaced only at the end; other files in the folder stay."""
    data, assets, page = folder / REVIEW_DATA, folder / REVIEW_ASSETS, folder / "index.html"
    if page.exists() and not assets.is_dir():
        raise ConfigurationError(f"{page}: not a review page, so it is left alone; choose another folder with -o")
    # Inside a run's folder the page is for whoever may read the run.
    mode = make_folder(folder, make_folder(folder.parent) if (folder.parent / RUN_MARK).exists() else OWNER_ONLY)
    remove_unfinished_review(folder)
    with TemporaryDirectory(prefix=f"{REVIEW_DATA}-unfinished-", dir=folder) as scratch:
        fresh = Path(scratch, "new")
        make_folder(fresh, mode)
        _write_data(cases, fresh)
        if data.exists():
            data.rename(Path(scratch, "old"))
        fresh.rename(data)
    make_folder(assets, mode)
    for asset in PAGE.iterdir():
        with open_to_write(page if asset.name == page.name else assets / asset.name, mode) as copy:
            copy.write(asset.read_bytes())
    return page


def _write_data(cases: Iterable[Cas], folder: Path) -> None:
    index = CollectionIndex()
    documents: list[str] = []
    keys: list[str] = []
    batch: list[dict[str, Any]] = []
    for number, cas in enumerate(cases):
        findings = Findings(as_found(cas))
        candidates = candidates_of(findings)
        batch.append(note_data(findings, candidates, index.add(number, findings, candidates)))
        documents.append(findings.document or f"note {number + 1}")
        keys.append(note_key(findings.document, cas.text))
        if len(batch) == NOTES_IN_A_FILE:
            _write_script(folder, f"notes-{number // NOTES_IN_A_FILE}", batch)
            batch = []
    if batch:
        _write_script(folder, f"notes-{len(documents) // NOTES_IN_A_FILE}", batch)
    for position, dot in index.dots.items():
        _write_script(folder, "dot-{}-{}-{}".format(*position), dot.pairs())
    notes = {"documents": documents, "keys": keys, "notesInAFile": NOTES_IN_A_FILE}
    _write_script(folder, "overview", notes | _overview(index))


def _overview(index: CollectionIndex) -> dict[str, Any]:
    """Rows are arrays to keep the file small; data.js names their cells."""
    return {
        "ingredients": list(index.ingredients),
        "events": list(index.events),
        "dots": [(*place, dot.count_notes(), dot.candidates, dot.found) for place, dot in sorted(index.dots.items())],
        "pairs": [
            (*pair, index.found[pair], counts, counts.is_lead)
            + ((_rounded(counts.prr), _rounded(counts.ror)) if counts.comparable else ())
            for pair, counts in index.tables()
        ],
        "combinations": [(*combination, with_both) for combination, with_both in index.combinations()],
    }


def _rounded(ratio: Ratio) -> list[float]:
    return [float(f"{number:.3g}") for number in ratio]


def _write_script(folder: Path, name: str, value: object) -> None:
    with open_to_write(folder / f"{name}.js", make_folder(folder)) as script:
        script.write(b'casflowData("%s",%s);\n' % (name.encode(), msgspec.json.encode(value)))
