//! Ratios and shares that were printed in per cent.

use super::Quantity;
use crate::figures::plain;
use crate::reported::{Estimate, Measure};
use crate::{Error, Result};

/// Beside a result in per cent, a larger value is a percentage and not a ratio.
const LARGEST_PLAIN_RATIO: f64 = 5.0;

/// What a percentage says of a ratio.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Percent {
    /// It is the ratio itself, as in bioequivalence: 95%.
    Of,
    /// It is how far the ratio lies from 1: above if the sign is 1, below if it is −1.
    Change { sign: f64 },
}

impl Percent {
    /// How `estimate` is in per cent, if it is read as a ratio.
    pub fn of(estimate: &Estimate) -> Option<Self> {
        let change = estimate.measure.percent_sign().map(|sign| Self::Change { sign });
        change.or((estimate.unit.as_deref() == Some("%")).then_some(Self::Of))
    }

    pub fn ratio(self, percent: f64) -> f64 {
        match self {
            Self::Of => percent / 100.0,
            Self::Change { sign } => (100.0 + sign * percent) / 100.0,
        }
    }

    /// Refuses a value of the option `field` that was meant in per cent, and shows its ratio.
    pub fn check_is_ratio(self, value: f64, field: &'static str) -> Result<()> {
        if value.is_infinite() || (0.0..LARGEST_PLAIN_RATIO).contains(&value) {
            return Ok(());
        }
        let (value, ratio) = (plain(value), plain(self.ratio(value)));
        let cause = format!("this result is read as a ratio, and {value} looks like a percentage");
        Err(Error::ambiguous(cause)
            .help(format!("give {value}% as the ratio {ratio}"))
            .field(field))
    }
}

/// Refuses a `value` of the option `field` that was meant as a fraction of a share in per cent: one
/// that lies nearer to the `estimate`, by ratio, once it is multiplied by 100.
pub(crate) fn check_is_no_fraction(
    quantity: &Quantity,
    estimate: Option<f64>,
    value: f64,
    field: &'static str,
) -> Result<()> {
    let is_share = quantity.measure == Measure::Proportion;
    let is_far_below = estimate.is_some_and(|estimate| estimate > (10.0 * value).max(1.0));
    if !(is_share && is_far_below && value > 0.0 && value < 1.0) {
        return Ok(());
    }
    let cause = format!("this result is in per cent, and {} looks like a fraction", plain(value));
    let percent = plain((value * 1e14).round() / 1e12);
    Err(Error::ambiguous(cause).help(format!("write {percent} for {percent}%")).field(field))
}
