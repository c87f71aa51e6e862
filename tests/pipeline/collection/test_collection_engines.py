import pytest
from cassis.typesystem import TypeNotFoundError

from casflow.pipeline import Annotator, Pipeline
from casflow.pipeline.collection.outcomes import failure_of
from casflow.pipeline.engine.catalogue import BUILT_IN
from tests.pipeline.collection.support import (
    PATIENT,
    casflow_run,
    contents,
    read_records,
    trouble_descriptor,
    write_notes,
)

EXAMPLE = BUILT_IN / "collections/notes_to_tables.xml"


@pytest.fixture
def engine(tmp_path):
    """The shipped example, with Trouble for its pipeline."""
    trouble_descriptor(tmp_path)
    path = tmp_path / "cpe.xml"
    path.write_text(EXAMPLE.read_text().replace('name="casflow.descriptors.clinical"', 'location="trouble.xml"'))
    return path


@pytest.fixture
def own_reader(engine):
    engine.with_name("counting.xml").write_text("""<collectionReaderDescription>
      <frameworkImplementation>org.apache.uima.python</frameworkImplementation>
      <implementationName>trouble:Counting</implementationName>
      <processingResourceMetaData><name>counting</name></processingResourceMetaData>
    </collectionReaderDescription>""")
    shipped = 'name="casflow.descriptors.primitives.file_reader"'
    engine.write_text(engine.read_text().replace(shipped, 'location="counting.xml"'))
    return engine


def test_the_shipped_example_runs(tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.txt").write_text("She takes aspirin 81 mg daily.")
    assert casflow_run(EXAMPLE, cwd=tmp_path).returncode == 0
    assert "aspirin" in (tmp_path / "out/medications.csv").read_text()
    assert not (tmp_path / "out/xmi").exists()


def test_java_parses_the_shipped_example(java_uima):
    assert "CpeDescription" in java_uima("desc", EXAMPLE)


def test_the_command_and_python_write_the_same_files(engine, tmp_path):
    notes = write_notes(tmp_path / "notes.jsonl", 30)
    settings = ["--set", f"reader.inputs={notes}", "--set", f"writer.folder={tmp_path / 'command'}"]
    assert casflow_run("-p", engine, *settings, "--workers", 2).returncode == 0
    with Pipeline.load(engine, {"reader.inputs": notes, "writer.folder": tmp_path / "python"}) as pipeline:
        assert len(list(pipeline.stream(pipeline.reader.read(pipeline.typesystem)))) == 30
    assert contents(tmp_path / "command") == contents(tmp_path / "python")


def test_a_users_reader_feeds_the_workers(own_reader, tmp_path):
    assert casflow_run(own_reader, "-o", tmp_path / "elsewhere", "--workers", 2).returncode == 0
    records = read_records(tmp_path / "elsewhere/annotations.jsonl")
    assert [(r["id"], r["text"][:6], r["entities"][0]["begin"]) for r in records] == [
        (f"c{n}", f"Page\f{n}", 9) for n in range(3)
    ]


def test_a_reader_that_fails_stops_the_run_without_quoting_the_note(own_reader, tmp_path):
    result = casflow_run(own_reader, "--set", "reader.notes=500", "--set", "reader.fail_at=400", cwd=tmp_path)
    assert result.returncode == 3
    assert "reader raised ValueError at trouble:" in result.stderr
    assert PATIENT not in result.stderr


def test_a_reader_can_yield_texts(own_reader, tmp_path):
    assert casflow_run(own_reader, "--set", "reader.named=false", "-o", tmp_path / "texts").returncode == 0
    assert [record["id"] for record in read_records(tmp_path / "texts/annotations.jsonl")] == ["1", "2", "3"]


def test_a_failure_in_a_library_is_placed_in_the_component_that_called_it():
    class Misspelt(Annotator):
        def process(self, cas):
            cas.select("Drugs")

    pipeline = Pipeline.compose({"misspelt": Misspelt()})
    with pytest.raises(TypeNotFoundError) as error:
        pipeline("")
    assert failure_of(error.value, "", "", pipeline.steps).location.startswith(f"{__name__}:")


def test_a_second_pipeline_is_not_ignored(engine, tmp_path):
    result = casflow_run(engine, "-p", "medications", cwd=tmp_path)
    assert (result.returncode, "leave out -p" in result.stderr) == (2, True)
