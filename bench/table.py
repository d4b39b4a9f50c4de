"""Tables in each format, beside streaming Polars with SciPy."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.special import ndtr

import repliq

from . import table_peer
from .case import RNG, Case, as_input, for_r
from .work import REPLIQ, Command, Page, Python, R, Rust, Work

THREE = "prob_true_direction,prob_same_sign,prob_significant"
ROWS, WORKBOOK_ROWS, CHECKED_ROWS = 5_000_000, 100_000, 20_000


def summary_statistics(rows: int) -> pl.DataFrame:
    """Return a table like a genome-wide study's, with one real effect in a hundred."""
    z = (RNG.standard_normal(rows) * RNG.choice([1, 6], rows, p=[0.99, 0.01])).clip(-35, 35)
    se = RNG.uniform(0.002, 0.05, rows)
    columns = {
        "id": "rs" + pl.Series(RNG.integers(10**3, 10**9, rows)).cast(pl.String),
        "chr": 1 + np.arange(rows) * 22 // rows,
        "pos": RNG.integers(10**4, 25 * 10**7, rows),
        "beta": (z * se).round(6),
        "se": se.round(6),
        "p": pl.Series(2 * ndtr(-np.abs(z))).round_sig_figs(4),
        "n": RNG.integers(300_000, 500_000, rows),
    }
    return pl.DataFrame(columns)


def t_tests(table: pl.DataFrame) -> pl.DataFrame:
    """Turn the estimates into t statistics with 3 to 302 degrees of freedom."""
    t = (pl.col("beta") / pl.col("se")).round(4)
    return table.select("id", "chr", "pos", t=t, df=3 + pl.col("n") % 300)


def tsv(table: pl.DataFrame, path: Path, **options: Any) -> None:
    """Write tab-separated text, with the P values in full."""
    table.cast({"p": pl.String}).write_csv(path, separator="\t", float_precision=6, **options)


def quoted(table: pl.DataFrame, path: Path) -> None:
    """Write CSV as R does, with quotes round all text, some of which has commas."""
    gene = pl.format("gene {}, exon {}", pl.col("pos") // 10**5, "chr")
    table = table.cast({"p": pl.String}).with_columns(gene=gene)
    table.write_csv(path, quote_style="non_numeric", float_precision=6)


INPUTS: dict[str, Callable[[pl.DataFrame, Path], object]] = {
    "all.tsv": tsv,
    "p.tsv": lambda table, path: tsv(table.drop("beta", "se"), path),
    "t.tsv": lambda table, path: t_tests(table).write_csv(path, separator="\t"),
    "quoted.csv": quoted,
    "all.tsv.gz": partial(tsv, compression="gzip", compression_level=1),
    "all.parquet": lambda table, path: table.write_parquet(path),
    "all.xlsx": lambda table, path: table.head(WORKBOOK_ROWS).write_excel(path),
}
# Each case's input, the output's extension, and the peer's name for the work.
CASES = {
    "The default six columns": ("all.tsv", "tsv", "six"),
    "With `--range`": ("all.tsv", "tsv", "range"),
    "P values alone": ("p.tsv", "tsv", "p"),
    "t with df": ("t.tsv", "tsv", "t"),
    "Quoted CSV": ("quoted.csv", "csv", "estimate"),
    "gzip to text": ("all.tsv.gz", "tsv", "estimate"),
    "gzip to gzip": ("all.tsv.gz", "tsv.gz", "estimate"),
    "Parquet": ("all.parquet", "parquet", "estimate"),
    "xlsx, 100,000 rows": ("all.xlsx", "xlsx", "estimate"),
}
FLAGS = {"six": [], "range": ["--range=0.01..", f"--add={THREE},prob_in_range"]}


def answers(path: Path, _: object) -> Any:
    """Read the first rows of the added probabilities."""
    if path.suffix == ".xlsx":
        rows = pl.read_excel(path).lazy()
    elif path.suffix == ".parquet":
        rows = pl.scan_parquet(path)
    else:
        rows = pl.scan_csv(path, separator="," if path.suffix == ".csv" else "\t")
    return rows.select("^(prob|track)_.*$").head(CHECKED_ROWS).collect().to_numpy()


def commands(source: Path, extension: str, work: str, is_new: bool = True) -> list[Work]:
    """Ours and the peer's."""
    ours, theirs = (source.with_name(f"{who}.{extension}") for who in ("ours", "peer"))
    both: dict[Path, list[Any]] = {
        ours: [REPLIQ, "table", source, "-o", ours, *FLAGS.get(work, [f"--add={THREE}"])],
        theirs: [sys.executable, table_peer.__file__, work, source, theirs],
    }
    return [Command(run, partial(answers, to), to if is_new else None) for to, run in both.items()]


def in_each_interface(name: str, table: pl.DataFrame, source: Path) -> Case:
    """Each run writes over the last one's output."""
    tsv(table, source)
    ours, peer = commands(source, "tsv", "estimate", is_new=False)
    out = source.with_name("out.tsv")
    inputs, check = [as_input(source), as_input(out)], partial(answers, out)
    works = [
        Rust({"command": "table", "inputs": inputs, "options": {"add": THREE}}, check),
        ours,
        Python(partial(repliq.table, source, out, add=THREE), check),
        R(
            f"repliq_table({for_r(source)}, {for_r(out)}, add = '{THREE}')",
            "library(repliq)",
            "NULL",
        ),
    ]
    works += [Page("table", "file", str(source))] if len(table) < ROWS else []
    in_python = Python(partial(table_peer.main, "estimate", str(source), str(out)), check)
    return Case(name, works, [("Polars", in_python), ("as a process", peer)], 1e-11)


def cases(folder: Path) -> Iterator[Case]:
    table = summary_statistics(ROWS)
    yield in_each_interface("10,000 rows", table.head(10_000), folder / "small.tsv")
    yield in_each_interface("5 million rows", table, folder / "all.tsv")
    for name, (source, extension, work) in CASES.items():
        if not (folder / source).exists():
            INPUTS[source](table, folder / source)
        ours, peer = commands(folder / source, extension, work)
        yield Case(name, [ours], [("Polars", peer)], 1e-11)


def sized(folder: Path, times: int) -> dict[str, Command]:
    table = summary_statistics(ROWS // 10)
    tsv(table, folder / "rows.tsv", include_header=False)
    tsv(table.clear(), folder / "header.tsv")
    parts = [folder / "header.tsv", *[folder / "rows.tsv"] * (10 * times)]
    piped = 'cat "$@" | "$0" table - -o /dev/null'
    return {
        "A table of 5 million rows, through a pipe": Command(["sh", "-c", piped, REPLIQ, *parts])
    }
