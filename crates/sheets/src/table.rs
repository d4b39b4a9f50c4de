//! A whole table in memory, for the commands that need all of its rows at once.

use std::borrow::Cow;

use repliq_core::{Error, Result};

use crate::{Block, Cell, Chunk, Hints, Layout, Reader, RowKind, Source, key, limits};

/// A header and rows of cells.
pub struct Table {
    layout: Layout,
    blocks: Vec<Block>,
}

impl Table {
    /// Reads a whole table, and refuses one with a row whose cells do not match the header's.
    pub fn read(source: Source, hints: &Hints<'_>) -> Result<Self> {
        let (reader, layout) = Reader::open(source, hints)?;
        let (mut blocks, mut rows, mut bytes) = (Vec::new(), 0, 0);
        for block in reader.map(|chunk| chunk.map(Chunk::into_block)) {
            let block = block?;
            refuse_ragged(&block, layout.header.len())?;
            (rows, bytes) = (rows + block.len(), bytes + block.memory());
            if rows > limits::HELD_ROWS || bytes > limits::HELD_BYTES {
                let (rows, size) = (limits::HELD_ROWS / 1_000_000, limits::HELD_BYTES >> 30);
                let cause =
                    format!("the table is past {rows} million rows, or {size} GB in memory");
                return Err(
                    Error::too_large(cause).help("keep only the rows and columns that are needed")
                );
            }
            blocks.push(block);
        }
        Ok(Self { layout, blocks })
    }

    /// What was found out about the file.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The column names. Their number is the table's width; without a header they are all empty.
    pub fn header(&self) -> &[String] {
        &self.layout.header
    }

    /// Whether the file has a header, and is not just a list of numbers.
    pub fn has_header(&self) -> bool {
        self.layout.header_line.is_some()
    }

    /// The column with one of these names, in any letter case and punctuation. Earlier names are
    /// preferred, and two columns of the same name are refused.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        for name in names {
            let mut found =
                (0..self.header().len()).filter(|&at| key(&self.header()[at]) == key(name));
            match (found.next(), found.next()) {
                (None, _) => {}
                (only, None) => return Ok(only),
                (Some(first), Some(second)) => {
                    let (first, second) = (first + 1, second + 1);
                    let cause = format!("columns {first} and {second} are both called `{name}`");
                    return Err(Error::ambiguous(cause).help("rename one of them"));
                }
            }
        }
        Ok(None)
    }

    /// The rows of data: neither empty rows nor comments.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let layout = &self.layout;
        let rows = self
            .blocks
            .iter()
            .flat_map(move |block| (0..block.len()).map(move |index| Row { layout, block, index }));
        rows.filter(|row| row.block.kind(row.index).is_data())
    }
}

fn refuse_ragged(block: &Block, width: usize) -> Result<()> {
    (0..block.len()).try_for_each(|row| match block.kind(row) {
        RowKind::Ragged(cells) => {
            let line = block.line(row);
            Err(Error::unreadable(format!(
                "line {line} has {cells} cells, and the table has {width} columns"
            ))
            .help("put quotes round a cell that holds the separator, and write NA in an empty one"))
        }
        _ => Ok(()),
    })
}

/// Whether a row with this label sums up the others: `Total` or `Subtotal (95% CI)`, but not
/// `Overall 1962` or the TOTAL trial's `TOTAL 2015`.
pub fn is_summary(label: &str) -> bool {
    const WORDS: &str =
        "total totals grandtotal subtotal sum overall pooled mean average median stdev";
    let label = key(label.split('(').next().unwrap_or(label));
    WORDS.split(' ').any(|word| word == label)
}

/// One row of a [`Table`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    layout: &'a Layout,
    block: &'a Block,
    index: usize,
}

impl<'a> Row<'a> {
    /// Its line in the file, or its row in the sheet, counted from 1.
    pub fn line(self) -> u64 {
        self.block.line(self.index)
    }

    /// The block that holds it, and its index there.
    pub fn place(self) -> (&'a Block, usize) {
        (self.block, self.index)
    }

    /// A cell as the file holds it.
    pub fn cell(self, column: usize) -> Cell<'a> {
        self.block.cell(self.index, column)
    }

    /// A cell's trimmed text, or `None` if it is missing.
    pub fn text(self, column: usize) -> Option<Cow<'a, str>> {
        let cell = self.cell(column);
        (!cell.is_missing()).then(|| match cell.to_text() {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        })
    }

    /// A cell's finite number, or `None` if it is missing. A refusal names the line and column.
    pub fn number(self, column: usize) -> Result<Option<f64>> {
        self.layout.decimal.number(self.cell(column)).map_err(|error| {
            let name = self.layout.header.get(column).map_or("", |name| name.trim());
            let name = if name.is_empty() { (column + 1).to_string() } else { format!("`{name}`") };
            let message = format!("line {}, column {name}: {}", self.line(), error.message);
            Error { message, ..error }
        })
    }
}
