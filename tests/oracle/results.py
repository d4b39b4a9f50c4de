"""Print mpmath's answers to random questions: results.py [SEED] > tests/oracle/results.csv.

Each row is a result, the options, a path into the JSON answer and the true value there.
"""

import csv
import random
import sys
from collections.abc import Callable, Iterator

import mpmath as mp
from mpmath import mpf as Real

mp.mp.dps = 40
Case = tuple[str, str, str, str, Real]
Tail = Callable[[Real, int], Real]
"""The probability below (-1) or above (+1) a point."""


def beta_tail(a: Real, b: Real, x: Real, side: int) -> Real:
    if side > 0:
        return beta_tail(b, a, 1 - x, -1)
    if x <= 0 or x >= 1:
        return Real(x >= 1)
    if x * (a + b + 2) > a + 1:
        return 1 - beta_tail(b, a, 1 - x, -1)
    total, term, k = Real(0), Real(1), 0
    while term > total * mp.eps:
        total, term, k = total + term, term * (a + b + k) / (a + 1 + k) * x, k + 1
    return x**a * (1 - x) ** b / (a * mp.beta(a, b)) * total


def normal_tail(x: Real, side: int) -> Real:
    return mp.ncdf(-side * x)


def student_tail(df: Real) -> Tail:
    def tail(x: Real, side: int) -> Real:
        beyond = beta_tail(df / 2, Real(0.5), df / (df + x * x), -1) / 2
        return beyond if side * x > 0 else 1 - beyond

    return tail


def deviate(one_tail: Real) -> Real:
    start = mp.sqrt(max(-2 * mp.log(2 * one_tail), 0))
    return mp.findroot(lambda z: mp.log(mp.ncdf(-z) / one_tail), start)


def peaked_integral(f: Callable[[Real], Real], low: Real, high: Real) -> Real:
    """Zoom in on where f is not negligible, then integrate there piece by piece."""
    while True:
        points = mp.linspace(low, high, 17)
        heights = [f(x) for x in points]
        top = max(heights)
        kept = [i for i, height in enumerate(heights) if height >= top * Real("1e-22")]
        first, last = max(kept[0] - 1, 0), min(kept[-1] + 1, 16)
        if top == 0 or last - first > 8:
            break
        low, high = points[first], points[last]
    pieces = points[first : last + 1]
    with mp.workdps(24):
        return top and top * mp.quad(lambda x: f(x) / top, pieces, method="gauss-legendre")


def two_counts_tail(r1: int, n1: int, r2: int, n2: int, contrast: str) -> Tail:
    a1, b1, a2, b2 = map(Real, (r1 + 1, n1 - r1 + 1, r2 + 1, n2 - r2 + 1))
    scale = mp.beta(a2, b2)

    def moved(p: Real, x: Real) -> Real:
        return p + x if contrast == "rd" else p * x if contrast == "rr" else p * x / (1 - p + p * x)

    def tail(x: Real, side: int) -> Real:
        back = -x if contrast == "rd" else 1 / x
        low, high = max(moved(Real(0), back), 0), min(moved(Real(1), back), 1)
        inside = peaked_integral(
            lambda p: p**r2 * (1 - p) ** (n2 - r2) / scale * beta_tail(a1, b1, moved(p, x), side),
            low,
            high,
        )
        return inside + beta_tail(a2, b2, low if side > 0 else high, -side)

    return tail


def mixed_tail(tail: Tail, t: Real, df: Real) -> Tail:
    """The tail of t·S + X, where S² is χ²/df and X has the given tail."""
    scale = 2 * (df / 2) ** (df / 2) / mp.gamma(df / 2)
    return lambda x, side: peaked_integral(
        lambda s: scale * s ** (df - 1) * mp.exp(-df * s * s / 2) * tail(x - t * s, side),
        Real(0),
        Real(30),
    )


