//! The requests that plan the next study.

use std::sync::Arc;

use repliq_core::forecast::Adjustments;
use repliq_core::plan::{
    self, Aim, Assumptions, Design, Goal, Method, Original, ReplicationPlan, ReplicationQuestions,
    Study, StudyPlan,
};
use repliq_core::reading::{Interpretation, Reading};
use repliq_core::reported::{Contrast, Reported};
use repliq_core::track::TrackRecord;
use repliq_core::{Alpha, Error, Result};
use repliq_present::{Report, plan as present};

use crate::typed::{self, Flag};

/// The options of [`plan_study`]. A design is needed, with an effect or a size or both.
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct StudyOptions {
    /// One of one-sample, crossover, parallel, proportion, two-proportions, survival or correlation
    #[arg(long, value_name = "NAME")]
    pub design: Option<String>,
    /// The assumed mean, mean difference, proportion, hazard ratio or correlation
    #[arg(long, number = "B")]
    pub effect: Option<f64>,
    /// The SD within a group; for a cross-over, that of the differences; 1 for Cohen's d
    #[arg(long, number = "S")]
    pub sd: Option<f64>,
    /// For two proportions: the one among controls
    #[arg(long, share = "P")]
    pub control: Option<f64>,
    /// For two proportions: the one among treated subjects
    #[arg(long, share = "P")]
    pub treated: Option<f64>,
    /// The probability to reach (default 0.8)
    #[arg(long, alias = "power", share = "PROBABILITY")]
    pub target: Option<f64>,
    /// Give the probabilities at these sizes, in subjects in all or in events; without an effect, give the smallest effects
    #[arg(long, number = "N,...", value_delimiter = ',')]
    pub size: Vec<f64>,
    /// The significance level (default 0.05), two-sided unless --one-sided is given
    #[arg(long, share = "LEVEL")]
    pub alpha: Option<f64>,
    /// Take the level as one-sided
    #[arg(long)]
    pub one_sided: bool,
    /// Test against this value in place of no effect; one proportion needs it
    #[arg(long, number = "X")]
    pub null: Option<f64>,
    /// For non-inferiority: the worst effect to rule out, such as a difference of -2 or a hazard ratio of 1.3
    #[arg(long, number = "X")]
    pub margin: Option<f64>,
    /// Treated subjects to controls, such as 2:1 (default 1:1)
    #[arg(long, value_name = "RATIO", value_parser = typed::ratio)]
    pub allocation: Option<f64>,
    /// For survival: the share of all subjects who will have the event, to turn events into subjects
    #[arg(long, share = "SHARE")]
    pub event_rate: Option<f64>,
    /// The share of subjects who will be lost to the analysis
    #[arg(long, share = "SHARE")]
    pub dropout: Option<f64>,
    /// The size of a real or imagined pilot that the effect comes from, in subjects in all or in events
    #[arg(long, count = "N")]
    pub pilot: Option<f64>,
    /// Treat the SD as known, as the papers do: a normal distribution in place of Student's
    #[arg(long)]
    pub known_sd: bool,
    /// Work out power by the exact, normal, arcsine or lakatos method (the default depends on the design)
    #[arg(long, value_name = "NAME")]
    pub method: Option<String>,
    /// Print a paragraph to paste into a protocol, with the assumptions and citations
    #[arg(long)]
    pub protocol: bool,
}

impl StudyOptions {
    /// `plan` in plain words: as a table, or as a paragraph for a protocol.
    pub fn report(&self, plan: &StudyPlan) -> Report {
        if self.protocol { present::study_protocol(plan) } else { present::study_report(plan) }
    }

    fn study(&self) -> Result<Study> {
        let Some(design) = &self.design else {
            let help = format!("use one of {}", Design::NAMES.map(|(name, _)| name).join(", "));
            return Err(Error::incomplete("a plan needs a design").help(help).field("design"));
        };
        let design: Design = design.parse()?;
        if self.known_sd && !design.has_sd() {
            let cause = format!("the {} design has no SD", design.name());
            let help = "for the normal approximation, use --method normal";
            return Err(Error::impossible(cause).help(help).field("known_sd"));
        }
        let asked: Option<Method> = self.method.as_deref().map(str::parse).transpose()?;
        let method = if self.known_sd { Some(Method::Normal) } else { asked };
        if asked.is_some() && asked != method {
            let cause = "a known SD means the normal method";
            return Err(Error::ambiguous(cause).help("give only one of the two").field("method"));
        }
        let Self { effect, sd, control, treated, null, margin, allocation, .. } = *self;
        let Self { event_rate, dropout, pilot, one_sided, target, .. } = *self;
        let alpha = self.alpha.map(Alpha::two_sided).transpose()?.unwrap_or_default();
        let given = Assumptions {
            method,
            effect,
            sd,
            control,
            treated,
            null,
            margin,
            allocation,
            event_rate,
            dropout,
            pilot,
            alpha,
            one_sided,
            target,
        };
        Study::new(design, &given)
    }
}

