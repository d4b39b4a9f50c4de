"""Times a plan beside R's pwr: inside each library, and as a whole process.

    cargo build --release && cargo build --release -p repliq-core --example plan_speed
    python3 bench/plan.py target/release

A plan holds four sizes, so R is asked for the same four.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

PROCESS_RUNS = 9
CALLS_IN_R = 200

# Each is a function of the variances m and the level a.
PEERS = {
    "parallel": "pwr.t.test(d = 0.5 / sqrt(m), power = 0.8, sig.level = a)",
    "proportion, arcsine": "pwr.p.test(h = ES.h(0.6, 0.5) / sqrt(m), power = 0.8, sig.level = a)",
    "two proportions": "pwr.2p.test(h = ES.h(0.3, 0.2) / sqrt(m), power = 0.8, sig.level = a)",
    "correlation": "pwr.r.test(r = tanh(atanh(0.3) / sqrt(m)), power = 0.8, sig.level = a)",
}


def four_sizes(call: str) -> str:
    return f"mapply(function(m, a) {call}$n, c(1, 2, 3, 1), c(0.05, 0.05, 0.05, 0.005))"


def run(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def microseconds_in_r(call: str) -> float:
    loop = f"system.time(for (i in 1:{CALLS_IN_R}) plan())[['elapsed']]"
    script = f"library(pwr); plan <- function() {four_sizes(call)}; n <- plan(); cat({loop})"
    return float(run("Rscript", "-e", script)) / CALLS_IN_R * 1e6


def milliseconds(*command: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        run(*command)
        return (time.perf_counter() - start) * 1e3

    return statistics.median(once() for _ in range(PROCESS_RUNS))


def compared(ours: float, theirs: float, unit: str) -> str:
    return f"{ours:9.1f} {unit}   pwr {theirs:7.1f} {unit}   {theirs / ours:6.1f} times as fast"


def main(build: str) -> None:
    for line in run(str(Path(build, "examples", "plan_speed"))).splitlines():
        name, figure = line.split("\t")
        ours, peer = float(figure), PEERS.get(name)
        text = compared(ours, microseconds_in_r(peer), "µs") if peer else f"{ours:9.1f} µs"
        print(f"{name:24}{text}")
    arguments = ["plan", "study", "--design", "parallel", "--effect", "0.5", "--sd", "1"]
    ours = milliseconds(str(Path(build, "repliq")), *arguments)
    theirs = milliseconds("Rscript", "-e", f"library(pwr); {four_sizes(PEERS['parallel'])}")
    print(f"{'whole process':24}{compared(ours, theirs, 'ms')}")


if __name__ == "__main__":
    main(*sys.argv[1:])
