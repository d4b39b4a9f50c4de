//! Annotating a table in a worker, from bytes to bytes.

use std::path::Path;

use js_sys::{Function, Uint8Array};
use repliq::request::{Command, Response, reply};
use repliq::{OpenTable, Report, Result, Source, TableOptions};
use repliq_present::words;
use repliq_sheets::{Format, Hints, Reader, Separator};
use serde_json::json;
use wasm_bindgen::prelude::*;

const PREVIEW_ROWS: usize = 6;
/// The preview has the user's first column, and the last ones, which are ours.
const PREVIEW_LAST_COLUMNS: usize = 6;
const LONGEST_CELL: usize = 24;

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
        })?;
        keep.call1(&JsValue::NULL, &Uint8Array::from(&file[..])).unwrap_throw();
        let preview = preview(file).unwrap_or_default().blocks;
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

/// The first rows of the new file.
fn preview(file: Vec<u8>) -> Result<Report> {
    let (reader, layout) = Reader::open(Source::bytes(file), &Hints::columns(&["repliq_status"]))?;
    let (mut report, width) = (Report::default(), layout.header.len());
    let shown = || (0..width).filter(|at| *at == 0 || at + PREVIEW_LAST_COLUMNS >= width);
    if let Some(block) = reader.sample() {
        let cell = |row, column| {
            let cell = block.cell(row, column);
            let probability = layout.decimal.number(cell).ok().flatten();
            match probability.filter(|value| column > 0 && (0.0..=1.0).contains(value)) {
                Some(probability) => words::decimal(probability),
                None => shortened(&cell.to_text()),
            }
        };
        let rows = (0..block.len()).filter(|row| block.kind(*row).is_data()).take(PREVIEW_ROWS);
        let rows = rows.map(|row| shown().map(|column| cell(row, column)).collect());
        report.table(shown().map(|column| shortened(&layout.header[column])), rows.collect());
    }
    Ok(report)
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_CELL - 1) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
