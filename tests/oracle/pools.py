"""Writes pools.csv: pools that have no closed form, integrated by mpmath.

python3 tests/oracle/pools.py > tests/oracle/pools.csv
"""

import csv
import sys
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import mpmath as mp

Real = Any
Curve = Callable[[Real], Real]
mp.mp.dps = 25


def normal(estimate: float, se: float) -> Curve:
    return lambda x: mp.npdf(x, estimate, se)


def student(mean: float, sd: float, n: int) -> Curve:
    return lambda x: (1 + n * (x - mean) ** 2 / sd**2 / (n - 1)) ** (-mp.mpf(n) / 2)


def count(events: int, total: int) -> Curve:
    return lambda p: p**events * (1 - p) ** (total - events)


def standardised(d: float, n1: int, n2: int) -> Curve:
    """The density of the noncentral t at its observed value, by the parabolic cylinder function."""
    unit, df = mp.sqrt(mp.mpf(1) / n1 + mp.mpf(1) / n2), n1 + n2 - 2
    t = d / unit

    def density(x: Real) -> Real:
        pull = t * x / unit / mp.sqrt(df + t * t)
        return mp.exp(pull**2 / 4 - (x / unit) ** 2 / 2) * mp.pcfd(-df, -pull)

    return density


def difference(first: tuple[int, int], second: tuple[int, int]) -> Curve:
    def density(x: Real) -> Real:
        ends = mp.linspace(max(0, -x), min(1, 1 - x), 5)
        return mp.quad(lambda p: count(*first)(p + x) * count(*second)(p), ends, maxdegree=4)

    return density


def risk_ratio_profile(first: tuple[int, int], second: tuple[int, int]) -> Curve:
    """The baseline is the root of Miettinen and Nurminen's quadratic."""
    (r1, n1), (r2, n2) = first, second

    def likelihood(x: Real) -> Real:
        ratio = mp.exp(x)
        a, b, c = (n1 + n2) * ratio, (n1 + r2) * ratio + r1 + n2, r1 + r2
        baseline = 2 * c / (b + mp.sqrt(b * b - 4 * a * c))
        return count(*first)(ratio * baseline) * count(*second)(baseline)

    return likelihood


def laplace(x: Real) -> Real:
    return mp.exp(-abs(x))


LINE = [-mp.inf, -1000, -100, *mp.linspace(-30, 30, 121), 100, 1000, mp.inf]
SHORT = mp.linspace(-4, 4, 33)
# The results, their likelihoods, the cuts to integrate between, and the null, which is one of them.
CASES: list[tuple[str, list[Curve], list[Real], float]] = [
    ("9/12|estimate 0.55, SE 0.08", [count(9, 12), normal(0.55, 0.08)], mp.linspace(0, 1, 21), 0.5),
    (
        "0/20|estimate 0.05, SE 0.04",
        [count(0, 20), normal(0.05, 0.04)],
        mp.linspace(0, 1, 201),
        0.5,
    ),
    ("mean 2, SD 3, n 8|mean 1, SD 2, n 5", [student(2, 3, 8), student(1, 2, 5)], LINE, 0),
    ("mean -9, SD 1, n 4|mean 14, SD 1, n 4", [student(-9, 1, 4), student(14, 1, 4)], LINE, 0),
    ("mean -9, SD 0.5, n 6|estimate 8, SE 2.5", [student(-9, 0.5, 6), normal(8, 2.5)], LINE, 0),
    ("mean -9, SD 0.5, n 6|estimate 10, SE 2.5", [student(-9, 0.5, 6), normal(10, 2.5)], LINE, 0),
    ("mean 12, SD 5, n 90|estimate 11, SE 1", [student(12, 5, 90), normal(11, 1)], LINE, 0),
    (
        "d = 0.8, n1 = 12, n2 = 14|d = 0.3, n1 = 40, n2 = 40",
        [standardised(0.8, 12, 14), standardised(0.3, 40, 40)],
        SHORT,
        0,
    ),
    (
        "3/20 vs 9/22|risk difference -0.1, SE 0.09",
        [difference((3, 20), (9, 22)), normal(-0.1, 0.09)],
        mp.linspace(-1, 1, 9),
        0,
    ),
    (
        "15/100 vs 28/100|0/30 vs 4/35|RR 1, SE 0.5",
        [
            risk_ratio_profile((15, 100), (28, 100)),
            risk_ratio_profile((0, 30), (4, 35)),
            laplace,
            normal(0, 0.5),
        ],
        SHORT,
        0,
    ),
]


def smaller_tail(curves: list[Curve], cuts: list[Real], null: float) -> Real:
    def product(x: Real) -> Real:
        return mp.fprod(curve(x) for curve in curves)

    def mass(low: Real, high: Real) -> Real:
        # The quadrature's tolerance is absolute, so each piece is scaled to about 1.
        size = product(max(min((low + high) / 2, 2000), -2000))
        return size * mp.quad(lambda x: product(x) / size, [low, high], maxdegree=5)

    pieces = [(high <= null, mass(low, high)) for low, high in pairwise(cuts)]
    below, above = (sum(m for is_below, m in pieces if is_below == side) for side in (True, False))
    return min(below, above) / (below + above)


if __name__ == "__main__":
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["results", "one_sided_p"])
    for results, curves, cuts, null in CASES:
        out.writerow([results, mp.nstr(smaller_tail(curves, cuts, null), 17)])
