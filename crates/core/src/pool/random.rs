//! Heterogeneity and the random-effects result.

use repliq_math::{Distribution, tails};
use schemars::JsonSchema;
use serde::Serialize;

use super::Method;
use super::alike::Alike;
use super::new_study::new_study;
use super::variation::{Estimates, Estimator};
use crate::assess::{Answer, Questions, assess};
use crate::evidence::{Limits, Posterior};
use crate::figures::significant;
use crate::reading::Reading;
use crate::{Note, Result};

/// How far the studies differ beyond chance.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Heterogeneity {
    /// Cochran's Q.
    pub q: f64,
    /// Its degrees of freedom.
    pub df: f64,
    /// Its P value; by Welch's test where standard errors have degrees of freedom.
    pub p: f64,
    /// I²: the share of a typical study's variance that is τ², from 0 to 1.
    pub i2: f64,
    /// τ²: the variance between the studies' true effects, on the working scale.
    pub tau2: f64,
}

/// The result if each study has a true effect of its own, drawn from one normal distribution.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Random {
    /// How τ² was estimated.
    pub estimator: Estimator,
    /// Whether the standard error and the Student distribution are Knapp and Hartung's.
    pub knapp_hartung: bool,
    /// The mean of the true effects, in the user's units.
    pub estimate: f64,
    /// Its standard error, on the working scale.
    pub se: f64,
    /// The variance between the true effects, on the working scale.
    pub tau2: f64,
    /// The central interval for the mean, in the user's units.
    pub interval: Limits,
    /// The central interval for the true effect in a new study, in the user's units, with any prior.
    pub prediction: Limits,
    /// The probability that a new study's true effect lies on the same side of the null as `answer`.
    pub new_study_same_side: f64,
    /// Every question about one result, put to the mean. Unlike `estimate`, it takes in a prior.
    pub answer: Answer,
}

impl Heterogeneity {
    pub(super) fn new(estimates: &Estimates, tau2: f64, welch_sum: f64) -> Self {
        let (common, df) = (estimates.weighted(0.0), estimates.df());
        let (q, excess) = (common.squares, tau2 * common.spare_weight);
        Self {
            q,
            df,
            p: if q > 0.0 { ln_p_of_q(q, df, welch_sum).exp() } else { 1.0 },
            i2: if tau2 > 0.0 { excess / (excess + df) } else { 0.0 },
            tau2: tau2 * estimates.unit * estimates.unit,
        }
    }
}

/// Welch's (1951) test of equal means, which is Cochran's where every standard error is known.
fn ln_p_of_q(q: f64, df: f64, welch_sum: f64) -> f64 {
    if welch_sum == 0.0 {
        return tails::ln_chi_square(df, q);
    }
    let doubt = welch_sum / (df * (df + 2.0));
    tails::ln_fisher(df, (3.0 * doubt).recip(), q / df / (1.0 + 2.0 * (df - 1.0) * doubt))
}

impl Random {
    pub(super) fn new(
        (alike, estimates, tau2): (&Alike, &Estimates, f64),
        pooled: &Reading,
        method: Method,
        questions: &Questions,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let (sums, unit) = (estimates.weighted(tau2), estimates.unit);
        let df = Some(estimates.df()).filter(|df| method.knapp_hartung && *df > 0.0);
        let mut inflation = df.map_or(1.0, |df| sums.squares / df);
        if inflation < 1e-20 {
            let message = "The estimates are identical, so Knapp and Hartung's standard error would \
                           be 0. The usual one is kept.";
            notes.push(Note::new("knapp_hartung_zero", message));
            inflation = 1.0;
        } else if inflation < 1.0 - 1e-9 {
            let message = format!(
                "Knapp and Hartung's standard error is only {} times the usual one, because the \
                 estimates happen to lie close together. Its intervals may be too narrow, so set \
                 them beside those without it.",
                significant(inflation.sqrt(), 3)
            );
            notes.push(Note::new("knapp_hartung_smaller", message));
        }
        let (mean, se) =
            (estimates.origin + sums.mean * unit, (inflation / sums.weight).sqrt() * unit);
        let of_mean = Posterior::around(mean, se, df);
        let evidence = alike.evidence(of_mean.clone())?.with_size(pooled.evidence.size());

        let (least, most) = pooled.evidence.posterior().support().unwrap_or((f64::MIN, f64::MAX));
        let to_user =
            |x: f64| alike.quantity.scale.map_or(x, |scale| scale.to_user(x)).clamp(least, most);
        let deviate = questions.coverage.deviate();
        let interval = |of: &dyn Distribution| {
            Limits::spanning([-deviate, deviate].map(|d| to_user(of.quantile(d))))
        };
        let description = format!("the random-effects mean of {}", pooled.description);
        let reading =
            Reading { samples: pooled.samples.clone(), ..Reading::exact(evidence, description) };
        let mut answer = assess(reading, questions)?;
        let limited = answer.interval.iter_mut().map(|interval| &mut interval.limits);
        for limits in limited.chain(&mut answer.prediction.estimate) {
            *limits = limits.map(|end| end.clamp(least, most));
        }
        let of_new_study = new_study(answer.evidence.posterior(), tau2.sqrt() * unit, df);
        let new_study_same_side =
            of_new_study.tail(answer.evidence.working_null(), answer.evidence.direction().tail());
        let prediction = interval(of_new_study.as_ref());
        if tau2 > 0.0 && (prediction.low == least || prediction.high == most) {
            let message = "The random-effects curve is normal, so it runs past the values that are \
                           possible, and its intervals are cut off there. Take them as rough.";
            notes.push(Note::new("random_effects_cut_off", message));
        }
        Ok(Self {
            estimator: method.estimator,
            knapp_hartung: df.is_some(),
            estimate: to_user(mean),
            se,
            tau2: tau2 * unit * unit,
            interval: interval(&of_mean),
            prediction,
            new_study_same_side,
            answer,
        })
    }
}
