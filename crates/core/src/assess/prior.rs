//! Prior knowledge, and the likelihood ratio that updates it (Llewelyn 2019, sections 2.2, 3.9 and
//! 4.2; 2025, section 3.5).

use repliq_math::{Distribution, Share};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Questions, is_directed};
use crate::evidence::{Evidence, Likelihoods, Posterior, Shape, Weights, WorkingRange};
use crate::figures::plain;
use crate::pool::{Alike, contrast_giving, read_among};
use crate::reading::{Interpretation, Reading};
use crate::reported::Reported;
use crate::{Error, Note, RelativeSize, Repeat, Result};

/// What was known of the true value before the result.
#[derive(Debug, Clone, PartialEq)]
pub enum Prior {
    /// An imagined or earlier study.
    Study {
        /// Its result.
        result: Box<Reported>,
        /// Whether its SD is treated as known.
        known_sd: bool,
    },
    /// True values in the user's units, each with how much of the population lies nearest to it.
    Weights(Vec<(f64, f64)>),
}

/// The prior that an answer takes in.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct PriorUsed {
    /// What it is.
    pub description: String,
    /// The probability without it that the true value lies on the answer's side of the null.
    pub true_direction_without: f64,
    /// The probability without it that the true value lies in `range`.
    pub in_range_without: Option<f64>,
    /// The repeat's size as a multiple of the result's own.
    pub relative_size: RelativeSize,
    /// Its own distribution, for drawing.
    #[serde(skip)]
    pub shape: PriorShape,
    /// The true value's distribution without it.
    #[serde(skip)]
    pub without: Posterior,
}

/// A prior on the working scale.
#[derive(Debug, Clone, PartialEq)]
pub enum PriorShape {
    /// That of a study.
    Study(Posterior),
    /// Rising positions with their heights, which are not normalised.
    Weights(Vec<(f64, f64)>),
}

/// How strongly the result alone favours `range`, or else its own side of the null, over the rest.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct LikelihoodRatio {
    /// The paper's ratio: the likelihood summed inside over that summed outside, which is the
    /// flat-prior odds. Null if it is too large for a float.
    pub summed: Option<f64>,
    /// The flat prior's own odds on the range: known for counts, and 1 for one side of a value. Null
    /// for two ends on an endless scale, where `ratio` is only `summed` and updates nothing.
    pub flat_prior_odds: Option<f64>,
    /// `summed` over `flat_prior_odds`: the factor that turns prior odds into posterior odds.
    pub ratio: Option<f64>,
    /// The logarithm of `ratio` to base 10, which does not overflow.
    pub log10_ratio: f64,
    /// The prior probability of the range, if one was given.
    pub prior_probability: Option<f64>,
    /// That probability, updated.
    pub posterior_probability: Option<f64>,
}

impl Prior {
    /// `reading` with this prior multiplied in, and the prior on its scale.
    pub(super) fn applied_to(&self, reading: &Reading) -> Result<(Reading, PriorShape)> {
        reading.evidence.scale_for("prior")?;
        let (evidence, note, shape) = match self {
            Self::Study { result, known_sd } => with_study(reading, result, *known_sd)
                .map_err(|error| error.at(None).field("prior"))?,
            Self::Weights(rows) => with_weights(&reading.evidence, rows)?,
        };
        let notes = reading.notes.iter().cloned().chain(note).collect();
        let description = format!("{}, with the prior {}", reading.description, self.description());
        let samples = reading.samples.clone();
        Ok((Reading { notes, samples, ..Reading::exact(evidence, description) }, shape))
    }

    fn description(&self) -> String {
        match self {
            Self::Study { result, .. } => result.to_string(),
            Self::Weights(rows) => format!("table of {} weights", rows.len()),
        }
    }

    /// What it did, given the evidence `without` it and `with` it.
    pub(super) fn used(
        &self,
        shape: PriorShape,
        [without, with]: [&Evidence; 2],
        range: Option<WorkingRange>,
        relative_size: RelativeSize,
    ) -> PriorUsed {
        PriorUsed {
            description: self.description(),
            true_direction_without: with.own_side().probability(without.posterior()),
            in_range_without: range.map(|range| range.probability(without.posterior())),
            relative_size,
            shape,
            without: without.posterior().clone(),
        }
    }
}

