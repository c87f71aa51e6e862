"""Measures nightly runs against a database: memory, the cost of an update, and updates that are killed.

python -m tools.nightly DATABASE_URL

The database must be an empty one of your own. The notes are one line each, so that the cost of storing shows.
"""

import hashlib
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from shutil import rmtree
from tempfile import TemporaryDirectory

import psutil
import sqlalchemy as sql

from casflow.pipeline.files.databases import Database

ALL, NIGHT, KILLED_NOTES, ROUNDS = 100_000, 1000, 2000, 10
DRUGS = ("aspirin", "metformin", "warfarin", "ramipril", "digoxin")
NOTES = sql.Table(
    "notes", sql.MetaData(), sql.Column("id", sql.Integer, primary_key=True), sql.Column("text", sql.Text)
)


class Hospital:
    def __init__(self, url: str, folder: Path) -> None:
        self.url, self.folder = url, folder
        self.connection = Database(url).connect(create=True).execution_options(isolation_level="AUTOCOMMIT")
        NOTES.create(self.connection)

    def write(self, ids: Iterable[int], edition: int) -> None:
        rows = [{"id": n, "text": f"Takes {DRUGS[(n + edition) % 5]} {edition + 1} mg daily. Bed {n}."} for n in ids]
        self.connection.execute(NOTES.delete().where(NOTES.c.id.between(rows[0]["id"], rows[-1]["id"])))
        self.connection.execute(NOTES.insert(), rows)

    def start(self, name: str, where: str, *options: str) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-m", "casflow.pipeline.cli", "run", self.url, "-p", "drugs", "--workers", "1"]
        command += ["--query", f"SELECT * FROM notes WHERE {where} ORDER BY id", "-o", str(self.folder / name)]
        command += ["--to", self.url, "--table-prefix", f"{name}_", *options]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def measure(self, title: str, name: str, where: str, *options: str) -> None:
        """Prints the CPU time of casflow's processes, and the main one's memory at each fifth of the way."""
        before, memory = sum(getrusage(RUSAGE_CHILDREN)[:2]), []
        process = self.start(name, where, *options)
        while process.poll() is None:
            with suppress(psutil.Error):
                memory.append(psutil.Process(process.pid).memory_info().rss >> 20)
            time.sleep(0.1)
        assert process.returncode == 0, title
        fifths = [max(memory[: len(memory) * part // 5 + 1]) for part in range(1, 6)]
        print(f"| {title} | {sum(getrusage(RUSAGE_CHILDREN)[:2]) - before:.1f} s | {fifths} MB |", flush=True)

    def record(self, name: str) -> dict[str, object]:
        return dict(json.loads((self.folder / name / "run.json").read_bytes()))

    def state(self, name: str) -> tuple[object, ...]:
        folder = self.folder / name
        files = {
            path.relative_to(folder): hashlib.sha1(path.read_bytes()).digest()
            for path in folder.rglob("*")
            if path.is_file() and path.name not in ("run.json", ".casflow-notes")
        }
        tables = ("medications", "ingredients", "adverse_events", "casflow_notes")
        return files, *(sorted(map(str, self.connection.exec_driver_sql(f"SELECT * FROM {name}_{t}"))) for t in tables)


def costs(hospital: Hospital) -> None:
    hospital.write(range(ALL), edition=0)
    hospital.measure(f"{ALL:,} notes", "big", "1 = 1")
    hospital.write(range(ALL - NIGHT // 2, ALL + NIGHT // 2), edition=1)
    tonight = f"id >= {ALL - NIGHT // 2}"
    hospital.measure(f"{NIGHT:,} notes alone", "small", tonight)
    hospital.measure(f"The same {NIGHT:,} as an update, half of them new", "big", tonight, "--update")
    hospital.write(range(NIGHT), edition=2)
    hospital.measure(f"An update whose query gives all notes, {NIGHT:,} of them changed", "big", "1 = 1", "--update")
    rmtree(hospital.folder / "big")


def kills(hospital: Hospital) -> None:
    formats, killed, equal = ("-f", "xmi,csv,jsonl,parquet,omop,fhir"), 0, 0
    hospital.write(range(KILLED_NOTES), edition=0)
    hospital.start("nightly", f"id < {KILLED_NOTES // 2}", *formats).wait()
    for night in range(1, ROUNDS + 1):
        first, end = random.randrange(KILLED_NOTES // 4), KILLED_NOTES // 2 + night * KILLED_NOTES // (2 * ROUNDS)
        hospital.write(range(first, end), edition=night)
        while True:
            before = hospital.record("nightly")
            process = hospital.start("nightly", f"id >= {first} AND id < {end}", *formats, "--update")
            while process.poll() is None and hospital.record("nightly") == before:
                time.sleep(0.01)
            try:
                assert process.wait(random.uniform(0, 2)) == 0
                break
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
                killed += 1
        hospital.start("whole", f"id < {end}", *formats, "--overwrite").wait()
        equal += hospital.state("nightly") == hospital.state("whole")
    print(f"{equal} of {ROUNDS} nights, with {killed} kills, ended equal to a whole run in files and database.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        site = Hospital(sys.argv[1], Path(scratch))
        costs(site)
        kills(site)
