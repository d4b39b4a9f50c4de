"""Counts how often the interval of `repliq diagnose` holds a simulated patient's true risk.

    python3 bench/diagnose_coverage.py target/release/repliq [PATIENTS]

Each patient has a fresh cohort of 120 people, measured with the same imprecise test.
"""

import json
import subprocess
import sys

import numpy as np

TEST_SD, PREVALENCE, COHORT = 4, 0.25, 120
# The mean and SD of true values without the outcome, and with it.
MEANS, SDS = np.array([24, 55]), np.array([11, 18])


def true_risk(value: float) -> float:
    shares = np.array([1 - PREVALENCE, PREVALENCE])
    heights = shares * np.exp(-0.5 * ((value - MEANS) / SDS) ** 2) / SDS
    return float(heights[1] / heights.sum())


def is_held(repliq: str, rng: np.random.Generator) -> bool:
    group = rng.binomial(1, PREVALENCE, COHORT + 1)
    truths = rng.normal(MEANS[group], SDS[group])
    results = rng.normal(truths, TEST_SD)
    command = [repliq, "diagnose", f"{results[-1]:.6f}", f"--sd={TEST_SD}", "--json"]
    for index, flag in enumerate(["--without-outcome", "--with-outcome"]):
        own = results[:-1][group[:-1] == index]
        command += [flag, f"mean {own.mean():.6f}, SD {own.std(ddof=1):.6f}, n {len(own)}"]
    command += ["--prevalence", f"{group[:-1].sum()}/{COHORT}"]
    interval = json.loads(subprocess.check_output(command))["outcome"]["interval"]
    return bool(interval["low"] <= true_risk(truths[-1]) <= interval["high"])


def main(repliq: str, patients: str = "2000") -> None:
    rng, count = np.random.default_rng(11), int(patients)
    held = sum(is_held(repliq, rng) for _ in range(count)) / count
    error = np.sqrt(held * (1 - held) / count)
    print(f"the 95% interval held for {held:.1%} of {count} patients (standard error {error:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
