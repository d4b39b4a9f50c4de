//! What the numbers alone say of whether an interval is for a ratio or a difference.

use repliq_core::reported::{Number, PValue, Relation};

/// The share of an interval's width by which an estimate may lie off its centre, beyond rounding.
const LEEWAY: f64 = 0.02;

/// The scales that the numbers allow.
#[derive(Clone, Copy, Default)]
pub(super) struct Scales {
    pub linear: bool,
    pub ratio: bool,
}

impl Scales {
    /// The scales on which the estimate lies at the middle of its interval.
    pub fn by_shape(value: Number, (low, high): (Number, Number)) -> Self {
        let centred = |scale: fn(f64) -> f64| {
            let at = |number: Number, side: f64| scale(number.value + side * number.rounding);
            let leeway = LEEWAY * (at(high, 0.0) - at(low, 0.0));
            let middle = |side| f64::midpoint(at(low, side), at(high, side));
            at(value, 1.0) + leeway >= middle(-1.0) && at(value, -1.0) - leeway <= middle(1.0)
        };
        Self { linear: centred(|x| x), ratio: low.value > 0.0 && centred(f64::ln) }
    }

    /// The scales on which the interval implies roughly this P value.
    pub fn by_p(p: PValue, (low, high): (Number, Number), level: Option<Number>) -> Self {
        let deviate = |two_sided: f64| repliq_math::normal::deviate(two_sided.clamp(1e-300, 1.0));
        let printed = deviate(p.mantissa.value.max(p.mantissa.rounding) * 10f64.powi(p.exponent));
        let critical = deviate(1.0 - level.map_or(95.0, |level| level.value) / 100.0);
        let agrees = |low: f64, high: f64| {
            let implied = critical * (low + high).abs() / (high - low);
            let leeway = 0.25 + 0.15 * printed;
            match p.relation {
                Relation::Equal => (implied - printed).abs() < leeway,
                Relation::Below => implied > printed - leeway,
                Relation::Above => implied < printed + leeway,
            }
        };
        Self {
            linear: agrees(low.value, high.value),
            ratio: low.value > 0.0 && agrees(low.value.ln(), high.value.ln()),
        }
    }

    pub fn any(self) -> bool {
        self.linear || self.ratio
    }

    /// Whether it is a ratio, if just one scale is allowed.
    pub fn settled(self) -> Option<bool> {
        (self.linear != self.ratio).then_some(self.ratio)
    }
}
