//! Text that has been split into rows and cells.

use super::{Dialect, Separator};
use crate::decimal::is_numeral;
use crate::{Cell, Decimal, RowKind, Text};

pub(crate) struct Lines {
    pub(super) bytes: Vec<u8>,
    /// For each row, where it starts and then one past the end of each of its cells.
    pub(super) bounds: Vec<u32>,
    pub(super) rows: Vec<RowIndex>,
    pub(super) first_line: u64,
    pub(super) line_count: u64,
    pub(super) dialect: Dialect,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RowIndex {
    /// Its place in `bounds`.
    pub first: u32,
    pub width: u32,
    /// Its line, counted from the block's first.
    pub line: u32,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// How many bytes the rows take up.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn memory(&self) -> usize {
        self.bytes.capacity() + size_of_val(&self.rows[..]) + 4 * self.bounds.capacity()
    }

    pub fn line(&self, row: usize) -> u64 {
        self.first_line + u64::from(self.rows[row].line)
    }

    #[inline]
    pub fn width(&self, row: usize) -> usize {
        self.rows[row].width as usize
    }

    /// Where a row starts; for the row after the last, where the text ends.
    #[inline(always)]
    pub(super) fn offset(&self, row: usize) -> usize {
        self.rows.get(row).map_or(self.bytes.len(), |row| self.bounds[row.first as usize] as usize)
    }

    /// The cells from `from` up to `to`, exactly as the file has them.
    #[inline(always)]
    pub fn raw(&self, row: usize, from: usize, to: usize) -> &[u8] {
        let first = self.rows[row].first as usize;
        let (start, end) = (self.bounds[first + from] as usize, self.bounds[first + to] as usize);
        &self.bytes[start..end.saturating_sub(1).max(start)]
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        if column >= self.width(row) {
            return Cell::Empty;
        }
        let raw = self.raw(row, column, column + 1);
        let padded = self.dialect.separator == Separator::Spaces;
        Cell::Text(Text::field(if padded { raw.trim_ascii_start() } else { raw }))
    }

    /// A column's numbers. Most cells are bare ones, which need no trimming.
    pub fn numbers(&self, column: usize, decimal: Decimal) -> Vec<f64> {
        let mut numbers = vec![f64::NAN; self.len()];
        for (row, number) in
            numbers.iter_mut().enumerate().filter(|(row, _)| column < self.width(*row))
        {
            let ([b'"', text @ .., b'"'] | text) = self.raw(row, column, column + 1);
            *number = match fast_float2::parse(text) {
                Ok(bare) if !decimal.is_comma() => bare,
                _ => decimal.plain(self.cell(row, column)),
            };
        }
        numbers
    }

    #[inline]
    pub fn kept_cell(&self, row: usize, column: usize) -> Cell<'_> {
        let width = self.width(row);
        if column + 1 == self.dialect.width && width > column + 1 && self.kind(row) != RowKind::Data
        {
            return Cell::Text(Text::plain(self.raw(row, column, width)));
        }
        self.cell(row, column)
    }

    #[inline(always)]
    pub fn kind(&self, row: usize) -> RowKind {
        let is_usual = |text: &[u8]| match text {
            [b'"' | b'-', first, ..] | [first, ..] => first.is_ascii_alphanumeric(),
            [] => false,
        };
        if self.width(row) == self.dialect.width && is_usual(&self.bytes[self.offset(row)..]) {
            RowKind::Data
        } else {
            self.unusual_kind(row)
        }
    }

    #[inline(never)]
    fn unusual_kind(&self, row: usize) -> RowKind {
        let (width, expected) = (self.width(row), self.dialect.width);
        let text = self.raw(row, 0, width);
        let is_blank = |column| self.cell(row, column).is_blank();
        let is_remark =
            text.starts_with(b"#") && !self.cell(row, 0).is_missing() || text.starts_with(b"```");
        let is_prose =
            || text.starts_with(b"# ") && !(1..width).any(|at| is_numeral(self.cell(row, at)));
        if text.trim_ascii() != b"\"\"" && (0..width).all(is_blank) {
            RowKind::Blank
        } else if is_remark && (width < expected || expected == 1 || is_prose()) {
            RowKind::Comment
        } else if !(expected..width).all(is_blank)
            // Between spaces an empty cell leaves no trace, so any of them may be the one missing.
            || width < expected && self.dialect.separator == Separator::Spaces
        {
            RowKind::Ragged(width)
        } else if width < expected {
            RowKind::Short(width)
        } else {
            RowKind::Data
        }
    }
}
