//! What the numbers alone say of whether an interval is for a ratio or a difference.

use super::rounded::Rounded;
use super::statistic::Distance;
use crate::reported::{Interval, Number, PValue, Sides};

/// The share of an interval's width by which an estimate may lie off its centre, beyond rounding.
const LEEWAY: f64 = 0.02;

/// The scales that the numbers allow.
#[derive(Debug, Clone, Copy, Default)]
pub struct Scales {
    /// A difference's, on which 0 is no effect.
    pub linear: bool,
    /// A ratio's, on which 1 is no effect.
    pub ratio: bool,
}

impl Scales {
    /// The scales on which the estimate lies at the middle of its limits, or failing that, nearly so.
    pub fn by_shape(value: Number, (low, high): (Number, Number)) -> Self {
        // How far rounding leaves it from the middle, as a share of the width.
        let off_centre = |scale: fn(f64) -> f64| {
            let at = |number: Number, side: f64| scale(number.value + side * number.rounding);
            let middle = |side| f64::midpoint(at(low, side), at(high, side));
            let gap = (middle(-1.0) - at(value, 1.0)).max(at(value, -1.0) - middle(1.0));
            if gap <= 0.0 { 0.0 } else { gap / (at(high, 0.0) - at(low, 0.0)) }
        };
        let is_positive = low.value > 0.0 && value.value > 0.0;
        let (linear, ratio) =
            (off_centre(|x| x), if is_positive { off_centre(f64::ln) } else { f64::INFINITY });
        let most = if linear.min(ratio) < 1e-9 { 1e-9 } else { LEEWAY };
        Self { linear: linear <= most, ratio: ratio <= most }
    }

    /// The scales on which the interval implies roughly this two-sided P value.
    pub fn by_p(p: &PValue, interval: Interval) -> Self {
        Distance::of_p(p, Sides::Two, &mut Vec::new())
            .map(|test| Self::by_strength(test.strength(), interval))
            .unwrap_or_default()
    }

    /// The scales on which the interval implies roughly this |z|, which may be another test's.
    pub(super) fn by_strength(z: Rounded, Interval { low, high, level }: Interval) -> Self {
        let tails = 1.0 - level.map_or(95.0, |level| level.value) / 100.0;
        let critical = repliq_math::normal::deviate(tails.clamp(1e-300, 1.0));
        let leeway = 0.25 + 0.15 * z.value;
        let agrees = |low: f64, high: f64| {
            let implied = critical * ((low + high) / (high - low)).abs();
            (z.low - leeway..=z.high + leeway).contains(&implied)
        };
        Self {
            linear: agrees(low.value, high.value),
            ratio: low.value > 0.0 && agrees(low.value.ln(), high.value.ln()),
        }
    }

    /// Whether either is allowed.
    pub fn any(self) -> bool {
        self.linear || self.ratio
    }

    /// Whether it is a ratio, if just one scale is allowed.
    pub fn settled(self) -> Option<bool> {
        (self.linear != self.ratio).then_some(self.ratio)
    }
}
