"""The product as a user gets it: a wheel, installed outside the checkout, with no network."""

import csv
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = ("annotators", "descriptors", "pipeline", "typesystems", "pyproject.toml", "README.md", "LICENSE", "NOTICE")
NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise RuntimeError("the network was used")

sys.addaudithook(refuse)
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built through an sdist, and from a copy, so that no stale build folder plays a part."""
    source = tmp_path_factory.mktemp("source")
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", source], check=True, capture_output=True)
    return next((source / "dist").glob("*.whl"))


@pytest.fixture(scope="module")
def casflow(wheel, tmp_path_factory):
    home = tmp_path_factory.mktemp("installed")
    venv.create(home / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home / "env", "platbase": home / "env"})
    python = shutil.which("python", path=paths["scripts"])
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel]
    subprocess.run(install, check=True, capture_output=True)
    # The dependencies are borrowed. The .pth files in their folder are not read, so the checkout stays out of sight.
    Path(paths["purelib"], "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\nimport no_network\n")
    Path(paths["purelib"], "no_network.py").write_text(NO_NETWORK)
    shutil.copytree(ROOT / "docs/examples", home / "examples")
    where = subprocess.check_output([python, "-c", "import casflow.pipeline as p; print(p.__file__)"], cwd=home)
    assert Path(where.decode().strip()).is_relative_to(home)

    def call(*arguments):
        command = [shutil.which("casflow", path=paths["scripts"]), *map(str, arguments)]
        result = subprocess.run(command, cwd=home, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stderr

    return call


def test_the_wheel_is_small(wheel):
    assert wheel.stat().st_size < 25_000_000


def test_the_main_job_runs(casflow, tmp_path):
    casflow("run", "examples/notes", "-o", tmp_path / "out")
    with (tmp_path / "out/adverse_events.csv").open(encoding="utf-8-sig", newline="") as table:
        assert ("Augmentin", "maculopapular rash") in [(row["drug"], row["event"]) for row in csv.DictReader(table)]
    assert len(list((tmp_path / "out/xmi").glob("*.xmi"))) == 3


@pytest.mark.parametrize("pipeline", ["halgrim2011", "ang2016"])
def test_the_data_of_other_pipelines_ships_too(casflow, tmp_path, pipeline):
    casflow("run", "examples/notes", "-p", pipeline, "-o", tmp_path / "out")
    assert "Clindamycin" in (tmp_path / "out/medications.csv").read_text(encoding="utf-8-sig")


def test_the_manuals_own_annotator_runs_on_two_workers(casflow, tmp_path):
    notes = tmp_path / "notes.csv"
    notes.write_text("id,text\n" + "".join(f"n{kilograms},She weighs {kilograms} kg.\n" for kilograms in range(1, 301)))
    descriptor = "examples/own_annotator/with_weights.xml"
    casflow("run", notes, "-o", tmp_path / "out", "-p", descriptor, "--set", "weights.heaviest=250", "--workers", 2)
    weighed = {path.stem for path in (tmp_path / "out/xmi").glob("*.xmi") if b"kilograms=" in path.read_bytes()}
    assert weighed == {f"n{kilograms}" for kilograms in range(1, 251)}
