//! `repliq table`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use repliq_sheets::Format;

use super::output::{Failure, Outcome, stream};
use super::plot::Plot;
use crate::{OpenTable, TableOptions, TableSummary};

pub const EXAMPLES: &str = r#"Examples:
  repliq table results.csv -o answers.xlsx
  repliq table gwas.tsv.gz -o out.tsv.gz --alpha 5e-8 --add prob_significant
  repliq table review.xlsx --sheet Outcomes --column "p=Original P" -o answers.csv
  repliq table trials.csv --range ..0.8 --add default,models,predictive_sample_size
  cat results.csv | repliq table - --format jsonl"#;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Delimited text, gzip, xlsx, xls, ods or Parquet; - for standard input
    input: PathBuf,
    /// The file to write, whose extension gives its format (default: standard output)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print no summary and no progress
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    options: TableOptions,
    #[command(flatten)]
    plot: Plot,
}

impl Args {
    pub fn run(self) -> Outcome {
        let table = OpenTable::from_path(&self.input, &self.options)?;
        let output = self.output.as_deref().filter(|&path| path != "-");
        let to_terminal = output.is_none() && io::stdout().is_terminal();
        let progress = meter(!self.quiet && !to_terminal);
        let summary = match output {
            Some(path) => table.save(path, progress)?,
            None => print(table, to_terminal, &self.plot, progress)?,
        };
        self.plot.save(|| summary.figure())?;
        if !self.quiet {
            write!(anstream::stderr(), "{:#}", summary.report()).ok();
        }
        Ok(())
    }
}

fn print(
    table: OpenTable<'_>,
    to_terminal: bool,
    plot: &Plot,
    progress: impl FnMut(u64, Option<f64>) -> crate::Result<()> + Send,
) -> Result<TableSummary, Failure> {
    let format = Some(table.format()).filter(|format| format.is_readable() || !to_terminal);
    stream(plot, |out| table.write(out, format.unwrap_or(Format::TSV), progress))
}

/// A line of progress on a terminal, which is wiped when the work ends.
fn meter(wanted: bool) -> impl FnMut(u64, Option<f64>) -> crate::Result<()> + Send {
    let bar = if wanted { ProgressBar::no_length() } else { ProgressBar::hidden() };
    bar.set_style(ProgressStyle::with_template("{human_pos} rows {msg}").expect("it is valid"));
    move |rows, share| {
        bar.set_position(rows);
        bar.set_message(share.map(|share| format!("({:.0}%)", 100.0 * share)).unwrap_or_default());
        Ok(())
    }
}
