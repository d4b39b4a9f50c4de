//! What the rest of a row shows of its estimate: whether it is a ratio, and whether its SE is its own.

use repliq_core::reported::{Interval, Measure, Number};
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

/// The SE of a ratio's logarithm, from that of the ratio itself.
pub(crate) fn of_logarithm(se: Number, ratio: Number) -> Number {
    Number { value: se.value / ratio.value, rounding: se.rounding / ratio.value, ..se }
}

/// What an SE is the spread of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spread {
    /// An estimate that is tested against 0.
    Linear,
    /// The logarithm of a ratio, as in PLINK and broom.
    Logarithm,
    /// A ratio itself, as in Stata.
    Ratio,
}

impl Spread {
    /// What it can be for an estimate of this measure, the usual reading first.
    pub fn possible(measure: Measure) -> &'static [Self] {
        match measure {
            Measure::Unnamed => &[Self::Linear, Self::Logarithm, Self::Ratio],
            _ if measure.is_ratio() => &[Self::Logarithm, Self::Ratio],
            _ => &[Self::Linear],
        }
    }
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
    /// Whether limits show an estimate of no stated kind to be a ratio; `None` if it could be either.
    pub fn is_ratio(&self) -> Option<bool> {
        let value = self.value.value;
        let Interval { low, high, .. } = self.interval?;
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

    /// How to read the SE: by the table's `habit` or else as usual, unless the row's test bears out
    /// only another reading.
    pub fn spread(&self, measure: Measure, habit: Option<Spread>) -> Spread {
        let possible = Spread::possible(measure);
        let habit = habit.filter(|habit| possible.contains(habit) && self.value.value > 0.0);
        let usual = habit.unwrap_or(possible[0]);
        let mut readings = [usual].into_iter().chain(possible.iter().copied());
        readings.find(|&spread| self.bears_out(spread)).unwrap_or(usual)
    }

    /// The reading of the SE that the row's limits or test show, if they show just one.
    pub fn shown(&self, measure: Measure) -> Option<Spread> {
        let Some((implied, slack)) = self.implied(true) else {
            let mut fitting = Spread::possible(measure).iter().filter(|&&s| self.bears_out(s));
            return match (fitting.next(), fitting.next()) {
                (Some(&first), second) if second.is_none() || first == Spread::Linear => {
                    Some(first)
                }
                _ => self.interval.map(|_| Spread::Linear),
            };
        };
        if !measure.is_ratio() && !self.is_ratio()? {
            return Some(Spread::Linear);
        }
        if !self.contradict_se(true) {
            return Some(Spread::Logarithm);
        }
        let se = of_logarithm(self.se?, self.value);
        is_near(implied, se.value, slack + se.rounding).then_some(Spread::Ratio)
    }

    /// Whether the row's test is the one that this reading gives. A difference is given leeway, and
    /// a ratio is not, since a test that is merely misprinted must not make one.
    fn bears_out(&self, spread: Spread) -> bool {
        let (value, Some(se), Some(statistic)) = (self.value, self.se, self.statistic) else {
            return false;
        };
        let se = match spread {
            Spread::Linear => return self.test_fits(false),
            Spread::Logarithm => se,
            Spread::Ratio => of_logarithm(se, value),
        };
        let z = value.value.ln().abs() / se.value;
        let slack = (value.rounding / value.value + z * se.rounding) / se.value;
        is_same(z, statistic.value.abs())
            || (z - statistic.value.abs()).abs() <= slack + statistic.rounding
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
        // A P value has no sign.
        let is_opposed = statistic.value < 0.0 && z > slack;
        is_near(z.abs(), statistic.value.abs(), slack) && !is_opposed
    }
}
