//! Test statistics and P values.

use schemars::JsonSchema;
use serde::Serialize;

use super::Number;

/// How a printed number relates to the value behind it. `≤` is [`Below`](Self::Below).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Relation {
    /// `=`.
    #[default]
    Equal,
    /// `<` or `≤`.
    Below,
    /// `>` or `≥`.
    Above,
}

/// How many tails a P value counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sides {
    /// One tail.
    One,
    /// Both tails, which is what an unlabelled P value means.
    #[default]
    Two,
}

/// A P value, `mantissa × 10^exponent`, so that `1e-400` survives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PValue {
    /// The digits as printed; it may be impossible, such as `-.04`.
    pub mantissa: Number,
    /// The power of ten; 0 if none was printed.
    pub exponent: i32,
    /// Whether it is a value or a bound.
    pub relation: Relation,
}

impl From<f64> for PValue {
    /// An exact P value.
    fn from(p: f64) -> Self {
        Self { mantissa: p.into(), exponent: 0, relation: Relation::Equal }
    }
}

/// The distribution that a test statistic is referred to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Statistic {
    /// A standard normal deviate.
    Z,
    /// Student's t, with its degrees of freedom.
    T(Number),
    /// Fisher's F, with the numerator's and the denominator's degrees of freedom.
    F(Number, Number),
    /// χ², with its degrees of freedom.
    ChiSquare(Number),
}

/// A test statistic.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Test {
    /// Which statistic it is.
    pub statistic: Statistic,
    /// Its value.
    pub value: Number,
    /// Whether that is a value or a bound, as in `F(1, 28) < 1`.
    pub relation: Relation,
}

impl Test {
    /// A statistic with this value.
    pub fn new(statistic: Statistic, value: impl Into<Number>) -> Self {
        Self { statistic, value: value.into(), relation: Relation::Equal }
    }
}
