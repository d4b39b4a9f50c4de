//! Rows with a label such as `Total`. One may be a spreadsheet's sum of each column, which is no
//! result; or a pooled result or a scale's total score, which is.

use repliq_sheets::{Block, is_summary, key};

use super::outcome::Outcome;
use super::{Annotator, Narrowed};
use crate::Columns;
use crate::cells::Cells;
use crate::names::has;
use crate::source::Row;
use crate::strength::Strength;

/// How many columns from the left may hold the labels.
const LABEL_COLUMNS: usize = 3;

/// The column in which the first rows have such a label, if one does.
pub(crate) fn label_column(sample: &Block) -> Option<usize> {
    let is_label = |row, column| is_summary(&sample.cell(row, column).to_text());
    (0..LABEL_COLUMNS).find(|&column| (0..sample.len()).any(|row| is_label(row, column)))
}

impl Annotator {
    /// Takes the answer from each such row that is no result, and marks the others.
    pub(super) fn mark_totals(&self, block: &Block, rows: &mut Narrowed) {
        let data = (0..block.len()).filter(|&row| block.kind(row).is_data());
        let last = data.clone().next_back();
        let label = |row| block.cell(row, self.columns.summary_labels.unwrap_or(0)).to_text();
        let says_total = |row| has("total totals grandtotal sum", &key(&label(row)));
        if self.columns.summary_labels.is_none() {
            // The rows that a long table's total adds up are gone, so its label has to do.
            let total = last.filter(|&row| says_total(row));
            return total.into_iter().for_each(|row| rows.set(row, Outcome::Total));
        }
        let (mut members, mut section) = (Vec::new(), 0);
        for row in data {
            if !is_summary(&label(row)) {
                members.push(row);
                continue;
            }
            let sums = |members| self.columns.sums(block, members, row);
            let is_sum = sums(&members[section..]) || Some(row) == last && sums(&members);
            let special = rows.special.binary_search_by_key(&row, |special| special.0);
            let strength = match special.map(|at| &rows.special[at].1) {
                Ok(Outcome::Answered(strength, _)) => Some(*strength),
                Ok(_) => None,
                Err(_) => Some(Strength::plain(0, rows.z[row])),
            };
            if is_sum || strength.is_none() && says_total(row) {
                rows.set(row, Outcome::Total);
            } else if let Some(mut strength) = strength {
                strength.remark = strength.remark.or(Some("summary_row"));
                rows.set(row, Outcome::Answered(strength, None));
            }
            section = members.len();
        }
    }
}

impl Narrowed {
    fn set(&mut self, row: usize, outcome: Outcome) {
        if matches!(outcome, Outcome::Total) {
            self.z[row] = f64::NAN;
        }
        match self.special.binary_search_by_key(&row, |special| special.0) {
            Ok(at) => self.special[at].1 = outcome,
            Err(at) => self.special.insert(at, (row, outcome)),
        }
    }
}

impl Columns {
    /// Whether each number of the first source that `row` fills is the sum, the mean or the median
    /// of the `members`'.
    fn sums(&self, block: &Block, members: &[usize], row: usize) -> bool {
        let own = Row { block, index: row, decimal: self.decimal };
        let Some(source) = self.sources().find(|source| source.is_filled(own)) else {
            return false;
        };
        source.columns.iter().all(|&(role, _)| {
            let number = |index| {
                let row = Row { block, index, decimal: self.decimal };
                Cells { source, row }.number(role).ok()
            };
            let mut numbers: Vec<_> = members.iter().filter_map(|&row| number(row)).collect();
            let (Some(own), count @ 2..) = (number(row), numbers.len()) else { return false };
            numbers.sort_by(|a, b| a.value.total_cmp(&b.value));
            let sum: f64 = numbers.iter().map(|number| number.value).sum();
            let median = numbers[(count - 1) / 2].value.midpoint(numbers[count / 2].value);
            let is_own = |x: f64| (x - own.value).abs() <= own.rounding + 1e-9 * x.abs();
            [sum, sum / count as f64, median].into_iter().any(is_own)
        })
    }
}
