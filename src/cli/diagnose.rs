//! `repliq diagnose`.

use super::output::{Format, Outcome};
use super::plot::Plot;
use crate::{DiagnoseOptions, typed};

pub const EXAMPLES: &str = r#"Examples:
  repliq diagnose 21 --sd 4 --threshold 20
  repliq diagnose 24 31 27 --cv 30% --threshold 20
  repliq diagnose 5.1 --sd 0.15 --range 3.5..5.0 --certainty 0.95
  repliq diagnose 40 --sd 4 --with-outcome "mean 55, SD 20, n 40" \
      --without-outcome "mean 24, SD 12, n 160" --prevalence 40/200"#;

/// The numbers in one argument. Without a name of its own, clap would take it for a group of arguments.
type List = Vec<f64>;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One or more results of the same test on one patient
    #[arg(required = true, value_name = "MEASUREMENT", value_parser = typed::numbers, allow_negative_numbers = true)]
    measurements: Vec<List>,
    #[command(flatten)]
    options: DiagnoseOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    plot: Plot,
}

impl Args {
    pub fn run(self) -> Outcome {
        let diagnosis = crate::diagnose(&self.measurements.concat(), &self.options)?;
        self.plot.save(|| crate::figure::diagnose(&diagnosis))?;
        self.format.print(&diagnosis, || self.options.report(&diagnosis))
    }
}
