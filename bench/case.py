"""A row of a table: the same work by repliq and by its peers."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import attrgetter, getitem
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

import repliq

from .work import REPLIQ, Command, Python, R, Rust, Work

RNG = np.random.default_rng()


@dataclass
class Case:
    """Every figure that is not None must agree with the first, to a relative `tolerance`."""

    name: str
    ours: Sequence[Work]
    peers: Sequence[tuple[str, Work]] = field(default_factory=list)
    tolerance: float = 1e-9


def in_r(name: str, call: str, setup: str = "") -> list[tuple[str, Work]]:
    """A peer in R, both within a session and from the shell."""
    work = R(call, setup)
    return [(name, work), ("Rscript", work.process())]


def everywhere(command: str, inputs: list[Any], checked: str, **options: Any) -> list[Work]:
    """A command in Rust, the shell, Python and R. `checked` has paths in its answer, by spaces."""
    paths = [path.split(".") for path in checked.split()]
    request = {"command": command, "inputs": list(map(as_input, inputs)), "options": options}
    is_list = command in ("pool", "diagnose") and not isinstance(inputs[0], Path)
    arguments = [inputs] if is_list else inputs
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    read = attrgetter(*checked.split())
    written = [*map(for_r, arguments), *(f"{name} = {for_r(x)}" for name, x in options.items())]
    setup = "library(repliq)"
    if command == "pool" and not is_list:
        # In a session the studies are in a frame already, as they are for the peer.
        setup += f"; frame <- read.csv({written[0]})"
        arguments, written[0] = [pl.read_csv(inputs[0])], "frame"
    fields = ", ".join(f"answer[[{for_r(path)}]]" for path in paths)
    function = getattr(repliq, command)

    def figures(answer: Any) -> list[float]:
        return [reduce(getitem, path, answer) for path in paths]

    return [
        Rust(request, figures),
        Command(
            [REPLIQ, *command.split("_"), *map(str, inputs), *flags, "--json"],
            lambda printed: figures(json.loads(printed)),
        ),
        Python(lambda: read(function(*arguments, **options))),
        R(f"{{answer <- {command}({', '.join(written)}); c({fields})}}", setup),
    ]


def as_input(given: object) -> object:
    return {"path": given} if isinstance(given, Path) else given


def for_r(value: object) -> str:
    """Write a number, a text, a path or a list of them as R does."""
    if isinstance(value, list):
        return f"c({', '.join(map(for_r, value))})"
    return json.dumps(value, default=str)


def write_csv(path: Path, **columns: Any) -> Path:
    rows = np.column_stack(list(columns.values()))
    np.savetxt(path, rows, "%.8g", ",", header=",".join(columns), comments="")
    return path
