//! What a result is about, and the scale that it is worked on.

use schemars::JsonSchema;
use serde::Serialize;

use crate::reported::Measure;

/// The scale on which the true value's distribution is worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// The user's own units.
    Linear,
    /// Natural logarithms, for ratios.
    Log,
    /// Fisher's z = atanh r, for correlations.
    FisherZ,
}

impl Scale {
    /// Takes a value in the user's units to this scale.
    pub fn to_working(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log => value.max(0.0).ln(),
            Self::FisherZ => value.clamp(-1.0, 1.0).atanh(),
        }
    }

    /// Takes a value on this scale back to the user's units.
    pub fn to_user(self, working: f64) -> f64 {
        match self {
            Self::Linear => working.clamp(f64::MIN, f64::MAX),
            Self::Log => working.exp().min(f64::MAX),
            Self::FisherZ => working.tanh(),
        }
    }

    /// How far `high` lies above `low` on this scale, exact even when they are close.
    pub fn distance(self, low: f64, high: f64) -> f64 {
        let (from, to) = (self.to_working(low), self.to_working(high));
        match self {
            _ if (to - from).abs() > 0.5 => to - from,
            Self::Linear => high - low,
            Self::Log => ((high - low) / low).ln_1p(),
            Self::FisherZ => ((high - low) / low.mul_add(-high, 1.0)).atanh(),
        }
    }

    /// The least and the most that a value can be, in the user's units.
    pub fn limits(self) -> (f64, f64) {
        match self {
            Self::Linear => (f64::NEG_INFINITY, f64::INFINITY),
            Self::Log => (0.0, f64::INFINITY),
            Self::FisherZ => (-1.0, 1.0),
        }
    }
}

/// The thing whose true value is in question.
#[derive(Debug, Clone, PartialEq, Default, Serialize, JsonSchema)]
pub struct Quantity {
    /// What it measures.
    pub measure: Measure,
    /// Its unit as printed.
    pub unit: Option<String>,
    /// The scale that it is worked on; null where only a P value or a test statistic is known.
    pub scale: Option<Scale>,
}

impl Quantity {
    /// A quantity without a named unit.
    pub fn new(measure: Measure, scale: Scale) -> Self {
        Self { measure, unit: None, scale: Some(scale) }
    }

    /// The value that means "no effect".
    pub fn usual_null(&self) -> f64 {
        match self.measure {
            Measure::Proportion => 0.5,
            measure => f64::from(measure.is_ratio()),
        }
    }
}
