//! The options of a request about a whole table.

use repliq_columns::{Annotator, Assignment, Choices, Columns, Output, Request};
use repliq_core::plan::{Aim, Goal};
use repliq_core::{Error, Result};
use repliq_sheets::{Block, Decimal};

use crate::AssessOptions;
use crate::typed::{self, Flag};

/// Past this, more threads only wait for the disk and take up memory.
const USUAL_MOST_THREADS: usize = 16;
const MOST_THREADS: usize = 1024;

/// What to read from the rows of a table or a data frame, and what to add to them.
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct AnnotateOptions {
    /// The columns to add, such as prob_significant, default, models or predictive_sample_size
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub add: Vec<String>,
    /// Say what a column holds: p, z, t, df, estimate, ratio, se, lower, upper, result and more
    #[arg(short, long, value_name = "ROLE=NAME")]
    pub column: Vec<String>,
    /// The level of the confidence limits in per cent, where their names do not give it (default 95)
    #[arg(long, value_name = "PERCENT", value_parser = typed::percent)]
    pub level: Option<f64>,
    /// The decimal mark, point or comma, where the cells leave it in doubt
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<String>,
    /// The probability of significance that added sample sizes aim at (default 0.8)
    #[arg(long, share = "PROBABILITY")]
    pub target: Option<f64>,
    /// Fail if any row lacks an answer
    #[arg(long)]
    pub strict: bool,
    /// The questions, as for one result
    #[command(flatten, next_help_heading = "As for one result")]
    pub assess: AssessOptions,
}

/// The options of [`table`](super::table). The default finds everything out from the file.
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct TableOptions {
    /// Write csv, tsv or jsonl, each with or without .gz, or xlsx or parquet, whatever the name
    #[arg(long, value_name = "NAME")]
    pub format: Option<String>,
    /// The sheet of a workbook, by its name or its number from 1
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// What stands between the input's cells: comma, semicolon, tab, bar, space or none
    #[arg(long, value_name = "NAME")]
    pub separator: Option<String>,
    /// Keep title lines, and a workbook's other sheets, formulas and formats, as is always done
    /// when writing over the input
    #[arg(long)]
    pub whole_file: bool,
    /// How many threads to use (default: one for each core, up to 16)
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// What to read and what to add
    #[command(flatten)]
    pub annotate: AnnotateOptions,
}

impl AnnotateOptions {
    /// Resolves the columns of a table with this header, once for all its rows. `sample` is its
    /// first rows, and `decimal` the mark that they show.
    pub fn annotator(
        &self,
        header: &[String],
        sample: Option<&Block>,
        decimal: Decimal,
    ) -> Result<Annotator> {
        let request = self.request()?;
        let named = self.assignments()?;
        let choices = Choices {
            columns: &named,
            level: self.level,
            interpretation: self.assess.interpretation(),
        };
        let columns =
            Columns::resolve(header, sample, parsed(&self.decimal)?.unwrap_or(decimal), &choices)?;
        Ok(Annotator::new(header, columns, request))
    }

    pub(super) fn assignments(&self) -> Result<Vec<Assignment>> {
        self.column.iter().map(|text| text.parse()).collect()
    }

    pub(super) fn request(&self) -> Result<Request> {
        self.refuse_what_has_no_column()?;
        let questions = self.assess.questions()?;
        let detail = self.assess.detail();
        let groups = [("default", true), ("interval", detail.intervals), ("models", detail.models)];
        let usual: Vec<String> =
            groups.into_iter().filter(|group| group.1).map(|group| group.0.into()).collect();
        let outputs =
            Output::select(if self.add.is_empty() { &usual } else { &self.add }, &questions)?;
        let target = self.target.unwrap_or(Aim::USUAL_TARGET);
        let aim = Aim::new(Goal::Significant, questions.repeat.alpha, target)?;
        Ok(Request { outputs, aim, questions })
    }

    fn refuse_what_has_no_column(&self) -> Result<()> {
        let AssessOptions { explain, threshold, stricter_alpha, .. } = self.assess;
        let given = [
            ("explain", explain),
            ("prior", self.assess.prior.is_some()),
            ("likelihood_ratio", self.assess.likelihood_ratio),
            ("prior_probability", self.assess.prior_probability.is_some()),
            ("threshold", threshold.is_some()),
            ("stricter_alpha", stricter_alpha.is_some()),
        ];
        given.into_iter().find(|option| option.1).map_or(Ok(()), |(field, _)| {
            Err(Error::impossible("this option is for one result, and adds no column to a table")
                .help("leave it out, or give one row's result to repliq assess")
                .field(field))
        })
    }
}

pub(super) fn parsed<T: std::str::FromStr<Err = Error>>(
    text: &Option<String>,
) -> Result<Option<T>> {
    text.as_deref().map(str::parse).transpose()
}

/// The number of threads that was asked for, or else the usual one.
pub(crate) fn thread_count(asked: Option<usize>) -> Result<usize> {
    match asked {
        None => {
            Ok(std::thread::available_parallelism().map_or(1, usize::from).min(USUAL_MOST_THREADS))
        }
        Some(count @ 1..=MOST_THREADS) => Ok(count),
        Some(count) => {
            Err(Error::impossible(format!("there can be 1 to {MOST_THREADS} threads, not {count}"))
                .help("use 1 for a single thread")
                .field("threads"))
        }
    }
}
