//! The request about every result in a text.

#[cfg(feature = "documents")]
mod files;
#[cfg(feature = "documents")]
mod lines;
#[cfg(feature = "documents")]
mod rows;

use std::sync::Arc;

use repliq_core::Result;
use repliq_core::assess::Questions;
use repliq_core::track::TrackRecord;
use repliq_present::{Report, scan as present};
use repliq_scan::{Scan, Scanner};

#[cfg(feature = "documents")]
pub use self::files::{ScanSummary, ScanView, scan_files};
use crate::AssessOptions;
use crate::typed::{self, Flag};

/// The options of [`scan`]. The default asks about a same-size repeat at the two-sided 5% level.
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct ScanOptions {
    /// The repeat's size as a multiple of the original's, or inf (default 1)
    #[arg(long, number = "C")]
    pub relative_size: Option<f64>,
    /// The repeat's two-sided significance level (default 0.05)
    #[arg(long, share = "LEVEL")]
    pub alpha: Option<f64>,
    /// The track record: general (the default), trials, or a file made by calibrate --fit
    #[arg(long, value_name = "NAME|FILE", value_parser = typed::track)]
    pub track: Option<Arc<TrackRecord>>,
    /// The field that holds the text in JSON Lines (default text)
    #[arg(long, value_name = "NAME")]
    pub field: Option<String>,
}

impl ScanOptions {
    /// What is asked of each result, checked.
    pub fn questions(&self) -> Result<Questions> {
        let Self { relative_size, alpha, .. } = *self;
        AssessOptions {
            relative_size,
            alpha,
            track: self.track.clone(),
            ..AssessOptions::default()
        }
        .questions()
    }

    /// The field that holds the text in JSON Lines.
    #[cfg(feature = "documents")]
    pub(crate) fn field(&self) -> &str {
        self.field.as_deref().unwrap_or("text")
    }

    /// Each result of `scan` in its sentence, with a count and what the figures mean.
    pub fn report(&self, scan: &Scan) -> Result<Report> {
        let mut report = present::listing(scan);
        report.blocks.extend(present::closing(scan.tally(), &self.questions()?).blocks);
        Ok(report)
    }

    /// The text of `scan` as a web page, with its results highlighted.
    pub fn page(&self, scan: &Scan) -> Result<String> {
        use present::page::{foot, head, section};
        Ok(head(&self.questions()?) + &section(None, scan) + &foot(scan.tally()))
    }
}

/// Finds the results in a text, and answers "will it replicate?" for each.
///
/// ```
/// let text = "Fewer died (HR 0.80, 95% CI 0.65 to 0.98), and pain fell (P < 0.001).";
/// let scan = repliq::scan(text, &Default::default())?;
/// let [deaths, pain] = &scan.entries[..] else { panic!() };
/// assert_eq!((deaths.start, deaths.text), (12, "HR 0.80, 95% CI 0.65 to 0.98"));
/// assert!((pain.outcome.answer().unwrap().llewelyn.significant - 0.6431).abs() < 0.0001);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn scan<'a>(text: &'a str, options: &ScanOptions) -> Result<Scan<'a>> {
    Scanner::new(&options.questions()?).scan(text, 0)
}
