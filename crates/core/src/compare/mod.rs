//! An original beside its replication: what was forecast, what happened, whether pooling them raises
//! the probability of replication (Llewelyn 2019, section 4.9), and the other published criteria.

mod criteria;
mod sceptical;

use std::f64::consts::LN_10;

use repliq_math::{Distribution, Tail, normal};
use schemars::JsonSchema;
use serde::Serialize;

pub use criteria::{BAYES_FACTOR_THRESHOLD, Checked, Criterion};
pub use sceptical::{Deviates, ScepticalP};

use crate::assess::{Answer, Questions, assess};
use crate::evidence::{Evidence, Limits, Posterior, Range};
use crate::figures::significant;
use crate::pool::{Alike, notes_of_studies};
use crate::reading::Reading;
use crate::{Error, Note, RelativeSize, Repeat, Result};

/// Everything that repliq says about an original and its replication.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Comparison {
    /// The original, with its forecasts for a repeat of the replication's size.
    pub original: Answer,
    /// The replication on its own.
    pub replication: Answer,
    /// The two with their likelihoods multiplied.
    pub pooled: Answer,
    /// What pooling did to the probability of replication.
    pub pooling: Pooling,
    /// The z values and relative size that the criteria rest on.
    pub z: Deviates,
    /// Whether the replication is significant in the original's direction.
    pub significant_again: bool,
    /// The figures of the criteria.
    #[serde(flatten)]
    pub measures: Measures,
    /// Each criterion for an effect, against its customary threshold.
    pub criteria: Vec<Checked>,
    /// Cochran's Q for the difference between the two estimates.
    pub q: f64,
    /// Its P value, which is also the chance that the original would differ this much.
    pub q_p: f64,
    /// The interval that the original gives for the replication's estimate, in the user's units.
    pub prediction_interval: Option<Limits>,
    /// Whether the replication lies inside the prediction interval, which is what Q tests.
    pub within_prediction: bool,
    /// The replication's distance from the null over the original's, on the working scale. Null if
    /// the original lies on the null, or either is a ratio of 0 or infinity.
    pub relative_effect: Option<f64>,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
}

/// The probability that the true value lies in the range, or else on the original's side of the null.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Pooling {
    /// Given the original alone.
    pub before: f64,
    /// Given both studies.
    pub after: f64,
    /// Whether it fell, which is Llewelyn's sign to investigate. It is judged on the odds, so it
    /// holds even where both probabilities round to 1.
    pub fell: bool,
}

/// The criteria that need only two z values and their relative size.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Measures {
    /// Whether the replication points the same way as the original.
    pub same_sign: bool,
    /// The original's one-sided P value.
    pub p_original: f64,
    /// The replication's one-sided P value, in the original's direction.
    pub p_replication: f64,
    /// The larger of those two.
    pub two_trials_p: f64,
    /// The chance that two P values would have so small a sum if there were no effect.
    pub edgington_p: f64,
    /// Held's sceptical P values.
    pub sceptical_p: ScepticalP,
    /// No effect over the effect that the original found, given the replication.
    pub replication_bayes_factor: BayesFactor,
    /// Null if the replication convinces no sceptic.
    pub sceptical_bayes_factor: Option<BayesFactor>,
}

/// A Bayes factor. Below 1 it favours the effect.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct BayesFactor {
    /// Its value; null if it is too large for a float.
    pub value: Option<f64>,
    /// Its logarithm to base 10.
    pub log10: f64,
}

impl BayesFactor {
    fn from_ln(ln: f64) -> Self {
        Self { value: Some(ln.exp()).filter(|value| value.is_finite()), log10: ln / LN_10 }
    }
}

impl From<Deviates> for Measures {
    fn from(z: Deviates) -> Self {
        let (p_original, p_replication) =
            (normal::cdf(-z.original.abs()), normal::cdf(-z.aligned()));
        let sum = p_original + p_replication;
        Self {
            same_sign: z.aligned() > 0.0,
            p_original,
            p_replication,
            two_trials_p: p_original.max(p_replication),
            edgington_p: if sum <= 1.0 { sum * sum / 2.0 } else { 1.0 - (2.0 - sum).powi(2) / 2.0 },
            sceptical_p: z.sceptical_p(),
            replication_bayes_factor: BayesFactor::from_ln(z.ln_replication_bayes_factor()),
            sceptical_bayes_factor: z.ln_sceptical_bayes_factor().map(BayesFactor::from_ln),
        }
    }
}

