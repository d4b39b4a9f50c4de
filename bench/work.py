"""One piece of work in each interface, and how to repeat it against the clock."""

import json
import subprocess
import time
import timeit
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
REPLIQ = ROOT / "target/release/repliq"
Arguments = Sequence[str | Path]


@dataclass
class Started:
    """Work that has run once. `repeat` runs it so many more times, and gives the seconds."""

    figures: Any
    repeat: Callable[[int], float]
    megabytes: float | None = None


@dataclass
class Python:
    """A call in this process. `figures` picks from its value what is checked."""

    call: Callable[[], Any]
    figures: Callable[[Any], Any] = lambda value: value
    interface = "Python"

    @contextmanager
    def start(self) -> Iterator[Started]:
        yield Started(self.figures(self.call()), timeit.Timer(self.call).timeit)


@dataclass
class Command:
    """A whole process. `figures` is given what it printed; `output` is deleted before each run."""

    arguments: Arguments
    figures: Callable[[bytes], Any] = lambda printed: None
    output: Path | None = None
    interface = "Command"

    @contextmanager
    def start(self) -> Iterator[Started]:
        with NamedTemporaryFile("r") as peak:
            # A child of this process would count this process's memory as its own.
            timed: Arguments = ["time", "--format=%M", f"--output={peak.name}", *self.arguments]
            done = subprocess.run(timed, capture_output=True, check=False)
            if done.returncode:
                raise RuntimeError(f"{self.arguments} failed: {done.stderr.decode()}")
            megabytes = int(peak.read()) * 1024 / 1e6
        figures = self.figures(done.stdout)
        yield Started(figures, lambda runs: sum(self.once() for _ in range(runs)), megabytes)

    def once(self) -> float:
        if self.output:
            self.output.unlink(missing_ok=True)
        start, nowhere = time.perf_counter(), subprocess.DEVNULL
        subprocess.run(self.arguments, stdout=nowhere, stderr=nowhere, check=True)
        return time.perf_counter() - start


@contextmanager
def timer(
    arguments: Arguments, job: object, figures: Callable[[Any], Any] = lambda value: value
) -> Iterator[Started]:
    """Talk to a timer in lines of JSON: a job for its value, then counts of runs for seconds."""
    pipe = subprocess.PIPE
    with subprocess.Popen(arguments, stdin=pipe, stdout=pipe, text=True) as process:

        def ask(question: object) -> Any:
            assert process.stdin and process.stdout
            print(json.dumps(question, default=str), file=process.stdin, flush=True)
            if not (line := process.stdout.readline()):
                raise RuntimeError(f"{arguments[-1]} stopped at {str(job)[:300]}")
            return json.loads(line)

        yield Started(figures(ask(job)), ask)


@dataclass
class R:
    """An expression in R, after some `setup`. `figures` says what is checked of its `value`."""

    call: str
    setup: str = ""
    figures: str = "value"
    interface = "R"

    @contextmanager
    def start(self) -> Iterator[Started]:
        with timer(["Rscript", ROOT / "bench/timer.R"], vars(self)) as started:
            yield started

    def process(self) -> Command:
        """The same work from the shell."""
        return Command(["Rscript", "-e", f"{self.setup}\nvalue <- {self.call}"])


@dataclass
class Rust:
    """The library's function for a request. `figures` is given its answer's JSON."""

    request: dict[str, Any]
    figures: Callable[[Any], Any] = lambda value: value
    interface = "Rust"

    @contextmanager
    def start(self) -> Iterator[Started]:
        with timer([REPLIQ.parent / "examples/timer"], self.request, self.figures) as started:
            yield started


@dataclass
class Page:
    """Typing text in which # runs from 1 to 9, or choosing a file; with no field, opening it."""

    address: str
    field: str = ""
    text: str = ""
    interface = "Page"

    @contextmanager
    def start(self) -> Iterator[Started]:
        with timer(["node", ROOT / "web/bench.js"], vars(self)) as started:
            yield started


Work = Rust | Command | Python | R | Page
INTERFACES = [kind.interface for kind in (Rust, Command, Python, R, Page)]
