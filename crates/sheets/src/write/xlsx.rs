//! An Excel workbook of one sheet. Text is always written as text, never as a formula or a link.

use std::io::Write;

use repliq_core::{Error, Result};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::typed::Typing;
use super::{Added, Column, write_error};
use crate::{Block, Cell, Layout};

pub(super) struct Book {
    workbook: Workbook,
    typing: Typing,
    next_row: u32,
}

impl Book {
    pub fn new(typing: Typing, layout: &Layout, added: &[Column]) -> Result<Self> {
        let mut workbook = Workbook::new();
        let sheet = add_sheet(&mut workbook).map_err(write_error)?;
        if let Some(name) = &layout.sheet {
            // Other programs allow names that Excel does not; then the default name stays.
            let _ = sheet.set_name(name);
        }
        let bold = Format::new().set_bold();
        let names = layout.header.iter().chain(added.iter().map(|column| &column.name));
        for (name, column) in names.zip(0..=u16::MAX) {
            let width = (name.chars().count() as f64 + 2.0).clamp(10.0, 30.0);
            let written = sheet.write_string_with_format(0, column, name, &bold);
            written.and_then(|sheet| sheet.set_column_width(column, width)).map_err(refusal)?;
        }
        for (decimals, column) in typing.paddings().zip(0..).filter(|&(decimals, _)| decimals > 0) {
            let pattern = format!("0.{:#<15}", "0".repeat(decimals.min(30)));
            sheet
                .set_column_format(column, &Format::new().set_num_format(pattern))
                .map_err(refusal)?;
        }
        sheet.set_freeze_panes(1, 0).map_err(refusal)?;
        Ok(Self { workbook, typing, next_row: 1 })
    }

    pub fn rows(&mut self, block: &Block, added: &[Added]) -> Result<()> {
        let sheet = self.workbook.worksheet_from_index(0).map_err(refusal)?;
        for row in 0..block.len() {
            let cells = self.typing.cells(block, row).chain(added.iter().map(|a| a.cell(row)));
            for (cell, column) in cells.zip(0..=u16::MAX) {
                write_cell(sheet, self.next_row, column, cell).map_err(refusal)?;
            }
            self.next_row += 1;
        }
        Ok(())
    }

    pub fn save(mut self, mut out: impl Write) -> Result<()> {
        let bytes = self.workbook.save_to_buffer().map_err(refusal)?;
        out.write_all(&bytes).map_err(write_error)
    }
}

/// Where there are files, rows wait in a temporary one and not in memory.
fn add_sheet(workbook: &mut Workbook) -> std::result::Result<&mut Worksheet, XlsxError> {
    #[cfg(not(target_family = "wasm"))]
    return workbook.add_worksheet_with_constant_memory();
    #[cfg(target_family = "wasm")]
    Ok(workbook.add_worksheet())
}

fn write_cell(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    cell: Cell<'_>,
) -> std::result::Result<(), XlsxError> {
    match cell {
        Cell::Empty => return Ok(()),
        Cell::Number(number) if number.is_finite() => sheet.write_number(row, column, number),
        Cell::Bool(truth) => sheet.write_boolean(row, column, truth),
        Cell::Date(text) if let Ok(date) = ExcelDateTime::parse_from_str(text) => {
            let pattern = match (text.contains('-'), text.contains(':')) {
                (true, true) => "yyyy-mm-dd hh:mm:ss",
                (true, false) => "yyyy-mm-dd",
                (false, _) => "hh:mm:ss",
            };
            sheet.write_datetime_with_format(
                row,
                column,
                date,
                &Format::new().set_num_format(pattern),
            )
        }
        other => sheet.write_string(row, column, other.to_text()),
    }
    .map(drop)
}

fn refusal(cause: XlsxError) -> Error {
    let limit = match cause {
        XlsxError::RowColumnLimitError => "a sheet holds 1,048,576 rows and 16,384 columns",
        XlsxError::MaxStringLengthExceeded => "a cell holds 32,767 characters",
        other => return write_error(other),
    };
    Error::too_large(format!("the table is too large for xlsx, where {limit}"))
        .help("write it as csv, tsv or parquet")
}
