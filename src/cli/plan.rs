//! `repliq plan`.

use repliq_present::Block;

use super::output::{self, Failure, Format, Outcome};
use super::plot::Plot;
use crate::{ReplicationOptions, Report, StudyOptions};

const STUDY_EXAMPLES: &str = "Examples:
  repliq plan study --design parallel --effect 5 --sd 10 --dropout 0.1
  repliq plan study --design crossover --effect 1.96 --sd 10 --size 100,205,409,613
  repliq plan study --design two-proportions --control 0.8 --treated 0.8 --margin -0.1
  repliq plan study --design survival --effect 0.7 --event-rate 0.4 --protocol
  repliq plan study --design correlation --size 100";

const REPLICATION_EXAMPLES: &str = r#"Examples:
  repliq plan replication "HR 0.80 (95% CI 0.65 to 0.98)" --track trials
  repliq plan replication "t(28) = 3.4" --original-size 30 --target 0.9
  repliq plan replication "P < 0.001" --same-sign --protocol"#;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Size a first study from an assumed effect
    #[command(after_help = STUDY_EXAMPLES)]
    Study {
        #[command(flatten)]
        options: StudyOptions,
        #[command(flatten)]
        format: Format,
        #[command(flatten)]
        plot: Plot,
    },
    /// Size the replication of a finished study from its result
    #[command(after_help = REPLICATION_EXAMPLES)]
    Replication {
        /// The original's result as printed, in quotes
        #[arg(allow_hyphen_values = true)]
        result: String,
        #[command(flatten)]
        options: ReplicationOptions,
        #[command(flatten)]
        format: Format,
        #[command(flatten)]
        plot: Plot,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Study { options, format, plot } => {
                let plan = crate::plan_study(&options)?;
                plot.save(|| crate::figure::plan_study(&plan))?;
                print(&plan, options.report(&plan), &format, options.protocol)
            }
            Self::Replication { result, options, format, plot } => {
                let plan = crate::plan_replication(&result, &options)
                    .map_err(Failure::in_text(&result))?;
                plot.save(|| crate::figure::plan_replication(&plan))?;
                print(&plan, options.report(&plan), &format, options.protocol)
            }
        }
    }
}

/// A paragraph that is to be pasted is not broken into lines.
fn print(
    plan: &impl serde::Serialize,
    report: Report,
    format: &Format,
    is_for_pasting: bool,
) -> Outcome {
    if format.json || !is_for_pasting {
        return format.print(plan, || report);
    }
    let paragraphs = report.blocks.iter().filter_map(|block| match block {
        Block::Paragraph(text) => Some(text.replace(char::is_control, " ")),
        _ => None,
    });
    output::print(|out| writeln!(out, "{}", paragraphs.collect::<Vec<_>>().join("\n\n")))
}
