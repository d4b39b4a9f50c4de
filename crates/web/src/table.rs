//! Annotating a table in a worker, from bytes to bytes.

use std::path::Path;

use js_sys::{Function, Uint8Array};
use repliq::core::figures::significant;
use repliq::request::{Command, Response, reply};
use repliq::{OpenTable, Report, Result, Source, TableOptions, TableSummary};
use repliq_present::words;
use repliq_sheets::{Format, Hints, Reader, Separator};
use serde_json::json;
use wasm_bindgen::prelude::*;

const PREVIEW_ROWS: usize = 20;
/// A wide table shows its first columns, those that were read, and the last, which are ours.
const PREVIEW_FIRST_COLUMNS: usize = 4;
const PREVIEW_LAST_COLUMNS: usize = 8;
const LONGEST_CELL: usize = 200;
/// A fraction with more characters than this was computed, not typed.
const LONGEST_NUMBER: usize = 10;

#[wasm_bindgen]
extern "C" {
    /// The library wants a callback that any thread may call, which a JavaScript closure is not.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

/// Annotates the file `name`, posting the progress as it goes. `keep` is given the new file, and
/// the reply has its name, its first rows and the summary.
#[wasm_bindgen]
pub fn annotate(name: &str, bytes: Vec<u8>, options: &str, keep: &Function) -> String {
    let run = || {
        let options = crate::read_options(options)?;
        let options: TableOptions = Command::named("table")?.options.read(&options)?;
        let table = OpenTable::new(Source::bytes(bytes), &options)?;
        let (format, mut file) = (table.format(), Vec::new());
        let summary = table.write(&mut file, format, |rows, share| {
            post_message(&json!({ "rows": rows, "share": share }).to_string());
            Ok(())
        })?;
        keep.call1(&JsValue::NULL, &Uint8Array::from(&file[..])).unwrap_throw();
        let preview = preview(file, &summary).unwrap_or_default().blocks;
        let answer = json!({ "name": new_name(name, format), "preview": preview });
        Ok(Response::new(&answer, summary.report()))
    };
    reply(run())
}

fn new_name(name: &str, format: Format) -> String {
    let name = Path::new(name.strip_suffix(".gz").unwrap_or(name));
    let extension = match format.uncompressed() {
        Format::Text { separator: Separator::Comma | Separator::Semicolon, .. } => "csv",
        Format::TSV => "tsv",
        Format::Text { .. } => "txt",
        Format::JsonLines { .. } => "jsonl",
        Format::Xlsx => "xlsx",
        Format::Parquet => "parquet",
    };
    let gzip = if format == format.uncompressed() { "" } else { ".gz" };
    format!("{}-repliq.{extension}{gzip}", name.file_stem().unwrap_or_default().to_string_lossy())
}

/// The first rows of the new file, and how much of it they are.
fn preview(file: Vec<u8>, summary: &TableSummary) -> Result<Report> {
    let (reader, layout) = Reader::open(Source::bytes(file), &Hints::columns(&["repliq_status"]))?;
    let (mut report, header) = (Report::default(), &layout.header);
    let Some(block) = reader.sample() else { return Ok(report) };
    let was_read = |name: &str| {
        summary.sources.iter().any(|source| source.columns.split(" + ").any(|each| each == name))
    };
    let is_shown = |&at: &usize| {
        at < PREVIEW_FIRST_COLUMNS
            || at + PREVIEW_LAST_COLUMNS >= header.len()
            || was_read(header[at].trim())
    };
    let columns: Vec<usize> = (0..header.len()).filter(is_shown).collect();
    let cell = |row, column: usize| {
        let (cell, name) = (block.cell(row, column), &header[column]);
        let (text, is_ours) =
            (cell.to_text(), name.starts_with("prob_") || name.starts_with("track_"));
        match layout.decimal.number(cell).ok().flatten() {
            Some(value) if is_ours && (0.0..=1.0).contains(&value) => words::decimal(value),
            Some(value) if value.fract() != 0.0 && text.len() > LONGEST_NUMBER => {
                significant(value, 4)
            }
            _ => shortened(&text),
        }
    };
    let rows = (0..block.len()).filter(|row| block.kind(*row).is_data()).take(PREVIEW_ROWS);
    let rows: Vec<_> = rows.map(|row| columns.iter().map(|at| cell(row, *at)).collect()).collect();
    let part = |shown: usize, all: u64, what: &str| match all > shown as u64 {
        true => format!("{shown} of its {} {what}", words::count(all as f64)),
        false => format!("all its {what}"),
    };
    let extent = format!(
        "This preview of the new file has {} and {}, with long numbers rounded.",
        part(rows.len(), summary.tally.rows, "rows"),
        part(columns.len(), header.len() as u64, "columns"),
    );
    report.table(columns.iter().map(|at| shortened(&header[*at])), rows);
    report.footnote(extent);
    Ok(report)
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_CELL - 1) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
