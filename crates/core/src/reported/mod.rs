//! What the user has, as printed: nothing here has been checked or converted yet.

mod display;
mod effect;
mod number;
mod test;

pub use display::unit_suffix;
pub use effect::{
    Contrast, Correlation, Count, Effect, Estimate, Interval, Measure, Sample, Standardised,
};
pub use number::{Number, Span};
pub use test::{PValue, Relation, Sides, Statistic, Test};

/// One result as it was reported. Papers often give all three of an effect, a test and a P value.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Reported {
    /// The size of the effect, or the data that it comes from.
    pub effect: Option<Effect>,
    /// The test statistic.
    pub test: Option<Test>,
    /// The P value.
    pub p: Option<PValue>,
    /// Whether the P value is one- or two-sided.
    pub sides: Sides,
    /// The number of subjects in all, where it is given apart from the effect: `N = 120`.
    pub size: Option<Number>,
}

impl From<Effect> for Reported {
    fn from(effect: Effect) -> Self {
        Self { effect: Some(effect), ..Self::default() }
    }
}

impl From<Test> for Reported {
    fn from(test: Test) -> Self {
        Self { test: Some(test), ..Self::default() }
    }
}

impl From<PValue> for Reported {
    fn from(p: PValue) -> Self {
        Self { p: Some(p), ..Self::default() }
    }
}
