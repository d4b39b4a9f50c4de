//! A run of consecutive rows, from any format.

use crate::text::{Lines, Unsplit};
use crate::workbook::GridRow;
use crate::{Cell, Decimal, limits};

/// Rows that have been read, and may still have to be split into cells. Reading is done in turn;
/// [`into_block`](Self::into_block) can be done on any thread.
pub struct Chunk(pub(crate) Pending);

pub(crate) enum Pending {
    Ready(Block),
    Text(Unsplit),
}

impl Chunk {
    /// Splits the rows into cells.
    pub fn into_block(self) -> Block {
        match self.0 {
            Pending::Ready(block) => block,
            Pending::Text(text) => text.split().into(),
        }
    }
}

impl From<Block> for Chunk {
    fn from(block: Block) -> Self {
        Self(Pending::Ready(block))
    }
}

/// What a row below the header is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    /// A row of data.
    Data,
    /// A line of data that stops early, and how many cells it has. The rest are taken as empty.
    Short(usize),
    /// Data whose cells cannot be matched with the header's, and how many it has.
    Ragged(usize),
    /// An empty row.
    Blank,
    /// A line that starts with `#` and is too short for data.
    Comment,
}

impl RowKind {
    /// Whether it is a row of data, of any width.
    pub fn is_data(self) -> bool {
        matches!(self, Self::Data | Self::Short(_) | Self::Ragged(_))
    }
}

/// Consecutive rows of a table.
pub struct Block(pub(crate) Rows);

pub(crate) enum Rows {
    Text(Lines),
    Grid(Vec<GridRow>),
    #[cfg(feature = "arrow")]
    Arrow(crate::arrow::Batch),
}

impl Block {
    /// How many rows it has, of every kind.
    pub fn len(&self) -> usize {
        match &self.0 {
            Rows::Text(lines) => lines.len(),
            Rows::Grid(rows) => rows.len(),
            #[cfg(feature = "arrow")]
            Rows::Arrow(batch) => batch.len,
        }
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A cell; past the end of its row, an empty one.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        match &self.0 {
            Rows::Text(lines) => lines.cell(row, column),
            Rows::Grid(rows) => rows[row].cell(column),
            #[cfg(feature = "arrow")]
            Rows::Arrow(batch) => batch.cell(row, column),
        }
    }

    /// Each row's [plain](Decimal::plain) number in a column, with NaN for infinities too.
    pub fn numbers(&self, column: usize, decimal: Decimal) -> Vec<f64> {
        let mut numbers = match &self.0 {
            Rows::Text(lines) => lines.numbers(column, decimal),
            #[cfg(feature = "arrow")]
            Rows::Arrow(batch) if let Some(numbers) = batch.numbers(column) => numbers,
            _ => (0..self.len()).map(|row| decimal.plain(self.cell(row, column))).collect(),
        };
        numbers.iter_mut().for_each(|x| *x = if x.is_finite() { *x } else { f64::NAN });
        numbers
    }

    /// The line of the file, or the row of the sheet, on which a row starts, counted from 1.
    pub fn line(&self, row: usize) -> u64 {
        match &self.0 {
            Rows::Text(lines) => lines.line(row),
            Rows::Grid(rows) => rows[row].line,
            #[cfg(feature = "arrow")]
            Rows::Arrow(batch) => batch.first_line + row as u64,
        }
    }

    /// What a row is.
    #[inline(always)]
    pub fn kind(&self, row: usize) -> RowKind {
        match &self.0 {
            Rows::Text(lines) => lines.kind(row),
            Rows::Grid(_) if self.cells(row).all(Cell::is_blank) => RowKind::Blank,
            _ => RowKind::Data,
        }
    }

    /// A cell to write out. The last one also holds the surplus cells of a long row.
    pub(crate) fn kept_cell(&self, row: usize, column: usize) -> Cell<'_> {
        match &self.0 {
            Rows::Text(lines) => lines.kept_cell(row, column),
            _ => self.cell(row, column),
        }
    }

    /// How many cells a row has.
    pub(crate) fn width(&self, row: usize) -> usize {
        match &self.0 {
            Rows::Text(lines) => lines.width(row),
            Rows::Grid(rows) => rows[row].width(),
            #[cfg(feature = "arrow")]
            Rows::Arrow(batch) => batch.columns.len(),
        }
    }

    /// A row's cells, as far as the first that is past the limit.
    pub(crate) fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        (0..self.width(row).min(limits::COLUMNS + 1)).map(move |column| self.cell(row, column))
    }

    /// The memory that it takes, unless it is part of a sheet, which has limits of its own.
    pub(crate) fn memory(&self) -> usize {
        match &self.0 {
            Rows::Text(lines) => lines.memory(),
            Rows::Grid(_) => 0,
            #[cfg(feature = "arrow")]
            Rows::Arrow(batch) => batch.arrays().map(|array| array.get_array_memory_size()).sum(),
        }
    }

    /// A row's cells as column names.
    pub(crate) fn names(&self, row: usize) -> Vec<String> {
        self.cells(row).map(|cell| cell.to_text().into_owned()).collect()
    }
}

impl From<Lines> for Block {
    fn from(lines: Lines) -> Self {
        Self(Rows::Text(lines))
    }
}
