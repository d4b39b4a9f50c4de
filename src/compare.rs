//! The request about an original and its replication.

use std::sync::Arc;

use repliq_core::compare::Comparison;
use repliq_core::evidence::Range;
use repliq_core::reported::Contrast;
use repliq_core::track::TrackRecord;
use repliq_core::{RelativeSize, Result};
use repliq_present::Report;

use crate::typed::{self, Flag};
use crate::{AsResult, AssessOptions, several};

/// The options of [`compare`].
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CompareOptions {
    /// The two-sided significance level; the one-sided criteria use half of it (default 0.05)
    #[arg(long, share = "LEVEL")]
    pub alpha: Option<f64>,
    /// The track record that forecasts the replication: general (the default), trials, or a file
    #[arg(long, value_name = "NAME|FILE", value_parser = typed::track)]
    pub track: Option<Arc<TrackRecord>>,
    /// Ask whether pooling raises the probability of this range, in place of the original's side
    #[arg(long, value_name = "LO..HI", value_parser = typed::range, allow_hyphen_values = true)]
    pub range: Option<Range>,
    /// Test both studies against this value in place of no effect
    #[arg(long, alias = "margin", number = "X")]
    pub null: Option<f64>,
    /// The probability that the prediction interval holds (default 0.95)
    #[arg(long, share = "PROBABILITY")]
    pub interval: Option<f64>,
    /// For bare z or t values, the replication's size as a multiple of the original's
    #[arg(long, number = "C")]
    pub relative_size: Option<f64>,
    /// Compare two counts by their difference, risk-ratio or odds-ratio, or two means as standardised
    #[arg(long, value_name = "NAME", value_parser = typed::contrast)]
    pub contrast: Option<Contrast>,
    /// Treat SDs as known: a normal distribution in place of Student's
    #[arg(long)]
    pub known_sd: bool,
    /// Walk through the calculation
    #[arg(long)]
    pub explain: bool,
}

impl CompareOptions {
    /// `comparison` in plain words.
    pub fn report(&self, comparison: &Comparison) -> Report {
        repliq_present::compare::report(comparison, self.explain)
    }
}

/// Sets a replication beside its original, each given as it was printed.
///
/// ```
/// let (original, replication) = ("difference 0.27 (0.17 to 0.37)", "difference 0.17 (0.07 to 0.27)");
/// let comparison = repliq::compare(original, replication, &Default::default())?;
/// assert!((comparison.measures.sceptical_p.golden - 0.000168).abs() < 5e-7);
/// assert!(!comparison.pooling.fell);
/// # Ok::<(), repliq::Error>(())
/// ```
///
/// # Errors
/// Refuses what [`pool`](crate::pool) does, with spans counted in the same way.
pub fn compare<R: AsResult>(
    original: R,
    replication: R,
    options: &CompareOptions,
) -> Result<Comparison> {
    let CompareOptions { alpha, range, null, interval, contrast, known_sd, .. } = *options;
    let track = options.track.clone();
    let asked = AssessOptions {
        alpha,
        track,
        range,
        null,
        interval,
        contrast,
        known_sd,
        ..Default::default()
    };
    let size = options.relative_size.map(RelativeSize::new).transpose()?;
    let name = |i: usize| ["the original", "the replication"][i].into();
    let mut both = several::read_texts(&[original, replication], &asked, name)?;
    let (original, replication) = (both.remove(0), both.remove(0));
    repliq_core::compare::compare(original, replication, size, &asked.questions()?)
}
