"""Times repliq beside its peers on fresh input, checks that they agree, and prints Markdown."""

import argparse
import math
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .case import Case
from .work import INTERFACES, ROOT, Started, Work

FEATURES = ["assess", "arrays", "plan", "pool", "others", "calibrate", "table", "scan", "figures"]
MANUAL = ROOT / "docs/speed.md"
TURNS, TURN_SECONDS, PATIENCE_SECONDS = 7, 0.02, 2
Row = dict[str, str]


@dataclass
class Timing:
    interface: str
    seconds: float
    megabytes: float | None

    def __str__(self) -> str:
        unit, scale = next((u for u in UNITS if self.seconds >= u[1]), UNITS[-1])
        is_large = self.megabytes and self.seconds > 0.15
        memory = f", {self.megabytes:.0f} MB" if is_large else ""
        return f"{rounded(self.seconds / scale)} {unit}{memory}"


UNITS = [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def turns(started: Started) -> Iterator[float]:
    """The seconds of one run, in each turn. Quick work is repeated within a turn."""
    runs, deadline = 1, float(PATIENCE_SECONDS)
    for _ in range(TURNS):
        start = time.perf_counter()
        seconds = started.repeat(runs) / runs
        deadline -= time.perf_counter() - start
        yield seconds
        if deadline < 0:
            return
        runs = math.ceil(TURN_SECONDS / max(seconds, 1e-7))


def measure(works: Sequence[Work], tolerance: float) -> list[Timing]:
    """Each one's best turn. They take turns about, so that a change in load falls on them all."""
    with ExitStack() as stack:
        started = [stack.enter_context(work.start()) for work in works]
        figures = [np.ravel(each.figures) for each in started if each.figures is not None]
        for other in figures[1:]:
            np.testing.assert_allclose(other, figures[0], rtol=tolerance, equal_nan=False)
        best = np.min(list(zip_longest(*map(turns, started), fillvalue=math.inf)), axis=0)
    return [
        Timing(w.interface, s, e.megabytes) for w, s, e in zip(works, best, started, strict=True)
    ]


def compared(case: Case, interfaces: list[str]) -> Row:
    """Set each interface beside the fastest peer there or, if there is none, of all."""
    ours = [work for work in case.ours if work.interface in interfaces]
    if not ours:
        return {}
    timings = measure([*ours, *(work for _, work in case.peers)], case.tolerance)
    peers, row = timings[len(ours) :], {"Case": case.name}
    for own in timings[: len(ours)]:
        rivals = [peer for peer in peers if peer.interface == own.interface] or peers
        row[own.interface] = str(own)
        if rivals and own.interface != "Page":
            row[own.interface] += f" ({rounded(min(r.seconds for r in rivals) / own.seconds)}×)"
    named = (f"{name} {timing}" for (name, _), timing in zip(case.peers, peers, strict=True))
    return row | {"Peers": "; ".join(named) or "No peer"}


def tenfold(feature: str, folder: Path) -> Iterator[Row]:
    """Time and peak memory at the usual size and at ten times that."""
    if not (sized := getattr(import_module(f"bench.{feature}"), "sized", None)):
        return
    sizes = [
        {name: measure([work], 0)[0] for name, work in sized(folder, times).items()}
        for times in (1, 10)
    ]
    for name in sizes[0]:
        cells = [
            f"{rounded(each[name].seconds)} s, {each[name].megabytes:.0f} MB" for each in sizes
        ]
        yield dict(zip(["Case", "Usual size", "Ten times"], [name, *cells], strict=True))


def markdown(rows: Iterable[Row]) -> str:
    found = [row for row in rows if row]
    order = ["Case", *INTERFACES, "Peers", "Usual size", "Ten times"]
    names = [name for name in order if any(name in row for row in found)]
    lines = [names, ["---"] * len(names), *([row.get(n, "") for n in names] for row in found)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rows(part: str, options: argparse.Namespace) -> Iterator[Row]:
    for feature in FEATURES if part == "tenfold" else [part]:
        with TemporaryDirectory(dir=ROOT / "target") as folder:
            if part == "tenfold":
                yield from tenfold(feature, Path(folder))
                continue
            for case in import_module(f"bench.{feature}").cases(Path(folder)):
                if re.search(options.case or "", case.name, re.IGNORECASE):
                    yield compared(case, options.interface or INTERFACES)


def main() -> None:
    parts = [*FEATURES, "tenfold"]
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--interface", action="append", choices=INTERFACES, help="time only this")
    parser.add_argument("--case", metavar="REGEX", help="time only the cases with such a name")
    parser.add_argument("--no-build", action="store_true", help="use what was last built")
    parser.add_argument("--write", action="store_true", help="rewrite the tables of docs/speed.md")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {', '.join(unknown)}; use {', '.join(parts)}")
    if options.write and (options.interface or options.case):
        parser.error("--write takes whole tables, so leave out --interface and --case")
    for part in options.parts or parts:
        table = markdown(rows(part, options))
        print(f"## {part}\n\n{table}", flush=True)
        if options.write:
            before, mark, after = MANUAL.read_text().partition(f"<!-- {part} -->\n\n")
            MANUAL.write_text(before + mark + table + re.sub(r"\A(\|.*\n)*", "", after))


main()
