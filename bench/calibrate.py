"""Times `repliq calibrate --fit` beside the same fits in NumPy and SciPy.

    python3 bench/calibrate.py target/release/repliq [PAIRS]

The peer has an analytic gradient and warm starts. It reads no file and scores nothing.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # type: ignore[import-untyped]

Array = NDArray[np.float64]

TRUTH = {"a": -0.5, "b": 0.15, "rho": 0.8, "tau": 0.6}
PAIRS_IN_A_CLUSTER = 4


def simulate(count: int, rng: np.random.Generator) -> Array:
    a, b, rho, tau = TRUTH.values()
    z, c = rng.gamma(3, 1, count), rng.lognormal(0.3, 0.8, count)
    real = rng.random(count) < 1 / (1 + np.exp(-a - b * z**2))
    effect = real * rng.normal(rho * z, np.sqrt(rho**2 + tau**2 * z**1.5))
    return np.array([z, rng.normal(effect * np.sqrt(c)), c])


def fit(pairs: Array, times: Array, start: Array) -> Array:
    z, repeat, c = pairs[:, times > 0]
    weight = times[times > 0] / times.sum()
    null, square, reach, spread = np.exp(-(repeat**2) / 2), z**2, z * np.sqrt(c), c * z**1.5

    def loss(free: Array) -> tuple[float, Array]:
        b, rho, tau = np.exp(free[1:])
        u = 1 / (1 + np.exp(-free[0] - b * square))
        precision = 1 / (1 + c * rho**2 + spread * tau**2)
        miss = repeat - rho * reach
        squared = miss * miss * precision
        real = np.exp(-squared / 2) * np.sqrt(precision)
        density = u * real + (1 - u) * null + 1e-20
        share = weight * u / density
        by_logit, by_real = share * (1 - u) * (real - null), share * real * precision
        by_variance = by_real * (squared - 1)
        by_rho = rho * (by_real * miss) @ reach + rho**2 * by_variance @ c
        slopes = [by_logit.sum(), b * by_logit @ square, by_rho, tau**2 * by_variance @ spread]
        return -float(weight @ np.log(density)), -np.array(slopes)

    options = {"gtol": 1e-2 / np.sqrt(times.sum()), "norm": 2}
    return np.asarray(minimize(loss, start, jac=True, method="BFGS", options=options).x)


def peer(pairs: Array, cluster: NDArray[np.int64], folds: int, resamples: int) -> None:
    rng, clusters = np.random.default_rng(2), int(cluster.max()) + 1
    estimate = fit(pairs, np.ones(len(cluster)), np.array([0, -1.6, 0, 0]))
    for fold in range(folds):
        fit(pairs, (cluster % folds != fold).astype(float), estimate)
    for _ in range(resamples):
        drawn = np.bincount(rng.integers(clusters, size=clusters), minlength=clusters)
        fit(pairs, drawn[cluster].astype(float), estimate)


def main(repliq: str, count: str = "100000") -> None:
    pairs = simulate(int(count), np.random.default_rng(1))
    cluster = np.arange(int(count), dtype=np.int64) // PAIRS_IN_A_CLUSTER
    with tempfile.TemporaryDirectory() as folder:
        table, record = Path(folder, "pairs.csv"), Path(folder, "record.json")
        rows = np.vstack([pairs, cluster]).T
        np.savetxt(table, rows, "%.8g", ",", header="z,rep_z,c,cluster", comments="")
        start = time.perf_counter()
        output = subprocess.check_output([repliq, "calibrate", table, "--fit", record, "--json"])
        ours = time.perf_counter() - start
    fitted = json.loads(output)["fit"]
    start = time.perf_counter()
    peer(pairs, cluster, fitted["folds"], fitted["resamples"])
    theirs = time.perf_counter() - start
    print(f"simulated from {TRUTH}\nrecovered {fitted['record']['parameters']}")
    print(f"{count} pairs: repliq {ours:.2f} s, SciPy {theirs:.2f} s, ratio {theirs / ours:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
