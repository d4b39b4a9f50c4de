//! Will this result replicate?
//!
//! Give repliq a result as it was printed, and it answers three questions: whether the true effect
//! lies on the observed side (or in any range), whether a repeat will point the same way, and
//! whether it will be significant again.
//!
//! ```
//! use repliq::AssessOptions;
//!
//! let answer = repliq::assess("HR 0.80 (95% CI 0.65 to 0.98)", &AssessOptions::default())?;
//! assert!((answer.llewelyn.significant - 0.325).abs() < 0.001);
//!
//! let options = AssessOptions { range: Some((..0.9).into()), ..AssessOptions::default() };
//! let answer = repliq::assess("HR 0.80 (95% CI 0.65 to 0.98)", &options)?;
//! assert!((answer.llewelyn.in_range.unwrap() - 0.870).abs() < 0.001);
//! println!("{}", options.report(&answer));
//! # Ok::<(), repliq::Error>(())
//! ```
//!
//! The method is Huw Llewelyn's: [Replacing P-values with frequentist posterior probabilities of
//! replication](https://doi.org/10.1371/journal.pone.0212302) (2019) and [Understanding statistics
//! for biomedical research through the lens of replication](https://arxiv.org/abs/2512.13763) (2025).

pub mod arrays;
mod assess;
mod calibrate;
#[cfg(feature = "cli")]
pub mod cli;
mod compare;
mod diagnose;
mod interrupt;
mod observations;
mod plan;
mod plot;
mod pool;
pub mod request;
mod scan;
mod several;
mod table;
pub mod typed;
mod weigh;

pub use assess::{AssessOptions, answer_schema, assess, assess_observations, assess_reported};
pub use calibrate::{CalibrateOptions, calibrate};
pub use compare::{CompareOptions, compare};
pub use diagnose::{DiagnoseOptions, diagnose};
pub use interrupt::{Checkpoint, interruptible};
pub use observations::{DataOptions, assess_data};
pub use plan::{
    ReplicationOptions, StudyOptions, plan_replication, plan_replication_reported, plan_study,
};
pub use plot::PlotFile;
pub use pool::{PoolOptions, pool, pool_file};
/// The statistics beneath the requests, for questions that they do not ask.
pub use repliq_core as core;
pub use repliq_core::assess::Answer;
pub use repliq_core::calibrate::Calibration;
pub use repliq_core::compare::Comparison;
pub use repliq_core::diagnose::Diagnosis;
pub use repliq_core::evidence::{Evidence, Range};
pub use repliq_core::observations::Observations;
pub use repliq_core::plan::{ReplicationPlan, StudyPlan};
pub use repliq_core::pool::Pool;
pub use repliq_core::reported::{self, Contrast, Reported};
pub use repliq_core::track::TrackRecord;
pub use repliq_core::weigh::Weighing;
pub use repliq_core::{Error, ErrorCode, Note, Result};
/// A figure for each kind of answer, as SVG or PNG.
pub use repliq_figure as figure;
pub use repliq_grammar::parse;
pub use repliq_present::Report;
pub use repliq_scan::{Entry, Outcome, Scan, Tally};
pub use repliq_sheets::Source;
pub use scan::{ScanOptions, scan};
#[cfg(feature = "documents")]
pub use scan::{ScanSummary, ScanView, scan_files};
pub use several::AsResult;
#[cfg(feature = "arrow")]
pub use table::frame::{Frame, Labels};
pub use table::{AnnotateOptions, OpenTable, TableOptions, TableSummary, table};
pub use weigh::{STARTER_CASE, WeighOptions, weigh, weigh_file};
