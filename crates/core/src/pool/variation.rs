//! How much studies differ, and their mean when each has a true effect of its own.

use repliq_math::solve;
use schemars::JsonSchema;
use serde::Serialize;

use crate::evidence::Limits;

/// How τ², the variance between the studies' true effects, is estimated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Estimator {
    /// Restricted maximum likelihood.
    #[default]
    Reml,
    /// DerSimonian and Laird's method of moments.
    DersimonianLaird,
}

/// Estimates and their variances, measured from the most precise one in its standard errors, so that
/// nothing depends on the user's units.
pub(super) struct Estimates {
    pub origin: f64,
    pub unit: f64,
    values: Vec<(f64, f64)>,
}

/// The sums behind a mean with weights w = 1/(v + τ²).
pub(super) struct Weighted {
    pub mean: f64,
    /// Σw.
    pub weight: f64,
    /// Σw(y − mean)², which is Cochran's Q where τ² is 0.
    pub squares: f64,
    /// Σw − Σw²/Σw.
    pub spare_weight: f64,
    /// Twice the slope of the restricted log likelihood in τ².
    score: f64,
}

impl Estimates {
    pub fn new(summaries: &[(f64, f64)]) -> Self {
        let (origin, unit) =
            summaries.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0.0, 1.0));
        let values = summaries.iter().map(|(y, se)| ((y - origin) / unit, (se / unit).powi(2)));
        Self { origin, unit, values: values.collect() }
    }

    pub fn df(&self) -> f64 {
        self.values.len() as f64 - 1.0
    }

    pub fn weights(&self, tau2: f64) -> impl Iterator<Item = f64> {
        self.values.iter().map(move |(_, v)| (v + tau2).recip())
    }

    pub fn weighted(&self, tau2: f64) -> Weighted {
        let terms = || self.values.iter().map(|value| value.0).zip(self.weights(tau2));
        // Summing over pairs avoids the cancellation in (Σw)² − Σw² when one study dominates.
        let (weight, pairs, total) = terms()
            .fold((0.0, 0.0, 0.0), |(weight, pairs, total), (y, w)| {
                (weight + w, pairs + weight * w, total + w * y)
            });
        let (mean, spare_weight) = (total / weight, 2.0 * pairs / weight);
        let (squares, pull) = terms().fold((0.0, 0.0), |(squares, pull), (y, w)| {
            let square = w * (y - mean).powi(2);
            (squares + square, pull + w * square)
        });
        Weighted { mean, weight, squares, spare_weight, score: pull - spare_weight }
    }

    pub fn tau2(&self, estimator: Estimator) -> f64 {
        match estimator {
            _ if self.values.len() < 2 => 0.0,
            Estimator::Reml => self.reml(),
            Estimator::DersimonianLaird => {
                let common = self.weighted(0.0);
                ((common.squares - self.df()) / common.spare_weight).max(0.0)
            }
        }
    }

    /// The restricted likelihood can have several peaks, so every fall of its slope through 0 is tried.
    fn reml(&self) -> f64 {
        let estimates = Limits::spanning(self.values.iter().map(|value| value.0));
        let beyond_any_peak = 4.0 * (estimates.high - estimates.low).powi(2);
        let score = |tau2| self.weighted(tau2).score;
        let (mut best, mut low, mut at_low) = (0.0, 0.0, score(0.0));
        while low < beyond_any_peak {
            let high = (2.0 * low).max(0.125);
            let at_high = score(high);
            if at_low > 0.0
                && at_high <= 0.0
                && let Some(peak) = solve::root(score, low, high, 1e-15)
                // A likelihood that rises from 0 has no peak there, however slight the rise.
                && (low == 0.0 || self.deviance(peak) < self.deviance(best))
            {
                best = peak;
            }
            (low, at_low) = (high, at_high);
        }
        best
    }

    /// −2 times the restricted log likelihood, up to a constant.
    fn deviance(&self, tau2: f64) -> f64 {
        let Weighted { weight, squares, .. } = self.weighted(tau2);
        weight.ln() + squares - self.weights(tau2).map(f64::ln).sum::<f64>()
    }
}
