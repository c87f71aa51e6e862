"""The recipe of docs/frames.md on a local Spark."""

import sys

import pandas
import pytest
from pyspark.sql import SparkSession

from casflow.pipeline import Pipeline
from casflow.pipeline.tables import schema, spark_schema, tables
from tests.test_manual import ROOT, blocks

NOTES = pandas.DataFrame(
    {
        "note_id": [1, 2, 3, 4],
        "patient_id": ["P1", "P2", "P3", "P4"],
        "text": ["Ex-smoker. Rash due to aspirin 81 mg daily.", "Nothing.", "", "Takes metformin. Never smoked."],
    }
)


@pytest.fixture(scope="module")
def spark():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        with builder.config("spark.driver.host", "127.0.0.1").getOrCreate() as session:
            yield session


@pytest.mark.parametrize("table", ["medications", "adverse_events", "ingredients", "smoking"])
def test_spark_gives_the_rows_of_one_process(spark, table):
    recipe = {
        "__name__": "__main__",
        "pandas": pandas,
        "tables": tables,
        "schema": schema,
        "spark_schema": spark_schema,
    }
    pipeline = recipe["pipeline"] = Pipeline.load(rules=ROOT / "docs/examples/heart_rules.csv")
    exec(blocks(ROOT / "docs/frames.md", "python")[-1], recipe)
    notes = spark.createDataFrame(NOTES).repartition(4)
    found = recipe["annotate"](notes, pipeline, table, ["patient_id"]).collect()
    expected = tables(pipeline.stream(NOTES)).by_name[table]
    assert expected
    assert sorted((row.asDict() for row in found), key=lambda row: row["document"]) == expected


def test_a_spark_frame_is_not_pulled_into_one_process(spark):
    with pytest.raises(TypeError, match="mapInPandas"):
        Pipeline.load("tokenizer").stream(spark.createDataFrame(NOTES))
