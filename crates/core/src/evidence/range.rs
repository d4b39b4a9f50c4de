//! A range of true values.

use std::ops;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::figures::plain;
use crate::{Error, Result};

/// A range of true values in the user's units. Either end may be left open.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Range {
    /// Its lower end; null if it is open.
    pub low: Option<f64>,
    /// Its upper end; null if it is open.
    pub high: Option<f64>,
}

impl Range {
    /// Its ends, infinite where they are open, checked against the `limits` of the quantity.
    pub(crate) fn ends_within(self, limits: (f64, f64)) -> Result<(f64, f64)> {
        let refuse =
            |cause: String, help: &str| Err(Error::impossible(cause).help(help).field("range"));
        for end in [self.low, self.high].into_iter().flatten().filter(|end| !end.is_infinite()) {
            if !(limits.0..=limits.1).contains(&end) {
                let (least, most) = (plain(limits.0), plain(limits.1));
                let cause =
                    format!("{} is outside the possible values, {least} to {most}", plain(end));
                return refuse(
                    cause,
                    "use the result's own units, with fractions for shares: 0.4..0.6",
                );
            }
        }
        let low = self.low.unwrap_or(f64::NEG_INFINITY);
        let high = self.high.unwrap_or(f64::INFINITY);
        if low > high || low == f64::INFINITY || high == f64::NEG_INFINITY {
            let cause = format!("the range runs backwards, from {} to {}", plain(low), plain(high));
            return refuse(cause, "put the lower end first: 0.8..1.25");
        }
        Ok((low, high))
    }
}

impl From<ops::Range<f64>> for Range {
    fn from(range: ops::Range<f64>) -> Self {
        Self { low: Some(range.start), high: Some(range.end) }
    }
}

impl From<ops::RangeFrom<f64>> for Range {
    fn from(range: ops::RangeFrom<f64>) -> Self {
        Self { low: Some(range.start), high: None }
    }
}

impl From<ops::RangeTo<f64>> for Range {
    fn from(range: ops::RangeTo<f64>) -> Self {
        Self { low: None, high: Some(range.end) }
    }
}

/// The two ends of an interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Limits {
    /// The least and the most of `values`.
    pub fn spanning(values: impl IntoIterator<Item = f64>) -> Self {
        let empty = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };
        let widen =
            |so_far: Self, x: f64| Self { low: so_far.low.min(x), high: so_far.high.max(x) };
        values.into_iter().fold(empty, widen)
    }

    /// The limits of a function that only rises, or only falls, between these.
    #[must_use]
    pub fn map(self, f: impl FnMut(f64) -> f64) -> Self {
        Self::spanning([self.low, self.high].map(f))
    }
}
