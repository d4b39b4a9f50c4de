//! The request about several studies together.

mod file;
mod totals;
mod unlike;

use repliq_core::pool::{Estimator, Method, Pool, Study, check_count};
use repliq_core::{Error, Result};
use repliq_present::Report;

pub use self::file::pool_file;
use crate::typed;
use crate::{AsResult, AssessOptions, several};

/// The options of [`pool`] and [`pool_file`].
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct PoolOptions {
    /// Estimate the variance between studies by reml (the default) or dl, DerSimonian-Laird
    #[arg(long, value_name = "NAME", value_parser = typed::estimator)]
    pub estimator: Option<Estimator>,
    /// Use the Knapp-Hartung standard error and Student's t for the random-effects result
    #[arg(long)]
    pub knapp_hartung: bool,
    /// Say what a file's column holds: label, estimate, ratio, se, lower, upper, result and more
    #[arg(short, long, value_name = "ROLE=NAME")]
    pub column: Vec<String>,
    /// The level of a file's confidence limits in per cent, if their names do not give it (default 95)
    #[arg(long, value_name = "PERCENT", value_parser = typed::percent)]
    pub level: Option<f64>,
    /// The sheet of a workbook, by its name or its number from 1
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// What to ask of the pool, as of one result.
    #[command(flatten)]
    pub assess: AssessOptions,
}

impl PoolOptions {
    /// `pool` in plain words, with as much detail as these options ask for.
    pub fn report(&self, pool: &Pool) -> Report {
        repliq_present::pool::report(pool, self.assess.detail())
    }

    /// Refuses the options that describe a table, for studies that are not in one.
    fn without_a_table(&self) -> Result<()> {
        let given = [
            ("column", !self.column.is_empty()),
            ("level", self.level.is_some()),
            ("sheet", self.sheet.is_some()),
        ];
        given.into_iter().find(|option| option.1).map_or(Ok(()), |(field, _)| {
            let help =
                "leave it out; a typed result states its own level: HR 0.80 (90% CI 0.67 to 0.95)";
            Err(Error::ambiguous("this option is for a table of studies").help(help).field(field))
        })
    }

    fn answer(&self, studies: Vec<Study>) -> Result<Pool> {
        let method = Method {
            estimator: self.estimator.unwrap_or_default(),
            knapp_hartung: self.knapp_hartung,
        };
        repliq_core::pool::pool(studies, method, &self.assess.questions()?)
    }
}

/// Pools studies of one question, each given as it was printed.
///
/// ```
/// let pool = repliq::pool(&["9/12", "21/37"], &Default::default())?;
/// let together = repliq::assess("30/49", &Default::default())?;
/// assert_eq!(pool.pooled.llewelyn, together.llewelyn);
/// # Ok::<(), repliq::Error>(())
/// ```
///
/// # Errors
/// Refuses results on unlike scales or without a direction. The span of a refusal counts through
/// `results` as if they were joined end to end.
pub fn pool(results: &[impl AsResult], options: &PoolOptions) -> Result<Pool> {
    options.without_a_table()?;
    check_count(results.len())?;
    let readings = several::read_texts(results, &options.assess, |i| format!("study {}", i + 1))?;
    let labelled = readings.into_iter().zip(results);
    options.answer(labelled.map(|(reading, own)| Study { label: own.label(), reading }).collect())
}
