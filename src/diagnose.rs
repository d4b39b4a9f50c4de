//! The request about a patient's measurements.

use repliq_core::assess::Coverage;
use repliq_core::diagnose::{Cohort, Diagnosis, Enquiry, Precision, Prevalence};
use repliq_core::evidence::Range;
use repliq_core::reported::{Effect, Sample};
use repliq_core::{Error, Result};
use repliq_present::Report;

use crate::typed::{self, Flag};

/// The options of [`diagnose`].
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct DiagnoseOptions {
    /// The SD of repeated tests on one true value (default: that of the measurements given)
    #[arg(long, number = "SD")]
    pub sd: Option<f64>,
    /// The test's coefficient of variation, such as 20% or 0.2, in place of its SD
    #[arg(long, value_name = "SHARE", value_parser = variation)]
    pub cv: Option<f64>,
    /// Give the probability that the true value is past this value
    #[arg(long, number = "X")]
    pub threshold: Option<f64>,
    /// Give the probability that the true value lies in this range; either end may be left out
    #[arg(long, value_name = "LO..HI", value_parser = typed::range, allow_hyphen_values = true)]
    pub range: Option<Range>,
    /// The probability that settles the question (default 0.975)
    #[arg(long, share = "PROBABILITY")]
    pub certainty: Option<f64>,
    /// The probability that intervals hold (default 0.95)
    #[arg(long, share = "PROBABILITY")]
    pub interval: Option<f64>,
    /// The test's results in people with an outcome, such as "mean 60, SD 20, n 40"
    #[arg(long, value_name = "SUMMARY", value_parser = group)]
    pub with_outcome: Option<Sample>,
    /// The test's results in people without it
    #[arg(long, value_name = "SUMMARY", value_parser = group)]
    pub without_outcome: Option<Sample>,
    /// How common the outcome is in people like the patient, as counts (40/200) or an exact share
    #[arg(long, value_name = "R/N", value_parser = prevalence)]
    pub prevalence: Option<Prevalence>,
    /// Walk through the calculation
    #[arg(long)]
    pub explain: bool,
}

impl DiagnoseOptions {
    /// `diagnosis` in plain words.
    pub fn report(&self, diagnosis: &Diagnosis) -> Report {
        repliq_present::diagnose::report(diagnosis, self.explain)
    }

    fn precision(&self) -> Result<Option<Precision>> {
        match (self.sd, self.cv) {
            (Some(_), Some(_)) => Err(Error::ambiguous("the test has both an SD and a CV")
                .help("give one of them")
                .field("cv")),
            (sd, cv) => Ok(sd.map(Precision::Sd).or(cv.map(Precision::Cv))),
        }
    }

    fn cohort(&self) -> Result<Option<Cohort>> {
        let missing =
            match (self.with_outcome.clone(), self.without_outcome.clone(), self.prevalence) {
                (None, None, None) => return Ok(None),
                (Some(with), Some(without), Some(prevalence)) => {
                    return Ok(Some(Cohort { with, without, prevalence }));
                }
                (None, ..) => "with_outcome",
                (_, None, _) => "without_outcome",
                (.., None) => "prevalence",
            };
        let help = "give a group as \"mean 60, SD 20, n 40\", and the prevalence as 40/200; the \
                    groups' own sizes show it only if they were not chosen by outcome";
        Err(Error::incomplete("an outcome's probability needs both groups and the prevalence")
            .help(help)
            .field(missing))
    }
}

/// Laboratories quote a CV of 1.5% as 1.5, so a bare number from 1 up could be either.
fn variation(text: &str) -> Result<f64> {
    let cv = typed::share(text)?;
    if cv >= 1.0 && !text.contains('%') {
        let error = Error::ambiguous(format!("a CV of {text} could be a fraction or a percentage"));
        return Err(error.help(format!("write it in per cent: {text}% or {}%", 100.0 * cv)));
    }
    Ok(cv)
}

fn group(text: &str) -> Result<Sample> {
    let help = "write its mean, SD and size: mean 60, SD 20, n 40";
    match repliq_grammar::parse(text).map_err(|error| error.help(help))?.effect {
        Some(Effect::Mean(sample)) => Ok(sample),
        _ => Err(Error::incomplete("this does not describe one group").help(help)),
    }
}

fn prevalence(text: &str) -> Result<Prevalence> {
    match repliq_grammar::parse(text).map(|reported| reported.effect) {
        Ok(Some(Effect::Count(count))) => {
            Ok(Prevalence::Counted(count.events.value, count.total.value))
        }
        _ => typed::share(text)
            .map(Prevalence::Known)
            .map_err(|error| error.help("write 40/200, 0.2 or 20%")),
    }
}

/// What one or more `measurements` of a patient say of the true value, a further test and an outcome.
///
/// ```
/// let options = repliq::DiagnoseOptions { sd: Some(4.0), threshold: Some(20.0), ..Default::default() };
/// let above = repliq::diagnose(&[21.0], &options)?.threshold.unwrap();
/// assert!((above.true_inside - 0.5987).abs() < 5e-5);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn diagnose(measurements: &[f64], options: &DiagnoseOptions) -> Result<Diagnosis> {
    let DiagnoseOptions { threshold, range, certainty, .. } = *options;
    let coverage = options.interval.map(Coverage::new).transpose()?.unwrap_or_default();
    let enquiry = Enquiry { threshold, range, certainty, coverage, cohort: options.cohort()? };
    repliq_core::diagnose::diagnose(measurements, options.precision()?, &enquiry)
}
