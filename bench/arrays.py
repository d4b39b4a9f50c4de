"""The array functions on one core, and data frames on all."""

from collections.abc import Iterator
from functools import partial
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.special import expit, ndtr, ndtri

import repliq

from .assess import RHO, TAU, A, B, K
from .case import RNG, Case, for_r
from .work import Python, R, Rust, Work

ROOT_HALF = sqrt(0.5)
CHECKED = 1000
ADDED = [f"prob_{name}" for name in ("true_direction", "same_sign", "significant")]
ADDED += ["track_same_sign", "track_significant"]
FRAME_IN_R = f"""add <- function(frame) {{
  z <- abs(frame$beta / frame$se); half <- z * sqrt(0.5); real <- plogis({A} + {B} * z * z)
  spread <- sqrt(1 + {RHO}^2 + {TAU}^2 * z * sqrt(z))
  track <- function(k) (1 - real) * pnorm(-k) + real * pnorm(({RHO} * z - k) / spread)
  frame[{for_r(ADDED)}] <- list(pnorm(z), pnorm(half), pnorm(half - {K}), track(0), track({K}))
  frame
}}"""


def with_scipy(p: Any) -> Any:
    """Llewelyn's probability of significance, in the fewest operations."""
    return ndtr(ndtri(p * 0.5) * -ROOT_HALF - K)


def with_polars(frame: pl.DataFrame) -> pl.DataFrame:
    """Add the columns as expressions, which Polars spreads over its threads."""
    z = pl.col("z")
    real, spread = expit(A + B * z * z), (1 + RHO**2 + TAU**2 * z * z.sqrt()).sqrt()
    columns = [ndtr(z), ndtr(z * ROOT_HALF), ndtr(z * ROOT_HALF - K)]
    columns += [(1 - real) * ndtr(-k) + real * ndtr((RHO * z - k) / spread) for k in (0.0, K)]
    with_z = frame.lazy().with_columns(z=(pl.col("beta") / pl.col("se")).abs())
    return with_z.with_columns(**dict(zip(ADDED, columns, strict=True))).drop("z").collect()


def saved(values: Any, path: Path) -> str:
    """Save doubles, and give the expression with which R reads them."""
    np.asarray(values).tofile(path)
    return f"readBin({for_r(path)}, double(), {np.size(values)})"


def array(name: str, p: Any, folder: Path) -> Case:
    setup, head = f"p <- {saved(p, folder / 'p')}", f"head(value, {CHECKED})"
    options: dict[str, Any] = {"threads": 1} if np.size(p) > CHECKED else {}
    request = {
        "command": "prob_significant",
        "inputs": [{"path": folder / "p"}],
        "options": options,
    }

    def first(values: Any) -> Any:
        return np.ravel(values)[:CHECKED]

    ours: list[Work] = [
        Rust(request),
        Python(partial(repliq.prob_significant, p, **options), first),
        R(
            f"prob_significant(p{', threads = 1' if options else ''})",
            f"library(repliq); {setup}",
            head,
        ),
    ]
    in_r = R(f"pnorm(qnorm(p * 0.5) * -{ROOT_HALF} - {K})", setup, head)
    return Case(name, ours, [("SciPy", Python(partial(with_scipy, p), first)), ("R", in_r)], 1e-12)


def frame(rows: int, folder: Path) -> Case:
    se = RNG.uniform(0.002, 0.05, rows)
    table = pl.DataFrame({"beta": RNG.normal(0, 1.5 * se), "se": se})
    columns = ", ".join(f"{name} = {saved(table[name], folder / name)}" for name in table.columns)
    setup = f"frame <- data.frame({columns}); {FRAME_IN_R}"
    head = f"unlist(head(value[{for_r(ADDED)}], {CHECKED}))"

    def first(annotated: pl.DataFrame) -> Any:
        return annotated.select(ADDED).head(CHECKED).to_numpy().T

    ours: list[Work] = [
        Python(partial(repliq.annotate, table), first),
        R("suppressMessages(repliq::annotate(frame))", setup, head),
    ]
    polars = Python(partial(with_polars, table), first)
    peers: list[tuple[str, Work]] = [("Polars", polars), ("R", R("add(frame)", setup, head))]
    return Case(f"`annotate`, {rows:,} rows", ours, peers)


def cases(folder: Path) -> Iterator[Case]:
    yield array("One P value", RNG.uniform(), folder)
    yield array("1,000 P values", RNG.uniform(size=1000), folder)
    yield array("10⁷ P values", RNG.uniform(size=10**7), folder)
    yield array("10⁷, down to 1e-300", 10 ** RNG.uniform(-300, 0, 10**7), folder)
    yield from (frame(rows, folder) for rows in (1000, 5_000_000))
