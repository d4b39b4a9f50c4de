//! The request about one result.

use std::slice;
use std::sync::Arc;

use repliq_core::assess::{Answer, Coverage, Prior, Questions};
use repliq_core::evidence::Range;
use repliq_core::forecast::Adjustments;
use repliq_core::observations::Observations;
use repliq_core::reading::Interpretation;
use repliq_core::reported::{Contrast, Reported};
use repliq_core::track::TrackRecord;
use repliq_core::{Alpha, RelativeSize, Repeat, Result};
use repliq_present::Report;
use repliq_present::assess::Detail;

use crate::several;
use crate::typed::{self, Flag};

/// The options of [`assess`]. The default asks about a same-size repeat at the two-sided 5% level.
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct AssessOptions {
    /// The repeat's size as a multiple of the original's, or inf (default 1)
    #[arg(long, number = "C")]
    pub relative_size: Option<f64>,
    /// The repeat's two-sided significance level (default 0.05)
    #[arg(long, share = "LEVEL")]
    pub alpha: Option<f64>,
    /// The track record: general (the default), trials, or a file made by calibrate --fit
    #[arg(long, value_name = "NAME|FILE", value_parser = typed::track)]
    pub track: Option<Arc<TrackRecord>>,
    /// Give the probability that the true value lies in this range; either end may be left out
    #[arg(long, value_name = "LO..HI", value_parser = typed::range, allow_hyphen_values = true)]
    pub range: Option<Range>,
    /// Test against this value, such as a non-inferiority margin, in place of no effect
    #[arg(long, alias = "margin", number = "X")]
    pub null: Option<f64>,
    /// Multiply in prior knowledge: an imagined study such as 9/12, or a file of values and weights
    #[arg(long, value_name = "RESULT|FILE", value_parser = typed::prior, allow_hyphen_values = true)]
    pub prior: Option<Prior>,
    /// Show the likelihood ratio for the range, or else for the observed side of the null
    #[arg(long)]
    pub likelihood_ratio: bool,
    /// Update this prior probability of the range, or of that side, by the likelihood ratio
    #[arg(long, share = "PROBABILITY", conflicts_with = "prior")]
    pub prior_probability: Option<f64>,
    /// Show the intervals that hold this probability, for the true value and for the repeat
    #[arg(long, share = "PROBABILITY")]
    pub interval: Option<f64>,
    /// Compare two counts by their difference, risk-ratio or odds-ratio, or two means as standardised
    #[arg(long, value_name = "NAME", value_parser = typed::contrast)]
    pub contrast: Option<Contrast>,
    /// Give the share of individuals above and below this value
    #[arg(long, number = "X")]
    pub threshold: Option<f64>,
    /// Treat the SD as known, as the papers do: a normal distribution in place of Student's
    #[arg(long)]
    pub known_sd: bool,
    /// Sum over a grid of this many points, as the papers do, and show its masses
    #[arg(long, value_name = "POINTS")]
    pub grid: Option<usize>,
    /// Give realistic bounds, for this probability that the study is impeccably reproducible
    #[arg(long, share = "X")]
    pub impeccable: Option<f64>,
    /// Give the reproducibility implied by asking for this two-sided level in place of alpha
    #[arg(long, share = "LEVEL")]
    pub stricter_alpha: Option<f64>,
    /// Show the forecast of each published model
    #[arg(long)]
    pub models: bool,
    /// Variance between studies over the original's, for the predictive and empirical Bayes models
    #[arg(long, number = "H")]
    pub heterogeneity: Option<f64>,
    /// Share of the estimate to write off, for the predictive and conditional models
    #[arg(long, share = "S")]
    pub shrinkage: Option<f64>,
    /// Walk through the calculation
    #[arg(long)]
    pub explain: bool,
}

impl AssessOptions {
    /// The options that bear on how a result is read.
    pub fn interpretation(&self) -> Interpretation {
        Interpretation { null: self.null, known_sd: self.known_sd, contrast: self.contrast }
    }

