//! What a patient's test results say of the true value, of a second test, and of an outcome
//! (Llewelyn 2019, sections 4.4 to 4.6; 2025, section 4).

mod measured;
mod outcome;
mod zone;

use repliq_math::Distribution;
use schemars::JsonSchema;
use serde::Serialize;

pub use measured::{Measured, Precision};
pub use outcome::{Cohort, Outcome, Prevalence, Sources};
pub use zone::{MOST_REPEATS, Settling, Zone};

use crate::assess::{Coverage, Interval};
use crate::evidence::{Limits, Range};
use crate::figures::plain;
use crate::{Error, Note, Result};

/// The probability at which the 2025 paper takes a diagnosis as made.
pub const USUAL_CERTAINTY: f64 = 0.975;

/// What is asked of some measurements.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Enquiry {
    /// A value that the true one may be past.
    pub threshold: Option<f64>,
    /// A range that the true value may lie in.
    pub range: Option<Range>,
    /// The probability that settles either question; [`USUAL_CERTAINTY`] if it is not given.
    pub certainty: Option<f64>,
    /// The probability that intervals hold.
    pub coverage: Coverage,
    /// People with and without an outcome, to give its probability.
    pub cohort: Option<Cohort>,
}

/// Everything that repliq says about one patient's measurements.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Diagnosis {
    /// How the measurements were read.
    pub read: Measured,
    /// The central interval for the true value. Null if the test's precision is unknown.
    pub interval: Option<Interval>,
    /// The central interval for a further measurement.
    pub next_test: Option<Interval>,
    /// The side of the threshold that the measurements lie on.
    pub threshold: Option<Zone>,
    /// The range.
    pub range: Option<Zone>,
    /// The probability of the outcome.
    pub outcome: Option<Outcome>,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
}

/// Answers an `enquiry` about repeated measurements of one true value. Without a `precision`, their
/// own SD stands for the test's.
pub fn diagnose(
    values: &[f64],
    precision: Option<Precision>,
    enquiry: &Enquiry,
) -> Result<Diagnosis> {
    let certainty = enquiry.certainty.unwrap_or(USUAL_CERTAINTY);
    if !(certainty > 0.5 && certainty < 1.0) {
        let cause = format!(
            "the probability that settles it must lie between 0.5 and 1, not {}",
            plain(certainty)
        );
        return Err(Error::impossible(cause).help("use 0.975 or 0.99").field("certainty"));
    }
    let mut notes = Vec::new();
    let read = Measured::new(values, precision, &mut notes)?;
    let is_outcome_alone =
        enquiry.cohort.is_some() && enquiry.threshold.is_none() && enquiry.range.is_none();
    if read.sd.is_none() && !is_outcome_alone {
        let help = "give the test's SD or its coefficient of variation, or several measurements that differ";
        return Err(Error::incomplete("nothing here says how precise the test is")
            .help(help)
            .field("sd"));
    }
    let side = enquiry.threshold.map(|threshold| read.side_of(threshold)).transpose()?;
    let zone =
        |range: Option<Range>| range.map(|range| Zone::new(&read, range, certainty)).transpose();
    let (coverage, deviate) = (enquiry.coverage, enquiry.coverage.deviate());
    let interval = |widening: f64| {
        let of = read.sd.map(|_| read.around(read.count, widening))?;
        let limits =
            Limits { low: -deviate, high: deviate }.map(|d| read.scale.to_user(of.quantile(d)));
        Some(Interval { probability: coverage.get(), limits })
    };
    let outcome =
        enquiry.cohort.as_ref().map(|cohort| Outcome::new(&read, cohort, coverage, &mut notes));
    Ok(Diagnosis {
        interval: interval(0.0),
        next_test: interval(1.0),
        threshold: zone(side)?,
        range: zone(enquiry.range)?,
        outcome: outcome.transpose()?,
        read,
        notes,
    })
}
