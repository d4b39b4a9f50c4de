"""Fit the approximations that the normal distribution's kernels use.

    python crates/math/fit/normal.py > crates/math/src/normal/fitted.rs && cargo fmt

Each is a ratio of polynomials that is exact at 0, fitted by least squares on the relative error.
"""

from collections.abc import Callable

import mpmath as mp

mp.mp.dps = 90
Curve = Callable[[mp.mpf], mp.mpf]
NODES = 120
ROUNDS = 6


def scaled_tail(x: mp.mpf) -> mp.mpf:
    """Return the upper tail at x, over exp(-x^2/2)."""
    return mp.ncdf(-x) * mp.exp(x * x / 2)


def deviate_over_t(root: mp.mpf) -> mp.mpf:
    """Return z/t, where z has the two-sided P value exp(-t), and t is root^2."""
    t = root * root
    if t == 0:
        return mp.sqrt(mp.pi / 2)
    return mp.findroot(lambda z: mp.log(2 * mp.ncdf(-z)) + t, min(t, mp.sqrt(2 * t))) / t


def nodes(end: float, count: int) -> list[mp.mpf]:
    """Return Chebyshev nodes in log(1 + x), which crowd where the curves bend."""
    angles = (mp.pi * (k + 0.5) / count for k in range(count))
    return [mp.expm1(mp.log1p(end) * (1 - mp.cos(angle)) / 2) for angle in angles]


def value(coefficients: list[mp.mpf], x: mp.mpf) -> mp.mpf:
    """Evaluate a polynomial whose constant comes first."""
    return mp.fsum(c * x**k for k, c in enumerate(coefficients))


def fit(curve: Curve, end: float, above: int, below: int) -> tuple[list[mp.mpf], list[mp.mpf]]:
    """Fit a numerator and a denominator of these degrees, by Sanathanan-Koerner iteration."""
    points = [(x, curve(x)) for x in nodes(end, NODES)]
    start = curve(mp.mpf(0))
    top, bottom = [start], [mp.binomial(below, k) for k in range(below + 1)]
    for _ in range(ROUNDS):
        rows, targets = [], []
        for x, y in points:
            weight = 1 / (y * value(bottom, x))
            powers = [weight * x**k for k in range(1, max(above, below) + 1)]
            rows.append(powers[:above] + [-y * power for power in powers[:below]])
            targets.append(weight * (y - start))
        design = mp.matrix(rows)
        solution = list(mp.lu_solve(design.T * design, design.T * mp.matrix(targets)))
        top, bottom = [start, *solution[:above]], [mp.mpf(1), *solution[above:]]
    return top, bottom


def emit(name: str, meaning: str, curve: Curve, end: float, degrees: tuple[int, int]) -> None:
    """Print one approximation as Rust, with the error of its rounded coefficients."""
    top, bottom = ([mp.mpf(float(c)) for c in part] for part in fit(curve, end, *degrees))
    error = max(abs(value(top, x) / value(bottom, x) / curve(x) - 1) for x in nodes(end, 333))
    print(f"\n/// {meaning}, for x from 0 to {end}. Relative error {float(error):.1e}.")
    print(f"pub const {name}: ([f64; {len(top)}], [f64; {len(bottom)}]) = (")
    for part in (top, bottom):
        print(f"    [{', '.join(repr(float(c)) for c in part)}],")
    print(");")


if __name__ == "__main__":
    print("//! Numerators and denominators, constant first. Written by `fit/normal.py`.")
    emit("SCALED_TAIL", "Φ(−x)·exp(x²/2)", scaled_tail, 39, (9, 10))
    emit(
        "DEVIATE",
        "z/x², where z has the two-sided P value exp(−x²)",
        deviate_over_t,
        27.3,
        (14, 15),
    )
