//! Whether the true value lies in a stretch of values, and what further tests would add.

use repliq_math::{Distribution, Share, Student, Tail, solve};
use schemars::JsonSchema;
use serde::Serialize;

use super::Measured;
use crate::evidence::{Posterior, Range, WorkingRange};
use crate::{Error, Result};

/// The most further measurements that are considered.
pub const MOST_REPEATS: u32 = 1000;
/// The chance of settling the question that [`Settling::repeats_likely_enough`] reaches.
const LIKELY: f64 = 0.8;
/// A later SD is summed over this many steps each way, each of this size in its own spread.
const SD_STEPS: (i32, f64) = (600, 0.02);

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
            if read.precision.is_none() {
                return chance_with_own_sd(read, range, certainty, f64::from(more));
            }
            // The new mean varies as the true value does now, less what will still be unknown.
            let new_mean = read.around(read.count, -(read.count + f64::from(more)).recip());
            let above = |least: f64| {
                depth(least, range, &after(more)).map_or(0.0, |depth| {
                    let (low, high) = (range.low + depth, range.high - depth);
                    new_mean.between(low, high, high - low)
                })
            };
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
                _ => {
                    let all: Vec<u32> = (1..=MOST_REPEATS).collect();
                    all.get(all.partition_point(|more| chance(*more) < LIKELY)).copied()
                }
            },
        }
    }
}

/// The chance that `more` measurements settle it when the SD is estimated afresh from them all.
///
/// The present sum of squares is a Beta((n − 1)/2, more/2) share of the later one. Given that share,
/// the mean's move takes a part of the rest: one coordinate of a random direction in `more` dimensions.
fn chance_with_own_sd(read: &Measured, range: WorkingRange, certainty: f64, more: f64) -> f64 {
    let (df, all, mean) = (read.count - 1.0, read.count + more, read.working_mean());
    let root_of_squares = read.sd.unwrap_or(0.0) * df.sqrt();
    let later = |se: f64| Posterior::around(0.0, se, Some(all - 1.0));
    // With one finite end, the depth is a fixed number of standard errors.
    let is_open = (range.high - range.low).is_infinite();
    let levels = [certainty, 1.0 - certainty]
        .map(|least| (least, is_open.then(|| depth(least, range, &later(1.0))).flatten()));
    let settled = |share: Share| {
        let root = root_of_squares / share.p.sqrt();
        let se = root / (all * (all - 1.0)).sqrt();
        let furthest = root * (share.q * more / (read.count * all)).sqrt();
        let below = |end: f64| coordinate_below((end - mean) / furthest, more);
        let [inside, not_outside] = levels.map(|(least, in_errors)| {
            let depth = in_errors.map(|each| each * se).or_else(|| depth(least, range, &later(se)));
            depth.map_or(0.0, |depth| below(range.high - depth) - below(range.low + depth))
        });
        inside + 1.0 - not_outside
    };
    let ln_density = |share: Share| (df * share.p.ln() + more * share.q.ln()) / 2.0;
    let (peak, step) = ((df / more).ln(), SD_STEPS.1 * (2.0 / df + 2.0 / more).sqrt());
    let top = ln_density(Share::from_logit(peak));
    let (sum, total) = (-SD_STEPS.0..=SD_STEPS.0)
        .map(|i| Share::from_logit(peak + f64::from(i) * step))
        .map(|share| (share, (ln_density(share) - top).exp()))
        .filter(|each| each.1 > 1e-6)
        .fold((0.0, 0.0), |sums, (share, weight)| {
            (sums.0 + weight * settled(share), sums.1 + weight)
        });
    sum / total
}

/// The chance that one coordinate of a random unit vector in so many `dimensions` is below `x`.
fn coordinate_below(x: f64, dimensions: f64) -> f64 {
    let df = dimensions - 1.0;
    match x {
        _ if x.abs() >= 1.0 => f64::from(x > 0.0),
        _ if df == 0.0 => 0.5,
        _ => Student { df }.tail(x * (df / (1.0 - x * x)).sqrt(), Tail::Lower),
    }
}

/// How far inside each finite end of `range` a posterior shaped like `later` must be centred to give
/// it the probability `least`, if any place will do.
fn depth(least: f64, range: WorkingRange, later: &Posterior) -> Option<f64> {
    let half_width = (range.high - range.low) / 2.0;
    let centred = Posterior { location: 0.0, ..later.clone() };
    let inside = |depth: f64| centred.between(-depth, 2.0 * half_width - depth, 2.0 * half_width);
    (half_width.is_infinite() || inside(half_width) >= least).then(|| {
        solve::increasing_root(|depth| inside(depth.min(half_width)) - least, 0.0, later.scale)
    })
}
