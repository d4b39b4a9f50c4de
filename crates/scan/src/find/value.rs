//! Finds the value that two limits belong to.

use repliq_core::reading::Scales;
use repliq_core::reported::Number;
use repliq_grammar::clause::{Kind, Limits, Quantity};

use super::sentence::Sentence;

/// How many clauses before its interval a value may stand, if it is a bare whole number.
const NEAR: usize = 14;
/// How many if it has decimals or a unit.
const FAR: usize = 32;

/// Words that make the whole number after them a time or a name.
#[rustfmt::skip]
const BEFORE_LABELS: &[&str] = &[
    "at", "after", "over", "within", "than", "per", "aged", "day", "week", "month", "year", "visit", "group*",
];

/// Whether a change in per cent, which is a fall if `sign` is below 0, is centred as a ratio is.
pub(super) fn is_relative(value: Number, (low, high): (Number, Number), sign: f64) -> bool {
    let [value, low, high] =
        [value, low, high].map(|percent| Number { value: 100.0 + sign * percent.value, ..percent });
    Scales::by_shape(value, if sign < 0.0 { (high, low) } else { (low, high) }).ratio
}

/// Whether a value lies at the middle of its limits on some scale, perhaps once it has the sign
/// that a word gives it: `fell by 0.7 (95% CI −1.0 to −0.4)`.
pub(super) fn is_centred(value: Quantity, limits: &Limits) -> bool {
    let (number, limits) = (value.number, limits.sorted());
    let centred = |number| {
        Scales::by_shape(number, limits).any()
            || (value.percent && is_relative(number, limits, 1.0))
    };
    centred(number)
        || (value.percent && is_relative(number, limits, -1.0))
        || (number.value > 0.0 && limits.0.value < 0.0 && centred(number.negated()))
}

/// How many times coarser a value is printed than its limits are.
fn coarseness(value: &Quantity, limits: &Limits) -> f64 {
    value.number.rounding / limits.low.rounding.max(limits.high.rounding)
}

fn is_bare_whole(value: &Quantity) -> bool {
    value.number.rounding >= 0.5 && value.unit.is_none() && !value.fold
}

