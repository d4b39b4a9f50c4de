"""Times one answer, whole process, beside Rscript computing the same formula.

python3 bench/assess.py target/release/repliq

Needs hyperfine and R. Each run draws fresh results.
"""

import json
import random
import shlex
import subprocess
import sys
import tempfile


def median_seconds(command: list[str], runs: int) -> float:
    with tempfile.NamedTemporaryFile() as export:
        timer = ["hyperfine", "-N", "--style=none", "--warmup=2", f"--runs={runs}"]
        subprocess.run([*timer, f"--export-json={export.name}", shlex.join(command)], check=True)
        return float(json.load(export)["results"][0]["median"])


def cases() -> list[tuple[str, str]]:
    """Each result, with the R expression for its z."""
    ratio, t, df = random.uniform(0.6, 0.9), random.uniform(2, 4), random.randint(10, 200)
    low, high = f"{ratio / 1.2:.2f}", f"{ratio * 1.2:.2f}"
    found = [
        (
            f"HR {ratio:.2f} (95% CI {low} to {high})",
            f"log({ratio:.2f}) / log({high} / {low}) * 2 * qnorm(.975)",
        ),
        (f"t({df}) = {t:.2f}", f"qnorm(pt(-{t:.2f}, {df}))"),
        (f"r({df}) = 0.3", f"qnorm(pt(-0.3 * sqrt({df} / 0.91), {df}))"),
    ]
    for n in (100, 5000):
        a, b = (round(n * random.uniform(0.2, 0.25)), round(n * random.uniform(0.25, 0.3)))
        first, second = f"{a + 1}, {n - a + 1}", f"{b + 1}, {n - b + 1}"
        joint = f"function(u) pbeta(qbeta(u, {second}), {first})"
        found.append((f"{a}/{n}", f"qnorm(pbeta(0.5, {first}, log.p = TRUE), log.p = TRUE)"))
        found.append((f"{a}/{n} vs {b}/{n}", f"qnorm(integrate({joint}, 0, 1)$value)"))
    return found


def main() -> None:
    for result, z in cases():
        formula = f"z <- abs({z}); pnorm(c(z, z / sqrt(2), z / sqrt(2) - qnorm(.975)))"
        ours = median_seconds([sys.argv[1], result], 200)
        peer = median_seconds(["Rscript", "-e", formula], 10)
        print(
            f"{result:34} {ours * 1e3:5.2f} ms  Rscript {peer * 1e3:4.0f} ms  {peer / ours:4.0f}x"
        )


if __name__ == "__main__":
    main()
