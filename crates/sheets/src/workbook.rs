//! Workbooks: xlsx, xlsb, xls and ods.

use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Reader as _, SheetType, SheetVisible, Sheets};
use repliq_core::{Error, Result};

use crate::block::Rows;
use crate::decimal::is_numeral;
use crate::header::{self, Start};
use crate::{Block, Cell, Hints};

/// The most cells, empty ones included, between the corners of a sheet.
const MAX_CELLS: u64 = 100_000_000;

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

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

/// An xlsx file as it was read, so that it can be written again with more cells.
pub(crate) struct Origin {
    pub bytes: Vec<u8>,
    /// How many empty columns lie to the left of the table.
    pub indent: usize,
}

/// The sheet that holds the table.
pub(crate) struct Sheet {
    pub name: String,
    pub block: Block,
    pub start: Start,
    /// For an xlsx file, how many empty columns lie to the left of the table.
    pub indent: Option<usize>,
}

impl Sheet {
    fn has_numbers(&self) -> bool {
        self.start.sample.iter().any(|&row| self.block.cells(row).any(is_numeral))
    }

    fn suits(&self, hints: &Hints<'_>) -> bool {
        self.start.header.is_some_and(|row| hints.is_suited_by(&self.block.names(row)))
    }
}

/// Reads the sheet that is named, or else the only one that could be meant.
pub(crate) fn open(bytes: &[u8], hints: &Hints<'_>) -> Result<Sheet> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Error::unreadable("the file is damaged, has a password, or is not a workbook")
            .help("save it again as xlsx or CSV")
    })?;
    let mut best: Vec<Sheet> = Vec::new();
    let mut best_merit = (false, false);
    for name in candidates(&book, hints.sheet)? {
        let (rows, indent) = rows(&mut book, &name)?;
        let block = Block(Rows::Grid(rows));
        let Some(start) = header::find(&block, hints) else { continue };
        let sheet =
            Sheet { name, block, start, indent: matches!(book, Sheets::Xlsx(_)).then_some(indent) };
        let merit = (sheet.suits(hints), sheet.has_numbers());
        if merit > best_merit {
            (best, best_merit) = (Vec::new(), merit);
        }
        if merit == best_merit {
            best.push(sheet);
        }
    }
    if let [first, _, ..] = &best[..] {
        let names = listed(best.iter().map(|sheet| &sheet.name));
        return Err(Error::ambiguous(format!("the table could be on any of the sheets {names}"))
            .help(format!("name one, as in --sheet \"{}\"", first.name))
            .field("sheet"));
    }
    best.pop().ok_or_else(crate::reader::empty)
}

fn candidates(book: &Book<'_>, wanted: Option<&str>) -> Result<Vec<String>> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(wanted) = wanted else {
        let visible = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible);
        return Ok(visible.map(|sheet| sheet.name.clone()).collect());
    };
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();
    let folded = |name: &str| name.trim().to_lowercase();
    let by_name = names.iter().find(|name| folded(name) == folded(wanted));
    let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    by_name.or_else(by_number).map(|name| vec![name.clone()]).ok_or_else(|| {
        Error::unreadable(format!("the workbook has no sheet `{wanted}`"))
            .help(format!("its sheets are {}", listed(&names)))
            .field("sheet")
    })
}

fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

/// A sheet's rows without the empty columns at their left, and how many of those there were.
fn rows(book: &mut Book<'_>, name: &str) -> Result<(Vec<GridRow>, usize)> {
    let refuse = |cause: calamine::Error| {
        Error::unreadable(format!("cannot read the sheet `{name}`: {cause}"))
    };
    let mut grid = Grid::default();
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since one stray cell in a far corner would make a whole range enormous.
        let mut cells = book.worksheet_cells_reader(name).map_err(|cause| refuse(cause.into()))?;
        while let Some(cell) = cells.next_cell().map_err(|cause| refuse(cause.into()))? {
            grid.set(cell.get_position(), cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(name).map_err(refuse)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            grid.set((top + row as u32, left + column as u32), value.clone())?;
        }
    }
    Ok(grid.trimmed())
}

#[derive(Default)]
struct Grid {
    rows: Vec<GridRow>,
    width: usize,
}

impl Grid {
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
        if height as u64 * self.width.max(32) as u64 > MAX_CELLS {
            return Err(Error::too_large(format!("a sheet spans more than {MAX_CELLS} cells"))
                .help("delete stray cells far from the table, or save it as CSV"));
        }
        let lines = self.rows.len() as u64 + 1..=height as u64;
        self.rows.extend(lines.map(|line| GridRow { line, cells: Vec::new() }));
        let cells = &mut self.rows[row].cells;
        if cells.len() <= column {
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
