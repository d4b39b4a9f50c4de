import datetime
import logging
import os
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

import repliq

ADDED = [
    "prob_true_direction",
    "prob_same_sign",
    "prob_significant",
    "track_same_sign",
    "track_significant",
    "repliq_status",
]
KINDS = [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch]


def columns(frame):
    return pa.table(frame).to_pydict()


@pytest.mark.parametrize("kind", KINDS)
def test_a_frame_keeps_its_kind_and_gets_the_answers_of_a_file(kind, tmp_path):
    rng, rows = np.random.default_rng(1), 10_000
    beta = [None if at % 997 == 5 else x for at, x in enumerate(rng.normal(size=rows).tolist())]
    given = {"id": [f"rs{at}" for at in range(rows)], "BETA": beta, "SE": rng.uniform(0.2, 1, rows)}
    frame = kind({**given, "relative_size": 1 + np.arange(rows) % 3})
    before, result = columns(frame), repliq.annotate(frame, alpha=0.01)
    assert type(result) is type(frame) and columns(frame) == before

    pl.DataFrame(before).write_parquet(tmp_path / "in.parquet")
    repliq.table(tmp_path / "in.parquet", tmp_path / "out.parquet", alpha=0.01)
    assert list(columns(result)) == [*before, *ADDED]
    assert columns(result) == columns(pl.read_parquet(tmp_path / "out.parquet"))


@pytest.mark.parametrize("kind", KINDS)
def test_printed_results_are_read_and_faults_are_reported(kind):
    frame = kind({"result": ["t(28) = 2.2", "P < 0.001", None, "P = 7"]})
    with pytest.warns(repliq.RepliqWarning, match="Answered 2 of 4") as caught:
        result = columns(repliq.annotate(frame, add=["prob_significant", "repliq_status"]))
    assert caught[0].filename == __file__
    expected = repliq.assess("t(28) = 2.2").llewelyn.significant
    assert result["prob_significant"][0] == pytest.approx(expected, rel=1e-13)
    assert result["prob_significant"][2:] == [None, None]
    assert result["repliq_status"][0] == "ok" and len(set(result["repliq_status"])) == 4
    with pytest.raises(repliq.RepliqError, match="strict"):
        repliq.annotate(frame, strict=True)


@pytest.mark.parametrize("kind", KINDS)
def test_columns_can_be_named_and_the_reading_is_logged(kind, caplog):
    frame = kind({"odd name": [0.05], "other": [0.5]})
    with pytest.raises(repliq.RepliqError, match="column"):
        repliq.annotate(frame)
    with caplog.at_level(logging.INFO, "repliq"):
        result = repliq.annotate(frame, column={"p": "odd name"})
    assert columns(result)["prob_true_direction"] == pytest.approx([0.975])
    assert "odd name" in caplog.text


@pytest.mark.parametrize("kind", KINDS)
def test_a_frame_with_no_rows_gets_the_columns(kind):
    assert list(columns(repliq.annotate(kind({"p": np.empty(0)})))) == ["p", *ADDED]


def test_pandas_keeps_its_index_and_its_odd_columns():
    index = pd.MultiIndex.from_tuples([("a", 2), ("a", 2), ("b", 1)], names=["site", "visit"])
    given = {
        "p": [0.03, "<0.001", pd.NA],
        7: [{}, [1], 2],
        "prob_same_sign": pd.Categorical([1, 2, 1]),
    }
    frame = pd.DataFrame(given, index=index)
    result = repliq.annotate(frame)
    pd.testing.assert_frame_equal(result.iloc[:, :3], frame, check_column_type=False)
    assert_allclose(result.prob_significant, repliq.prob_significant([0.03, 0.001, None]))
    assert "prob_same_sign_2" in result


def test_pandas_does_not_need_pyarrow():
    script = (
        "import sys; sys.modules['pyarrow'] = None; import pandas, repliq;"
        "print(repliq.annotate(pandas.DataFrame({'id': ['a'], 'z': [2]})).repliq_status[0])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "ok\n"


def test_polars_takes_chunks_and_any_types():
    part = pl.DataFrame(
        {
            "p": pl.Series([0.5, 0.25], dtype=pl.Float32),
            "thing": pl.Series([object(), object()], dtype=pl.Object),
            "none": [None, None],
            "kind": pl.Series(["a", "b"], dtype=pl.Categorical),
            "day": [datetime.date(2020, 1, 1)] * 2,
            "list": [[1], [2]],
        }
    )
    frame = pl.concat([part, part.slice(1)], rechunk=False)
    expected = repliq.prob_significant([0.5, 0.25, 0.25])
    assert_allclose(repliq.annotate(frame)["prob_significant"], expected)


@pytest.mark.parametrize("frame", [[0.1], pd.Series([0.1]), pl.LazyFrame({"p": [0.1]})], ids=type)
def test_what_is_not_a_frame_is_refused(frame):
    with pytest.raises(repliq.UnreadableError, match="not a data frame"):
        repliq.annotate(frame)


@pytest.fixture
def spark(monkeypatch, tmp_path):
    sql = pytest.importorskip("pyspark.sql")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark needs Java")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    settings = {"spark.ui.enabled": "false", "spark.sql.warehouse.dir": str(tmp_path)}
    session = sql.SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


def test_spark_answers_lazily_and_alike_in_every_partition(spark, tmp_path):
    # The last partition has no result at all, and the record is gone before any task runs.
    p = "if(id < 15000, (id + 1) / 20000, null) as `p.value`"
    frame = spark.range(20_000, numPartitions=4).selectExpr("id", "concat('rs', id) as snp", p)
    record = tmp_path / "ours.json"
    repliq.calibrate("examples/ab-tests.csv", fit=record)
    expected = repliq.annotate(frame.toArrow(), track=record)
    result = repliq.annotate(frame, track=record)
    record.unlink()
    assert result.toArrow().to_pydict() == expected.to_pydict()
    assert repliq.annotate(frame.where("id < 0")).count() == 0
    with pytest.raises(repliq.RepliqError):
        repliq.annotate(frame.select("snp"))


def test_a_column_that_is_a_view_of_packed_records():
    records = np.array([(1, 0.05), (2, 0.01), (3, 0.2)], dtype=[("id", "i1"), ("p", "f8")])
    frame = repliq.annotate(pd.DataFrame({"p": records["p"]}, copy=False))
    assert_allclose(frame["prob_true_direction"], [0.975, 0.995, 0.9])
