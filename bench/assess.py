"""One result of each main kind. The peers are the bare formulas for its chief figures."""

from collections.abc import Iterator
from math import exp, log, sqrt
from pathlib import Path

from scipy.special import expit, ndtr, ndtri, stdtr, stdtrit

from .case import RNG, Case, everywhere, in_r
from .table_peer import FIT
from .work import Page, Python, Work

A, B, RHO, TAU = (FIT[name] for name in ("a", "b", "rho", "tau"))
K = float(-ndtri(0.025))
CHECKED = """llewelyn.true_direction llewelyn.same_sign llewelyn.significant
    track_record.same_sign track_record.significant interval.low interval.high"""
CHANCES_IN_R = f"""chances <- function(z) {{
  z <- abs(z); k <- c(0, {K}); real <- plogis({A} + {B} * z^2)
  track <- pnorm(({RHO} * z - k) / sqrt(1 + {RHO}^2 + {TAU}^2 * z^1.5))
  c(pnorm(c(z, z / sqrt(2) - k)), (1 - real) * c(0.5, 0.025) + real * track)
}}"""
OF_ONE_COUNT = """counts.p_one_sided counts.repeat.significant
    prediction.estimate.low prediction.estimate.high"""
COUNTS_IN_R = """one_count <- function(r, n) {
  k <- 0:n; ends <- c(0.025, 0.975)
  below <- cumsum(exp(lchoose(n, k) + lbeta(r + k + 1, 2 * n - r - k + 1) - lbeta(r + 1, n - r + 1)))
  c(chances(qnorm(pbeta(0.5, r + 1, n - r + 1))), qbeta(ends, r + 1, n - r + 1),
    pbinom(n - r, n, 0.5), 1 - below[qbinom(0.975, n, 0.5) + 1], findInterval(ends, below) / n)
}
two_counts <- function(a, b, n) {
  reach <- qbeta(c(1e-12, 1 - 1e-12), b + 1, n - b + 1)
  height <- function(p, x) dbeta(p, b + 1, n - b + 1) * pbeta(p + x, a + 1, n - a + 1)
  below <- function(x) integrate(height, reach[1], reach[2], x = x, rel.tol = 1e-10)$value
  near <- (a - b) / n + c(-3, 3) / sqrt(n)
  limit <- function(p) uniroot(function(x) below(x) - p, near, tol = 1e-11)$root
  c(chances(qnorm(below(0))), limit(0.025), limit(0.975))
}"""


def chances(z: float) -> list[float]:
    """The five probabilities that an answer prints."""
    z = abs(z)
    real, spread = expit(A + B * z * z), sqrt(1 + RHO**2 + TAU**2 * z**1.5)
    own = [ndtr(z), ndtr(z / sqrt(2)), ndtr(z / sqrt(2) - K)]
    levels = (0, 0.5), (K, 0.025)
    return own + [(1 - real) * p + real * ndtr((RHO * z - k) / spread) for k, p in levels]


def case(name: str, text: str, typed: str, r: str, *in_python: Python, more: str = "") -> Case:
    peers: list[tuple[str, Work]] = [("SciPy", work) for work in in_python]
    peers += in_r("R", r, f"{CHANCES_IN_R}\n{COUNTS_IN_R}")
    ours = [*everywhere("assess", [text], f"{CHECKED} {more}"), Page("assess", "result", typed)]
    return Case(name, ours, peers, 1e-6)


def hazard_ratio() -> Case:
    ratio = RNG.uniform(0.6, 0.8)
    low, high = round(ratio / 1.2, 9), round(ratio * 1.2, 9)

    def peer() -> list[float]:
        centre, se = log(ratio), log(high / low) / (2 * K)
        return [*chances(centre / se), exp(centre - K * se), exp(centre + K * se)]

    se = f"se <- log({high} / {low}) / (2 * {K})"
    r = f"{{{se}; c(chances(log({ratio}) / se), {ratio} * exp(c(-1, 1) * {K} * se))}}"
    text = f"HR {ratio:.9f} (95% CI {low:.9f} to {high:.9f})"
    return case("Hazard ratio", text, "HR 0.8# (95% CI 0.65 to 1.1#)", r, Python(peer))


def mean() -> Case:
    average, n = round(RNG.uniform(0.3, 0.6), 3), int(RNG.integers(20, 100))

    def peer() -> list[float]:
        reach = stdtrit(n - 1, 0.975) / sqrt(n)
        return [*chances(ndtri(stdtr(n - 1, -average * sqrt(n)))), average - reach, average + reach]

    z = f"qnorm(pt(-{average} * sqrt({n}), {n - 1}))"
    r = f"c(chances({z}), {average} + qt(c(0.025, 0.975), {n - 1}) / sqrt({n}))"
    text = f"mean {average}, SD 1, n {n}"
    return case("Mean, by Student's t", text, "mean 0.4#, SD 1, n 30", r, Python(peer))


def correlation() -> Case:
    """Neither SciPy nor base R has the exact interval, so there is no peer."""
    text = f"r({RNG.integers(20, 200)}) = {RNG.uniform(0.2, 0.5):.2f}"
    page = Page("assess", "result", "r(48) = 0.3#")
    return Case("Correlation", [*everywhere("assess", [text], CHECKED), page])


def one_count(n: int) -> Case:
    events = round(n / 2 + RNG.uniform(1, 1.5) * sqrt(n))
    text, typed = f"{events}/{n}", f"{events // 10}#/{n}"
    return case(f"One count, of {n:,}", text, typed, f"one_count({events}, {n})", more=OF_ONE_COUNT)


def two_counts(n: int) -> Case:
    b = round(n * RNG.uniform(0.25, 0.3))
    a = round(b - RNG.uniform(1, 1.5) * sqrt(n))
    text, typed = (f"{first}/{n} vs {b}/{n}" for first in (a, f"{a // 10}#"))
    return case(f"Two counts, of {n:,} each", text, typed, f"two_counts({a}, {b}, {n})")


def cases(folder: Path) -> Iterator[Case]:
    yield from (hazard_ratio(), mean(), correlation())
    yield from (kind(n) for kind in (one_count, two_counts) for n in (100, 5000))
