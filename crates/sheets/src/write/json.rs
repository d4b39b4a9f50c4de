//! JSON Lines: one object for each row of data.

use super::typed::Typing;
use super::{Added, Column, distinct_names};
use crate::{Block, Cell, Layout};

pub(super) struct Style {
    typing: Typing,
    /// Each name as JSON, with the punctuation before and after it.
    keys: Vec<String>,
}

impl Style {
    pub fn new(typing: Typing, layout: &Layout, added: &[Column]) -> Self {
        let key = |(column, name)| {
            format!("{}{}:", if column == 0 { '{' } else { ',' }, serde_json::Value::String(name))
        };
        Self {
            typing,
            keys: distinct_names(layout, added).into_iter().enumerate().map(key).collect(),
        }
    }

    pub fn rows(&self, block: &Block, added: &[Added]) -> Vec<u8> {
        let mut out = Vec::new();
        for row in (0..block.len()).filter(|&row| block.kind(row).is_data()) {
            let cells = self.typing.cells(block, row).chain(added.iter().map(|a| a.cell(row)));
            for (key, cell) in self.keys.iter().zip(cells) {
                out.extend_from_slice(key.as_bytes());
                write_value(&mut out, cell).expect("writing to memory cannot fail");
            }
            out.extend(b"}\n");
        }
        out
    }
}

fn write_value(out: &mut Vec<u8>, cell: Cell<'_>) -> serde_json::Result<()> {
    match cell {
        Cell::Empty => serde_json::to_writer(out, &()),
        Cell::Bool(truth) => serde_json::to_writer(out, &truth),
        Cell::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            serde_json::to_writer(out, &(number as i64))
        }
        Cell::Number(number) if !number.is_infinite() => serde_json::to_writer(out, &number),
        other => serde_json::to_writer(out, &other.to_text()),
    }
}
