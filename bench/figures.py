"""An answer with its figure, saved to a file. R draws its own, of the same size in dots."""

import struct
from collections.abc import Iterator
from pathlib import Path

import repliq

from .case import RNG, Case, as_input, for_r, in_r
from .pool import estimates
from .work import REPLIQ, Command, Python, R, Rust, Work

CURVE_IN_R = """x <- seq(-4, 4, length.out = 200) + z; plot(x, dnorm(x - z), type = 'l', main = 'z')
  polygon(c(0, x[x > 0]), c(0, dnorm(x[x > 0] - z)), col = 'grey')"""


def drawn(command: str, given: str | Path, path: Path) -> list[Work]:
    request = {"command": command, "inputs": [as_input(given)], "options": {"plot": path}}
    return [
        Rust(request),
        Command([REPLIQ, command, given, "--plot", path]),
        Python(lambda: getattr(repliq, command)(given).plot(path), lambda figure: None),
        R(f"plot({command}({for_r(given)}), {for_r(path)})", "library(repliq)", "NULL"),
    ]


def device(command: str, given: str | Path, path: Path) -> str:
    """The call that opens R's device for a file like repliq's."""
    if path.suffix == ".svg":
        return f"svg({for_r(path)})"
    getattr(repliq, command)(given).plot(path)
    width, height = struct.unpack_from(">II", path.read_bytes(), 16)
    return f"png({for_r(path)}, {width}, {height}, res = 300)"


def cases(folder: Path) -> Iterator[Case]:
    z, table = round(RNG.uniform(2, 3), 2), estimates(folder, 50)
    forest = f"metafor::forest(metafor::rma(estimate, sei = se, data = read.csv({for_r(table)})))"
    kinds: list[tuple[str, str, str | Path, str, str]] = [
        ("One result", "assess", f"z = {z}", "R", f"z <- {z}; {CURVE_IN_R}"),
        ("A forest of 50 studies", "pool", table, "metafor", forest),
    ]
    for name, command, given, peer, draw in kinds:
        for suffix in ("svg", "png"):
            path = folder / f"figure.{suffix}"
            peers = in_r(peer, f"{{{device(command, given, path)}; {draw}; dev.off(); NULL}}")
            yield Case(f"{name}, {suffix.upper()}", drawn(command, given, path), peers)
