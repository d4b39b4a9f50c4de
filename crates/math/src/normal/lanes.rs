//! The normal distribution for any [`Lanes`]. Each function is one formula over its whole range,
//! so no lane waits for another's branch.

use super::fitted::{DEVIATE, SCALED_TAIL};
use super::fitted_student::{FACTOR, LEAST_DF, MOST_U};
use crate::lanes::{Lanes, exp_of_sum, ratio};

/// Adding this and taking it away rounds a number below 64 to 26 bits, whose square is exact.
const SPLITTER: f64 = (1_u64 << 32) as f64;

/// Φ(x).
#[inline(always)]
pub fn cdf<L: Lanes>(x: L) -> L {
    // Beyond these limits Φ rounds to 0 and 1.
    let distance = x.at_least(-39.0).at_most(9.0).abs();
    let rough = (distance + SPLITTER) - SPLITTER;
    let bell = exp_of_sum(rough * rough * -0.5, (rough - distance) * (rough + distance) * 0.5);
    let tail = bell * ratio(distance, &SCALED_TAIL);
    x.if_above(0.0, -tail + 1.0, tail)
}

/// The z, from 0 to infinity, that has this two-sided P value; NaN unless P is from 0 to 1.
#[inline(always)]
pub fn deviate<L: Lanes>(p: L) -> L {
    p.abs().if_below(f64::from_bits(1), p.splat(f64::INFINITY), deviate_from_ln(p.ln()))
}

/// [`deviate`] from ln P; NaN where P is too small for a float.
#[inline(always)]
pub fn deviate_from_ln<L: Lanes>(ln_p: L) -> L {
    let surprise = ln_p.splat(0.0) - ln_p;
    let z = surprise * ratio(surprise.sqrt(), &DEVIATE);
    surprise.if_above(745.0, ln_p.splat(f64::NAN), z)
}

/// The z that has the same tail area as Student's `t`, where `df` is at least 3 and t² is at most
/// 19 times `df`. Elsewhere it is NaN, and the tail itself has to be worked out.
#[inline(always)]
pub fn from_student<L: Lanes>(t: L, df: L) -> L {
    let (one, nan) = (t.splat(1.0), t.splat(f64::NAN));
    let sum = t * t / df + 1.0;
    let u = sum.ln();
    let (x, y) = (u * (2.0 / MOST_U) - 1.0, one * (2.0 * LEAST_DF - 1.0) / (df - 0.5) - 1.0);
    let mut factor = t.splat(0.0);
    for row in FACTOR.iter().rev() {
        let mut term = t.splat(0.0);
        for &coefficient in row.iter().rev() {
            term = term.times_plus(x, t.splat(coefficient));
        }
        factor = factor.times_plus(y, term);
    }
    // √((df − ½)·u), in a form that the rounding of the sum does not disturb.
    let damping = sum.if_above(1.0, u / (sum - 1.0), one);
    let z = t * (damping * (one - one * 0.5 / df)).sqrt() * factor;
    u.if_above(MOST_U, nan, df.if_below(LEAST_DF, nan, z))
}
