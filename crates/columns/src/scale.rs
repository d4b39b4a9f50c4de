//! What the rest of a row shows of its estimate: whether it is a ratio, and whether its SE is its own.

use repliq_core::reported::{Interval, Number};
use repliq_math::normal;

/// Limits may imply this many times the SE and still be its own: they may be from Student's t, a
/// profile likelihood or another level.
const LEEWAY: (f64, f64) = (0.8, 1.35);
/// An SE within this share of the one that its limits imply is the same.
const SAME: f64 = 0.01;

/// How many standard errors half an interval is, at a level in per cent.
pub(crate) fn critical(level: Option<f64>) -> f64 {
    -normal::quantile((100.0 - level.unwrap_or(95.0)) / 200.0)
}

/// The SE that limits imply; for a ratio, that of its logarithm.
#[inline]
pub(crate) fn implied_se([low, high]: [f64; 2], ratio: bool, critical: f64) -> f64 {
    (if ratio { (high / low).ln() } else { high - low }) / (2.0 * critical)
}

/// Whether an SE is the `implied` one, give or take `slack`. Stata prints the SE of a ratio itself,
/// which is `value` times that of its logarithm.
#[inline]
pub(crate) fn se_fits(value: f64, se: f64, implied: f64, ratio: bool, slack: f64) -> bool {
    let gap = (se - implied).abs();
    let is_stata = ratio && gap > SAME * se && (se - value * implied).abs() < gap;
    is_near(implied, se, slack) && !is_stata
}

#[inline]
pub(crate) fn is_near(found: f64, expected: f64, slack: f64) -> bool {
    (LEEWAY.0 * expected - slack..=LEEWAY.1 * expected + slack).contains(&found)
}

#[inline]
pub(crate) fn is_same(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= SAME * expected.abs()
}

/// The numbers that a row gives for one estimate.
pub(crate) struct Clues {
    pub value: Number,
    pub se: Option<Number>,
    pub interval: Option<Interval>,
    /// The row's test statistic, or else the deviate of its P value.
    pub statistic: Option<Number>,
}

impl Clues {
    /// Whether an estimate of no stated kind is a ratio; `None` if it could be either.
    pub fn is_ratio(&self) -> Option<bool> {
        let value = self.value.value;
        let Some(Interval { low, high, .. }) = self.interval else {
            return Some(value > 0.0 && self.test_fits(true) && !self.test_fits(false));
        };
        if low.value <= 0.0 || self.limits_are_exponentiated() {
            return Some(low.value == 0.0 && self.test_fits(true) && !self.test_fits(false));
        }
        let middles = [low.value.midpoint(high.value), (low.value * high.value).sqrt()];
        let rounding = self.value.rounding + low.rounding.max(high.rounding) + 1e-12 * value;
        let off = middles.map(|middle| ((value - middle).abs() - rounding).max(0.0));
        let se_is_near = |ratio| {
            let both = self.implied(ratio).zip(self.se);
            both.is_some_and(|((implied, slack), se)| {
                is_near(implied, se.value, slack + se.rounding)
            })
        };
        let clues = [
            off.map(|off| off == 0.0),
            [false, true].map(|ratio| self.test_fits(ratio)),
            [false, true].map(se_is_near),
            [off[0] < off[1], off[1] < off[0]],
        ];
        clues.into_iter().find(|[linear, ratio]| linear != ratio).map(|[_, ratio]| ratio)
    }

    /// Whether the limits cannot have come from this estimate and this SE.
    pub fn contradict_se(&self, ratio: bool) -> bool {
        let (Some(se), Some(Interval { low, high, .. })) = (self.se, self.interval) else {
            return false;
        };
        let value = self.value.value;
        let fits = self.implied(ratio).is_none_or(|(implied, slack)| {
            let rounding = self.value.rounding + low.rounding.max(high.rounding);
            (low.value - rounding..=high.value + rounding).contains(&value)
                && se_fits(value, se.value, implied, ratio, slack + se.rounding)
        });
        !fits && (ratio || !self.limits_are_exponentiated())
    }

    /// The SE of a ratio's logarithm, where its statistic shows that the row has the ratio's own.
    pub fn se_of_logarithm(&self) -> Option<Number> {
        let (value, se, statistic) = (self.value, self.se?, self.statistic?);
        let fits = |spread: f64| {
            let z = value.value.ln() / spread;
            let slack = value.rounding / value.value / spread + z.abs() * se.rounding / se.value;
            is_same(z.abs(), statistic.value.abs())
                || (z.abs() - statistic.value.abs()).abs() <= slack + statistic.rounding
        };
        let converted = se.value / value.value;
        (self.interval.is_none() && !fits(se.value) && fits(converted)).then_some(Number {
            value: converted,
            rounding: se.rounding / value.value,
            ..se
        })
    }

    /// Whether the estimate is a logarithm, and the limits are those of the ratio.
    fn limits_are_exponentiated(&self) -> bool {
        let (Some(se), Some(Interval { low, high, .. })) = (self.se, self.interval) else {
            return false;
        };
        let middle = (low.value * high.value).ln() / 2.0;
        self.implied(true).is_some_and(|(implied, slack)| {
            is_near(implied, se.value, slack + se.rounding)
                && (middle - self.value.value).abs()
                    < 0.2 * implied + 2.0 * slack + self.value.rounding
        })
    }

    /// The SE that the limits imply, and how far their rounding could move it.
    fn implied(&self, ratio: bool) -> Option<(f64, f64)> {
        let Interval { low, high, level } = self.interval?;
        let se = |limits| implied_se(limits, ratio, critical(level.map(|level| level.value)));
        let implied = se([low.value, high.value]);
        let least = se([low.value + low.rounding, high.value - high.rounding]);
        implied.is_finite().then_some((implied, implied - least))
    }

    fn test_fits(&self, ratio: bool) -> bool {
        let se = self.implied(ratio).or(self.se.map(|se| (se.value, se.rounding)));
        let Some(((se, slack), statistic)) = se.zip(self.statistic) else { return false };
        let Number { value, rounding, .. } = self.value;
        let (distance, rounding) =
            if ratio { (value.ln(), rounding / value) } else { (value, rounding) };
        let z = distance / se;
        let slack = (rounding + z.abs() * slack) / se + statistic.rounding;
        // A P value has no sign, and is used only beside limits.
        let is_opposed = statistic.value < 0.0 && z > slack;
        is_near(z.abs(), statistic.value.abs(), slack) && !is_opposed
    }
}
