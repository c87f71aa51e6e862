"""Makes the files in 0.1.0/: what users stored with that release. It needs Playwright and Chromium.

Run it with the Python of a checkout of commit f3025af: python store_with_release.py CHECKOUT

It leaves three things as they are. tables/ is what a user writes. The models in trained/ come from the release's
`casflow train --from-scratch` on a few notes, and decided.xmi is its XMI of a note with review decisions.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from casflow.pipeline import Pipeline

STORED = Path(__file__).resolve().with_name("0.1.0")
TABLES = {
    "sections.extra_headings": "headings.csv",
    "gazetteer.drug_vocabularies": "formulary.csv",
    "gazetteer.synonym_lists": "synonyms.txt",
    "gazetteer.blocked_lists": "blocked.txt",
    "screen.rule_tables": "mentions.tsv",
    "context.extra_rules": "context.csv",
    "status.extra_rules": "status.csv",
    "sig.extra_routes": "routes.csv",
    "triggers.extra_tables": "triggers.tsv",
}


def casflow(*arguments):
    subprocess.run([sys.executable, "-m", "casflow.pipeline.cli", *map(str, arguments)], check=True)


def store_runs():
    for name, arguments in {
        "run": ["notes", "-f", "xmi,jsonl,csv"],
        "gazetteer_run": ["notes/copd.txt", "-p", "adverse-events", "-f", "json"],
    }.items():
        casflow("run", *arguments, "-o", name)
        shutil.rmtree(STORED / name, ignore_errors=True)
        shutil.copytree(name, STORED / name)


def store_decisions():
    """Accepts the page's first pair and rejects its second."""
    casflow("review", "run")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        page.goto(Path("run/review/index.html").resolve().as_uri())
        for button in ("#accept", "#reject"):
            page.click(button)
            page.wait_for_timeout(1000)
        with page.expect_download() as download:
            page.click("#export")
        download.value.save_as(STORED / "decisions.jsonl")


def store_descriptors():
    """`casflow train` saves its descriptor in the same way."""
    models = {f"{path.stem}.model": path for path in (STORED / "trained").glob("*.npz")}
    models["find_reason.phrase_model"] = models.pop("find_reason.phrases.model")
    Pipeline.load("clinical", models).save(STORED / "trained/pipeline.xml")
    tables = {key: STORED / "tables" / name for key, name in TABLES.items()}
    Pipeline.load("clinical", tables | {"reconciler.sources": "find_reason"}).save(STORED / "saved.xml")


def store_manual(checkout):
    """The Python examples of each page, and each component's class and parameters."""
    parts = ["# The Python examples in the manual of casflow 0.1.0"]
    for page in [checkout / "README.md", *sorted(checkout.glob("docs/*.md"))]:
        if examples := re.findall(r"^```python\n.*?^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
            parts += [f"## {page.name}", *examples]
    (STORED / "manual.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
    components = {}
    for path in sorted(checkout.glob("descriptors/primitives/*.xml")):
        step = Pipeline.load(path, initialize=False).steps[0]
        components[path.stem] = " ".join([step.descriptor.implementation, *step.parameters])
    (STORED / "components.json").write_text(json.dumps(components, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        shutil.copytree(release / "docs/examples/notes", "notes")
        store_runs()
        store_decisions()
    os.chdir(STORED)
    store_descriptors()
    store_manual(release)
