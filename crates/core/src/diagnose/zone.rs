//! Whether the true value lies in a stretch of values, and what further tests would add.

use repliq_math::{Distribution, solve};
use schemars::JsonSchema;
use serde::Serialize;

use super::Measured;
use crate::evidence::{Posterior, Range, WorkingRange};
use crate::{Error, Result};

/// The most further measurements that are considered.
pub const MOST_REPEATS: u32 = 1000;
/// The chance of settling the question that [`Settling::repeats_likely_enough`] reaches.
const LIKELY: f64 = 0.8;

/// One side of a threshold, or a range.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Zone {
    /// Its ends, in the user's units.
    #[serde(flatten)]
    pub range: Range,
    /// Whether the mean of the measurements lies in it.
    pub measured_inside: bool,
    /// The probability that the true value lies in it.
    pub true_inside: f64,
    /// The probability that one more measurement lies in it if the mean does, and outside it if not.
    pub second_test_agrees: f64,
    /// What it takes to settle whether the true value lies in it.
    pub settling: Settling,
}

/// Further measurements, to be averaged with those so far.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Settling {
    /// The probability, of inside or of outside, that counts as settled.
    pub certainty: f64,
    /// How many more settle it if the mean stays where it is: 0 if it is settled, null past 1000.
    pub repeats: Option<u32>,
    /// The chance that so many do settle it, one way or the other, since the mean will move.
    pub chance: Option<f64>,
    /// The chance that [`repeats_likely_enough`](Self::repeats_likely_enough) aims at.
    pub likely: f64,
    /// How many more settle it with that chance: 0 if it is settled, null past 1000.
    pub repeats_likely_enough: Option<u32>,
}

impl Zone {
    pub(super) fn new(read: &Measured, range: Range, certainty: f64) -> Result<Self> {
        let working = WorkingRange::new(range, read.scale, read.scale.limits())?;
        if working.low == working.high || working.low.max(-working.high) == f64::NEG_INFINITY {
            let cause = "the range must hold more than a single value, and leave something out";
            return Err(Error::impossible(cause).help("for example: 3.5..5.0").field("range"));
        }
        let measured_inside = (working.low..=working.high).contains(&read.working_mean());
        let next = read.around(read.count, 1.0);
        Ok(Self {
            range,
            measured_inside,
            true_inside: working.probability(&read.around(read.count, 0.0)),
            second_test_agrees: if measured_inside {
                working.probability(&next)
            } else {
                working.outside(&next)
            },
            settling: Settling::new(read, working, certainty),
        })
    }
}

impl Settling {
    fn new(read: &Measured, range: WorkingRange, certainty: f64) -> Self {
        let after = |more: u32| read.around(read.count + f64::from(more), 0.0);
        let is_settled = |more: &u32| {
            let inside = range.probability(&after(*more));
            inside.max(1.0 - inside) >= certainty
        };
        let chance = |more: u32| {
            // The new mean varies as the true value does now, less what will still be unknown.
            let new_mean = read.around(read.count, -(read.count + f64::from(more)).recip());
            let above = |least: f64| chance_above(least, range, &after(more), &new_mean);
            above(certainty) + 1.0 - above(1.0 - certainty)
        };
        let repeats = (0..=MOST_REPEATS).find(is_settled);
        Self {
            certainty,
            repeats,
            chance: repeats.filter(|more| *more > 0).map(chance),
            likely: LIKELY,
            repeats_likely_enough: match repeats {
                Some(0) => repeats,
                _ => (1..=MOST_REPEATS).find(|more| chance(*more) >= LIKELY),
            },
        }
    }
}

/// The chance that `new_mean` falls where a posterior shaped like `later` gives `range` at least the
/// probability `least`.
fn chance_above(least: f64, range: WorkingRange, later: &Posterior, new_mean: &Posterior) -> f64 {
    // By symmetry such means lie at least some depth inside each finite end.
    let half_width = (range.high - range.low) / 2.0;
    let centred = Posterior { location: 0.0, ..later.clone() };
    let inside = |depth: f64| centred.between(-depth, 2.0 * half_width - depth, 2.0 * half_width);
    if half_width.is_finite() && inside(half_width) < least {
        return 0.0;
    }
    let depth =
        solve::increasing_root(|depth| inside(depth.min(half_width)) - least, 0.0, later.scale);
    new_mean.between(range.low + depth, range.high - depth, 2.0 * (half_width - depth))
}