def correlation_tail(r: Real, n: int) -> Tail:
    """Fisher's fiducial argument, on the sampling density of r: no formula is shared with repliq."""

    def tail(rho: Real, side: int) -> Real:
        def density(z: Real) -> Real:
            x = mp.tanh(z)
            shape = (1 - x * x) ** (Real(n - 2) / 2) * (1 - rho * x) ** (1.5 - n)
            return shape * mp.hyp2f1(0.5, 0.5, n - 0.5, (1 + rho * x) / 2)

        scale = (n - 2) * mp.gamma(n - 1) / mp.gamma(n - 0.5) / mp.sqrt(2 * mp.pi)
        ends = sorted([mp.atanh(r), Real(-25 * side)])
        return scale * (1 - rho * rho) ** (Real(n - 1) / 2) * peaked_integral(density, *ends)

    return tail


def range_cases(
    rng: random.Random, kind: str, result: str, options: str, tail: Tail, at: float, upper: bool
) -> Iterator[Case]:
    """The tail beyond `at`, and a range that starts there and may be very narrow."""
    side = 1 if upper else -1
    beyond = tail(Real(at), side)
    ends = f"{at!r}.." if upper else f"..{at!r}"
    yield kind, result, f"{options} --range {ends}", "llewelyn/in_range", beyond
    narrowest = 12 if kind in ("normal", "t", "count") else 7
    other = at - abs(at) * 10 ** -rng.uniform(0.5, narrowest) * (1 if at > 0 else -1)
    ends = f"{min(at, other)!r}..{max(at, other)!r}"
    between = abs(beyond - tail(Real(other), side))
    yield kind, result, f"{options} --range {ends}", "llewelyn/in_range", between


def forecast_cases(rng: random.Random, kind: str, result: str, one_tail: Real) -> Iterator[Case]:
    c, alpha = 10 ** rng.uniform(-2, 2), 10 ** -rng.choice([1.3, rng.uniform(1, 200)])
    z, k, w = deviate(one_tail), deviate(Real(alpha) / 2), mp.sqrt(1 + 1 / Real(c))
    options = f"--relative-size {c!r} --alpha {alpha!r}"
    yield kind, result, "", "read/p", 2 * one_tail
    yield kind, result, "", "read/log10_p", mp.log10(2 * one_tail)
    yield kind, result, options, "llewelyn/significant", mp.ncdf(z / w - k)


def normal_and_t(rng: random.Random) -> Iterator[Case]:
    far = rng.choice([3, 37])
    estimate, se = rng.gauss(0, 1) * 10 ** rng.uniform(-3, 3), 10 ** rng.uniform(-3, 3)
    u = rng.uniform(-far, far)

    def shifted(tail: Tail, spread: Real) -> Tail:
        return lambda x, side: tail((x - estimate) / spread, side)

    result, at = f"estimate {estimate!r}, SE {se!r}", estimate + u * se
    yield from range_cases(rng, "normal", result, "", shifted(normal_tail, Real(se)), at, u > 0)
    n = round(2 * 10 ** rng.uniform(0, 4))
    result, at = f"mean {estimate!r}, SD {se!r}, n {n}", estimate + u * se / n**0.5
    tail = shifted(student_tail(Real(n - 1)), se / mp.sqrt(n))
    yield from range_cases(rng, "t", result, "", tail, at, u > 0)

    low, high = sorted(10 ** rng.uniform(-0.7, 0.7) for _ in range(2))
    ratio, log_se = (low * high) ** 0.5, mp.log(Real(high) / low) / 2 / deviate(Real("0.025"))
    result, at = f"HR {ratio!r} (95% CI {low!r} to {high!r})", ratio * float(mp.exp(u * log_se))
    yield from range_cases(
        rng,
        "normal",
        result,
        "",
        lambda x, s: normal_tail(mp.log(x / ratio) / log_se, s),
        at,
        u > 0,
    )

    x, df, df1 = rng.uniform(0.1, 2 * far), round(10 ** rng.uniform(0, 4)), rng.randint(2, 30)
    yield from forecast_cases(rng, "normal", f"z = {x!r}", mp.ncdf(-x))
    p = f"{rng.uniform(1, 9):.3f}e-{rng.randint(1, far * far)}"
    yield from forecast_cases(rng, "normal", f"P = {p}", Real(p) / 2)
    yield from forecast_cases(rng, "t", f"t({df}) = {x!r}", student_tail(Real(df))(Real(x), 1))
    f_tail = beta_tail(Real(df) / 2, Real(df1) / 2, df / (df + df1 * Real(x + 1)), -1)
    yield from forecast_cases(rng, "t", f"F({df1}, {df}) = {x + 1!r}", f_tail / 2)
    chi_tail = mp.gammainc(Real(df1) / 2, Real(x * x + df1) / 2, mp.inf, regularized=True)
    yield from forecast_cases(rng, "t", f"chi2({df1}) = {x * x + df1!r}", chi_tail / 2)