/// Compares two results. `size` is the replication's over the original's, for results without units;
/// with units it follows from their standard errors or, for counts, their subjects.
pub fn compare(
    original: Reading,
    replication: Reading,
    size: Option<RelativeSize>,
    questions: &Questions,
) -> Result<Comparison> {
    let name = |i: usize| String::from(["the original", "the replication"][i]);
    if size.is_some_and(|size| !(1e-12..=1e12).contains(&size.get())) {
        let error =
            Error::impossible("a finished replication is from 1e-12 to 1e12 times the size");
        return Err(error.help("use 2 for one twice as large").field("relative_size"));
    }
    let both = [&original, &replication];
    let alike = Alike::new(&both, name, size.map(|size| vec![1.0, size.get()]))?;
    if size.is_some() && alike.quantity.scale.is_some() {
        let error = Error::ambiguous("the two standard errors already give the relative size");
        return Err(error
            .help("leave it out; it is for bare z and t values")
            .field("relative_size"));
    }
    let pooled = alike.product(&both, "both studies".into())?;
    let mut notes = notes_of_studies(&both, name);
    notes.extend_from_slice(&alike.notes);
    let [original, replication] = [original, replication].map(|each| against(each, alike.null));
    let (original, replication) = (original?, replication?);

    let ((first, first_se), (second, second_se)) = (alike.summaries[0], alike.summaries[1]);
    let pair = [&original.evidence, &replication.evidence];
    let variance_ratio = (first_se / second_se).powi(2);
    let relative_size = RelativeSize::new(size_of_counts(pair).unwrap_or(variance_ratio))?;
    let has_errors = pair.iter().all(|each| each.se().is_some());
    let z = Deviates {
        original: original.evidence.z(),
        replication: replication.evidence.z(),
        relative_size: if has_errors { RelativeSize::new(variance_ratio)? } else { relative_size }
            .get(),
    };
    let (alpha, spread) = (questions.repeat.alpha, first_se.hypot(second_se));
    let df = Some(alike.welch_sum().recip()).filter(|df| df.is_finite());
    notes.extend(df.map(note_on_welch));
    let by_chance = Posterior::around(0.0, 1.0, df);
    let gap = ((second - first) / spread).abs();
    let reach = by_chance.quantile(questions.coverage.deviate());
    let (least, most) = pooled.evidence.limits();
    let prediction_interval = alike.quantity.scale.map(|scale| {
        Limits { low: -reach, high: reach }
            .map(|by| scale.to_user(first + by * spread).clamp(least, most))
    });
    let null = pooled.evidence.working_null();
    let estimates = match alike.quantity.scale {
        Some(scale) => pair.map(|each| each.estimate().map_or(f64::NAN, |x| scale.to_working(x))),
        None => [first, second],
    };
    let relative_effect = Some((estimates[1] - null) / (estimates[0] - null))
        .filter(|ratio| ratio.is_finite() && estimates[0].is_finite());
    let pooling = Pooling::new(&original.evidence, &pooled.evidence, questions.range)?;
    let measures = Measures::from(z);
    let of_replication = Questions { repeat: Repeat { relative_size, alpha }, ..questions.clone() };
    let original = assess(original, &of_replication)?;
    notes.extend(questions.track_record().extrapolation(z.original.abs(), relative_size));
    Ok(Comparison {
        original,
        replication: assess(replication, questions)?,
        pooled: assess(pooled, questions)?,
        pooling,
        z,
        significant_again: z.aligned() >= alpha.critical(),
        criteria: criteria::check(&measures, alpha),
        measures,
        q: gap * gap,
        q_p: 2.0 * by_chance.tail(gap, Tail::Upper),
        prediction_interval,
        within_prediction: gap <= reach,
        relative_effect,
        notes,
    })
}

/// The replication's size over the original's, if either is a count and both sizes are known. The
/// variance of a count moves with its outcome, which a forecast must not know.
fn size_of_counts(pair: [&Evidence; 2]) -> Option<f64> {
    let [first, second] = pair.map(|each| each.posterior().shape.arms());
    // Unequal groups count for as much as the equal ones that are as precise.
    let variance = |arms: &[repliq_math::Beta]| -> f64 {
        arms.iter().map(|arm| arm.events_and_total().1.recip()).sum()
    };
    match (first.is_empty(), second.is_empty()) {
        (true, true) => None,
        (false, false) => Some(variance(&first) / variance(&second)),
        _ => Some(pair[1].size()? / pair[0].size()?),
    }
}

fn note_on_welch(df: f64) -> Note {
    let message = format!(
        "Standard errors come from the samples, so the Q test and the prediction interval use \
         Student's t on Welch's {} degrees of freedom.",
        significant(df, 3)
    );
    Note::new("welch", message)
}

/// An unnamed estimate beside a count must be tested against the count's null.
fn against(reading: Reading, null: f64) -> Result<Reading> {
    let own = &reading.evidence;
    if own.null() == null {
        return Ok(reading);
    }
    let evidence = Evidence::new(own.posterior().clone(), own.quantity().clone(), null)?;
    Ok(Reading { evidence: evidence.with_summary(own.estimate(), own.se()), ..reading })
}

impl Pooling {
    fn new(original: &Evidence, pooled: &Evidence, range: Option<Range>) -> Result<Self> {
        let range = match range {
            Some(range) => pooled.working_range(range)?,
            None => original.own_side(),
        };
        let [before, after] = [original, pooled].map(Evidence::posterior);
        Ok(Self {
            before: range.probability(before),
            after: range.probability(after),
            fell: range.ln_odds(after) < range.ln_odds(before),
        })
    }
}
