//! JSON Lines: one document a line, with its text in a named field.

use repliq_core::{Error, Result};
use serde_json::{Map, Value};

/// The text of each record, with its line. A `null` is a record without text.
pub(super) fn texts<'a>(
    bytes: &'a [u8],
    first_line: u64,
    field: &'a str,
) -> impl Iterator<Item = (u64, Result<String>)> + 'a {
    let mut start = 0;
    let lines = memchr::memchr_iter(b'\n', bytes)
        .chain([bytes.len()])
        .map(move |end| &bytes[std::mem::replace(&mut start, end + 1)..end]);
    (first_line..)
        .zip(lines)
        .filter(|(_, record)| !record.trim_ascii().is_empty())
        .map(move |(line, record)| (line, text(record, line, field)))
}

fn text(record: &[u8], line: u64, field: &str) -> Result<String> {
    let mut record: Map<String, Value> =
        serde_json::from_str(&super::decode(record)).map_err(|_| {
            Error::unreadable(format!("line {line} is not a JSON object"))
                .help(r#"give one object a line, such as {"text": "HR 0.8 (0.7 to 0.9)"}"#)
        })?;
    match record.remove(field) {
        Some(Value::String(text)) => Ok(text),
        Some(Value::Null) => Ok(String::new()),
        _ => {
            let texts: Vec<_> = record
                .iter()
                .filter(|(_, value)| value.is_string())
                .map(|(name, _)| name.as_str())
                .take(20)
                .collect();
            Err(Error::incomplete(format!("line {line} has no text in the field `{field}`"))
                .help(format!(
                    "name the field that holds the text; this record has: {}",
                    texts.join(", ")
                ))
                .field("field"))
        }
    }
}