def random_count(rng: random.Random, digits: float) -> tuple[int, int]:
    n = round(10 ** rng.uniform(0.3, digits))
    return rng.choice([0, 1, n, *(rng.randint(0, n) for _ in range(4))]), n


def one_count(rng: random.Random) -> Iterator[Case]:
    r, n = random_count(rng, 6)
    a, b = Real(r + 1), Real(n - r + 1)
    u = rng.uniform(-1, 1) * rng.choice([3, 30])
    at = float(1 / (1 + b / a * mp.exp(-min(u * mp.sqrt(1 / a + 1 / b), 20))))
    yield from range_cases(
        rng, "count", f"{r}/{n}", "", lambda x, s: beta_tail(a, b, x, s), at, u > 0
    )
    exact = beta_tail(a, b - 1, Real(at), 1) if r < at * n else beta_tail(a - 1, b, Real(at), -1)
    yield "count", f"{r}/{n}", f"--null {at!r}", "counts/p_one_sided", exact


def two_counts(rng: random.Random) -> Iterator[Case]:
    (r1, n1), (r2, n2) = random_count(rng, 3.5), random_count(rng, 3.5)
    contrast, u = rng.choice(["rd", "rr", "or"]), rng.uniform(-1, 1) * rng.choice([3, 15])
    p1, p2 = (r1 + 1) / (n1 + 2), (r2 + 1) / (n2 + 2)
    step = u * sum(1 / (x + 1) for x in (r1, n1 - r1, r2, n2 - r2)) ** 0.5 / 2
    odds1, odds2 = p1 / (1 - p1) * float(mp.exp(step)), p2 / (1 - p2) * float(mp.exp(-step))
    p1, p2 = odds1 / (1 + odds1), odds2 / (1 + odds2)
    at = {"rd": p1 - p2, "rr": p1 / p2, "or": odds1 / odds2}[contrast]
    result, tail = f"{r1}/{n1} vs {r2}/{n2}", two_counts_tail(r1, n1, r2, n2, contrast)
    yield from range_cases(rng, "two counts", result, f"--contrast {contrast}", tail, at, u > 0)
    counts = range(max(0, r1 + r2 - n2), min(n1, r1 + r2) + 1)
    masses = {k: mp.binomial(n1, k) * mp.binomial(n2, r1 + r2 - k) for k in counts}
    fisher = min(sum(m for k, m in masses.items() if s * (k - r1) >= 0) for s in (-1, 1))
    yield "two counts", result, "", "counts/p_one_sided", fisher / mp.binomial(n1 + n2, r1 + r2)


def effect_sizes(rng: random.Random) -> Iterator[Case]:
    n, u = round(4 * 10 ** rng.uniform(0, 2.3)), rng.uniform(-1, 1) * rng.choice([3, 8])
    r = rng.uniform(-0.95, 0.95)
    at, tail = float(mp.tanh(mp.atanh(r) + u / n**0.5)), correlation_tail(Real(r), n)
    yield from range_cases(rng, "r and d", f"r = {r!r}, n = {n}", "", tail, at, u > 0)
    d, se = rng.uniform(-3, 3), mp.sqrt(Real(1) / n + Real(1) / (n + 3))
    standard = mixed_tail(normal_tail, d / se, Real(2 * n + 1))
    result, at = f"d = {d!r}, n1 = {n}, n2 = {n + 3}", d + u * float(se)
    yield from range_cases(rng, "r and d", result, "", lambda x, s: standard(x / se, s), at, u > 0)


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["kind", "result", "options", "path", "value"])
    for cases, times in [(normal_and_t, 30), (one_count, 60), (two_counts, 30), (effect_sizes, 10)]:
        for _ in range(times):
            for kind, result, options, path, value in cases(rng):
                if abs(value) > Real("1e-300"):
                    out.writerow([kind, result, options.strip(), path, repr(float(value))])


if __name__ == "__main__":
    main()
