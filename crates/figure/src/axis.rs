//! Axes, and the way from a place in a drawing back to the user's units.

use repliq_core::evidence::{Limits, Scale};
use serde::Serialize;

/// One axis. Its ends, and the points drawn against it, are on its working scale: a ratio's
/// logarithm, say. Its ticks are in the user's units.
#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    pub(crate) label: String,
    pub(crate) scale: Scale,
    pub(crate) ends: Limits,
    pub(crate) numbers: Numbers,
    pub(crate) last_number: f64,
}

/// How an axis is numbered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    Plain,
    Whole,
    Percent,
    None,
}

impl Axis {
    /// An axis on any scale, with its `ends` on the working scale.
    pub fn new(label: impl Into<String>, scale: Scale, ends: Limits) -> Self {
        Self {
            label: label.into(),
            scale,
            ends,
            numbers: Numbers::Plain,
            last_number: f64::INFINITY,
        }
    }

    /// An axis in the user's own units.
    pub fn linear(label: impl Into<String>, low: f64, high: f64) -> Self {
        Self::new(label, Scale::Linear, Limits { low, high })
    }

    /// An axis from 0 to 1, numbered in per cent.
    pub fn probability(label: impl Into<String>) -> Self {
        Self::linear(label, 0.0, 1.0).in_percent()
    }

    /// Numbers it in per cent.
    #[must_use]
    pub fn in_percent(self) -> Self {
        Self { numbers: Numbers::Percent, ..self }
    }

    /// Numbers it at whole numbers only.
    #[must_use]
    pub fn counting(self) -> Self {
        Self { numbers: Numbers::Whole, ..self }
    }

    /// Leaves it without numbers, as for a density, where only areas matter.
    #[must_use]
    pub fn unnumbered(self) -> Self {
        Self { numbers: Numbers::None, ..self }
    }

    /// Leaves it without numbers past `working`.
    #[must_use]
    pub fn numbered_up_to(self, working: f64) -> Self {
        Self { last_number: working, ..self }
    }

    /// How far along it `working` lies: 0 at its low end and 1 at its high end.
    pub(crate) fn share(&self, working: f64) -> f64 {
        // Halves keep the widest axis from overflowing.
        let Limits { low, high } = self.ends;
        (working / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)
    }

    pub(crate) fn holds(&self, working: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.share(working))
    }
}

/// Where a drawing's x axis lies, in the pixels of its `viewBox`, and what it spans.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct XAxis {
    /// The left edge of the plotting area.
    pub left: f64,
    /// Its right edge.
    pub right: f64,
    /// Its top.
    pub top: f64,
    /// Its bottom, where the axis runs.
    pub bottom: f64,
    /// The scale on which values are evenly spaced.
    pub scale: Scale,
    /// The value at the left edge, in the user's units.
    pub low: f64,
    /// The value at the right edge.
    pub high: f64,
}

impl XAxis {
    /// The value at the pixel `x`, in the user's units and with no more digits than a pixel tells.
    /// It stays on the axis, so a range that is dragged out never moves the axis.
    pub fn value_at(&self, x: f64) -> f64 {
        let x = x.clamp(self.left + 1.0, self.right - 1.0);
        let value = self.exactly_at(x);
        let pixel = self.exactly_at(x + 0.5) - self.exactly_at(x - 0.5);
        let rounded = crate::ticks::round(value, (2.0 * pixel).log10().floor() as i32);
        if (self.low..=self.high).contains(&rounded) { rounded } else { value }
    }

    /// The pixel at which `value`, in the user's units, lies; past an end, that end's.
    pub fn position_of(&self, value: f64) -> f64 {
        let [low, value, high] = [self.low, value, self.high].map(|x| self.scale.to_working(x));
        self.left + (self.right - self.left) * ((value - low) / (high - low)).clamp(0.0, 1.0)
    }

    fn exactly_at(&self, x: f64) -> f64 {
        let [low, high] = [self.low, self.high].map(|end| self.scale.to_working(end));
        self.scale.to_user(low + (high - low) * (x - self.left) / (self.right - self.left))
    }
}
