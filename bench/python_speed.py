"""Time the Python package beside SciPy and Polars, and check that they agree.

pip install . scipy polars && python bench/python_speed.py
"""

import json
import math
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.special import expit, ndtr, ndtri

import repliq

K = float(-ndtri(0.025))
ROOT_HALF = math.sqrt(0.5)
THREE = ["prob_true_direction", "prob_same_sign", "prob_significant"]
RECORD = Path(__file__).resolve().parents[1] / "crates/core/src/track/records/general.json"
Work = Callable[[], object]


def compare(case: str, ours: Work, theirs: Work, calls: int = 1) -> None:
    """Print the best of seven turns each."""
    turns = [[timeit.timeit(work, number=calls) for work in (ours, theirs)] for _ in range(7)]
    own, peer = np.min(turns, axis=0) / calls
    scale, unit = (1e3, "ms") if calls == 1 else (1e6, "µs")
    print(f"{case:42}{own * scale:8.2f} {unit}{peer * scale:9.2f} {unit}{peer / own:7.1f} times")


def with_scipy(p: Any) -> Any:
    """Give Llewelyn's probability of significance in the fewest operations."""
    return ndtr(ndtri(p * 0.5) * -ROOT_HALF - K)


def arrays(name: str, p: Any) -> None:
    """Time a large array on one core and on all."""
    error = np.abs(repliq.prob_significant(p) / with_scipy(p) - 1).max()
    print(f"{name}: the largest relative difference is {error:.1e}")
    compare("  on one core", lambda: repliq.prob_significant(p, threads=1), lambda: with_scipy(p))
    compare("  on every core", lambda: repliq.prob_significant(p), lambda: with_scipy(p))


def with_polars(frame: pl.DataFrame, track: dict[str, float] | None) -> pl.DataFrame:
    """Add the columns as expressions, which Polars spreads over its threads."""
    has_error = "se" in frame.columns
    z = (pl.col("beta") / pl.col("se")).abs() if has_error else -ndtri(pl.col("p") * 0.5)
    own = pl.col("z")
    columns = dict(zip(THREE, map(ndtr, [own, own * ROOT_HALF, own * ROOT_HALF - K]), strict=True))
    if track:
        real = expit(track["a"] + track["b"] * own * own)
        spread = (1 + track["rho"] ** 2 + track["tau"] ** 2 * own * own.sqrt()).sqrt()
        for name, k in ("track_same_sign", 0.0), ("track_significant", K):
            columns[name] = (1 - real) * ndtr(-k) + real * ndtr((track["rho"] * own - k) / spread)
    return frame.lazy().with_columns(z=z).with_columns(**columns).drop("z").collect()


def frames(name: str, frame: pl.DataFrame, track: dict[str, float] | None) -> None:
    """Time one frame, with the default columns or with Llewelyn's three."""
    add = None if track else THREE
    theirs = with_polars(frame, track)
    ours = repliq.annotate(frame, add=add).select(theirs.columns)
    np.testing.assert_allclose(ours.to_numpy(), theirs.to_numpy(), rtol=1e-9)
    compare(name, lambda: repliq.annotate(frame, add=add), lambda: with_polars(frame, track))


def main() -> None:
    """Run every case."""
    rng = np.random.default_rng()
    print(f"{'':42}{'repliq':>11}{'peer':>12}")
    arrays("1e7 uniform P values", rng.uniform(size=10**7))
    arrays("1e7 log-uniform down to 1e-300", 10 ** rng.uniform(-300, 0, 10**7))
    few = rng.uniform(size=100)
    compare("1 value", lambda: repliq.prob_significant(0.03), lambda: with_scipy(0.03), 50_000)
    compare("100 values", lambda: repliq.prob_significant(few), lambda: with_scipy(few), 10_000)

    record = json.loads(RECORD.read_text())["parameters"]
    z, se = 1.5 * rng.standard_normal(5_000_000), rng.uniform(0.002, 0.05, 5_000_000)
    for name, columns in (
        ("P", {"p": 2 * ndtr(-np.abs(z))}),
        ("beta, SE", {"beta": z * se, "se": se}),
    ):
        frames(f"5e6 Polars rows of {name}, default", pl.DataFrame(columns), record)
        frames(f"5e6 Polars rows of {name}, three columns", pl.DataFrame(columns), None)


if __name__ == "__main__":
    main()
