//! Track records: how real replications of results like this one have turned out.
//!
//! ```
//! use repliq_core::Repeat;
//! use repliq_core::track::TrackRecord;
//!
//! let forecast = TrackRecord::general().forecast(1.96, Repeat::default());
//! assert!(forecast.significant < forecast.same_sign);
//! assert!(forecast.interval.significant.low < forecast.significant);
//! ```

mod coverage;
mod edges;
mod file;
mod fit;
mod likelihood;
mod pair;
mod parameters;

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use coverage::Coverage;
use edges::Edges;
pub use fit::{Fit, FitOptions, HoldOut, Progress};
pub use pair::Pair;
use pair::ranks;
pub use parameters::Parameters;

use crate::evidence::Limits;
use crate::forecast::RepeatZ;
use crate::{Note, RelativeSize, Repeat};

static GENERAL: LazyLock<TrackRecord> =
    LazyLock::new(|| built_in(include_str!("records/general.json")));
static TRIALS: LazyLock<TrackRecord> =
    LazyLock::new(|| built_in(include_str!("records/trials.json")));

fn built_in(json: &str) -> TrackRecord {
    TrackRecord::from_json(json).expect("the tests open every shipped record")
}

/// A model of the repeat, fitted to pairs of original and replication results.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TrackRecord {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip)]
    edges: Edges,
}

/// What a track record was fitted to, and what the fit found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TrackRecordSummary")]
pub struct Summary {
    /// Its name, such as `general`.
    pub name: String,
    /// What its pairs are, in words that can follow their number.
    pub population: String,
    /// The number of pairs.
    pub pairs: usize,
    /// The number of original papers, reviews or other clusters that they come from.
    pub clusters: usize,
    /// The results that they cover.
    pub covers: Coverage,
    /// The fitted parameters.
    pub parameters: Parameters,
}

/// A track record's answers to the two questions about a repeat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Forecast {
    /// The probability that the repeat points the same way.
    pub same_sign: f64,
    /// The probability that the repeat is significant, the same way.
    pub significant: f64,
    /// 95% intervals for the uncertainty of the fit.
    pub interval: Intervals,
}

/// 95% intervals for the uncertainty of a fit, from resampling its clusters. They do not cover the
/// difference between the record's population and any other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Intervals {
    /// For the same sign.
    pub same_sign: Limits,
    /// For significant again.
    pub significant: Limits,
}

impl TrackRecord {
    /// The default: planned, direct replications, mostly in psychology and cancer biology.
    pub fn general() -> &'static Self {
        &GENERAL
    }

    /// Successive clinical trials in Cochrane reviews.
    pub fn trials() -> &'static Self {
        &TRIALS
    }

    /// Every record that comes with repliq, the default first.
    pub fn shipped() -> [&'static Self; 2] {
        [Self::general(), Self::trials()]
    }

    /// The shipped record of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::shipped().into_iter().find(|record| record.summary.name.eq_ignore_ascii_case(name))
    }

    /// Its name, population and parameters.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The distribution of the repeat's z in the original's direction. The sign of `z` is ignored.
    #[inline]
    pub fn repeat_z(&self, z: f64, size: RelativeSize) -> RepeatZ {
        self.summary.parameters.repeat_z(z, size)
    }

    /// Both probabilities, with their intervals.
    pub fn forecast(&self, z: f64, repeat: Repeat) -> Forecast {
        let chances = |parameters: &Parameters| {
            let repeat_z = parameters.repeat_z(z, repeat.relative_size);
            (repeat_z.same_sign(), repeat_z.significant(repeat.alpha))
        };
        let (same_sign, significant) = chances(&self.summary.parameters);
        let at_edges = self.edges.each_ref().map(chances);
        let interval = Intervals {
            same_sign: Limits::spanning(at_edges.iter().map(|edge| edge.0).chain([same_sign])),
            significant: Limits::spanning(at_edges.iter().map(|edge| edge.1).chain([significant])),
        };
        Forecast { same_sign, significant, interval }
    }

    /// A note, if `z` or `size` lies outside what the record's pairs cover.
    pub fn extrapolation(&self, z: f64, size: RelativeSize) -> Option<Note> {
        self.summary.covers.note(&self.summary.name, z.abs(), size.get())
    }
}
