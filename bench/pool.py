"""Times `repliq pool` beside metafor's `rma` (REML, with its prediction interval) on one table.

    python3 bench/pool.py target/release/repliq [STUDIES ...]

repliq's time is the whole process, with every study's running total written as JSON. metafor's is
the fit alone, once R has started and read the table. A fit is given up after a minute, and is
not started past 4000 studies, where its square matrices take gigabytes.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

PATIENCE_SECONDS, MOST_FOR_PEER = 60, 4000
FIT = """
suppressMessages(library(metafor))
studies <- read.csv(commandArgs(TRUE))
took <- system.time(predict(fit <- rma(estimate, sei = se, data = studies)))
cat(took[["elapsed"]], fit$tau2)
"""


def write_studies(table: Path, count: int) -> None:
    rng = np.random.default_rng(count)
    se = rng.lognormal(-1.5, 0.5, count)
    estimate = rng.normal(rng.normal(0.3, 0.2, count), se)
    np.savetxt(table, np.c_[estimate, se], "%.8g", ",", header="estimate,se", comments="")


def ours(repliq: str, table: Path) -> tuple[float, float]:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        output = subprocess.check_output([repliq, "pool", table, "--json"])
        times.append(time.perf_counter() - start)
    return statistics.median(times), json.loads(output)["random"]["tau2"]


def theirs(table: Path) -> tuple[float, float] | None:
    command = ["Rscript", "-e", FIT, str(table)]
    try:
        seconds, tau2 = subprocess.check_output(command, timeout=PATIENCE_SECONDS).split()
    except subprocess.TimeoutExpired:
        return None
    return float(seconds), float(tau2)


def main(repliq: str, *counts: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "studies.csv")
        for count in map(int, counts or (20, 1000, 2000, 10_000)):
            write_studies(table, count)
            seconds, tau2 = ours(repliq, table)
            line = f"{count} studies: repliq {1000 * seconds:.1f} ms (τ² {tau2:.6f})"
            if count <= MOST_FOR_PEER and (peer := theirs(table)):
                line += f", metafor {peer[0]:.3f} s (τ² {peer[1]:.6f})"
                line += f", ratio {peer[0] / seconds:.0f}"
            print(line)


if __name__ == "__main__":
    main(*sys.argv[1:])
