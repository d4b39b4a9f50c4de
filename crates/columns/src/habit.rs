//! How a table's estimates and SEs are meant. The rows that show it speak for those that do not.

use repliq_core::reading::{Interpretation, Reading};
use repliq_core::reported::Measure;
use repliq_core::{Error, ErrorCode, Result};
use repliq_sheets::{Block, Decimal, key};

use crate::cells::Cells;
use crate::form::Form;
use crate::scale::{Clues, Spread};
use crate::source::Row;
use crate::{Role, Source};

/// How many rows are asked.
const SAMPLED_ROWS: usize = 200;

impl Source {
    /// Notes an unusual reading of the SE, and refuses one that nothing settles, unless the user
    /// `has_named` the columns.
    pub(crate) fn learn_habit(
        &mut self,
        sample: Option<&Block>,
        decimal: Decimal,
        has_named: bool,
    ) -> Result<()> {
        if let Some(block) = sample.filter(|_| self.form == Form::WithLimits) {
            self.learn_measure(block, decimal);
        }
        let possible = Spread::possible(self.measure);
        let is_open = self.column(Role::Se).or(self.column(Role::Variance)).is_some();
        let Some(block) = sample.filter(|_| is_open && possible.len() > 1) else { return Ok(()) };
        let clues_in = |index| {
            let cells = Cells { source: self, row: Row { block, index, decimal } };
            let is_open = cells.stated_measure().ok()? == self.measure;
            cells.clues(true).ok().filter(|clues| is_open && clues.se.is_some())
        };
        let rows: Vec<_> = (0..block.len().min(SAMPLED_ROWS)).filter_map(clues_in).collect();
        let shown: Vec<_> = rows.iter().filter_map(|row| row.shown(self.measure)).collect();
        let count = |spread: &Spread| shown.iter().filter(|&shown| shown == spread).count();
        // A few rows in many fit another reading by chance.
        if 10 * count(&possible[0]) < 9 * shown.len() {
            self.habit = possible.iter().rev().copied().max_by_key(count);
        }
        let is_untested = rows.iter().all(|row| row.statistic.is_none() && row.interval.is_none());
        let is_in_doubt = self.form == Form::WithError && is_untested && !rows.is_empty();
        if is_in_doubt && !has_named { self.doubt(&rows) } else { Ok(()) }
    }

    /// Names the measure if some rows' limits leave it in doubt, and all the others agree on it.
    fn learn_measure(&mut self, block: &Block, decimal: Decimal) {
        if self.measure != Measure::Unnamed || self.measure_varies() {
            return;
        }
        let rows = (0..block.len().min(SAMPLED_ROWS)).map(|index| Row { block, index, decimal });
        let is_ratio = |row| {
            let reading = Reading::new(&self.reported(row).ok()?, &Interpretation::default());
            match reading {
                Ok(reading) => Some(Some(reading.evidence.quantity().measure.is_ratio())),
                Err(error) => (error.code == ErrorCode::Ambiguous).then_some(None),
            }
        };
        let shown: Vec<_> = rows.filter_map(is_ratio).collect();
        match [None, Some(true), Some(false)].map(|kind| shown.contains(&kind)) {
            [true, true, false] => self.measure = Measure::Ratio,
            [true, false, true] => self.measure = Measure::Difference,
            _ => {}
        }
    }

    /// Refuses estimates with nothing but an SE, where there is a sign of the unusual reading.
    fn doubt(&self, rows: &[Clues]) -> Result<()> {
        let [estimate, se] = [0, 1].map(|at| self.title(self.columns[at].0));
        if self.measure.is_ratio() && key(se) == "stderr" {
            let cause = format!(
                "`{se}` could be the SE of `{estimate}` itself, as Stata prints it, or of its logarithm"
            );
            return Err(Error::ambiguous(cause).help(format!(
                "use --column \"ratio_se={se}\" for the ratio's own, or --column \"se={se}\" for its logarithm's"
            )));
        }
        let like_ratios = rows.iter().filter(|row| is_like_a_ratio(row)).count();
        let are_positive = rows.iter().all(|row| row.value.value > 0.0);
        if self.measure == Measure::Unnamed
            && are_positive
            && like_ratios >= 3
            && 5 * like_ratios >= 4 * rows.len()
        {
            let cause = format!(
                "the values of `{estimate}` lie around 1 and far from 0, so they could be ratios or differences"
            );
            return Err(Error::ambiguous(cause).help(format!(
                "use --column \"ratio={estimate}\", or --column \"difference={estimate}\""
            )));
        }
        Ok(())
    }
}

/// Whether it would be an everyday result as a ratio, and a very strong one as a difference.
fn is_like_a_ratio(row: &Clues) -> bool {
    let (value, se) = (row.value.value, row.se.map_or(f64::NAN, |se| se.value));
    (0.4..2.5).contains(&value) && value / se > 3.0 && value.ln().abs() / se < 4.0
}
