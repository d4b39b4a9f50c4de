//! `repliq weigh`.

use std::path::PathBuf;

use super::output::{self, Format, Outcome};
use super::plot::Plot;
use crate::{Source, WeighOptions};

pub const EXAMPLES: &str = r#"Examples:
  repliq weigh --starter > case.toml
  repliq weigh case.toml --explain
  repliq "HR 0.80 (95% CI 0.65 to 0.98)" --impeccable "$(repliq weigh case.toml --bound)""#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A TOML file of rival explanations and findings, or - for standard input
    #[arg(required_unless_present = "starter", value_name = "FILE")]
    case: Option<PathBuf>,
    /// Print a file to start from
    #[arg(long, exclusive = true)]
    starter: bool,
    /// Print only the figure to give to --impeccable
    #[arg(long, conflicts_with_all = ["json", "explain"])]
    bound: bool,
    #[command(flatten)]
    options: WeighOptions,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    plot: Plot,
}

impl Args {
    pub fn run(self) -> Outcome {
        let Some(case) = self.case else {
            return output::print(|out| out.write_all(crate::STARTER_CASE.as_bytes()));
        };
        let weighing = crate::weigh_file(Source::open(case)?, &self.options)?;
        self.plot.save(|| crate::figure::weigh(&weighing))?;
        if self.bound {
            return output::print(|out| {
                writeln!(out, "{}", repliq_present::weigh::impeccable(&weighing))
            });
        }
        self.format.print(&weighing, || self.options.report(&weighing))
    }
}
