//! What is asked of a result.

use std::sync::Arc;

use super::Prior;
use crate::evidence::Range;
use crate::figures::plain;
use crate::forecast::Adjustments;
use crate::track::TrackRecord;
use crate::{Alpha, Error, Repeat, Result};

/// The questions to put to a result. The default asks about a same-size repeat at the 5% level.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Questions {
    /// The repeat to forecast.
    pub repeat: Repeat,
    /// A range of true values to give the probability of.
    pub range: Option<Range>,
    /// The probability that intervals hold.
    pub coverage: Coverage,
    /// Sum over this many points, as the papers do, in place of the exact distribution.
    pub grid: Option<usize>,
    /// The probability that the study is impeccably reproducible.
    pub impeccable: Option<f64>,
    /// A stricter level, to give the reproducibility that moving to it implies.
    pub stricter_alpha: Option<Alpha>,
    /// A value to give the share of individuals beyond.
    pub threshold: Option<f64>,
    /// Heterogeneity and shrinkage, for the models that have them.
    pub adjustments: Adjustments,
    /// What was known of the true value before the result.
    pub prior: Option<Prior>,
    /// A prior probability of the range, or else of the result's side, for the likelihood ratio to update.
    pub prior_probability: Option<f64>,
    /// The track record to ask, in place of `general`.
    pub track: Option<Arc<TrackRecord>>,
}

impl Questions {
    /// The track record to ask.
    pub fn track_record(&self) -> &TrackRecord {
        self.track.as_deref().unwrap_or_else(|| TrackRecord::general())
    }
}

/// The probability that a central interval holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Coverage(f64);

impl Coverage {
    /// Checks that `probability` lies strictly between 0 and 1.
    pub fn new(probability: f64) -> Result<Self> {
        if probability > 0.0 && probability < 1.0 {
            return Ok(Self(probability));
        }
        let cause = format!(
            "an interval's probability must lie between 0 and 1, not {}",
            plain(probability)
        );
        Err(Error::impossible(cause).help("use 0.95 for a 95% interval").field("interval"))
    }

    /// The probability.
    pub fn get(self) -> f64 {
        self.0
    }

    /// How many standard errors a normal interval reaches on each side: 1.959964 for 0.95.
    pub fn deviate(self) -> f64 {
        -repliq_math::normal::quantile((1.0 - self.0) / 2.0)
    }
}

impl Default for Coverage {
    fn default() -> Self {
        Self(0.95)
    }
}
