import os
import re
from contextlib import closing
from dataclasses import replace

import pytest

from casflow.pipeline import ConfigurationError, Pipeline
from casflow.pipeline.collection.job import Job
from casflow.pipeline.collection.pool import LocalPool
from tests.pipeline.collection.support import (
    PATIENT,
    casflow_run,
    contents,
    read_records,
    trouble_descriptor,
    write_notes,
)

SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn')"


def events(log):
    by_process = {}
    for line in log.read_text().splitlines():
        process, event = line.split(" ", 1)
        by_process.setdefault(process, []).append(event)
    return list(by_process.values())


def test_output_is_the_same_for_any_workers_start_method_and_hash_seed(trouble, tmp_path):
    notes = write_notes(tmp_path / "notes.jsonl", 200, {7: "RAISE"})
    results = []
    for seed, (workers, prelude) in enumerate([(1, None), (3, None), (2, SPAWN)]):
        out, environment = tmp_path / f"out{seed}", os.environ | {"PYTHONHASHSEED": str(seed)}
        arguments = [notes, "-p", trouble, "-o", out, "-f", "xmi,csv,jsonl,json", "--workers", workers]
        assert casflow_run(*arguments, prelude=prelude, env=environment).returncode == 1
        results.append(contents(out))
    assert results[0] == results[1] == results[2]
    assert [r["id"] for r in read_records(out / "annotations.jsonl")] == [f"n{n}" for n in range(200) if n != 7]


def test_documents_that_fail_hang_or_kill_cost_only_themselves(trouble, tmp_path):
    words = {0: "KILL", 3: "RAISE", 4: "QUOTE", 5: "EXIT", 90: "SEGFAULT", 91: "HANG", 93: "KILL", 119: "KILL"}
    notes, out = write_notes(tmp_path / "notes.jsonl", 120, words), tmp_path / "out"
    result = casflow_run(notes, "-p", trouble, "-o", out, "-f", "jsonl", "--workers", 2, "--timeout", 2)

    assert result.returncode == 1
    assert "8 documents failed" in result.stderr
    assert [r["id"] for r in read_records(out / "annotations.jsonl")] == [f"n{n}" for n in range(120) if n not in words]
    failures = read_records(out / "errors.jsonl")
    assert [(failure["id"], failure["error"]) for failure in failures] == [
        *[("n0", "WorkerDied"), ("n3", "ValueError"), ("n4", "InputError"), ("n5", "SystemExit")],
        *[("n90", "WorkerDied"), ("n91", "Timeout"), ("n93", "WorkerDied"), ("n119", "WorkerDied")],
    ]
    assert (failures[1]["component"], failures[1]["place"]) == ("trouble", f"{notes}:4")
    assert re.fullmatch(r"trouble:\d+ in process", failures[1]["location"])
    told = result.stdout + result.stderr + (out / "errors.jsonl").read_text() + (out / "run.json").read_text()
    assert PATIENT not in told


def test_the_timeout_counts_the_stages_of_a_document_together(run, trouble, tmp_path):
    slow = tmp_path / "slow.xml"
    Pipeline.compose({f"stage{n}": trouble for n in range(10)}, {f"stage{n}.pause": 0.6 for n in range(10)}).save(slow)
    run(write_notes(tmp_path / "notes.jsonl", 1), tmp_path / "out", pipeline=slow, timeout=1)
    assert [failure["error"] for failure in read_records(tmp_path / "out/errors.jsonl")] == ["Timeout"]


def test_a_document_whose_worker_dies_once_is_not_lost(run, tmp_path):
    notes, log = write_notes(tmp_path / "notes.jsonl", 100, {80: "ONCE"}), tmp_path / "log"
    record = run(notes, tmp_path / "out", settings={"log": log})
    assert "died" in log.read_text()
    assert (record.counts["documents"], record.counts["failed"]) == (100, 0)


def test_each_worker_goes_through_the_life_cycle(run, tmp_path):
    notes, log = write_notes(tmp_path / "notes.jsonl", 60), tmp_path / "log"
    run(notes, tmp_path / "out", settings={"log": log, "pause": 0.02}, workers=2)
    lives = events(log)
    assert [[event.split()[0] for event in life] for life in lives] == [["initialize", "complete", "destroy"]] * 2
    assert sum(int(life[1].split()[1]) for life in lives) == 60


def test_a_small_run_starts_one_worker(run, tmp_path):
    run(write_notes(tmp_path / "notes.jsonl", 3), tmp_path / "out", settings={"log": tmp_path / "log"}, workers=None)
    assert events(tmp_path / "log") == [["initialize", "complete 3", "destroy"]]


def test_a_long_run_takes_every_core(run, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2}, raising=False)
    monkeypatch.setattr("casflow.pipeline.collection.pool.GROW_AFTER_SECONDS", 0.05)
    settings = {"log": tmp_path / "log", "pause": 0.03}
    run(write_notes(tmp_path / "notes.jsonl", 60), tmp_path / "out", settings=settings, workers=None)
    assert len(events(tmp_path / "log")) == 3


def test_a_component_that_runs_alone_sees_every_document(run, tmp_path):
    alone, log = trouble_descriptor(tmp_path, parallel=False), tmp_path / "log"
    run(write_notes(tmp_path / "notes.jsonl", 50), tmp_path / "out", settings={"log": log}, pipeline=alone, workers=3)
    assert events(log) == [["initialize", "complete 50", "destroy"]]


def test_a_component_that_runs_alone_is_reported_if_it_lost_its_state(run, tmp_path):
    alone, notes = trouble_descriptor(tmp_path, parallel=False), write_notes(tmp_path / "n.jsonl", 5, {2: "ONCE"})
    record = run(notes, tmp_path / "out", settings={"log": tmp_path / "log"}, pipeline=alone)
    assert (record.counts["documents"], record.counts["failed"]) == (5, 1)
    assert "has not seen every document" in (tmp_path / "out/errors.jsonl").read_text()


def test_a_pipeline_that_does_not_start_leaves_the_earlier_output_alone(run, tmp_path):
    notes, out = write_notes(tmp_path / "notes.jsonl", 3), tmp_path / "out"
    run(notes, out)
    before = contents(out)
    (tmp_path / "drugs").write_text("unloadable")
    with pytest.raises(ConfigurationError, match=r"did not start: .*KeyError at trouble:\d+ in initialize"):
        run(notes, out, settings={"drugs": tmp_path / "drugs"}, overwrite=True)
    assert contents(out) == before


def test_a_worker_with_other_files_refuses_to_start(trouble):
    job = Job(str(trouble))
    checksum = job.files_checksum(job.load())
    assert replace(job, checksum=checksum).load().steps
    pool = LocalPool(replace(job, checksum=checksum + 1), 1)
    with closing(pool), pytest.raises(ConfigurationError, match="install the same on all"):
        pool.start()


def test_each_note_of_a_multiplier_gets_its_own_files(run, tmp_path):
    (tmp_path / "ward.txt").write_text("One.\n=====\nTwo.\n")
    record = run(tmp_path / "ward.txt", tmp_path / "out", pipeline="note-splitter")
    assert record.counts["documents"] == 2
    assert [r["id"] for r in read_records(tmp_path / "out/annotations.jsonl")] == ["ward-1", "ward-2"]
    assert sorted(path.name for path in (tmp_path / "out/xmi").glob("*.xmi")) == ["ward+1.xmi", "ward+2.xmi"]
