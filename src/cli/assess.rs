//! `repliq assess`.

use std::path::PathBuf;

use super::output::{Failure, Format, Outcome};
use super::plot::Plot;
use crate::{AssessOptions, DataOptions, Source};

pub const EXAMPLES: &str = r#"Examples:
  repliq "HR 0.80 (95% CI 0.65 to 0.98)"
  repliq "t(28) = 2.2, p = .036" --relative-size 2
  repliq "P < 0.001" --explain
  repliq "15/100 vs 28/100" --contrast risk-ratio --range ..0.8 --plot risk.png
  repliq "RR 1.05 (95% CI 0.88 to 1.25)" --null 1.3
  repliq "mean 1.96, SD 10, n 100" --known-sd --impeccable 0.9
  repliq --data crossover.csv --paired"#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The result as printed, in quotes. P values are two-sided unless it says otherwise
    #[arg(required_unless_present = "data", conflicts_with = "data", allow_hyphen_values = true)]
    result: Option<String>,
    #[command(flatten)]
    options: AssessOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    plot: Plot,
    /// Read observations from a table or a list of numbers in place of a result; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Raw observations")]
    data: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Raw observations")]
    layout: DataOptions,
}

impl Args {
    pub fn run(self) -> Outcome {
        let text = self.result.unwrap_or_default();
        let answer = match &self.data {
            Some(path) => crate::assess_data(Source::open(path)?, &self.layout, &self.options)?,
            None => crate::assess(&text, &self.options).map_err(Failure::in_text(&text))?,
        };
        self.plot.save(|| crate::figure::assess(&answer))?;
        self.format.print(&answer, || self.options.report(&answer))
    }
}
