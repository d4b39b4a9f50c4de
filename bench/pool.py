"""Pools of studies, beside metafor's REML fit and prediction interval."""

from collections.abc import Iterator
from pathlib import Path

from .case import RNG, Case, everywhere, for_r, in_r, write_csv
from .work import REPLIQ, Command, Page, Work

CHECKED = "random.se random.tau2"
TYPED = "HR 0.8# (0.65 to 1.1#)\nHR 0.91 (0.77 to 1.08)\nHR 0.70 (0.52 to 0.94)"


def estimates(folder: Path, count: int) -> Path:
    se = RNG.lognormal(-1.5, 0.5, count)
    estimate = RNG.normal(RNG.normal(0.3, 0.4, count), se)
    return write_csv(folder / "estimates.csv", estimate=estimate, se=se)


def counts(folder: Path, count: int) -> Path:
    n, risk = RNG.integers(100, 1000, (2, count)), RNG.uniform(0.3, 0.5, count)
    events = RNG.binomial(n, [risk * RNG.lognormal(-0.2, 0.2, count).clip(0.5, 1.5), risk])
    treated = {"events_treated": events[0], "total_treated": n[0]}
    return write_csv(folder / "counts.csv", **treated, events_control=events[1], total_control=n[1])


def means(folder: Path, count: int) -> Path:
    n, sd = RNG.integers(10, 200, (2, count)), RNG.uniform(8, 12, (2, count)).round(1)
    mean = RNG.normal(RNG.normal([[53], [50]], 2, (2, count)), sd / n**0.5).round(1)
    arms = {"mean": mean, "sd": sd, "n": n}
    columns = {
        f"{name}_{arm}": both[i]
        for i, arm in enumerate(["treated", "control"])
        for name, both in arms.items()
    }
    return write_csv(folder / "means.csv", **columns)


# Each kind's table, and how metafor is given it.
KINDS = {
    "estimates": (estimates, "estimate, sei = se"),
    "pairs of counts": (
        counts,
        (
            "measure = 'RR', ai = events_treated, n1i = total_treated, ci = events_control, "
            "n2i = total_control"
        ),
    ),
    "pairs of means": (
        means,
        (
            "measure = 'MD', m1i = mean_treated, sd1i = sd_treated, n1i = n_treated, "
            "m2i = mean_control, sd2i = sd_control, n2i = n_control"
        ),
    ),
}


def metafor(table: Path, columns: str) -> list[tuple[str, Work]]:
    fit = f"rma({columns}, data = frame, control = list(threshold = 1e-8))"
    call = f"{{fit <- {fit}; with(predict(fit), c(se, fit$tau2))}}"
    return in_r("metafor", call, f"library(metafor); frame <- read.csv({for_r(table)})")


def cases(folder: Path) -> Iterator[Case]:
    page = Page("pool", "studies", TYPED)
    for name, (write, columns) in KINDS.items():
        for count in (20, 500, 10_000):
            table = write(folder, count)
            ours = everywhere("pool", [table], CHECKED)
            ours += [page] if (name, count) == ("estimates", 20) else []
            # metafor's time grows with the cube of the number of studies.
            yield Case(
                f"{count:,} {name}", ours, metafor(table, columns) if count < 1000 else [], 1e-4
            )


def sized(folder: Path, times: int) -> dict[str, Command]:
    tables = {
        "Pool 10,000 estimates": estimates(folder, 10_000 * times),
        "Pool 10,000 pairs of counts": counts(folder, 10_000 * times),
    }
    return {name: Command([REPLIQ, "pool", table, "--json"]) for name, table in tables.items()}
