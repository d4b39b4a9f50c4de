//! Measures a zipped workbook before it is opened.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use repliq_core::{Error, Result};
use zip::ZipArchive;

use crate::limits;

/// The outer error is for a damaged file, and the inner for one that is too large.
pub(super) fn check(bytes: &[u8]) -> io::Result<Result<()>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let most = limits::FREELY_UNPACKED + limits::UNPACKED_RATIO * bytes.len() as u64;
    let (most, mut total) = (most.min(limits::UNPACKED_BYTES), 0_u64);
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        let size = part.size();
        total = total.saturating_add(size);
        if total > most {
            let cause = format!("the workbook unpacks to more than {} MB", most >> 20);
            return Ok(Err(Error::too_large(cause).help("save its sheet as CSV")));
        }
        // The size is only a claim, which nothing else holds the part to.
        if io::copy(&mut part.take(size + 1), &mut io::sink())? > size {
            return Err(io::ErrorKind::InvalidData.into());
        }
    }
    let cells = archive.by_name("content.xml").ok().map(|part| ods_cells(BufReader::new(part)));
    Ok(match cells.transpose().map_err(io::Error::other)? {
        Some(cells) if cells > limits::OLD_FORMAT_CELLS => {
            Err(limits::too_many_cells(limits::OLD_FORMAT_CELLS))
        }
        _ => Ok(()),
    })
}

/// What the sheets of an ods file span once their repeated rows and cells are written out
/// (OpenDocument's `number-rows-repeated`), with 32 bytes of text counted as a cell.
fn ods_cells(content: impl BufRead) -> quick_xml::Result<u64> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    // The cell in hand ends at this row and column, and is repeated so many times in each.
    let ([mut row, mut column], [mut down, mut across]) = ([0.0; 2], [1.0; 2]);
    let ([mut height, mut width], mut others) = ([0.0_f64; 2], 0.0);
    loop {
        buffer.clear();
        let text = match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok((others + height * width) as u64),
            Event::Text(text) => text.trim().len(),
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table" => {
                    others += height * width;
                    (row, height, width) = (0.0, 0.0, 0.0);
                    0
                }
                "table-row" => {
                    down = count(&tag, "number-rows-repeated").unwrap_or(1.0);
                    (row, column) = (row + down, 0.0);
                    0
                }
                "table-cell" | "covered-table-cell" => {
                    across = count(&tag, "number-columns-repeated").unwrap_or(1.0);
                    column += across;
                    let values = tag.attributes().flatten().filter(|found| {
                        let name = found.key.local_name();
                        name.as_ref().contains("value") || name.as_ref() == "formula"
                    });
                    values.map(|found| found.value.len()).sum()
                }
                "s" => count(&tag, "c").unwrap_or(1.0).min(1e9) as usize,
                _ => 0,
            },
            _ => 0,
        };
        if text > 0 {
            (height, width) = (row, width.max(column));
            others += (text / 32) as f64 * down * across;
        }
    }
}

fn count(tag: &BytesStart<'_>, name: &str) -> Option<f64> {
    let found = tag.attributes().flatten().find(|found| found.key.local_name().as_ref() == name)?;
    Some(found.value.parse::<u64>().ok()? as f64)
}
