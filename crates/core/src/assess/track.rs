//! What a track record says about one result.

use schemars::JsonSchema;
use serde::Serialize;

use super::is_directed;
use crate::Repeat;
use crate::evidence::{Evidence, Limits};
use crate::forecast::Component;
use crate::track::{Parameters, TrackRecord};

/// How real replications of results like this one have turned out.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TrackAnswer {
    /// The record's name: `general` unless another was chosen.
    pub name: String,
    /// What its pairs are, in words that can follow their number.
    pub population: String,
    /// The number of pairs of original and repeat that it was fitted to.
    pub pairs: usize,
    /// The repeat points the same way. Null for a test with no direction.
    pub same_sign: Option<f64>,
    /// The repeat is significant, the same way.
    pub significant: f64,
    /// 95% intervals for the uncertainty of the fit, from resampling its clusters. They do not
    /// cover the difference between the record's population and any other.
    pub interval: TrackLimits,
    /// The least and the most that the two probabilities can be, given rounding in the input.
    pub rounding: Option<TrackLimits>,
    /// The record's parameters, for showing the working.
    #[serde(skip)]
    pub parameters: Parameters,
    /// The chance that the finding is real, and the repeat's z if it is.
    #[serde(skip)]
    pub if_real: Component,
}

/// Limits on a track record's two probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct TrackLimits {
    /// For the same sign. Null for a test with no direction.
    pub same_sign: Option<Limits>,
    /// For significant again.
    pub significant: Limits,
}

impl TrackAnswer {
    /// `rounded_z` is what rounding allows, positive in the result's own direction.
    pub(super) fn new(
        record: &TrackRecord,
        evidence: &Evidence,
        rounded_z: Option<Limits>,
        repeat: Repeat,
    ) -> Self {
        let (z, directed) = (evidence.z(), is_directed(evidence));
        let (summary, forecast) = (record.summary(), record.forecast(z, repeat));
        let limits = |same_sign, significant| TrackLimits {
            same_sign: directed.then_some(same_sign),
            significant,
        };
        let repeat_z = |z: f64| record.repeat_z(z.max(0.0), repeat.relative_size);
        let rounding = rounded_z.map(|z| {
            limits(
                z.map(|z| repeat_z(z).same_sign()),
                z.map(|z| repeat_z(z).significant(repeat.alpha)),
            )
        });
        Self {
            name: summary.name.clone(),
            population: summary.population.clone(),
            pairs: summary.pairs,
            same_sign: directed.then_some(forecast.same_sign),
            significant: forecast.significant,
            interval: limits(forecast.interval.same_sign, forecast.interval.significant),
            rounding,
            parameters: summary.parameters,
            if_real: summary.parameters.real_finding(z, repeat.relative_size),
        }
    }
}
