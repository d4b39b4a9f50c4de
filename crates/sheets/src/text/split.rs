//! Splits text into rows and cells, 64 bytes at a time.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::lines::{Lines, RowIndex};
use super::quotes::{Quote, judge};
use super::survey::{Survey, windows};
use super::{Dialect, Separator};

/// Splits `bytes`, which start on line `first_line`. Unless they are `complete`, the last row may
/// be unfinished, and is handed back to be read again.
pub(super) fn split(
    mut bytes: Vec<u8>,
    first_line: u64,
    dialect: Dialect,
    complete: bool,
) -> (Lines, Vec<u8>) {
    let mut splitter = Splitter::new(&bytes, dialect, complete);
    dispatch!(Level::new(), simd => splitter.run(simd));
    let Splitter { bounds, rows, row, .. } = splitter;
    let rest = bytes.split_off((bounds[row.first as usize] as usize).min(bytes.len()));
    (Lines { bytes, bounds, rows, first_line, line_count: row.line.into(), dialect }, rest)
}

struct Splitter<'a> {
    bytes: &'a [u8],
    dialect: Dialect,
    complete: bool,
    bounds: Vec<u32>,
    rows: Vec<RowIndex>,
    /// The row in hand.
    row: RowIndex,
    line: u32,
    /// Where the cell in hand starts.
    cell: usize,
    /// Marks before this offset have been dealt with.
    resume: usize,
}

impl<'a> Splitter<'a> {
    fn new(bytes: &'a [u8], dialect: Dialect, complete: bool) -> Self {
        let mut bounds = Vec::with_capacity(bytes.len() / 4);
        bounds.push(0);
        let (rows, row) = (Vec::with_capacity(bytes.len() / 32), RowIndex::default());
        Self { bytes, dialect, complete, bounds, rows, row, line: 0, cell: 0, resume: 0 }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let (windows, last) = windows(self.bytes);
        for (index, window) in windows.iter().chain([&last]).enumerate() {
            let (mut marks, stops) = marks(u8x64::from_slice(simd, window), self.dialect.separator);
            while marks != 0 {
                let bit = marks.trailing_zeros();
                let at = index * 64 + bit as usize;
                marks &= marks - 1;
                if at < self.resume {
                    continue;
                }
                if stops >> bit & 1 == 0 {
                    self.end_cell(at);
                } else if !self.visit(at, stops >> bit >> 1) {
                    return;
                }
            }
        }
        if self.complete && self.bounds[self.row.first as usize] < self.bytes.len() as u32 {
            self.end_row(self.bytes.len(), self.bytes.len());
        }
    }

    /// Deals with a quote or line end; false if that needs bytes which have not been read yet. `stops`
    /// has a bit for each quote and line end that follows it in its window.
    #[inline(always)]
    fn visit(&mut self, at: usize, stops: u64) -> bool {
        match self.bytes[at] {
            b'\n' => self.end_row(at, at + 1),
            b'\r' => match self.bytes.get(at + 1) {
                None if !self.complete => return false,
                next => self.end_row(at, at + 1 + usize::from(next == Some(&b'\n'))),
            },
            _ => return self.quote(at, stops),
        }
        true
    }

    #[inline(always)]
    fn end_cell(&mut self, at: usize) {
        if !self.is_padding(at) {
            self.cell = at + 1;
            self.bounds.push(self.cell as u32);
        }
    }

    /// Whether only padding lies between the last cell and `at`.
    #[inline(always)]
    fn is_padding(&self, at: usize) -> bool {
        self.dialect.separator == Separator::Spaces
            && (at == self.cell || matches!(self.bytes[at - 1], b' ' | b'\t'))
    }

    #[inline(always)]
    fn end_row(&mut self, end: usize, next: usize) {
        if !self.is_padding(end) {
            self.bounds.push(end as u32 + 1);
        }
        let first = self.bounds.len() as u32;
        self.rows.push(RowIndex { width: first - self.row.first - 1, ..self.row });
        self.bounds.push(next as u32);
        self.line += 1;
        self.row = RowIndex { first, width: 0, line: self.line };
        (self.cell, self.resume) = (next, next);
    }

    #[inline(always)]
    fn quote(&mut self, at: usize, stops: u64) -> bool {
        if at > self.cell
            && !self.bytes[self.cell..at].iter().rev().all(|&byte| byte == b' ' || byte == b'\t')
        {
            return true;
        }
        // Most quoted cells are short and plain, and need no closer look.
        let length = stops.trailing_zeros() as usize;
        if stops != 0
            && let [b'"', next, ..] = self.bytes[at + 1 + length..]
            && self.dialect.separator.ends_cell(next)
        {
            self.resume = at + length + 2;
            return true;
        }
        match judge(self.bytes, at, self.dialect, self.complete) {
            Quote::Closed(close) => {
                self.line += Survey::of(&self.bytes[at..close]).lines as u32;
                self.resume = close + 1;
            }
            Quote::Stray => {}
            Quote::Undecided => return false,
        }
        true
    }
}

/// One bit for each byte that may end a cell or open a quote, and one for each quote and line end.
#[inline(always)]
fn marks<S: Simd>(window: u8x64<S>, separator: Separator) -> (u64, u64) {
    let stops = (window.simd_eq(b'\n') | window.simd_eq(b'\r') | window.simd_eq(b'"')).to_bitmask();
    let mut separators = window.simd_eq(separator.byte()).to_bitmask();
    if separator == Separator::Spaces {
        separators |= window.simd_eq(b'\t').to_bitmask();
        separators &= !(separators << 1);
    }
    (stops | separators, stops)
}
