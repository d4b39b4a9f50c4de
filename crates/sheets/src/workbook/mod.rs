//! Workbooks: xlsx, xlsb, xls and ods.

mod grid;
mod size;

use std::io::Cursor;

use calamine::{Reader as _, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions};
use repliq_core::{Error, Result};

pub(crate) use grid::GridRow;

use crate::block::Rows;
use crate::decimal::is_numeral;
use crate::header::{self, Start};
use crate::{Block, Hints, limits};

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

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
    let (mut book, mut held) = (book(bytes)?, 0);
    let mut best: Vec<Sheet> = Vec::new();
    let mut best_merit = (false, false);
    for name in candidates(&book, hints.sheet)? {
        let (rows, indent) = grid::rows(&mut book, &name, &mut held)?;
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

fn book(bytes: &[u8]) -> Result<Book<'_>> {
    let damaged = || {
        Error::unreadable("the file is damaged, has a password, or is not a workbook")
            .help("save it again as xlsx or CSV")
    };
    if bytes.starts_with(b"PK") {
        size::check(bytes).map_err(|_| damaged())??;
        return calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| damaged());
    }
    let mut options = XlsOptions::default();
    options.max_cells = limits::OLD_FORMAT_CELLS as usize;
    Xls::new_with_options(Cursor::new(bytes), options).map(Sheets::Xls).map_err(|cause| match cause
    {
        XlsError::CellLimitExceeded { .. } => limits::too_many_cells(limits::OLD_FORMAT_CELLS),
        _ => damaged(),
    })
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