impl Sentence<'_> {
    /// The value before unlabelled limits. It is next to them, or a few words off and at their middle.
    pub(super) fn value_of_range(&self, at: usize, floor: usize, limits: &Limits) -> Option<usize> {
        let (place, value) =
            self.values_before(at, floor).next().filter(|(place, _)| at - place <= 5)?;
        let bracketed = self.spelled(at).starts_with(['(', '[', '{']);
        let is_next = (place + 1..at).all(|at| {
            self.is_punctuation(at) || matches!(self.kind(at), Some(Kind::IntervalName(_)))
        });
        let fits = if is_next {
            // `7:01–15:00` is a time of day.
            let is_time =
                is_bare_whole(&value) && self.says(at - 1, &[":"]) && self.says(at + 1, &[":"]);
            (bracketed || (place + 1 < at && !is_time))
                && (limits.holds(value.number) || is_centred(value, limits))
        } else {
            // `(−21 minutes a day, −35 to −7)`.
            let shares_bracket = self.before(place, 1).any(|at| self.says(at, &["(", "["]))
                && self.says(at - 1, &[",", ";"]);
            let marked = shares_bracket || (bracketed && self.says(at - 1, &["("]));
            (bracketed || shares_bracket)
                && (place + 1..at - usize::from(marked)).all(|at| self.is_word(at))
                && (value.fold || coarseness(&value, limits) < 2.0)
                && is_centred(value, limits)
        };
        fits.then_some(place)
    }

    /// The value next to an interval, or one further off that lies at its middle.
    pub(super) fn value_of_interval(
        &self,
        at: usize,
        floor: usize,
        limits: &Limits,
    ) -> Option<usize> {
        let values = || {
            self.values_before(at, floor)
                .filter(|(place, value)| at - place <= NEAR || !is_bare_whole(value))
        };
        let (nearest, value) = values().next()?;
        let words = (nearest + 1..at).filter(|&at| self.is_word(at)).count();
        // In `12 vs 9 (95% CI 1 to 5)` the interval is that of a difference which is not printed.
        let yields = self.yields_to_earlier(nearest, at, floor, limits);
        let is_second = |place| {
            self.figure_before_versus(place).is_some_and(|first| first >= floor)
                || (place == nearest && yields)
        };
        let is_named = words == 0
            && !is_second(nearest)
            && self.before(nearest, 3).any(|at| self.name(at).is_some() || self.says(at, &["by"]));
        let is_held = !is_second(nearest) && limits.holds(value.number);
        if is_held && (is_named || (words <= 2 && coarseness(&value, limits) < 2.0)) {
            return Some(nearest);
        }
        let centred = |coarsest: f64| {
            let mut fits = values().filter(|(place, value)| {
                (coarseness(value, limits) < coarsest || (coarsest > 2.0 && !is_bare_whole(value)))
                    && is_centred(*value, limits)
                    && ((*place == nearest && !yields)
                        || !(is_second(*place) || self.precedes_versus(*place)))
            });
            fits.next().map(|(place, _)| place)
        };
        let is_near = if is_bare_whole(&value) {
            words <= 2 && coarseness(&value, limits) < 20.0
        } else {
            words <= 6
        };
        // In `1.2; per protocol analysis: 95% CI …` a new label has begun.
        let is_relabelled =
            self.says(nearest + 1, &[";"]) && words > 0 && self.says(at - 1, &[":"]);
        centred(2.0)
            .or_else(|| centred(20.0))
            .or((is_named || (is_held && is_near && !is_relabelled)).then_some(nearest))
    }

    /// Whether the limits at `at` are centred not on the value at `place`, but on one that it is the
    /// spread of, `4.1 (1.5), 95% CI …`, or on its gap from the last, `from 34% to 18% (95% CI 4 to 28)`.
    fn yields_to_earlier(&self, place: usize, at: usize, floor: usize, limits: &Limits) -> bool {
        let Some((value, (before, earlier))) =
            self.value(place).zip(self.values_before(place, floor).next())
        else {
            return false;
        };
        let (a, b) = (earlier.number, value.number);
        let middle = f64::midpoint(limits.low.value, limits.high.value);
        let off_gap = ((a.value - b.value).abs() - middle.abs()).abs();
        let is_spread = before + 2 == place
            && matches!(self.kind(place + 1), Some(Kind::Close))
            && is_centred(earlier, limits);
        let is_gap = earlier.percent == value.percent
            && off_gap <= a.rounding + limits.low.rounding
            && off_gap < (b.value - middle).abs()
            && self.before(place, 3).all(|at| !self.name(at).is_some_and(|name| name.is_effect()));
        (is_gap && self.spelled(at).contains("ifference"))
            || ((is_spread || is_gap) && !is_centred(value, limits))
    }

    /// Whether the limits are those of the ratio that a change in per cent stands for:
    /// `17% lower (95% CI 0.76 to 0.90)`.
    pub(super) fn restates_percent(&self, at: usize, floor: usize, limits: &Limits) -> bool {
        let Some((_, value)) = self.values_before(at, floor).next() else { return false };
        let is_ratio = |sign: f64| limits.holds((1.0 + sign * value.number.value / 100.0).into());
        value.percent
            && limits.low.value > 0.0
            && limits.unit.is_none()
            && !limits.holds(value.number)
            && !is_centred(value, limits)
            && (is_ratio(1.0) || is_ratio(-1.0))
            && self
                .before(at, 2 * FAR)
                .chain(self.after(at, NEAR))
                .any(|at| self.is_comparative(at))
    }

    /// Whether limits in per cent with no value are those of a test of bioequivalence, and not its bounds.
    pub(super) fn is_bioequivalence(&self, at: usize, limits: &Limits) -> bool {
        let (low, high) = (limits.low, limits.high);
        let is_at_90 = |at| match self.kind(at) {
            Some(Kind::Interval(_, Some(level)) | Kind::IntervalName(Some(level))) => {
                level.value == 90.0
            }
            _ => false,
        };
        limits.unit.is_some_and(|unit| self.unit_at(unit) == "%")
            && (65.0..high.value).contains(&low.value)
            && (90.0..160.0).contains(&high.value)
            && (low.value, high.value) != (80.0, 125.0)
            && self.before(at + 1, FAR).any(is_at_90)
            && self.before(at, 2).all(|at| self.value(at).is_none())
            && ["quivalen", "max", "ratio"]
                .iter()
                .any(|word| self.text[self.span.start..self.span.end].contains(word))
    }

    /// The values before a clause and not before `floor` that may be an estimate, nearest first.
    fn values_before(&self, at: usize, floor: usize) -> impl Iterator<Item = (usize, Quantity)> {
        self.before(at, FAR.min(at.saturating_sub(floor)))
            .filter_map(|at| Some((at, self.value(at)?)))
            .filter(|&(at, _)| !self.is_label(at))
    }

    /// Whether a value is the 4.9 of `IQR 4.9`, the 12 of `at 12 months`, or the 4 of `4LB`.
    pub(super) fn is_label(&self, at: usize) -> bool {
        let is_whole =
            self.value(at).is_some_and(|value| value.number.rounding >= 0.5 && !value.percent);
        let is_name = is_whole && {
            let rest = &self.text[self.clauses[at].span.start..self.span.end];
            let suffix = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            suffix.len() < rest.len()
                && !suffix.starts_with("IU")
                && suffix.get(..2).is_some_and(|two| two.bytes().all(|b| b.is_ascii_uppercase()))
        };
        is_name
            || self.before(at, 1).any(|at| {
                matches!(self.kind(at), Some(Kind::RangeName))
                    || (is_whole && self.says(at, BEFORE_LABELS))
            })
    }
}
