"""Scoring and fitting a track record. The peer fits with an analytic gradient and warm starts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from .case import RNG, Case, everywhere, write_csv
from .work import REPLIQ, Command, Python

Array = NDArray[np.float64]

TRUTH = {"a": -0.5, "b": 0.15, "rho": 0.8, "tau": 0.6}
PAIRS_IN_A_CLUSTER, FOLDS = 4, 10
CHECKED = " ".join(f"fit.record.parameters.{name}" for name in TRUTH)


def simulate(count: int, table: Path) -> Array:
    a, b, rho, tau = TRUTH.values()
    z, c = RNG.gamma(3, 1, count), RNG.lognormal(0.3, 0.8, count)
    real = RNG.random(count) < 1 / (1 + np.exp(-a - b * z**2))
    effect = real * RNG.normal(rho * z, np.sqrt(rho**2 + tau**2 * z**1.5))
    repeat = RNG.normal(effect * np.sqrt(c))
    write_csv(table, z=z, rep_z=repeat, c=c, cluster=np.arange(count) // PAIRS_IN_A_CLUSTER)
    return np.array([z, repeat, c])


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


def peer(pairs: Array, resamples: int) -> list[float]:
    """Make repliq's fits, but read no file and score nothing."""
    cluster = np.arange(pairs.shape[1]) // PAIRS_IN_A_CLUSTER
    clusters = int(cluster.max()) + 1
    estimate = fit(pairs, np.ones(len(cluster)), np.array([0, -1.6, 0, 0]))
    for fold in range(FOLDS):
        fit(pairs, (cluster % FOLDS != fold).astype(float), estimate)
    for _ in range(resamples):
        drawn = np.bincount(RNG.integers(clusters, size=clusters), minlength=clusters)
        fit(pairs, drawn[cluster].astype(float), estimate)
    return [estimate[0], *np.exp(estimate[1:])]


def cases(folder: Path) -> Iterator[Case]:
    table = folder / "pairs.csv"
    for count, resamples in (1000, 1000), (100_000, 100):
        scipy = Python(partial(peer, simulate(count, table), resamples))
        yield Case(f"Score {count:,} pairs", everywhere("calibrate", [table], "pairs"))
        ours = everywhere("calibrate", [table], CHECKED, fit=folder / "record.json")
        yield Case(f"Fit {count:,} pairs", ours, [("SciPy", scipy)], 0.05)


def sized(folder: Path, times: int) -> dict[str, Command]:
    simulate(100_000 * times, folder / "pairs.csv")
    return {"Score 100,000 pairs": Command([REPLIQ, "calibrate", folder / "pairs.csv", "--json"])}
