//! Gives types to the cells of delimited text, for formats that tell numbers from text.

use crate::{Block, Cell, Decimal, Layout};

/// A float holds any number with this many digits.
const EXACT_DIGITS: usize = 15;

pub(super) struct Typing {
    /// Whether each column is one of numbers that are held as text.
    numeric: Vec<bool>,
    decimal: Decimal,
}

impl Typing {
    pub fn new(layout: &Layout, sample: Option<&Block>) -> Self {
        let decimal = layout.decimal;
        let is_numeric = |block: &Block, column| {
            let cells = (0..block.len()).map(|row| block.cell(row, column));
            let cells: Vec<_> = cells.filter(|cell| !cell.is_missing()).collect();
            let numbers = cells.iter().filter(|&&cell| exact(cell, decimal).is_some());
            2 * numbers.count() >= cells.len() && !cells.into_iter().any(is_code)
        };
        let sample = sample.filter(|_| layout.text.is_some());
        let numeric = |column| sample.is_some_and(|block| is_numeric(block, column));
        Self { numeric: (0..layout.header.len()).map(numeric).collect(), decimal }
    }

    /// A row's own cells.
    pub fn cells<'a>(&self, block: &'a Block, row: usize) -> impl Iterator<Item = Cell<'a>> {
        self.numeric.iter().enumerate().map(move |(column, &numeric)| {
            match block.kept_cell(row, column) {
                cell if numeric && cell.is_blank() => Cell::Empty,
                cell if numeric => exact(cell, self.decimal).map_or(cell, Cell::Number),
                cell => cell,
            }
        })
    }
}

/// The cell as a number, unless that would lose something, as with `007` or `1e-400`.
fn exact(cell: Cell<'_>, decimal: Decimal) -> Option<f64> {
    let Cell::Text(text) = cell else { return None };
    let number = decimal.plain(cell);
    let is_zero = || number == 0.0 && !text.trimmed().iter().any(|b| (b'1'..=b'9').contains(b));
    ((number.is_normal() || is_zero()) && !is_code(cell)).then_some(number)
}

/// Whether it is all digits, but with a leading zero or too many of them for a number.
fn is_code(cell: Cell<'_>) -> bool {
    let Cell::Text(text) = cell else { return false };
    let digits = text.trimmed();
    (matches!(digits, [b'0', _, ..]) || digits.len() > EXACT_DIGITS)
        && digits.iter().all(u8::is_ascii_digit)
}
