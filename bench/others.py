"""Compare, weigh and diagnose, and what only the page has."""

from collections.abc import Iterator
from pathlib import Path

from .case import RNG, Case, everywhere, in_r
from .work import Page

# The three sceptical P values and the Q test. The controlled one is an integral over an angle.
SCEPTICAL_IN_R = """sceptical <- function(b, se) {
  z2 <- (b / se)^2; ratio <- (se[1] / se[2])^2
  s2 <- (sqrt(sum(z2)^2 + 4 * (ratio - 1) * prod(z2)) - sum(z2)) / (2 * (ratio - 1))
  height <- function(u) exp(-s2 * (1 + sqrt(1 + (ratio - 1) * sin(u)^2)) / sin(u)^2)
  null <- integrate(height, 0, pi / 2, rel.tol = 1e-10, abs.tol = 0)$value * 2 / pi
  golden <- (1 + sqrt(5)) / 2
  c(pnorm(-sqrt(s2 * c(golden, 1))), sqrt(null) / 2, 2 * pnorm(-abs(diff(b)) / sqrt(sum(se^2))))
}"""


def compare() -> Case:
    first, second = RNG.uniform(0.2, 0.4, 2).round(3)
    texts = [f"b = {first}, SE = 0.12", f"b = {second}, SE = 0.09"]
    checked = "sceptical_p.golden sceptical_p.nominal sceptical_p.controlled q_p"
    page = Page("compare", "replication", "HR 0.88 (95% CI 0.76 to 1.0#)")
    peers = in_r("R", f"sceptical(c({first}, {second}), c(0.12, 0.09))", SCEPTICAL_IN_R)
    return Case("Compare", [*everywhere("compare", texts, checked), page], peers, 1e-8)


def explanations(count: int, findings: int) -> str:
    """A case for weigh, in TOML."""
    lines = ['lead = "A result"', "unlisted = 0.1"]
    for number in range(count):
        lines += ["[[explanation]]", f'name = "e{number}"', f"probability = {0.9 / count}"]
    for finding in range(findings):
        lines += ["[[finding]]", f'name = "f{finding}"', "[finding.given]"]
        lines += [f"e{number} = {RNG.uniform(0.05, 0.5):.2f}" for number in range(1, count)]
        lines.append("e0 = 0.999")
    return "\n".join(lines)


def weigh(count: int, folder: Path) -> Case:
    text = explanations(count, count)
    (folder / "case.toml").write_text(text)
    ours = everywhere("weigh", [folder / "case.toml"], "target")
    page = Page("weigh", "case", text.replace("0.999", "0.99#"))
    return Case(f"Weigh {count} explanations and findings", [*ours, page][: 5 if count < 10 else 4])


def cases(folder: Path) -> Iterator[Case]:
    yield compare()
    yield from (weigh(count, folder) for count in (3, 50))
    measured = RNG.normal(30, 4, 3).round(1).tolist()
    ours = everywhere("diagnose", measured, "threshold.true_inside", sd=4, threshold=28)
    yield Case("Diagnose", [*ours, Page("diagnose", "measurements", "2# 31 27")])
    cohort = {"with_outcome": "mean 55, SD 20, n 40", "without_outcome": "mean 24, SD 12, n 120"}
    ours = everywhere(
        "diagnose", measured, "outcome.interval.low", sd=4, prevalence="40/160", **cohort
    )
    yield Case("Diagnose, with a cohort", ours)
    yield Case("A step of the lesson", [Page("learn?step=4", "mean", "1.#")])
    yield Case("Opening the page", [Page("assess")])
