//! The normal distribution for any [`Lanes`]. Each function is one formula over its whole range,
//! so no lane waits for another's branch.

use super::fitted::{DEVIATE, SCALED_TAIL};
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
    let surprise = p.splat(0.0) - p.ln();
    surprise.if_above(f64::MAX, surprise, surprise * ratio(surprise.sqrt(), &DEVIATE))
}
