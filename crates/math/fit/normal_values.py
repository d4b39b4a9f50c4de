"""Print the values that the normal distribution is tested against.

python crates/math/fit/normal_values.py > crates/math/src/normal/values.csv
"""

import random

import mpmath as mp

mp.mp.dps = 60


def deviate(p: mp.mpf) -> mp.mpf:
    """Return the z that has this two-sided P value."""
    t = -mp.log(p)
    return mp.findroot(lambda z: mp.log(2 * mp.ncdf(-z)) + t, min(t, mp.sqrt(2 * t)))


if __name__ == "__main__":
    rng = random.Random(1)
    print("function,arguments...,value")
    for x in (rng.uniform(*span) for span in [(-37.5, -5), (-5, 0), (-1, 9)] * 100):
        print(f"cdf,{x!r},{float(mp.ncdf(x))!r}")
    tiny = [10 ** -rng.uniform(0, top) for top in [323, 20] * 70]
    near_one = [1 - 10 ** -rng.uniform(0, 15) for _ in range(40)]
    for p in [5e-324, *tiny, *near_one, *(rng.random() for _ in range(120))]:
        print(f"deviate,{p!r},{float(deviate(p))!r}")
    for df in (3 * 10 ** rng.uniform(0, top) for top in [0.5, 2, 5] * 100):
        t = min(19 * df, 3000) ** 0.5 * rng.random() ** 2
        p = mp.betainc(df / 2, 0.5, 0, df / (df + mp.mpf(t) ** 2), regularized=True)
        print(f"student,{t!r},{df!r},{float(deviate(p))!r}")
