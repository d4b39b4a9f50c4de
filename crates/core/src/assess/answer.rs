//! The answer about one result. Its field names are those of the JSON.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Counts, Grid, Individuals, LikelihoodRatio, Prediction, PriorUsed, Realistic, TrackAnswer,
};
use crate::evidence::{Bound, Direction, Evidence, Limits, Quantity, Range};
use crate::forecast::{Adjustments, PerModel};
use crate::reading::Source;
use crate::reported::Sides;
use crate::{Note, RelativeSize, Repeat};

/// Everything that repliq says about one result. What does not apply, or was not asked, is null.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Answer {
    /// How the result was read.
    pub read: Read,
    /// The repeat that the forecasts are about. With a prior, its size is relative to the result and
    /// the prior together.
    pub repeat: Repeat,
    /// The range that `in_range` is about.
    pub range: Option<Range>,
    /// Llewelyn's idealistic probabilities, which assume an unbiased study and a flat prior.
    pub llewelyn: Probabilities<f64>,
    /// How real replications of results like this one have turned out.
    pub track_record: TrackAnswer,
    /// The least and the most that Llewelyn's probabilities can be, given rounding in the input.
    pub rounding: Option<Rounding>,
    /// Llewelyn's realistic bounds, for a study that may not be impeccably reproducible.
    pub realistic: Option<Realistic>,
    /// The probability of impeccable reproducibility that a stricter level implies.
    pub implied_impeccable: Option<ImpliedImpeccable>,
    /// The central interval for the true value, in the user's units.
    pub interval: Option<Interval>,
    /// Intervals for what the repeat will report.
    pub prediction: Prediction,
    /// The forecast of each published model.
    pub models: PerModel<ModelForecast>,
    /// The heterogeneity and shrinkage in `models`.
    pub adjustments: Adjustments,
    /// Killeen's closed-form approximation to `same_sign` for a same-size repeat.
    pub killeen_approximation: Option<f64>,
    /// The prior that every figure but `likelihood_ratio` takes in.
    pub prior: Option<PriorUsed>,
    /// How strongly the result alone favours `range`, or else the side of `true_direction`.
    pub likelihood_ratio: Option<LikelihoodRatio>,
    /// For each group with an SD, the shares of its individuals on each side of a threshold.
    pub individuals: Vec<Individuals>,
    /// Exact tests and forecasts, for counts.
    pub counts: Option<Counts>,
    /// The table of masses behind the sums on a grid.
    pub grid: Option<Grid>,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
    /// The distribution of the true value, for further questions.
    #[serde(skip)]
    pub evidence: Evidence,
}

impl Answer {
    /// The repeat's size as a multiple of the result's own, without any prior.
    pub fn repeat_size(&self) -> RelativeSize {
        self.prior.as_ref().map_or(self.repeat.relative_size, |prior| prior.relative_size)
    }
}

/// How a result was read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Read {
    /// The result in a standard spelling.
    pub description: String,
    /// The part of it that was used.
    pub source: Source,
    /// Whether its P value was given as one- or two-sided.
    pub sides: Sides,
    /// What it measures.
    #[serde(flatten)]
    pub quantity: Quantity,
    /// The point estimate, in the user's units.
    pub estimate: Option<f64>,
    /// Whether the estimate was worked out, rather than given.
    pub estimate_is_derived: bool,
    /// Its usual large-sample standard error, on `scale`.
    pub se: Option<f64>,
    /// The degrees of freedom of a Student posterior.
    pub df: Option<f64>,
    /// The number of subjects.
    pub size: Option<f64>,
    /// The value that it is tested against.
    pub null: f64,
    /// The side of the null that it lies on.
    pub direction: Direction,
    /// The normal deviate with the same P value; negative if the effect is known to lie below the null.
    pub z: f64,
    /// The two-sided P value of `z`; 0 below about 1e-308.
    pub p: f64,
    /// Its logarithm to base 10, which does not underflow.
    pub log10_p: f64,
    /// Whether |z| and all the probabilities are only bounds.
    pub bound: Option<Bound>,
}

/// One value for each of the questions that "will it replicate?" can mean.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Probabilities<T> {
    /// The true value lies on the observed side of the null. Null for a test with no direction.
    pub true_direction: Option<T>,
    /// The repeat points the same way. Null for a test with no direction.
    pub same_sign: Option<T>,
    /// The repeat is significant, the same way.
    pub significant: T,
    /// The true value lies in `range`.
    pub in_range: Option<T>,
}

/// What rounding in the printed numbers allows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Rounding {
    /// z, positive in the result's own direction.
    pub z: Limits,
    /// The two-sided P value.
    pub p: Limits,
    /// Llewelyn's probabilities.
    #[serde(flatten)]
    pub probabilities: Probabilities<Limits>,
}

/// A central interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Interval {
    /// The probability that it holds.
    pub probability: f64,
    /// Its ends.
    #[serde(flatten)]
    pub limits: Limits,
}

/// One model's forecast of the repeat.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct ModelForecast {
    /// The repeat points the same way. Null for a test with no direction.
    pub same_sign: Option<f64>,
    /// The repeat is significant, the same way.
    pub significant: f64,
    /// The repeat is significant, the other way. Null for a bound or a test with no direction.
    pub significant_opposite: Option<f64>,
    /// The prediction interval for the repeat's estimate, where the model has a normal one.
    pub estimate: Option<Limits>,
}

/// The reproducibility that asking for a stricter level amounts to (Llewelyn 2019, section 3.10).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct ImpliedImpeccable {
    /// The stricter two-sided level.
    pub stricter_alpha: f64,
    /// The probability of impeccable reproducibility at which a result that just meets the stricter
    /// level still meets the usual one in the worst case.
    pub impeccable: f64,
}
