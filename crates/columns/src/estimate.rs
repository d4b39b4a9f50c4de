//! A row's estimate, with its SE and limits, on the scale that the row shows.

use repliq_core::reported::{Effect, Estimate, Interval, Measure, Number};
use repliq_core::{Error, Result};
use repliq_math::normal;
use repliq_sheets::Cell;

use crate::cells::Cells;
use crate::form::Form;
use crate::scale::{Clues, Spread, of_logarithm};
use crate::source::Row;
use crate::{Role, Source, names};

impl Source {
    pub(crate) fn contradiction(&self) -> Error {
        Error::impossible(format!("the confidence limits contradict {}", self.label()))
    }

    /// Whether it is an estimate with an SE that the row's limits contradict.
    pub(crate) fn is_contradicted(&self, row: Row<'_>) -> bool {
        let cells = Cells { source: self, row };
        let contradicted =
            |(measure, clues): (Measure, Clues)| clues.contradict_se(measure.is_ratio());
        self.form == Form::WithError
            && self.has_limits()
            && cells.measured().is_ok_and(contradicted)
    }
}

impl Cells<'_> {
    pub fn estimate(&self) -> Result<Option<Estimate>> {
        if self.source.estimate_role().is_none() {
            return Ok(None);
        }
        let (measure, clues) = self.measured()?;
        let estimate = Estimate { measure, value: Some(clues.value), ..Estimate::default() };
        Ok(Some(match self.source.form {
            Form::WithLimits => Estimate { interval: self.interval()?, ..estimate },
            Form::WithError => {
                // With its interval, an estimate that could be of either kind is refused.
                let interval = (clues.interval)
                    .filter(|_| measure == Measure::Unnamed && clues.is_ratio().is_none());
                Estimate { se: self.se()?.and(clues.se), interval, ..estimate }
            }
            _ => estimate,
        }))
    }

    pub fn stated_measure(&self) -> Result<Measure> {
        if self.source.measure != Measure::Unnamed {
            return Ok(self.source.measure);
        }
        let measure =
            self.read(Role::Measure, |cell, _| Ok(names::measure_in_cell(&cell.to_text())));
        Ok(measure?.unwrap_or_default())
    }

    /// The numbers that the row gives for its estimate. With `by_p`, its P value can be the test.
    pub fn clues(&self, by_p: bool) -> Result<Clues> {
        let value = self.number(self.source.estimate_role().unwrap_or(Role::Estimate))?;
        let (se, interval) = (self.se().unwrap_or(None), self.interval().unwrap_or(None));
        let of_p = || {
            let p = self.optional(Role::P).ok()?.filter(|p| p.value > 0.0 && p.value <= 1.0)?;
            let z = |p: f64| -normal::quantile(p / 2.0);
            let rounding = z(p.value - p.rounding) - z(p.value);
            Some(Number { value: z(p.value), rounding, span: None })
        };
        let given =
            [Role::Statistic, Role::Z].into_iter().find_map(|role| self.optional(role).ok()?);
        let statistic = given.or_else(|| (by_p || interval.is_some()).then(of_p)?);
        Ok(Clues { value, se, interval, statistic })
    }

    /// What the estimate measures, by its name or else by the rest of its row and table. For a
    /// ratio with no limits, the SE that comes back is that of its logarithm.
    fn measured(&self) -> Result<(Measure, Clues)> {
        let habit = self.source.habit;
        let (stated, mut clues) = (self.stated_measure()?, self.clues(habit.is_some())?);
        let is_ratio = match clues.se.filter(|_| clues.interval.is_none()) {
            Some(se) => {
                let spread = clues.spread(stated, habit);
                if spread == Spread::Ratio {
                    clues.se = Some(of_logarithm(se, clues.value));
                }
                spread != Spread::Linear
            }
            // Limits with nothing beside them are judged as those of a typed result are.
            None => {
                stated == Measure::Unnamed
                    && (clues.se.is_some() || clues.statistic.is_some())
                    && clues.is_ratio() == Some(true)
            }
        };
        Ok((if stated == Measure::Unnamed && is_ratio { Measure::Ratio } else { stated }, clues))
    }

    fn se(&self) -> Result<Option<Number>> {
        match self.optional(Role::Variance)? {
            Some(variance) if variance.value <= 0.0 => Err(Error::impossible(format!(
                "a variance must be above 0, not {}",
                variance.value
            ))),
            Some(variance) => Ok(Some(variance.value.sqrt().into())),
            None if let Some(se) = self.optional(Role::RatioSe)? => {
                Ok(Some(of_logarithm(se, self.number(Role::Ratio)?)))
            }
            None if self.source.part(Role::Se).is_some() => self.optional(Role::Se),
            None => self.read(Role::Se, |cell, decimal| {
                // Tables of regressions put the SE in brackets.
                let text = cell.to_text();
                let inside = text.trim().strip_prefix('(').and_then(|text| text.strip_suffix(')'));
                decimal.printed(inside.map_or(cell, Cell::from))
            }),
        }
    }

    /// The row's own confidence level, or else the table's.
    pub fn level(&self) -> Result<Option<Number>> {
        let own = self.read(Role::Level, |cell, _| {
            let text = cell.to_text();
            names::level_in_cell(&text).ok_or_else(|| {
                Error::unreadable(format!("`{}` is not a confidence level, as 90 is", text.trim()))
            })
        })?;
        Ok(own.or(self.source.level).map(Number::from))
    }

    fn interval(&self) -> Result<Option<Interval>> {
        let level = self.level()?;
        if let (Some(low), Some(high)) = (self.optional(Role::Lower)?, self.optional(Role::Upper)?)
        {
            return Ok(Some(Interval { low, high, level }));
        }
        self.read(Role::Interval, |cell, _| {
            let text = cell.to_text();
            let refusal = || Error::unreadable(format!("`{}` is not an interval", text.trim()));
            let interval = interval_in(&text).ok_or_else(refusal)?;
            Ok(Interval { level: interval.level.or(level), ..interval })
        })
    }
}

/// Two limits and no more, as in `0.65 to 0.98`.
pub(crate) fn interval_in(text: &str) -> Option<Interval> {
    match repliq_grammar::parse(&format!("CI {text}")).ok()?.effect? {
        Effect::Estimate(Estimate { interval, value: None, .. }) => interval,
        _ => None,
    }
}