    /// The options that say what is asked, checked.
    pub fn questions(&self) -> Result<Questions> {
        let relative_size =
            self.relative_size.map(RelativeSize::new).transpose()?.unwrap_or_default();
        let alpha = self.alpha.map(Alpha::two_sided).transpose()?.unwrap_or_default();
        let stricter =
            |level| Alpha::two_sided(level).map_err(|error| error.field("stricter_alpha"));
        Ok(Questions {
            repeat: Repeat { relative_size, alpha },
            range: self.range,
            coverage: self.interval.map(Coverage::new).transpose()?.unwrap_or_default(),
            grid: self.grid,
            impeccable: self.impeccable,
            stricter_alpha: self.stricter_alpha.map(stricter).transpose()?,
            threshold: self.threshold,
            prior: self.prior.clone().map(|prior| match prior {
                Prior::Study { result, .. } => Prior::Study { result, known_sd: self.known_sd },
                weights => weights,
            }),
            prior_probability: self.prior_probability,
            track: self.track.clone(),
            adjustments: Adjustments::new(
                self.heterogeneity.unwrap_or(0.0),
                self.shrinkage.unwrap_or(0.0),
            )?,
        })
    }

    /// The prior, if it is an imagined study.
    pub(crate) fn prior_study(&self) -> Option<&Reported> {
        match self.prior.as_ref()? {
            Prior::Study { result, .. } => Some(result),
            Prior::Weights(_) => None,
        }
    }

    /// The options that say how much a report shows.
    pub fn detail(&self) -> Detail {
        let models = self.models || self.heterogeneity.is_some() || self.shrinkage.is_some();
        Detail {
            intervals: self.interval.is_some(),
            models,
            likelihood_ratio: self.likelihood_ratio,
            explain: self.explain,
        }
    }

    /// `answer` in plain words, with as much detail as these options ask for.
    pub fn report(&self, answer: &Answer) -> Report {
        repliq_present::assess::report(answer, self.detail())
    }
}

/// Answers "will it replicate?" for a result as it was printed.
///
/// ```
/// let answer = repliq::assess("P = 0.05", &Default::default())?;
/// assert!((answer.llewelyn.same_sign.unwrap() - 0.917).abs() < 0.0005);
/// assert!((answer.llewelyn.significant - 0.283).abs() < 0.0005);
///
/// let refusal = repliq::assess("0.03", &Default::default()).unwrap_err();
/// assert_eq!(refusal.code, repliq::ErrorCode::Ambiguous);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn assess(result: &str, options: &AssessOptions) -> Result<Answer> {
    assess_reported(&repliq_grammar::parse(result)?, options)
}

/// [`assess`] for a result that is already in numbers.
///
/// ```
/// use repliq::reported::{Statistic, Test};
///
/// let t_test = Test::new(Statistic::T(28.0.into()), 2.2);
/// let answer = repliq::assess_reported(&t_test.into(), &Default::default())?;
/// assert!((answer.read.p - 0.036225).abs() < 1e-6);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn assess_reported(result: &Reported, options: &AssessOptions) -> Result<Answer> {
    let questions = options.questions()?;
    let mut readings = several::read(slice::from_ref(result), options, |_, error| error)?;
    repliq_core::assess::assess(readings.remove(0), &questions)
}

/// [`assess`] for raw observations.
///
/// ```
/// let differences = repliq::Observations::OneSample(vec![1.2, 2.4, 1.3, 1.3, 0.0, 1.0]);
/// let answer = repliq::assess_observations(&differences, &Default::default())?;
/// assert_eq!(answer.read.df, Some(5.0));
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn assess_observations(observations: &Observations, options: &AssessOptions) -> Result<Answer> {
    let questions = options.questions()?;
    repliq_core::assess::assess(observations.reading(&options.interpretation())?, &questions)
}

/// The JSON Schema of an [`Answer`].
pub fn answer_schema() -> schemars::Schema {
    let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    settings.into_generator().into_root_schema_for::<Answer>()
}
