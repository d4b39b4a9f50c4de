"""Time `repliq table` beside Polars with SciPy, and check that they agree.

    cargo build --release && python bench/table.py [CASE...]

It needs numpy, scipy, polars, fastexcel and xlsxwriter, GNU time, and 3 GB of disk.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import ndtr

HERE = Path(__file__).resolve().parent
THREE = ["--add", "prob_true_direction,prob_same_sign,prob_significant"]
WORKBOOK_ROWS = 100_000
CHECKED_ROWS = 20_000


@cache
def summary_statistics(rows: int) -> pl.DataFrame:
    """Return a table like a genome-wide study's, with one real effect in a hundred."""
    rng = np.random.default_rng(2019)
    z = (rng.standard_normal(rows) * rng.choice([1, 6], rows, p=[0.99, 0.01])).clip(-35, 35)
    se = rng.uniform(0.002, 0.05, rows)
    columns = {
        "id": np.char.add("rs", rng.integers(10**3, 10**9, rows).astype(str)),
        "chr": 1 + np.arange(rows) * 22 // rows,
        "pos": rng.integers(10**4, 25 * 10**7, rows),
        "beta": (z * se).round(6),
        "se": se.round(6),
        "p": np.char.mod("%.4g", 2 * ndtr(-np.abs(z))),
        "n": rng.integers(300_000, 500_000, rows),
    }
    return pl.DataFrame(columns)


def t_tests(table: pl.DataFrame) -> pl.DataFrame:
    """Turn the estimates into t statistics with 3 to 302 degrees of freedom."""
    t = (pl.col("beta") / pl.col("se")).round(4)
    return table.select("id", "chr", "pos", t=t, df=3 + pl.col("n") % 300)


def typed(table: pl.DataFrame) -> pl.DataFrame:
    """Hold the P values as numbers."""
    return table.cast({"p": pl.Float64})


def tsv(table: pl.DataFrame, path: Path) -> None:
    """Write tab-separated text."""
    table.write_csv(path, separator="\t", float_precision=6)


def quoted(table: pl.DataFrame, path: Path) -> None:
    """Write CSV as R does, with quotes round all text, some of which has commas."""
    gene = pl.format("gene {}, exon {}", pl.col("pos") // 10**5, "chr")
    table.with_columns(gene=gene).write_csv(path, quote_style="non_numeric", float_precision=6)


INPUTS: dict[str, Callable[[pl.DataFrame, Path], object]] = {
    "all.tsv": tsv,
    "p.tsv": lambda table, path: tsv(table.drop("beta", "se"), path),
    "t.tsv": lambda table, path: t_tests(table).write_csv(path, separator="\t"),
    "quoted.csv": quoted,
    "all.tsv.gz": lambda table, path: table.write_csv(
        path, separator="\t", float_precision=6, compression="gzip"
    ),
    "all.parquet": lambda table, path: typed(table).write_parquet(path),
    "all.xlsx": lambda table, path: typed(table.head(WORKBOOK_ROWS)).write_excel(path),
}


@dataclass(frozen=True)
class Case:
    """An input, the output's extension, and the peer's name for the work."""

    source: str
    extension: str
    work: str = "estimate"


CASES = {
    "three": Case("all.tsv", "tsv"),
    "six": Case("all.tsv", "tsv", "six"),
    "p": Case("p.tsv", "tsv", "p"),
    "t": Case("t.tsv", "tsv", "t"),
    "quoted": Case("quoted.csv", "csv"),
    "gzip-in": Case("all.tsv.gz", "tsv"),
    "gzip": Case("all.tsv.gz", "tsv.gz"),
    "parquet": Case("all.parquet", "parquet"),
    "workbook": Case("all.xlsx", "xlsx"),
}


def measure(command: list[str | Path], feed: list[bytes] | None = None) -> tuple[float, float]:
    """Run a command, and return its seconds and its peak resident megabytes."""
    start = time.perf_counter()
    timed: list[str | Path] = ["time", "--format=%M", *command]
    with subprocess.Popen(timed, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        if feed and process.stdin:
            process.stdin.writelines(feed)
        report = process.communicate()[1].decode()
    if process.returncode:
        sys.exit(report)
    return time.perf_counter() - start, int(report.split()[-1]) / 1024


def answers(path: Path) -> pl.DataFrame:
    """Read the first rows of the added probabilities."""
    if path.suffix == ".xlsx":
        rows = pl.read_excel(path).lazy()
    elif path.suffix == ".parquet":
        rows = pl.scan_parquet(path)
    else:
        rows = pl.scan_csv(path, separator="," if path.suffix == ".csv" else "\t")
    return rows.select("^(prob|track)_.*$").head(CHECKED_ROWS).collect()


def prepare(name: str, options: argparse.Namespace) -> Path:
    """Write an input, unless an earlier run left it there."""
    path: Path = options.folder / f"{options.rows}-{name}"
    if not path.exists():
        INPUTS[name](summary_statistics(options.rows), path)
    return path


def compare(name: str, options: argparse.Namespace) -> None:
    """Print the best of several alternating runs."""
    case = CASES[name]
    source = prepare(case.source, options)
    outputs = [options.folder / f"{who}.{case.extension}" for who in ("ours", "peer")]
    added = [] if case.work == "six" else THREE
    commands: list[list[str | Path]] = [
        [options.repliq, "table", source, "-o", outputs[0], *added],
        [sys.executable, HERE / "table_peer.py", case.work, source, outputs[1]],
    ]
    runs: list[list[tuple[float, float]]] = [[], []]
    for _ in range(options.runs):
        for command, output, times in zip(commands, outputs, runs, strict=True):
            output.unlink(missing_ok=True)
            times.append(measure(command))
    found, expected = (answers(output).to_numpy() for output in outputs)
    np.testing.assert_allclose(found, expected, rtol=1e-11)
    sizes = [output.stat().st_size / 1e6 for output in outputs]
    for output in outputs:
        output.unlink()
    ours, peer = map(min, runs)
    print(
        f"{name:9} {peer[0] / ours[0]:4.1f}x   repliq {ours[0]:.2f} s, {ours[1]:.0f} MB   "
        f"Polars {peer[0]:.2f} s, {peer[1]:.0f} MB   files {sizes[0]:.0f} and {sizes[1]:.0f} MB"
    )


def memory(options: argparse.Namespace) -> None:
    """Print the peak memory for the table once and ten times over, through a pipe."""
    header, rows = prepare("all.tsv", options).read_bytes().split(b"\n", 1)
    command = [options.repliq, "table", "-", "-o", "/dev/null", *THREE]
    for times in (1, 10):
        peak = measure(command, [header + b"\n", *[rows] * times])[1]
        print(f"memory    {peak:.0f} MB for {times * options.rows:,} rows")


def main() -> None:
    """Run the cases that are named, or all of them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)}, memory")
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--repliq", type=Path, default=HERE.parent / "target/release/repliq")
    parser.add_argument("--folder", type=Path, help="keep the inputs here for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.folder = options.folder or Path(scratch)
        for name in options.cases or [*CASES, "memory"]:
            if name == "memory":
                memory(options)
            else:
                compare(name, options)


if __name__ == "__main__":
    main()
