"""Fit the approximation that turns Student's t into a normal deviate.

    python crates/math/fit/student.py > crates/math/src/normal/fitted_student.rs && cargo fmt

With a = df - 1/2 and u = ln(1 + t^2/df), the deviate is sqrt(a u) times a factor near 1 that is
smooth in u and 1/a. The factor is expanded in Chebyshev polynomials, terms too small to matter
are dropped, and the rest is written out in powers.
"""

import mpmath as mp

mp.mp.dps = 50
LEAST_DF = 3
MOST_U = 3
NODES = 28
NEGLIGIBLE = 2e-17


def factor(x: mp.mpf, y: mp.mpf) -> mp.mpf:
    """Return the factor, with u and 1/a scaled to x and y, which run from -1 to 1."""
    u, a = MOST_U * (x + 1) / 2, (LEAST_DF - 0.5) * 2 / (y + 1)
    ln_p = mp.log(mp.betainc((a + 0.5) / 2, 0.5, 0, mp.exp(-u), regularized=True))
    rough = mp.sqrt(a * u)
    return mp.findroot(lambda z: mp.log(2 * mp.ncdf(-z)) - ln_p, rough) / rough


def expansion() -> mp.matrix:
    """Return the Chebyshev coefficients, with a row for each degree in y."""
    angles = [mp.pi * (k + 0.5) / NODES for k in range(NODES)]
    values = mp.matrix([[factor(mp.cos(x), mp.cos(y)) for x in angles] for y in angles])
    cosines = [
        [mp.cos(k * angle) * (2 if k else 1) / NODES for angle in angles] for k in range(NODES)
    ]
    return mp.matrix(cosines) * values * mp.matrix(cosines).T


def in_powers(chebyshev: mp.matrix) -> list[list[float]]:
    """Return the coefficients of the powers, without the zeros that end each row."""
    kept = chebyshev.apply(lambda term: term if abs(term) > NEGLIGIBLE else 0)
    basis = mp.eye(NODES)
    for k in range(2, NODES):
        for power in range(NODES):
            basis[k, power] = (2 * basis[k - 1, power - 1] if power else 0) - basis[k - 2, power]
    rows = [[float(term) for term in row] for row in (basis.T * kept * basis).tolist()]
    for row in rows:
        while row and row[-1] == 0:
            row.pop()
    return [row for row in rows if row]


if __name__ == "__main__":
    print("//! Written by `fit/student.py`, which explains the terms.\n")
    print(f"pub const LEAST_DF: f64 = {LEAST_DF:.1f};\npub const MOST_U: f64 = {MOST_U:.1f};\n")
    print("/// A row for each power of y, with a term for each power of x, constants first.")
    print("pub const FACTOR: &[&[f64]] = &[")
    for terms in in_powers(expansion()):
        print(f"    &{terms},")
    print("];")
