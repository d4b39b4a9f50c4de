//! `repliq compare`.

use super::output::{Failure, Format, Outcome};
use super::plot::Plot;
use crate::CompareOptions;

pub const EXAMPLES: &str = r#"Examples:
  repliq compare "HR 0.70 (95% CI 0.52 to 0.94)" "HR 0.88 (95% CI 0.76 to 1.02)" --track trials
  repliq compare "r = .45, n = 30" "r = .18, n = 150" --explain
  repliq compare "z = 2.5" "z = 1.7" --relative-size 2"#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The original result as printed, in quotes
    original: String,
    /// The replication's result
    replication: String,
    #[command(flatten)]
    options: CompareOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    plot: Plot,
}

impl Args {
    pub fn run(self) -> Outcome {
        let both = [self.original, self.replication];
        let comparison =
            crate::compare(&both[0], &both[1], &self.options).map_err(Failure::in_texts(&both))?;
        self.plot.save(|| crate::figure::compare(&comparison))?;
        self.format.print(&comparison, || self.options.report(&comparison))
    }
}
