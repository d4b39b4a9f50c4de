//! A scan as a table: one row for each entry, with the columns that `repliq table` adds.

use repliq_core::Result;
use repliq_core::assess::Answer;
use repliq_core::evidence::Bound;
use repliq_present::scan::{no_answer, one_line};
use repliq_scan::document::Document;
use repliq_scan::{Entry, Scan};
use repliq_sheets::{Cell, Format, write_rows};

/// How many bytes of its sentence are kept on each side of a result.
const CONTEXT: usize = 400;

#[rustfmt::skip]
const HEADER: [&str; 18] = [
    "file", "line", "start", "end", "text", "read_as", "estimate", "z", "p", "bound",
    "prob_true_direction", "prob_same_sign", "prob_significant", "track_same_sign", "track_significant",
    "notes", "repliq_status", "sentence",
];

pub(super) enum Value {
    Number(Option<f64>),
    Text(String),
}

pub(super) type Row = [Value; HEADER.len()];

pub(super) fn of<'a>(document: &'a Document, scan: &'a Scan) -> impl Iterator<Item = Row> {
    scan.entries.iter().map(|entry| {
        let answer = entry.outcome.answer();
        let number = |figure: fn(&Answer) -> Option<f64>| Value::Number(answer.and_then(figure));
        let text =
            |words: fn(&Answer) -> String| Value::Text(answer.map(words).unwrap_or_default());
        [
            Value::Text(document.file.clone()),
            Value::Number(document.line.map(|line| line as f64)),
            Value::Number(Some(entry.start as f64)),
            Value::Number(Some(entry.end as f64)),
            Value::Text(one_line(entry.text)),
            text(|answer| answer.read.description.clone()),
            number(|answer| answer.read.estimate),
            number(|answer| Some(answer.read.z)),
            number(|answer| Some(answer.read.p)),
            text(|answer| {
                answer
                    .read
                    .bound
                    .map_or(
                        "",
                        |bound| if bound == Bound::AtLeast { "at_least" } else { "at_most" },
                    )
                    .into()
            }),
            number(|answer| answer.llewelyn.true_direction),
            number(|answer| answer.llewelyn.same_sign),
            number(|answer| Some(answer.llewelyn.significant)),
            number(|answer| answer.track_record.same_sign),
            number(|answer| Some(answer.track_record.significant)),
            text(|answer| answer.notes.iter().map(|note| note.code).collect::<Vec<_>>().join(" ")),
            Value::Text(if answer.is_some() { "ok".into() } else { no_answer(&entry.outcome) }),
            Value::Text(sentence(scan.text, entry)),
        ]
    })
}

fn sentence(text: &str, entry: &Entry) -> String {
    let start = text
        .floor_char_boundary(entry.span.start.saturating_sub(CONTEXT))
        .max(entry.sentence.start);
    let end = text.floor_char_boundary(entry.span.end + CONTEXT).min(entry.sentence.end);
    one_line(&text[start..end])
}

/// Whether rows can be written as they come.
pub(super) fn streams(format: Format) -> bool {
    matches!(format, Format::Text { gzip: false, .. })
}

pub(super) fn table(rows: &[Row], format: Format) -> Result<Vec<u8>> {
    fn cell(value: &Value) -> Cell<'_> {
        match value {
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
        }
    }
    let mut bytes = Vec::new();
    write_rows(&mut bytes, format, &HEADER, rows.iter().map(|row| row.iter().map(cell).collect()))?;
    Ok(bytes)
}

pub(super) fn without_header(rows: &[Row], format: Format) -> Result<Vec<u8>> {
    let mut bytes = table(rows, format)?;
    bytes.drain(..bytes.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    Ok(bytes)
}
