//! `repliq pool`.

use std::path::Path;

use super::output::{Failure, Format, Outcome};
use super::plot::Plot;
use crate::{PoolOptions, Source};

pub const EXAMPLES: &str = r#"Examples:
  repliq pool 9/12 21/37
  repliq pool "HR 0.80 (95% CI 0.65 to 0.98)" "HR 0.91 (95% CI 0.77 to 1.08)" --range ..0.9
  repliq pool "15/100 vs 28/100" "RR 0.70 (95% CI 0.50 to 0.98)" --prior "RR 1 (95% CI 0.5 to 2)"
  repliq pool trials.csv --contrast risk-ratio --knapp-hartung"#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Each study's result as printed, in quotes; or one file of studies, where - is standard input
    #[arg(required = true, value_name = "RESULT|FILE")]
    results: Vec<String>,
    #[command(flatten)]
    options: PoolOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    plot: Plot,
}

impl Args {
    pub fn run(self) -> Outcome {
        let pool = match &self.results[..] {
            [file] if is_file(file) => crate::pool_file(Source::open(file)?, &self.options)?,
            results => crate::pool(results, &self.options).map_err(Failure::in_texts(results))?,
        };
        self.plot.save(|| crate::figure::pool(&pool))?;
        self.format.print(&pool, || self.options.report(&pool))
    }
}

/// Whether `argument` names a file, or was meant to.
fn is_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let suffix = path.extension().map(|suffix| suffix.as_encoded_bytes());
    let has_suffix = suffix.is_some_and(|suffix| suffix.iter().all(u8::is_ascii_alphabetic));
    let looks_like_one = argument == "-" || has_suffix || path.exists();
    looks_like_one && crate::parse(argument).is_err()
}
