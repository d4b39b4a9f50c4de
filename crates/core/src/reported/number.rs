//! A number with the precision and the place that it was printed with.

use serde::Serialize;

/// A stretch of the text that was read, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Span {
    /// The offset of its first byte.
    pub start: usize,
    /// The offset just past its last byte.
    pub end: usize,
}

/// A printed number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number {
    /// Its face value.
    pub value: f64,
    /// Half a unit of its last printed digit: 0.005 for `0.80`, 0.5 for `12`, 0 for an exact value.
    pub rounding: f64,
    /// Where it stands, if it came from text.
    pub span: Option<Span>,
}

impl Number {
    /// The same number with the other sign. Zero stays without one.
    pub fn negated(self) -> Self {
        Self { value: 0.0 - self.value, ..self }
    }
}

impl From<f64> for Number {
    /// An exact value.
    fn from(value: f64) -> Self {
        Self { value, rounding: 0.0, span: None }
    }
}
