//! Ratios that were printed in per cent.

use crate::figures::plain;
use crate::reported::Estimate;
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