/// Plans a first study from an assumed effect: its size, its probabilities at given sizes, or the
/// smallest effect that a size can find.
///
/// ```
/// use repliq::StudyOptions;
///
/// let options = StudyOptions {
///     design: Some("parallel".into()),
///     effect: Some(5.0),
///     sd: Some(10.0),
///     ..StudyOptions::default()
/// };
/// let plan = repliq::plan_study(&options)?;
/// assert_eq!(plan.total.unwrap().power, Some(128));
/// println!("{}", options.report(&plan));
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn plan_study(options: &StudyOptions) -> Result<StudyPlan> {
    plan::study(options.study()?, &options.size)
}

/// The options of [`plan_replication`]. The default aims at significance with probability 0.8.
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct ReplicationOptions {
    /// The probability to reach (default 0.8)
    #[arg(long, alias = "power", share = "PROBABILITY")]
    pub target: Option<f64>,
    /// Aim at a repeat that points the same way, in place of a significant one
    #[arg(long)]
    pub same_sign: bool,
    /// The repeat's two-sided significance level (default 0.05)
    #[arg(long, share = "LEVEL")]
    pub alpha: Option<f64>,
    /// The original's subjects in all, where the result does not say
    #[arg(long, count = "N")]
    pub original_size: Option<f64>,
    /// The original's events in all
    #[arg(long, count = "N")]
    pub original_events: Option<f64>,
    /// The probability of the true direction for both studies pooled to reach (default 0.9975)
    #[arg(long, share = "PROBABILITY")]
    pub pooled: Option<f64>,
    /// The track record: general (the default), trials, or a file made by calibrate --fit
    #[arg(long, value_name = "NAME|FILE", value_parser = typed::track)]
    pub track: Option<Arc<TrackRecord>>,
    /// Test against this value, such as a non-inferiority margin, in place of no effect
    #[arg(long, alias = "margin", number = "X")]
    pub null: Option<f64>,
    /// Compare two counts by their difference, risk-ratio or odds-ratio, or two means as standardised
    #[arg(long, value_name = "NAME", value_parser = typed::contrast)]
    pub contrast: Option<Contrast>,
    /// Treat the SD as known, as the papers do: a normal distribution in place of Student's
    #[arg(long)]
    pub known_sd: bool,
    /// Variance between studies over the original's, for the predictive and empirical Bayes models
    #[arg(long, number = "H")]
    pub heterogeneity: Option<f64>,
    /// Share of the estimate to write off, for the predictive and conditional models
    #[arg(long, share = "S")]
    pub shrinkage: Option<f64>,
    /// Print a paragraph to paste into a protocol, with the assumptions and citations
    #[arg(long)]
    pub protocol: bool,
}

impl ReplicationOptions {
    /// `plan` in plain words: as a table, or as a paragraph for a protocol.
    pub fn report(&self, plan: &ReplicationPlan) -> Report {
        if self.protocol {
            present::replication_protocol(plan)
        } else {
            present::replication_report(plan)
        }
    }

    fn questions(&self) -> Result<ReplicationQuestions<'_>> {
        let goal = if self.same_sign { Goal::SameSign } else { Goal::Significant };
        let alpha = self.alpha.map(Alpha::two_sided).transpose()?.unwrap_or_default();
        let [heterogeneity, shrinkage] =
            [self.heterogeneity, self.shrinkage].map(Option::unwrap_or_default);
        Ok(ReplicationQuestions {
            aim: Aim::new(goal, alpha, self.target.unwrap_or(Aim::USUAL_TARGET))?,
            pooled: self.pooled.unwrap_or(ReplicationQuestions::USUAL_POOLED),
            original: Original { subjects: self.original_size, events: self.original_events },
            adjustments: Adjustments::new(heterogeneity, shrinkage)?,
            track: self.track.as_deref().unwrap_or(TrackRecord::general()),
        })
    }
}

/// Plans the replication of a finished study, from its result as it was printed.
///
/// ```
/// let plan = repliq::plan_replication("P = 0.01, n = 100", &Default::default())?;
/// assert_eq!(plan.models.conditional.size.subjects, Some(119.0));
/// assert_eq!(plan.models.llewelyn.size.relative_size, None);
/// assert!((plan.models.llewelyn.ceiling - 0.731).abs() < 0.001);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn plan_replication(result: &str, options: &ReplicationOptions) -> Result<ReplicationPlan> {
    plan_replication_reported(&repliq_grammar::parse(result)?, options)
}

/// [`plan_replication`] for a result that is already in numbers.
pub fn plan_replication_reported(
    result: &Reported,
    options: &ReplicationOptions,
) -> Result<ReplicationPlan> {
    let ReplicationOptions { null, known_sd, contrast, .. } = *options;
    let reading = Reading::new(result, &Interpretation { null, known_sd, contrast })?;
    plan::replication(reading, &options.questions()?)
}
