//! Adds cells to one sheet of an xlsx file, and copies all else as it is: other sheets, formulas,
//! formats and charts. The layout is that of ECMA-376, part 1, §18.3.

use std::collections::BTreeMap;
use std::io::{BufWriter, Cursor, Read, Write};

use quick_xml::events::{BytesStart, Event};
use rust_xlsxwriter::utility::{column_name_to_number, column_number_to_name};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Added, Column};
use crate::workbook::Origin;
use crate::{Block, Cell};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

const MAX_COLUMNS: usize = 16_384;
/// Cells bring their own namespace, since the sheet may give it any prefix.
const NAMESPACE: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/// The new cells of each row, as XML.
pub(super) struct Amendment {
    first_column: usize,
    rows: BTreeMap<u64, String>,
}

impl Amendment {
    pub fn new(first_column: usize, header_line: Option<u64>, added: &[Column]) -> Fallible<Self> {
        if first_column + added.len() > MAX_COLUMNS {
            return Err("the sheet has no room for more columns".into());
        }
        let mut amendment = Self { first_column, rows: BTreeMap::new() };
        if let Some(line) = header_line {
            amendment.row(line, added.iter().map(|column| column.name.as_str().into()));
        }
        Ok(amendment)
    }

    pub fn rows(&mut self, block: &Block, added: &[Added]) {
        for row in (0..block.len()).filter(|&row| block.kind(row).is_data()) {
            self.row(block.line(row), added.iter().map(|column| column.cell(row)));
        }
    }

    fn row<'a>(&mut self, line: u64, cells: impl Iterator<Item = Cell<'a>>) {
        let xml = |(cell, column): (Cell<'_>, usize)| {
            let place = format!("{}{line}", column_number_to_name(column as u16));
            match cell {
                Cell::Empty => String::new(),
                Cell::Number(number) if number.is_finite() => {
                    format!(r#"<c r="{place}"><v>{}</v></c>"#, cell.to_text())
                }
                _ => {
                    let text = cell.to_text().replace(char::is_control, " ");
                    let text = quick_xml::escape::escape(&text);
                    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
                }
            }
        };
        self.rows.insert(line, cells.zip(self.first_column..).map(xml).collect());
    }

    /// The whole workbook, with the new cells in it.
    pub fn apply(&self, origin: &Origin, sheet: &str) -> Fallible<Vec<u8>> {
        let mut archive = ZipArchive::new(Cursor::new(&origin.bytes[..]))?;
        let path = sheet_path(&mut archive, sheet)?;
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        let amended = archive.index_for_name(&path).ok_or("the sheet is not where it should be")?;
        for index in 0..archive.len() {
            if index == amended {
                copy.start_file(&path, SimpleFileOptions::default().compression_level(Some(3)))?;
                let mut out = BufWriter::with_capacity(1 << 16, &mut copy);
                self.rewrite(&part(&mut archive, &path)?, &mut out)?;
                out.flush()?;
            } else {
                copy.raw_copy_file(archive.by_index_raw(index)?)?;
            }
        }
        Ok(copy.finish()?.into_inner())
    }

    fn rewrite(&self, xml: &str, out: impl Write) -> Fallible<()> {
        let (mut reader, mut writer) =
            (quick_xml::Reader::from_str(xml), quick_xml::Writer::new(out));
        let mut line = 0;
        loop {
            let event = reader.read_event()?;
            match &event {
                Event::Eof => return Ok(()),
                Event::Start(tag) | Event::Empty(tag) if is(tag, "row") => {
                    line = attribute(tag, "r")?.map_or(Ok(line + 1), |line| line.parse())?;
                    // This hint of a row's extent, and the sheet's, are optional and now wrong.
                    let kept = tag.attributes().flatten().filter(|a| a.key.as_ref() != "spans");
                    let tag = BytesStart::new(tag.name().into_inner()).with_attributes(kept);
                    writer.write_event(if matches!(event, Event::Start(_)) {
                        Event::Start(tag)
                    } else {
                        Event::Empty(tag)
                    })?;
                    continue;
                }
                Event::Empty(tag) if is(tag, "dimension") => continue,
                Event::Start(tag) | Event::Empty(tag) if self.displaces(tag, line)? => {
                    if matches!(event, Event::Start(_))
                        && !reader.read_text(tag.name())?.trim().is_empty()
                    {
                        return Err(
                            format!("row {line} has a formula where the new columns go").into()
                        );
                    }
                    continue;
                }
                Event::End(tag)
                    if let Some(cells) = self.rows.get(&line)
                        && tag.local_name().as_ref() == "row" =>
                {
                    let cells = match tag.name().prefix() {
                        Some(_) => &cells.replace("<c ", &format!(r#"<c xmlns="{NAMESPACE}" "#)),
                        None => cells,
                    };
                    writer.get_mut().write_all(cells.as_bytes())?;
                }
                _ => {}
            }
            writer.write_event(event)?;
        }
    }

    /// Whether it is a cell to the right of the table, which can only be an empty, formatted one.
    fn displaces(&self, tag: &BytesStart<'_>, line: u64) -> Fallible<bool> {
        let place = if is(tag, "c") { attribute(tag, "r")? } else { None };
        Ok(place.is_some_and(|place| {
            let letters = place.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_name =
                (1..=3).contains(&letters.len()) && letters.bytes().all(|b| b.is_ascii_uppercase());
            is_name
                && usize::from(column_name_to_number(letters)) >= self.first_column
                && self.rows.contains_key(&line)
        }))
    }
}

fn is(tag: &BytesStart<'_>, name: &str) -> bool {
    tag.local_name().as_ref() == name
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Fallible<Option<String>> {
    let found = tag.attributes().flatten().find(|a| a.key.local_name().as_ref() == name);
    Ok(found.map(|found| quick_xml::escape::unescape(&found.value).map(Into::into)).transpose()?)
}

fn part(archive: &mut Archive<'_>, path: &str) -> Fallible<String> {
    let mut text = String::new();
    archive.by_name(path)?.read_to_string(&mut text)?;
    Ok(text)
}

fn sheet_path(archive: &mut Archive<'_>, sheet: &str) -> Fallible<String> {
    let id = look_up(&part(archive, "xl/workbook.xml")?, ("name", sheet), "id")?;
    let target = look_up(&part(archive, "xl/_rels/workbook.xml.rels")?, ("Id", &id), "Target")?;
    Ok(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), Into::into))
}

/// The attribute `wanted` of the element whose attribute `key` has this `value`.
fn look_up(xml: &str, (key, value): (&str, &str), wanted: &str) -> Fallible<String> {
    let mut reader = quick_xml::Reader::from_str(xml);
    loop {
        match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag)
                if attribute(&tag, key)?.as_deref() == Some(value) =>
            {
                return attribute(&tag, wanted)?
                    .ok_or_else(|| format!("`{value}` has no {wanted}").into());
            }
            Event::Eof => return Err(format!("the workbook does not list `{value}`").into()),
            _ => {}
        }
    }
}
