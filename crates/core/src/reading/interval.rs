//! A confidence interval, checked, and the standard error that it implies.

use repliq_math::Distribution;

use super::rounded::Rounded;
use crate::evidence::Posterior;
use crate::reported::{Interval, Number};
use crate::{Error, Note, Result};

pub(super) const RATIO_EXAMPLE: &str = "HR 0.80 (95% CI 0.65 to 0.98)";

/// A checked interval on the working scale.
#[derive(Debug, Clone, Copy)]
pub(super) struct WorkingInterval {
    /// Absent if one limit was rounded to a ratio of 0, so that only the other can be used.
    pub middle: Option<Rounded>,
    ends: (Option<Rounded>, Rounded),
    /// How many standard errors half of it is.
    critical: f64,
}

impl WorkingInterval {
    pub fn new(
        interval: &Interval,
        estimate: Option<Number>,
        df: Option<f64>,
        convert: &impl Fn(Number) -> Result<Rounded>,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        check_order(interval, estimate)?;
        let critical = Posterior::around(0.0, 1.0, df).quantile(critical_deviate(interval, notes)?);
        let Interval { low, high, .. } = *interval;
        let just_inside = |limit: Number, inwards: f64| Number {
            value: limit.value + inwards * limit.rounding,
            ..limit
        };
        let ends = match (convert(low), convert(high), estimate) {
            (Ok(low), Ok(high), _) => (Some(low), high),
            (Err(_), Ok(other), Some(value))
                if value.value < high.value && convert(just_inside(low, 1.0)).is_ok() =>
            {
                (None, other)
            }
            (Ok(other), Err(_), Some(value))
                if value.value > low.value && convert(just_inside(high, -1.0)).is_ok() =>
            {
                (None, other)
            }
            (Err(error), ..) | (_, Err(error), _) => return Err(error),
        };
        if ends.0.is_none() {
            let message = "One limit is rounded to the edge of what is possible, so the \
                           standard error comes from the other limit alone.";
            notes.push(Note::new("one_limit_used", message));
        }
        Ok(Self { middle: ends.0.map(|end| end.combine(ends.1, f64::midpoint)), ends, critical })
    }

    pub fn negated(self) -> Self {
        let negated = |end: Rounded| end.map(|x| -x);
        let ends = (self.ends.0.map(negated), negated(self.ends.1));
        Self { middle: self.middle.map(negated), ends, ..self }
    }

    pub fn half_width(&self, estimate: Rounded) -> Rounded {
        match self.ends {
            (Some(one), other) => one.combine(other, |a, b| (a - b) / 2.0).abs(),
            (None, other) => estimate.combine(other, |a, b| a - b).abs(),
        }
    }

    pub fn se(&self, estimate: Rounded) -> Rounded {
        self.half_width(estimate).map(|half| half / self.critical).kept_positive()
    }

    /// Whether half its width, laid off from the estimate, falls on the other side of `null` from
    /// the limit that is printed.
    pub fn width_misleads(&self, estimate: Rounded, null: f64) -> bool {
        let (Some(one), other) = self.ends else { return false };
        let beyond = (estimate.value - null).abs() / self.half_width(estimate).value - 1.0;
        let sides = (one.value - null).signum() * (other.value - null).signum();
        one.value != null && other.value != null && beyond * sides < 1e-12
    }

    /// The standard error that the limit on the side of `null` implies, if it is not the estimate.
    pub fn se_facing(&self, estimate: Rounded, null: f64) -> Option<Rounded> {
        let faces = |end: &Rounded| (end.value - estimate.value) * (null - estimate.value) > 0.0;
        let end = self.ends.0.into_iter().chain([self.ends.1]).find(faces)?;
        Some(estimate.combine(end, |a, b| (a - b) / self.critical).abs().kept_positive())
    }
}

fn check_order(interval: &Interval, estimate: Option<Number>) -> Result<()> {
    let Interval { low, high, .. } = *interval;
    let (cause, span) = match estimate {
        _ if low.value == high.value => (
            format!("the interval from {low} to {high} has no width; it needs more digits"),
            high.span,
        ),
        _ if low.value > high.value => (
            format!("the interval runs backwards, from {low} to {high}; is a minus sign missing?"),
            low.span,
        ),
        Some(estimate) if !(low.value..=high.value).contains(&estimate.value) => (
            format!("the estimate {estimate} lies outside its interval, {low} to {high}"),
            estimate.span,
        ),
        _ => return Ok(()),
    };
    Err(Error::impossible(cause).help(format!("for example: {RATIO_EXAMPLE}")).at(span))
}

fn critical_deviate(interval: &Interval, notes: &mut Vec<Note>) -> Result<f64> {
    let level = interval.level.unwrap_or_else(|| {
        notes.push(Note::new(
            "level_assumed",
            "The interval has no stated level, so 95% is assumed.",
        ));
        95.0.into()
    });
    if !(level.value >= 1.0 && level.value < 100.0) {
        let cause = format!("a confidence level must be at least 1% and below 100%, not {level}%");
        return Err(Error::impossible(cause)
            .help(format!("for example: {RATIO_EXAMPLE}"))
            .at(level.span));
    }
    Ok(-repliq_math::normal::quantile((100.0 - level.value) / 200.0))
}
