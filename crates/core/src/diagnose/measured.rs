//! Repeated measurements of one true value.

use repliq_math::tails;
use schemars::JsonSchema;
use serde::Serialize;

use crate::evidence::{Posterior, Range, Scale};
use crate::figures::{plain, significant};
use crate::observations::summarise;
use crate::{Error, Note, Result};

/// Measurements are remarked on if the stated precision would scatter them so widely this rarely.
const SURPRISING: f64 = 0.01;
/// Squares of larger values would overflow.
const LARGEST_VALUE: f64 = 1e100;

/// How much a test's results vary about one true value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Precision {
    /// Normally, with this standard deviation.
    Sd(f64),
    /// Log-normally, with this coefficient of variation, as a fraction.
    Cv(f64),
}

/// How some measurements were read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Measured {
    /// How many there are.
    pub count: f64,
    /// Their mean; on the log scale, their geometric mean.
    pub mean: f64,
    /// The test's precision, if it was given.
    pub precision: Option<Precision>,
    /// The scale on which the test's errors are normal.
    pub scale: Scale,
    /// The SD of one measurement on that scale; null if it is neither given nor shown by them.
    pub sd: Option<f64>,
}

impl Precision {
    fn scale_and_sd(self) -> Result<(Scale, f64)> {
        match self {
            Self::Sd(sd) if (LARGEST_VALUE.recip()..LARGEST_VALUE).contains(&sd) => {
                Ok((Scale::Linear, sd))
            }
            Self::Cv(cv) if (1e-12..=2.0).contains(&cv) => Ok((Scale::Log, log_sd(cv))),
            Self::Sd(sd) => {
                let cause =
                    format!("the test's SD must be above 0 and below 1e100, not {}", plain(sd));
                Err(Error::impossible(cause).help("give it in the measurement's units").field("sd"))
            }
            Self::Cv(cv) => {
                let cause = format!(
                    "a coefficient of variation must be above 0 and at most 2, not {}",
                    plain(cv)
                );
                Err(Error::impossible(cause).help("write one fifth as 0.2 or 20%").field("cv"))
            }
        }
    }
}

/// The SD of the logarithm of a log-normal variable with this coefficient of variation.
pub(super) fn log_sd(cv: f64) -> f64 {
    (cv * cv).ln_1p().sqrt()
}

impl Measured {
    pub(super) fn new(
        values: &[f64],
        precision: Option<Precision>,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let stated = precision.map(Precision::scale_and_sd).transpose()?;
        let scale = stated.map_or(Scale::Linear, |stated| stated.0);
        let working = values.iter().map(|&value| on_scale(value, scale, "a measurement"));
        let working = working.collect::<Result<Vec<_>>>()?;
        let (mean, scatter) = match values {
            [] => {
                return Err(
                    Error::incomplete("there is no measurement").help("give one or more: 21 24")
                );
            }
            [only] => (*only, 0.0),
            _ => summarise(&working).map(|all| (scale.to_user(all.mean.value), all.sd.value))?,
        };
        let count = values.len() as f64;
        if let Some((_, sd)) = stated
            && scatter > sd
            && tails::ln_chi_square(count - 1.0, (count - 1.0) * (scatter / sd).powi(2))
                < SURPRISING.ln()
        {
            let message = format!(
                "The measurements vary {} times as much as the test's precision allows. The true \
                 value may be changing or the test less precise, and the answers too sure.",
                significant(scatter / sd, 2)
            );
            notes.push(Note::new("measurements_disagree", message));
        }
        let sd = stated.map(|stated| stated.1).or((scatter > 0.0).then_some(scatter));
        Ok(Self { count, mean, precision, scale, sd })
    }

    /// The mean on the working scale.
    pub fn working_mean(&self) -> f64 {
        self.scale.to_working(self.mean)
    }

    /// The standard error of that mean.
    pub fn se(&self) -> Option<f64> {
        self.sd.map(|sd| sd / self.count.sqrt())
    }

    /// The true value had `count` measurements given this mean, with `extra` times one measurement's
    /// variance added.
    pub fn around(&self, count: f64, extra: f64) -> Posterior {
        let spread = self.sd.unwrap_or(0.0) * (count.recip() + extra).sqrt();
        Posterior::around(
            self.working_mean(),
            spread,
            self.precision.is_none().then_some(count - 1.0),
        )
    }

    /// The side of `threshold` that the mean lies on.
    pub(super) fn side_of(&self, threshold: f64) -> Result<Range> {
        on_scale(threshold, self.scale, "the threshold")
            .map_err(|error| error.field("threshold"))?;
        Ok(if self.mean < threshold { (..threshold).into() } else { (threshold..).into() })
    }
}

pub(super) fn on_scale(value: f64, scale: Scale, what: &str) -> Result<f64> {
    if scale == Scale::Log && value <= 0.0 {
        let cause = format!(
            "with a coefficient of variation, {what} must be above 0, not {}",
            plain(value)
        );
        return Err(Error::impossible(cause).help("give the test's SD instead"));
    }
    if value.is_nan() || value.abs() > LARGEST_VALUE {
        let cause = format!("{what} must be a number within ±1e100, not {}", plain(value));
        return Err(Error::impossible(cause).help("for example: 21"));
    }
    Ok(scale.to_working(value))
}
