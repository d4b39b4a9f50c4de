//! Gives types to the cells of delimited text, for formats that tell numbers from text.

use std::collections::HashMap;

use crate::{Block, Cell, Decimal, Layout};

/// A float holds any number with this many digits.
const EXACT_DIGITS: usize = 15;

/// The last word of a name for labels, among which `1.10` is not `1.1`.
const LABELS: [&str; 9] =
    ["id", "code", "key", "label", "no", "item", "section", "version", "study"];

pub(super) struct Typing {
    /// Whether each column is one of numbers that are held as text.
    numeric: Vec<bool>,
    /// Whether each column is named as one of labels.
    labels: Vec<bool>,
    decimal: Decimal,
}

impl Typing {
    /// The columns that are `read` for results hold quantities, however they are written.
    pub fn new(layout: &Layout, sample: Option<&Block>, read: &[usize]) -> Self {
        let decimal = layout.decimal;
        let is_label =
            |(column, name): (usize, &String)| !read.contains(&column) && names_labels(name);
        let labels: Vec<_> = layout.header.iter().enumerate().map(is_label).collect();
        let is_numeric = |block: &Block, column| {
            let cells = (0..block.len()).map(|row| block.cell(row, column));
            let cells: Vec<_> = cells.filter(|cell| !cell.is_missing()).collect();
            let numbers = cells.iter().filter(|&&cell| exact(cell, decimal).is_some());
            2 * numbers.count() >= cells.len()
                && !cells.iter().any(|&cell| is_code(cell) || labels[column] && !is_digits(cell))
                && (read.contains(&column) || !would_merge(&cells, decimal))
        };
        let sample = sample.filter(|_| layout.text.is_some());
        let numeric = |column| sample.is_some_and(|block| is_numeric(block, column));
        Self { numeric: (0..layout.header.len()).map(numeric).collect(), labels, decimal }
    }

    /// A row's own cells.
    pub fn cells<'a>(&self, block: &'a Block, row: usize) -> impl Iterator<Item = Cell<'a>> {
        self.numeric.iter().enumerate().map(move |(column, &numeric)| {
            match block.kept_cell(row, column) {
                cell if numeric && cell.is_blank() => Cell::Empty,
                cell if self.labels[column] && !is_digits(cell) => cell,
                cell if numeric => exact(cell, self.decimal).map_or(cell, Cell::Number),
                cell => cell,
            }
        })
    }
}

fn names_labels(name: &str) -> bool {
    let last = name.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty());
    last.is_some_and(|last| {
        LABELS.iter().any(|label| last.eq_ignore_ascii_case(label))
            || last.ends_with("ID")
            || last.ends_with("Id")
    })
}

fn is_digits(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Text(text) if text.trimmed().iter().all(u8::is_ascii_digit))
}

/// Whether two cells that differ are the same number.
fn would_merge(cells: &[Cell<'_>], decimal: Decimal) -> bool {
    let mut seen = HashMap::new();
    let mut numbers =
        cells.iter().filter_map(|&cell| Some((exact(cell, decimal)?, cell.to_text())));
    // Programs write a small number of either sign as `0.00` or `-0.00`, whose bits differ.
    numbers.any(|(number, text)| {
        seen.entry(number.to_bits()).or_insert_with(|| text.clone()).trim() != text.trim()
    })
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