/// `questions` with the repeat's size as a multiple of all the evidence. A prior sharpens what is
/// known of the true value, but adds no subjects to the repeat.
pub(super) fn resized(
    questions: &Questions,
    alone: &Evidence,
    with: &Evidence,
) -> Result<Questions> {
    let share = match [alone, with].map(|each| &each.posterior().shape) {
        [Shape::Proportion(own), Shape::Proportion(all)] => {
            own.events_and_total().1 / all.events_and_total().1
        }
        _ => {
            let [own, all] = [alone, with].map(|each| each.posterior().centre_and_spread().1);
            (all / own).powi(2)
        }
    };
    let multiple = questions.repeat.relative_size.get() * share.max(f64::MIN_POSITIVE);
    let repeat = Repeat { relative_size: RelativeSize::new(multiple)?, ..questions.repeat };
    Ok(Questions { repeat, ..questions.clone() })
}

fn with_study(
    reading: &Reading,
    study: &Reported,
    known_sd: bool,
) -> Result<(Evidence, Option<Note>, PriorShape)> {
    let own = &reading.evidence;
    let how = Interpretation {
        null: Some(own.null()).filter(|null| *null != own.quantity().usual_null()),
        known_sd,
        contrast: None,
    };
    let study = read_among(study, &how, contrast_giving(own.quantity().measure))?;
    let both = [reading, &study];
    let alike = Alike::new(&both, |i| ["the result", "the prior"][i].into(), None)?;
    let shape = PriorShape::Study(study.evidence.posterior().clone());
    Ok((alike.product(&both, String::new())?.evidence, None, shape))
}

fn with_weights(
    flat: &Evidence,
    rows: &[(f64, f64)],
) -> Result<(Evidence, Option<Note>, PriorShape)> {
    let scale = flat.scale_for("prior")?;
    let weights = Weights::new(rows, scale, flat.limits())?;
    if !weights.straddles(flat.working_null()) {
        let cause = format!(
            "the weights all lie on one side of the null, {}, so no result could matter",
            plain(flat.null())
        );
        let help = "give some weight to the other side, or set a null among the values";
        return Err(Error::impossible(cause).help(help).field("prior"));
    }
    let shape = PriorShape::Weights(weights.knots().map(|x| (x, weights.height(x))).collect());
    let mut likelihoods = Likelihoods::default();
    likelihoods.add(flat.posterior());
    likelihoods.weights.push(weights);
    let posterior = likelihoods.posterior();
    let (median, spread) = posterior.centre_and_spread();
    let evidence = Evidence::new(posterior, flat.quantity().clone(), flat.null())?;
    let message = "The weights change the probabilities of the true value exactly. The forecasts of a \
                   repeat are those of a plain result that gives the same \
                   probability to the same side, so they are approximate.";
    let evidence = evidence.with_summary(Some(scale.to_user(median)), Some(spread));
    Ok((evidence.with_size(flat.size()), Some(Note::new("prior_weights", message)), shape))
}

impl LikelihoodRatio {
    /// `None` where the result has no direction, or the range leaves nothing on one side of the odds.
    pub(super) fn new(
        evidence: &Evidence,
        range: WorkingRange,
        prior: Option<f64>,
    ) -> Result<Option<Self>> {
        if let Some(p) = prior.filter(|p| !(*p > 0.0 && *p < 1.0)) {
            let cause = format!("a prior probability must lie between 0 and 1, not {}", plain(p));
            return Err(Error::impossible(cause)
                .help("use 0.1 for one in ten")
                .field("prior_probability"));
        }
        let ln_summed = range.ln_odds(evidence.posterior());
        let is_one_side = range.low.is_infinite() || range.high.is_infinite();
        let ln_flat = evidence.posterior().flat_prior().map(|flat| range.ln_odds(&flat));
        let ln_flat = ln_flat.or(is_one_side.then_some(0.0));
        if ln_flat.is_none() && prior.is_some() {
            let cause = "how far a result favours a range with two ends depends on where the rest \
                         of your belief lies";
            let help = "leave one end of the range open, or give your whole belief with --prior";
            return Err(Error::incomplete(cause).help(help).field("prior_probability"));
        }
        let ln_ratio = ln_summed - ln_flat.unwrap_or(0.0);
        if !(is_directed(evidence) && ln_ratio.is_finite()) {
            let cause = "there are no odds to update: the result needs a direction, and the range must leave something out";
            let error =
                Error::incomplete(cause).help("for example: z = 2.1").field("prior_probability");
            return if prior.is_some() { Err(error) } else { Ok(None) };
        }
        let finite = |ln: f64| Some(ln.exp()).filter(|ratio| ratio.is_finite());
        Ok(Some(Self {
            summed: finite(ln_summed),
            flat_prior_odds: ln_flat.map(f64::exp),
            ratio: finite(ln_ratio),
            log10_ratio: ln_ratio / std::f64::consts::LN_10,
            prior_probability: prior,
            posterior_probability: prior
                .map(|p| Share::from_logit(Share::new(p).logit() + ln_ratio).p),
        }))
    }
}
