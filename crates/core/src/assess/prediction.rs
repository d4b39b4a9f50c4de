//! Intervals for what a repeat will report.

use repliq_math::{Distribution, Tail, normal};
use schemars::JsonSchema;
use serde::Serialize;

use super::counts::{first_count_near, repeat_of};
use super::{Coverage, Questions, is_directed};
use crate::evidence::{Evidence, Limits, Posterior, Shape};
use crate::forecast::Model;
use crate::{RelativeSize, Repeat};

/// Flat-prior prediction intervals for the repeat's own results.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Prediction {
    /// The probability that each interval holds.
    pub probability: f64,
    /// Its estimate, in the user's units.
    pub estimate: Option<Limits>,
    /// Its z, positive in the original's direction. Null for a bound, a test with no direction,
    /// or an unlimited repeat.
    pub z: Option<Limits>,
    /// Its one-sided P value in the original's direction: above 0.5, it points the other way.
    pub p_one_sided: Option<Limits>,
    /// The estimate that it must reach to count as significant in Llewelyn's Equation 1, for an
    /// estimate with a standard error (2025, section 4.1).
    pub llewelyn_criterion: Option<f64>,
}

impl Prediction {
    pub(super) fn new(evidence: &Evidence, repeat: Repeat, coverage: Coverage) -> Self {
        let size = repeat.relative_size;
        let (c, deviate) = (size.get(), coverage.deviate());
        let has_z = c.is_finite() && evidence.bound().is_none() && is_directed(evidence);
        let z = has_z.then(|| {
            let (mean, reach) = (evidence.z().abs() * c.sqrt(), deviate * (1.0 + c).sqrt());
            Limits { low: mean - reach, high: mean + reach }
        });
        let p_one_sided = z.map(|z| z.map(|z| normal::cdf(-z)));
        Self {
            probability: coverage.get(),
            estimate: estimate(evidence, size, coverage),
            z,
            p_one_sided,
            llewelyn_criterion: llewelyn_criterion(evidence, repeat),
        }
    }
}

fn estimate(evidence: &Evidence, size: RelativeSize, coverage: Coverage) -> Option<Limits> {
    let (scale, posterior) = (evidence.quantity().scale?, evidence.posterior());
    let (deviate, widening) = (coverage.deviate(), size.widening());
    match posterior.shape {
        Shape::Normal | Shape::Student(_) => {
            let reach = Posterior::from(posterior.shape.clone()).quantile(deviate)
                * posterior.scale
                * widening;
            Some(
                Limits { low: -reach, high: reach }
                    .map(|by| scale.to_user(posterior.location + by)),
            )
        }
        Shape::Proportion(chance) if let Some(repeat) = repeat_of(chance, size) => {
            let outside = (1.0 - coverage.get()) / 2.0;
            let near = |sign: f64| {
                posterior.quantile(sign * (deviate * widening).min(37.0)) * repeat.total
            };
            let low = first_count_near(near(-1.0), repeat.total, |k| {
                repeat.tail(k, Tail::Lower) > outside
            });
            let high = first_count_near(near(1.0), repeat.total, |k| {
                repeat.tail(k + 1.0, Tail::Upper) <= outside
            });
            Some(Limits { low, high }.map(|events| events / repeat.total))
        }
        // Widening the deviate keeps the posterior's skew and its limits.
        _ => evidence.interval(deviate * widening),
    }
}

fn llewelyn_criterion(evidence: &Evidence, repeat: Repeat) -> Option<f64> {
    let (scale, posterior) = (evidence.quantity().scale?, evidence.posterior());
    let reach = repeat.alpha.critical() * repeat.relative_size.widening() * posterior.scale;
    let criterion = evidence.working_null() + evidence.direction().tail().sign() * reach;
    (posterior.shape == Shape::Normal).then(|| scale.to_user(criterion))
}

/// A textbook model's interval for the repeat's estimate, for a normal result.
pub(super) fn of_model(evidence: &Evidence, model: Model, questions: &Questions) -> Option<Limits> {
    let (scale, posterior) = (evidence.quantity().scale?, evidence.posterior());
    let belief = model.belief(evidence.z(), questions.adjustments)?;
    let spread = belief.variance.sqrt().hypot(questions.repeat.relative_size.get().sqrt().recip());
    let reach = questions.coverage.deviate() * spread;
    let in_user_units = |z: f64| scale.to_user(evidence.working_null() + z * posterior.scale);
    let limits = Limits { low: belief.mean - reach, high: belief.mean + reach };
    (posterior.shape == Shape::Normal).then(|| limits.map(in_user_units))
}
