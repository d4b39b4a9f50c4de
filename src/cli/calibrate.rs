//! `repliq calibrate`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use repliq_core::track::Progress;

use super::output::{Format, Outcome};
use super::plot::Plot;
use crate::CalibrateOptions;

pub const EXAMPLES: &str = r#"Each row is a pair, in one of these sets of columns:
  estimate, se, rep_estimate, rep_se
  z, rep_z, relative_size
  p, rep_p, same_sign, n, rep_n

Examples:
  repliq calibrate pairs.csv
  repliq calibrate 2024.csv 2025.xlsx --by team --cluster experiment
  repliq calibrate pairs.csv --fit ours.json --population "checkout A/B tests"
  repliq "z = 2.5" --track ours.json"#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Tables with a row for each original and its repeat, or - for standard input
    #[arg(required = true, value_name = "PAIRS")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: CalibrateOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    plot: Plot,
}

impl Args {
    pub fn run(self) -> Outcome {
        // It draws only on a terminal, and only once a fit reports to it.
        let style = ProgressStyle::with_template("Fitting {bar:40} {percent}%");
        let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
        let show = |Progress { done, total }| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            Ok(())
        };
        let answer = crate::calibrate(&self.files, &self.options, show);
        bar.finish_and_clear();
        let answer = answer?;
        self.plot.save(|| crate::figure::calibrate(&answer))?;
        self.format.print(&answer, || self.options.report(&answer))
    }
}
