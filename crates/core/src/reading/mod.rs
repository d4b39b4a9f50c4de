//! From a result as printed to its evidence: checks, scales, and which part of it to use.
//!
//! Data come first, then a test statistic, then an interval or standard error. A P value is used
//! only where nothing else gives the result's strength; otherwise it is checked against the rest.

mod agreement;
mod fit;
mod interval;
mod measure;
mod parts;
mod rounded;
mod scaled;
mod scales;
mod share;
mod statistic;
mod summaries;

use schemars::JsonSchema;
use serde::Serialize;

use self::fit::Fit;
use self::parts::{Chosen, Parts};
pub use self::rounded::LARGEST_COUNT;
pub use self::scales::Scales;
use crate::evidence::{Evidence, Limits, Percent, Posterior};
use crate::reported::{Contrast, Effect, Reported, Sample, Sides};
use crate::{Note, Result};

/// What the user says about a result beyond its text.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Interpretation {
    /// The value to test against, in the result's units, in place of "no effect".
    pub null: Option<f64>,
    /// Treat standard deviations as known, as the papers do: normal in place of Student.
    pub known_sd: bool,
    /// How to compare two counts.
    pub contrast: Option<Contrast>,
}

/// The part of a result that its strength is taken from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Counts, means, or an effect with its sample size.
    Data,
    /// A test statistic.
    Statistic,
    /// A confidence interval.
    Interval,
    /// A standard error.
    StandardError,
    /// A P value.
    PValue,
}

impl Source {
    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Data => "summary of the data",
            Self::Statistic => "test statistic",
            Self::Interval => "interval",
            Self::StandardError => "standard error",
            Self::PValue => "P value",
        }
    }
}

/// A result's evidence, with how it was arrived at.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// What the result says of the true value.
    pub evidence: Evidence,
    /// The result as it was understood.
    pub description: String,
    /// The part of it that was used.
    pub source: Source,
    /// Whether its P value was given as one- or two-sided.
    pub sides: Sides,
    /// Whether the estimate was worked out, rather than given.
    pub estimate_is_derived: bool,
    /// The groups of individuals behind it, where their SDs are given.
    pub samples: Vec<Sample>,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
    /// The posteriors at the extremes of rounding.
    pub(crate) corners: Vec<Posterior>,
}

impl Reading {
    /// Checks a reported result and works out its evidence.
    pub fn new(reported: &Reported, how: &Interpretation) -> Result<Self> {
        let mut parts = Parts::new(reported, how)?;
        let chosen = parts.choose()?;
        let percent = match &reported.effect {
            Some(Effect::Estimate(estimate)) if chosen.fit.quantity.measure.is_ratio() => {
                Percent::of(estimate)
            }
            _ => None,
        };
        if let Some((percent, null)) = percent.zip(how.null) {
            percent.check_is_ratio(null, "null")?;
        }
        let null = parts.null(&chosen.fit)?;
        let Chosen { fit, source, distance } = chosen;
        let Fit { posterior, corners, quantity, estimate, se, size } = fit.clone();
        let stated_size = reported.size.map(|n| rounded::whole(n, 1.0, "a sample size", "n = 100"));
        let mut evidence = Evidence::new(posterior, quantity, null)?
            .with_summary(estimate, se)
            .with_size(size.or(stated_size.transpose()?));
        evidence.percent = percent;
        if let Some(distance) = distance {
            evidence.bound = distance.bound;
            evidence.given_p = distance.given_p.filter(|_| how.null.is_none());
            if evidence.quantity.scale.is_none() {
                evidence.direction = distance.direction;
            }
        }
        parts.compare(&fit, source, &evidence);
        parts.remark_on(&evidence);
        let samples = match &reported.effect {
            Some(Effect::Mean(sample)) => vec![sample.clone()],
            Some(Effect::TwoMeans(first, second)) => vec![first.clone(), second.clone()],
            _ => Vec::new(),
        };
        let printed = reported.effect.as_ref().and_then(Effect::printed_estimate);
        Ok(Self {
            description: reported.to_string(),
            source,
            sides: reported.sides,
            estimate_is_derived: evidence.estimate != printed.map(|number| number.value),
            evidence,
            samples,
            notes: parts.notes,
            corners,
        })
    }

    /// Evidence that was worked out from data, with nothing rounded.
    pub fn exact(evidence: Evidence, description: String) -> Self {
        let (samples, notes, corners) = (Vec::new(), Vec::new(), Vec::new());
        let (source, sides) = (Source::Data, Sides::Two);
        Self {
            evidence,
            description,
            source,
            sides,
            estimate_is_derived: true,
            samples,
            notes,
            corners,
        }
    }

    /// The least and the most z, in the result's direction, that rounding allows.
    pub fn z_limits(&self) -> Option<Limits> {
        let strengths = self.corners.iter().map(|corner| self.evidence.strength_of(corner));
        (!self.corners.is_empty())
            .then(|| Limits::spanning(strengths.chain([self.evidence.z.abs()])))
    }
}
