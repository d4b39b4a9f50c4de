//! The command line. It only moves data: every default, check and word of an answer is the library's.

mod assess;
mod calibrate;
mod compare;
mod diagnose;
mod output;
mod plan;
mod plot;
mod pool;
mod scan;
mod table;
mod weigh;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Outcome;

/// Will this result replicate?
///
/// Give a result as it was printed, in quotes. repliq gives the probability that the true effect
/// lies on the observed side, that a repeat points the same way, and that it is significant again.
#[derive(Debug, Parser)]
#[command(
    name = "repliq",
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true,
    max_term_width = 100,
    after_help = assess::EXAMPLES
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    assess: assess::Args,
}

#[derive(Debug, Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one in a run")]
enum Command {
    /// Answer for one result; this is the default, so the word may be left out
    #[command(after_help = assess::EXAMPLES)]
    Assess(assess::Args),
    /// Work out how large a first study, or a replication, must be
    #[command(subcommand)]
    Plan(plan::Command),
    /// Combine several studies of one question, with their heterogeneity and random effects
    #[command(after_help = pool::EXAMPLES)]
    Pool(pool::Args),
    /// Set a replication beside its original, under every published criterion
    #[command(after_help = compare::EXAMPLES)]
    Compare(compare::Args),
    /// Weigh rival explanations of a result, or rival diagnoses, by elimination
    #[command(after_help = weigh::EXAMPLES)]
    Weigh(weigh::Args),
    /// Say what a patient's test results show of the true value, a further test and an outcome
    #[command(after_help = diagnose::EXAMPLES)]
    Diagnose(diagnose::Args),
    /// Append answers to every row of a table: CSV, TSV, gzip, Excel or Parquet
    #[command(after_help = table::EXAMPLES)]
    Table(table::Args),
    /// Score every model on your own pairs of original and repeat, or fit a track record to them
    #[command(after_help = calibrate::EXAMPLES)]
    Calibrate(calibrate::Args),
    /// Find every result in a paper, an abstract or a corpus, and answer for each
    #[command(after_help = scan::EXAMPLES)]
    Scan(scan::Args),
    /// Print the JSON Schema of an answer
    Schema,
    /// Print a script that completes repliq's commands in a shell
    #[command(after_help = "Example:\n  source <(repliq completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command whose name and arguments are `args`, and gives its exit status: 0 for an
/// answer, 2 for input that is refused.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    match Cli::try_parse_from(args.into_iter().map(unlike_a_flag)) {
        Ok(cli) => output::finish(dispatch(cli.command.unwrap_or(Command::Assess(cli.assess)))),
        Err(usage) => output::finish_with_usage(&usage),
    }
}

/// Puts a space before a result that starts with a minus sign, such as `-0.5 (SE 0.2)`.
fn unlike_a_flag(argument: OsString) -> OsString {
    let is_result = |text: &&str| {
        let starts_a_number =
            |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        text.strip_prefix('-').is_some_and(starts_a_number) && text.contains([' ', '(', '['])
    };
    argument.to_str().filter(is_result).map(|text| format!(" {text}").into()).unwrap_or(argument)
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Assess(args) => args.run(),
        Command::Pool(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Weigh(args) => args.run(),
        Command::Diagnose(args) => args.run(),
        Command::Table(args) => args.run(),
        Command::Calibrate(args) => args.run(),
        Command::Plan(command) => command.run(),
        Command::Scan(args) => args.run(),
        Command::Schema => output::json(&crate::answer_schema()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "repliq", &mut script);
            output::print(|out| out.write_all(&script))
        }
    }
}
