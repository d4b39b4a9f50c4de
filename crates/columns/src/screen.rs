//! The check that lets most estimates with an SE skip a full reading.

use repliq_core::reported::Measure;

use crate::form::Form;
use crate::source::Row;
use crate::{Role, Source, scale};

/// Passes an estimate and SE only where the rest of the row plainly bears them out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Screen {
    limits: Option<[usize; 2]>,
    statistic: Option<usize>,
    measure: Measure,
    critical: f64,
    is_variance: bool,
}

impl Screen {
    pub fn of(source: &Source) -> Option<Self> {
        let screen = Self {
            limits: source.column(Role::Lower).zip(source.column(Role::Upper)).map(Into::into),
            // A named ratio is weighed against a z later, as any estimate is.
            statistic: source
                .column(Role::Statistic)
                .or(source.column(Role::Z).filter(|_| !source.measure.is_ratio())),
            measure: source.measure,
            critical: scale::critical(source.level),
            is_variance: source.columns.last()?.0 == Role::Variance,
        };
        let has_work = screen.limits.is_some() || screen.statistic.is_some();
        (source.form == Form::WithError && has_work).then_some(screen)
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.limits.into_iter().flatten().chain(self.statistic)
    }

    /// `number` gives a column's number in the row.
    #[inline]
    pub fn passes(
        &self,
        [value, spread]: [f64; 2],
        row: Row<'_>,
        number: impl Fn(usize) -> f64,
    ) -> bool {
        let se = if self.is_variance { spread.sqrt() } else { spread };
        let is_absent = |column| number(column).is_nan() && row.cell(column).is_missing();
        if let Some(limits) = self.limits.filter(|limits| !limits.iter().any(|&at| is_absent(at))) {
            let ([low, high], ratio) = (limits.map(&number), self.measure.is_ratio());
            let implied = scale::implied_se([low, high], ratio, self.critical);
            return (self.measure != Measure::Unnamed || low < 0.0)
                && (low..=high).contains(&value)
                && scale::se_fits(value, se, implied, ratio, 0.0);
        }
        self.statistic.is_none_or(|at| match self.measure.is_ratio() {
            true => is_absent(at) || scale::is_same(value.ln() / se, number(at)),
            false => value < 0.0 || is_absent(at) || scale::is_near(value / se, number(at), 0.0),
        })
    }
}
