//! A sheet's cells, in rows.

use calamine::{Data, ExcelDateTime, Reader as _, Sheets};
use repliq_core::{Error, Result};

use super::Book;
use crate::{Cell, limits};

pub(crate) struct GridRow {
    pub line: u64,
    pub cells: Vec<Data>,
}

impl GridRow {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, column: usize) -> Cell<'_> {
        match self.cells.get(column) {
            Some(&Data::Float(number)) => Cell::Number(number),
            Some(&Data::Bool(truth)) => Cell::Bool(truth),
            Some(Data::String(text)) => text.as_str().into(),
            Some(Data::DateTimeIso(date)) => Cell::Date(date),
            _ => Cell::Empty,
        }
    }
}

/// A sheet's rows without the empty columns at their left, and how many of those there were. `held`
/// counts the cells of this sheet and of earlier ones.
pub(super) fn rows(
    book: &mut Book<'_>,
    name: &str,
    held: &mut u64,
) -> Result<(Vec<GridRow>, usize)> {
    let refuse = |cause: calamine::Error| {
        Error::unreadable(format!("cannot read the sheet `{name}`: {cause}"))
    };
    let mut grid = Grid { rows: Vec::new(), width: 0, held };
    // One stray cell in a far corner would make a whole range enormous.
    macro_rules! cell_by_cell {
        ($book:ident) => {{
            let mut cells =
                $book.worksheet_cells_reader(name).map_err(|cause| refuse(cause.into()))?;
            while let Some(cell) = cells.next_cell().map_err(|cause| refuse(cause.into()))? {
                grid.set(cell.get_position(), cell.get_value().clone().into())?;
            }
        }};
    }
    match book {
        Sheets::Xlsx(book) => cell_by_cell!(book),
        Sheets::Xlsb(book) => cell_by_cell!(book),
        Sheets::Xls(_) | Sheets::Ods(_) => {
            let range = book.worksheet_range(name).map_err(refuse)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                grid.set((top + row as u32, left + column as u32), value.clone())?;
            }
        }
    }
    Ok(grid.trimmed())
}

struct Grid<'a> {
    rows: Vec<GridRow>,
    width: usize,
    held: &'a mut u64,
}

impl Grid<'_> {
    fn set(&mut self, (row, column): (u32, u32), value: Data) -> Result<()> {
        let value = match value {
            Data::Empty => return Ok(()),
            Data::Int(number) => Data::Float(number as f64),
            Data::DateTime(time) if time.is_duration() => Data::Float(time.as_f64()),
            Data::DateTime(time) => Data::DateTimeIso(iso(time)),
            Data::DurationIso(text) => Data::String(text),
            Data::Error(error) => Data::String(error.to_string()),
            other => other,
        };
        let (row, column) = (row as usize, column as usize);
        self.width = self.width.max(column + 1);
        let height = self.rows.len().max(row + 1);
        let text = if let Data::String(text) = &value { text.len() / size_of::<Data>() } else { 0 };
        let cells = (column + 1).saturating_sub(self.rows.get(row).map_or(0, GridRow::width));
        *self.held += (height - self.rows.len() + cells + text) as u64;
        if (height as u64 * self.width.max(16) as u64).max(*self.held) > limits::CELLS {
            return Err(limits::too_many_cells(limits::CELLS));
        }
        let lines = self.rows.len() as u64 + 1..=height as u64;
        self.rows.extend(lines.map(|line| GridRow { line, cells: Vec::new() }));
        let cells = &mut self.rows[row].cells;
        if cells.len() <= column {
            // Most rows are as long as the longest.
            cells.reserve_exact(if cells.is_empty() { self.width.min(32) } else { 0 });
            cells.resize(column + 1, Data::Empty);
        }
        cells[column] = value;
        Ok(())
    }

    fn trimmed(mut self) -> (Vec<GridRow>, usize) {
        let indent = |row: &GridRow| row.cells.iter().position(|cell| *cell != Data::Empty);
        let left = self.rows.iter().filter_map(indent).min().unwrap_or(0);
        for row in &mut self.rows {
            row.cells.drain(..left.min(row.cells.len()));
        }
        (self.rows, left)
    }
}

fn iso(time: ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let fraction = if milli == 0 { String::new() } else { format!(".{milli:03}") };
    let clock = format!("{hour:02}:{minute:02}:{second:02}{fraction}");
    match time.as_f64() {
        days if days < 1.0 => clock,
        days if days.fract() == 0.0 => date,
        _ => format!("{date}T{clock}"),
    }
}
