//! Bounds for a study that may not be impeccably reproducible (Llewelyn 2019, sections 2.8 and 3.10).

use repliq_math::{Beta, BetaContrast, Distribution, StandardNormal, solve};
use schemars::JsonSchema;
use serde::Serialize;

use super::{ImpliedImpeccable, Probabilities, Questions, probability_limits};
use crate::evidence::{Evidence, Limits, Posterior, Shape, WorkingRange};
use crate::figures::plain;
use crate::forecast::{Model, PerModel};
use crate::{Alpha, Error, Note, Repeat, Result};

/// The paper's rule of thumb moves z by this many times the doubt, 1 − x. It is √n of its example.
pub const Z_PER_DOUBT: f64 = 10.0;

/// The worst and the best case, when the doubtful share of a study could be biased either way.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Realistic {
    /// The probability that the study is impeccably reproducible.
    pub impeccable: f64,
    /// z, positive in the result's own direction.
    pub z: Limits,
    /// For counts, the events in each group.
    pub events: Vec<Limits>,
    /// For one count, the standard error of its reliable part alone.
    pub reliable_se: Option<f64>,
    /// Llewelyn's probabilities.
    #[serde(flatten)]
    pub probabilities: Probabilities<Limits>,
    /// Each model's probability that the repeat is significant, the same way.
    pub significant_by_model: PerModel<Limits>,
}

impl Realistic {
    /// A note if the paper's rule is far from what holds whatever the flaw: a study that is sound
    /// with probability x is right with probability at least x·p.
    pub(super) fn caution(&self, ideal: &Probabilities<f64>) -> Option<Note> {
        const FAR: f64 = 0.1;
        let floor = self.impeccable * ideal.true_direction?;
        ((floor - self.probabilities.true_direction?.low).abs() > FAR).then(|| {
            let message = format!(
                "The worst case below rests on the paper's rule for how far flaws move a result. \
                 If instead the study is either sound or says nothing, the true value lies on \
                 this side with probability at least {:.2}.",
                (floor * 100.0).floor() / 100.0
            );
            Note::new("realistic_rule", message)
        })
    }

    /// Just the bounds on z and on Llewelyn's probabilities.
    pub fn limits(
        evidence: &Evidence,
        impeccable: f64,
        range: Option<WorkingRange>,
        repeat: Repeat,
    ) -> Result<(Limits, Probabilities<Limits>)> {
        if !(0.0..=1.0).contains(&impeccable) {
            let cause = format!(
                "the probability of impeccable reproducibility must lie from 0 to 1, not {}",
                plain(impeccable)
            );
            return Err(Error::impossible(cause)
                .help("use 0.9 for nine studies in ten")
                .field("impeccable"));
        }
        let doubt = 1.0 - impeccable;
        let (z, in_range) = if evidence.posterior().shape.arms().is_empty() {
            moved_z(evidence, doubt, range)
        } else {
            moved_counts(evidence, doubt, range)
        };
        Ok((z, probability_limits(evidence, z, in_range, repeat)))
    }

    pub(super) fn new(
        evidence: &Evidence,
        impeccable: f64,
        range: Option<WorkingRange>,
        questions: &Questions,
    ) -> Result<Self> {
        let (z, probabilities) = Self::limits(evidence, impeccable, range, questions.repeat)?;
        let (doubt, arms) = (1.0 - impeccable, evidence.posterior().shape.arms());
        let events = |arm: &Beta| {
            Limits::spanning([-doubt, doubt].map(|bias| biased(*arm, bias).events_and_total().0))
        };
        let Questions { repeat, adjustments, .. } = *questions;
        let significant = |model: Model| {
            z.map(|z| {
                model.repeat_z(z, repeat.relative_size, adjustments).significant(repeat.alpha)
            })
        };
        Ok(Self {
            impeccable,
            z,
            events: arms.iter().map(events).collect(),
            reliable_se: evidence
                .se()
                .filter(|_| arms.len() == 1 && impeccable > 0.0)
                .map(|se| se / impeccable.sqrt()),
            probabilities,
            significant_by_model: PerModel::from_fn(significant),
        })
    }
}

/// Moves every normal deviate of the posterior, which for a normal result moves the estimate.
fn moved_z(
    evidence: &Evidence,
    doubt: f64,
    range: Option<WorkingRange>,
) -> (Limits, Option<Limits>) {
    let (z, reach) = (evidence.z().abs(), Z_PER_DOUBT * doubt);
    let in_range = range.map(|range| {
        let [low, high] = [range.low, range.high].map(|end| evidence.posterior().deviate(end));
        let centring =
            if low == -high { 0.0 } else { f64::midpoint(low, high).clamp(-reach, reach) };
        let moved = |by: f64| StandardNormal.between(low - by, high - by, high - low);
        Limits::spanning([-reach, centring, reach].map(moved))
    });
    (Limits { low: z - reach, high: z + reach }, in_range)
}

/// Lets the doubtful observations all be events, or none; two groups move in opposite directions.
fn moved_counts(
    evidence: &Evidence,
    doubt: f64,
    range: Option<WorkingRange>,
) -> (Limits, Option<Limits>) {
    let moved = |bias: f64| -> Posterior {
        match evidence.posterior().shape {
            Shape::Proportion(arm) => Shape::Proportion(biased(arm, bias)).into(),
            Shape::TwoProportions(BetaContrast { first, second, link }) => {
                let (first, second) = (biased(first, bias), biased(second, -bias));
                Shape::TwoProportions(BetaContrast { first, second, link }).into()
            }
            _ => evidence.posterior().clone(),
        }
    };
    let in_range = range.map(|range| {
        let probability = |bias| range.probability(&moved(bias));
        // The logarithm still rises towards the best case where the probability is tiny.
        let best = solve::peak(|bias| ln_probability(range, &moved(bias)), -doubt, doubt, 1e-10).at;
        Limits::spanning([-doubt, 0.0, best, doubt].map(probability))
    });
    (Limits::spanning([-doubt, doubt].map(|bias| evidence.strength_of(&moved(bias)))), in_range)
}

/// Where the probability underflows, the tail that holds the range stands in for it.
fn ln_probability(range: WorkingRange, posterior: &Posterior) -> f64 {
    let probability = range.probability(posterior);
    let nearer_end = posterior.centre_and_spread().0.clamp(range.low, range.high);
    if probability > 0.0 { probability.ln() } else { posterior.smaller_tail(nearer_end).1 }
}

/// The arm with the share |`bias`| of it replaced by events if `bias` is positive, else by non-events.
fn biased(arm: Beta, bias: f64) -> Beta {
    let (events, total) = arm.events_and_total();
    Beta::posterior(events + bias * if bias < 0.0 { events } else { total - events }, total)
}

pub(super) fn implied_impeccable(usual: Alpha, stricter: Alpha) -> Result<ImpliedImpeccable> {
    let impeccable = 1.0 - (stricter.critical() - usual.critical()) / Z_PER_DOUBT;
    if (0.0..=1.0).contains(&impeccable) {
        return Ok(ImpliedImpeccable { stricter_alpha: stricter.get(), impeccable });
    }
    let cause = format!(
        "the stricter level must be below the usual one, {}, by at most 10 in z",
        plain(usual.get())
    );
    Err(Error::impossible(cause).help("use 0.005 against the usual 0.05").field("stricter_alpha"))
}
