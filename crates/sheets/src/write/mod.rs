//! Writes a table's rows again, with more columns after its own.

mod bgzf;
mod format;
mod json;
mod text;
mod typed;
mod xlsx;

use std::borrow::Cow;
use std::io::Write;

use calamine::Data;
use repliq_core::{Error, ErrorCode, Result};

pub use format::Format;

use crate::block::Rows;
use crate::workbook::GridRow;
use crate::{Block, Cell, Layout};

/// The name and type of a column to add.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    /// Its name.
    pub name: String,
    /// Whether it holds [`Added::Texts`].
    pub is_text: bool,
}

/// An added column's cells for one block, one for each row of any kind.
#[derive(Debug, Clone, PartialEq)]
pub enum Added {
    /// Numbers; NaN is an empty cell.
    Numbers(Vec<f64>),
    /// Texts.
    Texts(Vec<Cow<'static, str>>),
}

impl Added {
    fn cell(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Numbers(numbers) => Some(numbers[row]).filter(|n| !n.is_nan()).into(),
            Self::Texts(texts) => (*texts[row]).into(),
        }
    }
}

/// The part of writing that can be done for several blocks at once.
pub struct Encoder {
    style: Style,
    gzip: bool,
}

enum Style {
    Text(text::Style),
    Json(json::Style),
    Cells,
}

/// A block that is ready for the [`Writer`].
pub struct Piece(Encoded);

enum Encoded {
    Bytes(Vec<u8>),
    Cells(Block, Vec<Added>),
}

impl Encoder {
    /// Joins a block to its added columns.
    pub fn encode(&self, block: Block, added: Vec<Added>) -> Result<Piece> {
        match &self.style {
            Style::Text(style) => self.bytes(style.rows(&block, &added)),
            Style::Json(style) => self.bytes(style.rows(&block, &added)),
            Style::Cells => Ok(Piece(Encoded::Cells(block, added))),
        }
    }

    fn bytes(&self, bytes: Vec<u8>) -> Result<Piece> {
        let bytes = if self.gzip { bgzf::compress(&bytes).map_err(write_error)? } else { bytes };
        Ok(Piece(Encoded::Bytes(bytes)))
    }
}

/// The part of writing that is done in order.
pub struct Writer<W>(Sink<W>);

enum Sink<W> {
    Bytes { out: W, ending: &'static [u8] },
    Xlsx(W, Box<xlsx::Book>),
}

impl<W: Write + Send> Writer<W> {
    /// Writes the header. `sample` shows which of a text table's columns hold numbers, and
    /// `keep_title` keeps the lines above a text table's header.
    pub fn new(
        out: W,
        format: Format,
        (layout, sample): (&Layout, Option<&Block>),
        added: &[Column],
        keep_title: bool,
    ) -> Result<(Self, Encoder)> {
        let typing = || typed::Typing::new(layout, sample);
        let (style, head, gzip) = match format {
            Format::Text { separator, gzip } => {
                let style = text::Style::new(layout, separator);
                let head = style.head(layout, added, keep_title);
                (Style::Text(style), head, gzip)
            }
            Format::JsonLines { gzip } => {
                (Style::Json(json::Style::new(typing(), layout, added)), Vec::new(), gzip)
            }
            Format::Xlsx => {
                let sink = Sink::Xlsx(out, Box::new(xlsx::Book::new(typing(), layout, added)?));
                return Ok((Self(sink), Encoder { style: Style::Cells, gzip: false }));
            }
        };
        let encoder = Encoder { style, gzip };
        let mut writer = Self(Sink::Bytes { out, ending: if gzip { &bgzf::END } else { &[] } });
        writer.write(encoder.bytes(head)?)?;
        Ok((writer, encoder))
    }

    /// Writes the next piece from its own [`Encoder`].
    pub fn write(&mut self, piece: Piece) -> Result<()> {
        match (&mut self.0, piece.0) {
            (Sink::Bytes { out, .. }, Encoded::Bytes(bytes)) => {
                out.write_all(&bytes).map_err(write_error)
            }
            (Sink::Xlsx(_, book), Encoded::Cells(block, added)) => book.rows(&block, &added),
            _ => Err(write_error("the piece was encoded for another format")),
        }
    }

    /// Completes the file.
    pub fn finish(self) -> Result<()> {
        match self.0 {
            Sink::Bytes { mut out, ending } => {
                out.write_all(ending).and_then(|()| out.flush()).map_err(write_error)
            }
            Sink::Xlsx(out, book) => book.save(out),
        }
    }
}

/// Writes a table that was made in memory. Text stays text in every format.
///
/// ```
/// use repliq_sheets::{Cell, Format, write_rows};
///
/// let mut csv = Vec::new();
/// write_rows(&mut csv, Format::CSV, &["text", "z"], [vec!["a, b".into(), Cell::Number(2.5)]])?;
/// assert_eq!(csv, b"text,z\n\"a, b\",2.5\n");
/// # Ok::<(), repliq_core::Error>(())
/// ```
pub fn write_rows<'a>(
    out: impl Write + Send,
    format: Format,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<Cell<'a>>>,
) -> Result<()> {
    let own = |cell| match cell {
        Cell::Number(number) if !number.is_nan() => Data::Float(number),
        Cell::Empty | Cell::Number(_) => Data::Empty,
        Cell::Bool(truth) => Data::Bool(truth),
        Cell::Date(date) => Data::DateTimeIso(date.into()),
        Cell::Text(text) => Data::String(text.decode().into()),
    };
    let row =
        |(cells, line): (Vec<_>, _)| GridRow { line, cells: cells.into_iter().map(own).collect() };
    let block = Block(Rows::Grid(rows.into_iter().zip(2..).map(row).collect()));
    let names = header.iter().map(|&name| name.to_owned()).collect();
    let layout = Layout::new(Some((names, 1)), header.len());
    let (mut writer, encoder) = Writer::new(out, format, (&layout, Some(&block)), &[], false)?;
    writer.write(encoder.encode(block, Vec::new())?)?;
    writer.finish()
}

/// The refusal for a table that could not be written.
pub fn write_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Io, format!("cannot write the table: {cause}"))
}

/// Every column's name, made distinct, for formats that find cells by name.
fn distinct_names(layout: &Layout, added: &[Column]) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let names = layout.header.iter().chain(added.iter().map(|column| &column.name));
    let distinct = |(at, name): (usize, &String)| {
        let mut name = if name.is_empty() { "column".into() } else { name.clone() };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", at + 1);
        }
        name
    };
    names.enumerate().map(distinct).collect()
}
