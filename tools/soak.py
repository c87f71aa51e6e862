"""Long runs of `casflow run`: flat memory, the gain from a second worker, and resuming after kill -9.

python -m tools.soak NOTES.jsonl [--documents 100000] [--pipeline clinical] [--formats xmi,csv] [--only resume]

The notes are repeated under new ids up to the number asked for. It exits with 1 if a target is missed.
"""

import argparse
import hashlib
import json
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import psutil

MOST_GROWTH = 0.10
LEAST_GAIN = 1.8
KILLED_RUNS = 10


@dataclass
class Command:
    notes: Path
    output: Path
    pipeline: str
    formats: str

    def start(self, workers: int) -> "subprocess.Popen[bytes]":
        arguments = [self.notes, "-o", self.output, "-p", self.pipeline, "-f", self.formats, "--workers", workers]
        command = [sys.executable, "-m", "casflow.pipeline.cli", "run", *map(str, arguments)]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL)

    def documents_done(self) -> int:
        try:
            return int(json.loads((self.output / "run.json").read_bytes())["read"])
        except FileNotFoundError:
            return 0

    def watch(self, workers: int) -> tuple[float, list[tuple[int, int]]]:
        """Run to the end. Returns the seconds, and samples of documents done with the memory of all processes."""
        began, samples = time.monotonic(), []
        process = self.start(workers)
        while not has_ended(process, 0.25):
            with suppress(psutil.Error):
                main = psutil.Process(process.pid)
                samples.append((self.documents_done(), sum(p.memory_info().rss for p in [main, *main.children()])))
        if process.returncode:
            sys.exit(f"the run exited with {process.returncode}: {process.args!r}")
        return time.monotonic() - began, samples

    def take_digest(self) -> str:
        """A digest of the output apart from its record and ledger. The output is then deleted."""
        digest = hashlib.sha256()
        for path in sorted(self.output.rglob("*")):
            if path.is_file() and path.name not in ("run.json", ".casflow-notes"):
                with path.open("rb") as stream:
                    digest.update(bytes(path.relative_to(self.output)) + hashlib.file_digest(stream, "sha1").digest())
        shutil.rmtree(self.output)
        return digest.hexdigest()


def has_ended(process: "subprocess.Popen[bytes]", seconds: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None


def repeat_notes(source: Path, count: int, target: Path) -> Path:
    texts = [json.loads(line)["text"] for line in source.read_bytes().splitlines()]
    with target.open("w") as stream:
        for number, text in enumerate(islice(cycle(texts), count)):
            stream.write(json.dumps({"id": f"note-{number}", "text": text}) + "\n")
    return target


def scale(command: Command, count: int) -> bool:
    seconds, digests, met = [], set(), True
    for workers in (1, 2):
        elapsed, samples = command.watch(workers)
        seconds.append(elapsed)
        digests.add(command.take_digest())
        later = [memory for done, memory in samples if done >= count // 10]
        growth = max(later) / later[0] - 1
        met &= growth <= MOST_GROWTH
        print(
            f"{workers} worker(s): {count:,} notes in {elapsed:.1f} s; {later[0] / 2**20:.0f} MB at a tenth of them, "
            f"at most {max(later) / 2**20:.0f} MB afterwards ({growth:+.1%})"
        )
    gain = seconds[0] / seconds[1]
    print(f"Two workers give {gain:.2f} times one, and {'the same' if len(digests) == 1 else 'ANOTHER'} output.")
    return met and gain >= LEAST_GAIN and len(digests) == 1


def resume(command: Command, count: int) -> bool:
    """Each run is killed at a random moment, its resumption perhaps too, and then it goes on to the end."""
    chance = random.Random(0)
    seconds, _ = command.watch(2)
    unbroken, equal, runs = command.take_digest(), 0, 0
    while runs < KILLED_RUNS:
        killed_at = []
        for _ in range(chance.randint(1, 2)):
            process = command.start(chance.randint(1, 2))
            if not has_ended(process, chance.uniform(0, seconds)):
                process.send_signal(signal.SIGKILL)
                process.wait()
                killed_at.append(command.documents_done())
        command.watch(chance.randint(1, 2))
        is_equal = command.take_digest() == unbroken
        if killed_at:
            runs, equal = runs + 1, equal + is_equal
            print(f"Killed with {killed_at} of {count:,} stored: {'equal' if is_equal else 'DIFFERENT'}")
    print(f"{equal} of {runs} killed runs equal the unbroken one.")
    return equal == runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("notes", type=Path)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--killed-documents", type=int, default=2_000, help="The size of the runs that are killed.")
    parser.add_argument("--pipeline", default="clinical")
    parser.add_argument("--formats", default="xmi,csv")
    parser.add_argument("--only", choices=["scale", "resume"])
    given = parser.parse_args()
    trials: list[tuple[Callable[[Command, int], bool], int]] = [
        (scale, given.documents),
        (resume, given.killed_documents),
    ]
    met = True
    with tempfile.TemporaryDirectory() as name:
        for trial, count in trials:
            if given.only in (None, trial.__name__):
                notes = repeat_notes(given.notes, count, Path(name, "notes.jsonl"))
                met &= trial(Command(notes, Path(name, "out"), given.pipeline, given.formats), count)
    sys.exit(not met)


if __name__ == "__main__":
    main()
