"""Sample sizes. A plan of a first study holds four, so each peer is asked for the same four."""

from collections.abc import Iterator
from math import sqrt
from pathlib import Path

import numpy as np
from statsmodels.stats.power import tt_ind_solve_power

from .case import RNG, Case, everywhere, in_r
from .work import Page, Python

CHECKED = "total.power total.first_study total.replication total.stricter_level"
# Each size has its multiple of the variance, m, and its one-sided level, a.
CRITERIA = [(1, 0.025), (2, 0.025), (3, 0.025), (1, 0.0025)]
# The first size with the power, among those near the normal approximation.
BINOMIAL_IN_R = """exact <- function(p, a) {
  n <- seq_len(((qnorm(1 - a) + qnorm(0.8)) / (p - 0.5))^2 * 0.3)
  n <- n[n > 0.7 * length(n)]
  n[pbinom(qbinom(1 - a, n, 0.5), n, p) <= 0.2][1]
}"""


def four(size: str) -> str:
    variances, levels = (", ".join(map(str, each)) for each in zip(*CRITERIA, strict=True))
    return f"mapply(function(m, a) {size}, c({variances}), c({levels}))"


def pwr(test: str, effect: str, groups: int) -> str:
    call = f"pwr::pwr.{test}.test({effect}, power = 0.8, sig.level = a, alternative = 'greater')"
    return four(f"{groups} * ceiling({call}$n)")


def parallel() -> Case:
    d = round(RNG.uniform(0.3, 0.6), 3)

    def peer() -> list[float]:
        sizes = (
            tt_ind_solve_power(d / sqrt(m), alpha=a, power=0.8, alternative="larger")
            for m, a in CRITERIA
        )
        return [2 * np.ceil(size) for size in sizes]

    ours = everywhere("plan_study", [], CHECKED, design="parallel", effect=d, sd=1)
    peers = [("statsmodels", Python(peer)), *in_r("pwr", pwr("t", f"d = {d} / sqrt(m)", 2))]
    return Case("Parallel groups", [*ours, Page("plan_study", "effect", "4.#")], peers)


def correlation() -> Case:
    r = round(RNG.uniform(0.2, 0.4), 3)
    ours = everywhere("plan_study", [], CHECKED, design="correlation", effect=r)
    page = Page("plan_study?design=correlation", "effect", "0.3#")
    peers = in_r("pwr", pwr("r", f"r = tanh(atanh({r}) / sqrt(m))", 1))
    return Case("Correlation", [*ours, page], peers, 0.02)


def two_proportions(method: str) -> Case:
    control = round(RNG.uniform(0.15, 0.25), 2)
    treated = round(control + 0.1, 2)
    options = {"design": "two-proportions", "control": control, "method": method}
    ours = everywhere("plan_study", [], CHECKED, treated=treated, **options)
    address = f"plan_study?design=two-proportions&control=0.2&method={method}"
    peers = in_r("pwr", pwr("2p", f"h = pwr::ES.h({treated}, {control}) / sqrt(m)", 2))
    ours.append(Page(address, "treated", "0.3#"))
    return Case(f"Two proportions, {method}", ours, peers if method == "arcsine" else [])


def one_proportion(excess: float) -> Case:
    p = round(0.5 + excess * RNG.uniform(0.9, 1.1), 4)
    ours = everywhere("plan_study", [], CHECKED, design="proportion", effect=p, null=0.5)
    page = Page("plan_study?design=proportion&null=0.5", "effect", f"{0.5 + excess}0#")
    peers = in_r("R", four(f"exact(0.5 + ({p} - 0.5) / sqrt(m), a)"), BINOMIAL_IN_R)
    return Case(f"One proportion, exact, {excess} from 0.5", [*ours, page], peers)


def cases(folder: Path) -> Iterator[Case]:
    yield from (parallel(), correlation(), two_proportions("arcsine"), two_proportions("exact"))
    yield from map(one_proportion, (0.1, 0.01))
    result = f"t(58) = {RNG.uniform(3, 4):.2f}"
    ours = everywhere("plan_replication", [result], "models.predictive.relative_size")
    yield Case("A replication", [*ours, Page("plan_replication", "result", "t(28) = 3.#")])
