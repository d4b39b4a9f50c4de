//! Forecasts of a repeat study from the original's z.
//!
//! A [`Model`] turns z and the repeat's relative size into a [`RepeatZ`], the distribution of the
//! repeat's own z, and every probability is read from that. A [`Question`] does the same for slices.

mod model;
mod question;
mod repeat_z;

pub use model::{Adjustments, Belief, Model, PerModel};
pub use question::{Forecaster, Question, Sizes, deviates};
pub use repeat_z::{Component, RepeatZ};

use repliq_math::lanes::Lanes;
use repliq_math::normal;

/// The probability that the true effect lies on the observed side of the null, under a flat prior:
/// Φ(z), Llewelyn (2025) Equation 9.
#[inline(always)]
pub fn true_direction<L: Lanes>(z: L) -> L {
    normal::lanes::cdf(z)
}

/// Killeen's closed-form approximation to the chance that a same-size repeat has the same sign,
/// 1/(1 + (P/(1 − P))^(2/3)) for the one-sided P, as quoted by Llewelyn (2019), section 1.
pub fn killeen_approximation(z: f64) -> f64 {
    let ln_odds = normal::ln_cdf(-z) - normal::ln_cdf(z);
    1.0 / (1.0 + (ln_odds * 2.0 / 3.0).exp())
}
