"""docs/tutorial.md, from its rules to its scores. INCEpTION's part is simulated from the layers that we give it."""

import csv
import json
import shutil
from pathlib import Path

from casflow.pipeline.formats.inputs import read_cases
from tests.pipeline.exchange.inception.simulation import delete, imported, mark, write_export
from tests.support import casflow
from tests.test_manual import ROOT, blocks, commands

PAGE = ROOT / "docs/tutorial.md"


def correct_in_inception():
    layers = json.loads(Path("layers.json").read_text(encoding="utf-8"))
    assert [layer["uiName"] for layer in layers] == ["EjectionFraction", "Smoking"]
    assert [tag["tag_name"] for tag in layers[1]["features"][0]["tag_set"]["tags"]] == ["current", "former", "never"]
    copies = {cas.document_id: imported(cas, layers) for cas in read_cases([Path("found")])}
    delete(copies["chen"], "custom.Smoking", "quit smoking")
    copies["baker"].select("custom.Smoking")[1].status = "never"
    mark(copies["abel"], "custom.EjectionFraction", "50%", percent="50", historical=True)
    write_export(Path("export.zip"), layers, {f"{name}.xmi": {"ann": cas} for name, cas in copies.items()})


def cells(path, *columns):
    with Path(path).open(encoding="utf-8-sig") as stream:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(stream)]


def test_the_tutorial(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs/examples", tmp_path / "docs/examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    printed = {}
    for arguments in (arguments for block in blocks(PAGE, "sh") for arguments in commands(block)):
        if arguments[0] == "evaluate":
            correct_in_inception()
        result = casflow(*arguments)
        assert result.exit_code == 0, result.stderr
        printed[arguments[0]] = result.stdout

    shown = ["docs/examples/heart_rules.csv", "found/smoking.csv", "found/ejection_fraction.csv"]
    assert blocks(PAGE, "csv") == [Path(path).read_text(encoding="utf-8-sig") for path in shown]
    assert printed["evaluate"].split() == blocks(PAGE, "text")[-1].split(), printed["evaluate"]
    assert cells("errors.csv", "measure", "error", "gold", "predicted") == [
        ("EjectionFraction", "missed", "50%", ""),
        ("Smoking status", "value", "never", "current"),
        ("Smoking", "spurious", "", "quit smoking"),
    ]
    assert cells("corrected/smoking.csv", "text", "section", "status") == [
        ("Former smoker", "social_history", "former"),
        ("smoker", "family_history", "current"),
        ("smoker", "social_history", "never"),
        ("smokes", "", "current"),
    ]
    assert cells("corrected/ejection_fraction.csv", "percent", "historical")[:2] == [("35", "False"), ("50", "True")]
