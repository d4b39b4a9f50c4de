//! Printed numbers, checked, with the values that rounding could have hidden.

use crate::evidence::Limits;
use crate::reported::Number;
use crate::{Error, Result};

/// Squares and products of numbers this large still fit a float.
const LARGEST_NUMBER: f64 = 1e150;
/// The most subjects, or degrees of freedom, that are answered.
pub const LARGEST_COUNT: f64 = 1e10;

/// A value with the least and the most that it could have been before rounding.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rounded {
    pub low: f64,
    pub value: f64,
    pub high: f64,
}

impl Rounded {
    pub fn exact(value: f64) -> Self {
        Self { low: value, value, high: value }
    }

    /// Any finite number.
    pub fn checked(number: Number) -> Result<Self> {
        let Number { value, rounding, span } = number;
        if value.abs() <= LARGEST_NUMBER && (0.0..=LARGEST_NUMBER).contains(&rounding) {
            return Ok(Self { low: value - rounding, value, high: value + rounding });
        }
        let cause = format!("{number} is not a number between -1e150 and 1e150");
        Err(Error::too_large(cause).help("restate it in larger units: estimate 2, SE 1").at(span))
    }

    /// A number that must be above zero, such as a standard error.
    pub fn positive(number: Number, name: &str, example: &str) -> Result<Self> {
        if number.value < LARGEST_NUMBER.recip() {
            let limit = if number.value > 0.0 { "1e-150" } else { "0" };
            let cause = format!("{name} must be above {limit}, not {number}");
            return Err(Error::impossible(cause)
                .help(format!("for example: {example}"))
                .at(number.span));
        }
        Ok(Self::checked(number)?.kept_positive())
    }

    /// Stops the lower end short of zero, for a value that will be divided by.
    pub fn kept_positive(self) -> Self {
        Self { low: self.low.max(self.value * 1e-6), ..self }
    }

    /// Applies a function that only rises, or only falls.
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        let Limits { low, high } = Limits::spanning([self.low, self.high].map(&f));
        Self { low, value: f(self.value), high }
    }

    /// Applies a function that only rises, or only falls, in each argument.
    pub fn combine(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let Limits { low, high } = Limits::spanning(self.corners(other).map(|(a, b)| f(a, b)));
        Self { low, value: f(self.value, other.value), high }
    }

    /// Each pairing of this value's ends with the other's.
    pub fn corners(self, other: Self) -> [(f64, f64); 4] {
        [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ]
    }

    pub fn abs(self) -> Self {
        let folded = self.map(f64::abs);
        Self { low: if self.low * self.high < 0.0 { 0.0 } else { folded.low }, ..folded }
    }

    /// Whether the two could be the same number.
    pub fn overlaps(self, other: Self) -> bool {
        let slack = 1e-9 * self.value.abs().min(other.value.abs());
        self.low <= other.high + slack && other.low <= self.high + slack
    }

    /// How much rounding leaves unknown, relative to the value.
    pub fn vagueness(self) -> f64 {
        (self.high - self.low) / self.value.abs()
    }
}

/// A whole number of things, at least `least`.
pub(super) fn whole(number: Number, least: f64, name: &str, example: &str) -> Result<f64> {
    if number.value.fract() != 0.0 {
        let cause = format!("{name} must be a whole number, not {number}");
        return Err(Error::impossible(cause)
            .help(format!("for example: {example}"))
            .at(number.span));
    }
    at_least(number, least, name, example)
}

/// A size or degrees of freedom, at least `least`.
pub(super) fn at_least(number: Number, least: f64, name: &str, example: &str) -> Result<f64> {
    let refusal = match number.value {
        value if (least..=LARGEST_COUNT).contains(&value) => return Ok(value),
        value if value > least => {
            Error::too_large(format!("{name} may be at most 1e10, not {number}"))
        }
        _ => Error::impossible(format!("{name} must be at least {least}, not {number}")),
    };
    Err(refusal.help(format!("for example: {example}")).at(number.span))
}
