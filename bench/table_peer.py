"""The work of `repliq table` in streaming Polars and SciPy: table_peer.py WORK IN OUT.

Text is kept as text, and only the columns that are needed are turned into numbers.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit, ndtr, ndtri, stdtr

Floats = NDArray[np.float64]
CRITICAL = -ndtri(0.025)
RECORD = Path(__file__).parents[1] / "crates/core/src/track/records/general.json"
FIT = json.loads(RECORD.read_text())["parameters"]


def numbers(rows: pl.DataFrame, name: str) -> Floats:
    """Return a column as floats."""
    return rows[name].cast(pl.Float64).to_numpy()


def llewelyn(z: Floats) -> dict[str, Floats]:
    """Answer the three questions."""
    widened = z / np.sqrt(2)
    return {
        "prob_true_direction": ndtr(z),
        "prob_same_sign": ndtr(widened),
        "prob_significant": ndtr(widened - CRITICAL),
    }


def track_record(z: Floats) -> dict[str, Floats]:
    """Answer the two questions about a repeat from the general track record."""
    real = expit(FIT["a"] + FIT["b"] * z * z)
    mean = FIT["rho"] * z
    sd = np.sqrt(1 + FIT["rho"] ** 2 + FIT["tau"] ** 2 * z * np.sqrt(z))
    return {
        "track_same_sign": (1 - real) * 0.5 + real * ndtr(mean / sd),
        "track_significant": (1 - real) * 0.025 + real * ndtr((mean - CRITICAL) / sd),
    }


def from_estimate(rows: pl.DataFrame) -> pl.DataFrame:
    """Add three columns from an estimate and its SE."""
    return rows.with_columns(**llewelyn(np.abs(numbers(rows, "beta") / numbers(rows, "se"))))


def from_p(rows: pl.DataFrame) -> pl.DataFrame:
    """Add three columns from a P value."""
    return rows.with_columns(**llewelyn(-ndtri(numbers(rows, "p") / 2)))


def from_t(rows: pl.DataFrame) -> pl.DataFrame:
    """Add three columns from t and its degrees of freedom."""
    tail = stdtr(numbers(rows, "df"), -np.abs(numbers(rows, "t")))
    return rows.with_columns(**llewelyn(-ndtri(tail)))


def six_columns(rows: pl.DataFrame) -> pl.DataFrame:
    """Add the default columns from an estimate and its SE."""
    z = np.abs(numbers(rows, "beta") / numbers(rows, "se"))
    return rows.with_columns(**llewelyn(z), **track_record(z), repliq_status=pl.lit("ok"))


def with_range(rows: pl.DataFrame) -> pl.DataFrame:
    """Add three columns, and the probability that the true value is above 0.01."""
    beta, se = numbers(rows, "beta"), numbers(rows, "se")
    return rows.with_columns(**llewelyn(np.abs(beta / se)), prob_in_range=ndtr((beta - 0.01) / se))


WORK: dict[str, Callable[[pl.DataFrame], pl.DataFrame]] = {
    "estimate": from_estimate,
    "p": from_p,
    "t": from_t,
    "six": six_columns,
    "range": with_range,
}


def main(work: str, source: str, target: str) -> None:
    """Annotate one file."""
    add = WORK[work]
    if source.endswith(".xlsx"):
        add(pl.read_excel(source)).write_excel(target)
        return
    separator = "," if source.endswith(".csv") else "\t"
    if source.endswith(".parquet"):
        rows = pl.scan_parquet(source)
    else:
        rows = pl.scan_csv(source, separator=separator, infer_schema=False)
    schema = add(pl.DataFrame(schema=rows.collect_schema())).schema
    rows = rows.map_batches(add, streamable=True, schema=schema)
    if target.endswith(".parquet"):
        rows.sink_parquet(target, compression="snappy", statistics=False)
    elif target.endswith(".gz"):
        rows.sink_csv(
            target,
            separator=separator,
            quote_style="never",
            compression="gzip",
            compression_level=1,
        )
    else:
        rows.sink_csv(
            target, separator=separator, quote_style="necessary" if separator == "," else "never"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
