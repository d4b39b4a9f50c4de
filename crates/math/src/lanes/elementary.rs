//! Polynomials, exponentials and logarithms, with no branches.

use std::f64::consts::{LOG2_E, SQRT_2};

use super::{Lanes, ROUNDER};

/// ln 2 in two parts. The first has so few bits that its products with exponents are exact.
const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);

/// 1/k!, which gives exp(r) for |r| ≤ (ln 2)/2.
const EXP_SERIES: [f64; 14] = {
    let (mut terms, mut k) = ([1.0; 14], 1);
    while k < terms.len() {
        terms[k] = terms[k - 1] / k as f64;
        k += 1;
    }
    terms
};

/// 2/(2k + 3).
const LN_SERIES: [f64; 10] = {
    let (mut terms, mut k) = ([0.0; 10], 0);
    while k < terms.len() {
        terms[k] = 2.0 / (2 * k + 3) as f64;
        k += 1;
    }
    terms
};

/// A polynomial whose constant comes first. Its odd and even terms are summed side by side, which
/// halves the time that each step waits for the last.
#[inline(always)]
fn polynomial<L: Lanes, const N: usize>(x: L, coefficients: &[f64; N]) -> L {
    let square = x * x;
    let mut sums = [x.splat(coefficients[N - 1]), x.splat(coefficients[N - 2])];
    let mut k = N - 2;
    while k > 0 {
        k -= 1;
        sums = [sums[1], sums[0].times_plus(square, x.splat(coefficients[k]))];
    }
    sums[0].times_plus(x, sums[1])
}

/// One polynomial over another.
#[inline(always)]
pub fn ratio<L: Lanes, const N: usize, const M: usize>(x: L, parts: &([f64; N], [f64; M])) -> L {
    polynomial(x, &parts.0) / polynomial(x, &parts.1)
}

/// (2·atanh(s) − 2s)/s³ from s², for |s| ≤ 0.172.
#[inline(always)]
pub fn atanh_rest<L: Lanes>(square: L) -> L {
    polynomial(square, &LN_SERIES)
}

/// exp(large + small), with no rounding of the sum, which must be within 1400 of 0.
#[inline(always)]
pub fn exp_of_sum<L: Lanes>(large: L, small: L) -> L {
    let twos = ((large + small) * LOG2_E + ROUNDER) - ROUNDER;
    let rest =
        twos.times_plus(large.splat(-LN_2.0), large) + twos.times_plus(large.splat(-LN_2.1), small);
    // Scaling in two steps reaches subnormal numbers, zero and infinity.
    let half = (twos * 0.5 + ROUNDER) - ROUNDER;
    polynomial(rest, &EXP_SERIES) * half.power_of_two() * (twos - half).power_of_two()
}

#[inline(always)]
pub fn ln<L: Lanes>(x: L) -> L {
    // Moving towards 1 first keeps subnormal and huge numbers in range.
    let shift = x.if_below(1.0, x.splat(64.0), x.splat(-64.0));
    let moved = x * shift.power_of_two();
    let twos = (moved * SQRT_2).exponent();
    let excess = moved * (-twos).power_of_two() - 1.0;
    let s = excess / (excess + 2.0);
    let square = s * s;
    let ln_near_one = s.times_plus(square.times_plus(atanh_rest(square), -excess), excess);
    let twos = twos - shift;
    let ln = twos.times_plus(x.splat(LN_2.0), twos.times_plus(x.splat(LN_2.1), ln_near_one));
    let not_positive = x.abs().if_above(0.0, x.splat(f64::NAN), x - f64::INFINITY);
    x.if_above(f64::MAX, x, x.if_above(0.0, ln, not_positive))
}
