//! Turns one source's cells in one row into a reported result.

use repliq_core::reported::{
    Correlation, Count, Effect, Estimate, Measure, Number, PValue, Relation, Reported, Sample,
    Sides, Standardised, Statistic, Test,
};
use repliq_core::{Error, Result};
use repliq_sheets::{Cell, Decimal, key};

use crate::form::Form;
use crate::source::Row;
use crate::{Role, Source, names, paired};

impl Source {
    /// The result in a row that [`is_filled`](Self::is_filled).
    pub(crate) fn reported(&self, row: Row<'_>) -> Result<Reported> {
        let cells = Cells { source: self, row };
        let number = |role| cells.number(role);
        let effect = match self.form {
            Form::Printed => return cells.printed().and_then(in_per_cent),
            Form::WithError | Form::WithLimits | Form::Test | Form::Probability => {
                return cells.estimated().and_then(in_per_cent);
            }
            Form::TwoMeans => Effect::TwoMeans(
                cells.sample([Role::Mean1, Role::Sd1, Role::N1])?,
                cells.sample([Role::Mean2, Role::Sd2, Role::N2])?,
            ),
            Form::OneMean => Effect::Mean(cells.sample([Role::Mean, Role::Sd, Role::N])?),
            Form::TwoCounts => Effect::TwoCounts(
                cells.count([Role::Events1, Role::NonEvents1, Role::N1])?,
                cells.count([Role::Events2, Role::NonEvents2, Role::N2])?,
                None,
            ),
            Form::OneCount => {
                Effect::Count(Count { events: number(Role::Events)?, total: number(Role::N)? })
            }
            Form::Correlation => Effect::Correlation(Correlation {
                r: number(Role::R)?,
                df: cells.optional(Role::Df)?,
                rank: key(self.title(Role::R)).contains("rho"),
            }),
            Form::Standardised => Effect::Standardised(Standardised {
                value: number(Role::D)?,
                hedges: key(self.title(Role::D)).ends_with('g'),
                n1: number(Role::N1)?,
                n2: Some(number(Role::N2)?),
            }),
        };
        let size = if self.form == Form::Correlation { cells.optional(Role::N)? } else { None };
        Ok(Reported { size, ..effect.into() })
    }
}

/// A source's cells in one row.
pub(crate) struct Cells<'a> {
    pub source: &'a Source,
    pub row: Row<'a>,
}

