//! Each published criterion of replication against its customary threshold.

use schemars::JsonSchema;
use serde::Serialize;

use super::Measures;
use crate::Alpha;

/// A Bayes factor below this is by custom taken to favour the effect.
pub const BAYES_FACTOR_THRESHOLD: f64 = 1.0 / 3.0;

/// A published way to say whether a result replicated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    /// Both studies are significant, the same way.
    TwoTrials,
    /// The sum of the one-sided P values is small.
    Edgington,
    /// The golden sceptical P value is small.
    ScepticalGolden,
    /// The nominal sceptical P value is small.
    ScepticalNominal,
    /// The controlled sceptical P value is small.
    ScepticalControlled,
    /// The replication Bayes factor is small.
    ReplicationBayesFactor,
    /// The sceptical Bayes factor is small.
    ScepticalBayesFactor,
}

/// One criterion's figure and threshold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Checked {
    /// Which it is.
    pub criterion: Criterion,
    /// Its figure; null if it does not exist or is too large for a float.
    pub value: Option<f64>,
    /// The most that the figure may be.
    pub threshold: f64,
    /// Whether the figure is within the threshold, with both studies pointing the same way.
    pub met: bool,
}

pub(super) fn check(measures: &Measures, alpha: Alpha) -> Vec<Checked> {
    let (level, sceptical) = (alpha.get() / 2.0, measures.sceptical_p);
    let figures = [
        (Criterion::TwoTrials, Some(measures.two_trials_p), level),
        (Criterion::Edgington, Some(measures.edgington_p), level * level),
        (Criterion::ScepticalGolden, Some(sceptical.golden), level),
        (Criterion::ScepticalNominal, Some(sceptical.nominal), level),
        (Criterion::ScepticalControlled, Some(sceptical.controlled), level),
        (
            Criterion::ReplicationBayesFactor,
            measures.replication_bayes_factor.value,
            BAYES_FACTOR_THRESHOLD,
        ),
        (
            Criterion::ScepticalBayesFactor,
            measures.sceptical_bayes_factor.and_then(|factor| factor.value),
            BAYES_FACTOR_THRESHOLD,
        ),
    ];
    // A Bayes factor can favour the original's effect over none even when the sign has turned.
    let checked = figures.map(|(criterion, value, threshold)| {
        let met = measures.same_sign && value.is_some_and(|value| value <= threshold);
        Checked { criterion, value, threshold, met }
    });
    checked.into()
}
