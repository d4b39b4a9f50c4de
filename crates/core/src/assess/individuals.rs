//! The share of individuals beyond a threshold (Llewelyn 2025, section 2).

use repliq_math::normal;
use schemars::JsonSchema;
use serde::Serialize;

use crate::reading::Reading;
use crate::{Error, Result};

/// How one group's individuals lie about a threshold, if they are normal with its mean and SD.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Individuals {
    /// The threshold, in the user's units.
    pub threshold: f64,
    /// The share above it.
    pub above: f64,
    /// The share below it.
    pub below: f64,
}

/// One sample is set against its null by default; the null of two groups is no individual's value.
pub(super) fn of_each_sample(
    reading: &Reading,
    threshold: Option<f64>,
) -> Result<Vec<Individuals>> {
    let threshold = match (threshold, reading.samples.len()) {
        (Some(threshold), 1..) if threshold.is_finite() => threshold,
        (Some(_), _) => {
            let cause =
                "the share of individuals needs a finite threshold, and a result with an SD";
            return Err(Error::incomplete(cause)
                .help("for example: mean 2, SD 10, n 100")
                .field("threshold"));
        }
        (None, 1) => reading.evidence.null(),
        (None, _) => return Ok(Vec::new()),
    };
    let shares = reading.samples.iter().map(|sample| {
        let z = (sample.mean.value - threshold) / sample.sd.value.max(f64::MIN_POSITIVE);
        Individuals { threshold, above: normal::cdf(z), below: normal::cdf(-z) }
    });
    Ok(shares.collect())
}