impl Cells<'_> {
    /// Reads a cell, unless it is missing or the source has no such column.
    pub fn read<T>(
        &self,
        role: Role,
        read: impl Fn(Cell<'_>, Decimal) -> Result<T>,
    ) -> Result<Option<T>> {
        let cell = self.source.column(role).and_then(|column| self.row.filled(column));
        let Some(cell) = cell else { return Ok(None) };
        let decimal = role.decimal(self.row.decimal, cell);
        read(cell, decimal).map(Some).map_err(|error| {
            let message = format!("{} (column {})", error.message, self.source.title(role));
            Error { message, span: None, ..error }
        })
    }

    pub fn optional(&self, role: Role) -> Result<Option<Number>> {
        let Some(part) = self.source.part(role) else {
            return self.read(role, |cell, decimal| decimal.printed(cell));
        };
        self.read(role, |cell, _| {
            let text = cell.to_text();
            let cell = paired::part(&text, role, part)?.into();
            role.decimal(self.row.decimal, cell).printed(cell)
        })
    }

    pub fn number(&self, role: Role) -> Result<Number> {
        self.optional(role)?.ok_or_else(|| Error::incomplete(format!("{role} is missing")))
    }

    fn sample(&self, [mean, sd, n]: [Role; 3]) -> Result<Sample> {
        Ok(Sample {
            mean: self.number(mean)?,
            sd: self.number(sd)?,
            n: self.number(n)?,
            unit: None,
        })
    }

    fn count(&self, [events, others, total]: [Role; 3]) -> Result<Count> {
        let events = self.number(events)?;
        let total = match self.optional(others)? {
            Some(others) => (events.value + others.value).into(),
            None => self.number(total)?,
        };
        Ok(Count { events, total })
    }

    /// The column's name may say what a cell such as `0.80 (0.65 to 0.98)` leaves out.
    fn printed(&self) -> Result<Reported> {
        let reported = self.read(Role::Result, |cell, _| repliq_grammar::parse(&cell.to_text()))?;
        let mut reported = reported.unwrap_or_default();
        if let Some(Effect::Estimate(estimate)) = &mut reported.effect {
            if estimate.measure == Measure::Unnamed {
                estimate.measure = self.stated_measure()?;
            }
            if let Some(interval) = &mut estimate.interval {
                interval.level = interval.level.or(self.level()?);
            }
        }
        Ok(reported)
    }

    /// An estimate, a test or a P value. Beside a test, an estimate gives it a direction and units.
    fn estimated(&self) -> Result<Reported> {
        let estimate = match self.estimate() {
            Err(_) if self.source.form.is_test() => None,
            estimate => estimate?,
        };
        let is_one_way = |cell: Cell<'_>, _| {
            Ok(names::has("less greater smaller larger onesided onetailed", &key(&cell.to_text())))
        };
        let one_sided = self.source.columns[0].0 == Role::OneSidedP
            || self.read(Role::Alternative, is_one_way)? == Some(true);
        Ok(Reported {
            test: self.test(estimate.as_ref())?,
            effect: estimate.map(Effect::Estimate),
            p: self.p()?,
            sides: if one_sided { Sides::One } else { Sides::Two },
            // An effective sample size need not be whole, and is no reason to refuse the row.
            size: self
                .optional(Role::N)
                .unwrap_or(None)
                .filter(|n| n.value >= 1.0 && n.value.fract() == 0.0),
        })
    }

    fn test(&self, estimate: Option<&Estimate>) -> Result<Option<Test>> {
        let (role, number) = (self.source.columns[0].0, |role| self.number(role));
        let statistic = match role {
            Role::Z => Statistic::Z,
            Role::T => Statistic::T(number(self.source.columns[1].0)?),
            Role::F => Statistic::F(number(Role::Df1)?, number(Role::Df2)?),
            Role::ChiSquare => Statistic::ChiSquare(number(Role::Df)?),
            _ => {
                // Programs write `Inf` for the degrees of freedom of a z test.
                let df = self.optional(Role::Df).unwrap_or(None);
                return Ok(estimate.zip(df).and_then(|(estimate, df)| student(estimate, df)));
            }
        };
        self.read(role, |cell, decimal| {
            let text = cell.to_text();
            let (relation, rest) = relation(text.trim());
            let cell = if relation == Relation::Equal { cell } else { rest.into() };
            Ok(Test { statistic, value: decimal.printed(cell)?, relation })
        })
    }

    fn p(&self) -> Result<Option<PValue>> {
        let role = self.source.columns[0].0;
        match role {
            Role::P | Role::OneSidedP => self.read(role, |cell, decimal| {
                repliq_grammar::parse_p(&decimal.settle(&cell.to_text())?)
            }),
            Role::NegLog10P | Role::Log10P => self.read(role, |cell, decimal| {
                let logarithm = decimal.printed(cell)?;
                let tens =
                    if role == Role::Log10P { logarithm.value.abs() } else { logarithm.value };
                if !(0.0..1e9).contains(&tens) {
                    return Err(Error::impossible(format!(
                        "-log10 P must lie from 0 to 1e9, not {tens}"
                    )));
                }
                let mantissa = 10_f64.powf(-tens.fract()).into();
                Ok(PValue { mantissa, exponent: -(tens as i32), relation: Relation::Equal })
            }),
            _ => Ok(None),
        }
    }
}

/// An efficacy is read in per cent, so one that may be a fraction is refused.
fn in_per_cent(reported: Reported) -> Result<Reported> {
    if let Some(Effect::Estimate(estimate)) = &reported.effect
        && estimate.measure == Measure::RelativeReduction
        && estimate.unit.is_none()
        && let Some(value) = estimate.interval.map(|limits| limits.high).or(estimate.value)
        && (0.0..=1.0).contains(&value.value)
    {
        return Err(Error::ambiguous("the efficacy could be a fraction; give it in per cent"));
    }
    Ok(reported)
}

/// The t test of an estimate whose SE comes with degrees of freedom.
fn student(estimate: &Estimate, df: Number) -> Option<Test> {
    let value = estimate.value?.value;
    let distance = if estimate.measure.is_ratio() { value.ln() } else { value };
    let t = distance / estimate.se?.value;
    t.is_finite().then(|| Test::new(Statistic::T(df), t))
}

fn relation(text: &str) -> (Relation, &str) {
    match (text.strip_prefix(['<', '≤']), text.strip_prefix(['>', '≥'])) {
        (Some(rest), _) => (Relation::Below, rest),
        (_, Some(rest)) => (Relation::Above, rest),
        _ => (Relation::Equal, text),
    }
}
