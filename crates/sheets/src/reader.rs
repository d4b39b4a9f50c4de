//! Opens a table of any format and hands out its rows in order.

use repliq_core::{Error, Result};

use crate::block::Rows;
use crate::header::Header;
use crate::text::{self, Dialect, Head, Stream};
use crate::workbook::{self, GridRow};
use crate::{Block, Chunk, Decimal, Hints, Separator, Source};

/// How many of a sheet's rows make one block.
const GRID_BLOCK_ROWS: usize = 4096;

/// What was found out about a table when it was opened.
pub struct Layout {
    /// The column names as the file has them; all empty if it has no header.
    pub header: Vec<String>,
    /// The line that the header is on, if there is one.
    pub header_line: Option<u64>,
    /// The decimal mark of numbers that are held as text.
    pub decimal: Decimal,
    /// The sheet that was read, if the file is a workbook.
    pub sheet: Option<String>,
    pub(crate) text: Option<Head>,
    pub(crate) compressed: bool,
}

impl Layout {
    pub(crate) fn new(header: Option<Header>, width: usize) -> Self {
        let (header, header_line) = header.unzip();
        let mut header = header.unwrap_or_default();
        header.resize(width, String::new());
        let decimal = Decimal::Unknown;
        Self { header, header_line, decimal, sheet: None, text: None, compressed: false }
    }

    /// The separator, if the file is delimited text.
    pub fn separator(&self) -> Option<Separator> {
        self.text.as_ref().map(|head| head.dialect.separator)
    }
}

/// The rows of a table, which it reads as they are asked for.
pub struct Reader {
    first: Option<Block>,
    body: Body,
    gauge: Box<dyn Fn() -> Option<f64> + Send>,
}

enum Body {
    Text(Stream, Dialect),
    Grid(std::vec::IntoIter<GridRow>),
}

impl Reader {
    /// Reads as far as the first rows of data.
    pub fn open(mut source: Source, hints: &Hints<'_>) -> Result<(Self, Layout)> {
        let gauge = Box::new(source.gauge());
        let compressed = source.peek()?.starts_with(b"\x1f\x8b");
        if compressed {
            source.decompress();
        }
        let (body, layout) = match source.peek()?[..] {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => open_workbook(source, hints)?,
            _ => open_text(source, hints)?,
        };
        let mut reader = Self { first: None, body, gauge };
        reader.first = reader.next().transpose()?.map(Chunk::into_block);
        let sampled = reader.first.iter().flat_map(|b| (0..b.len()).flat_map(|row| b.cells(row)));
        let decimal = hints.decimal.unwrap_or_else(|| Decimal::of(sampled));
        Ok((reader, Layout { decimal, compressed, ..layout }))
    }

    /// The first rows, until they have been handed out.
    pub fn sample(&self) -> Option<&Block> {
        self.first.as_ref()
    }

    /// The share of the file that has been read, where its size is known.
    pub fn progress(&self) -> Option<f64> {
        (self.gauge)()
    }
}

impl Iterator for Reader {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(block) = self.first.take() {
            return Some(Ok(block.into()));
        }
        match &mut self.body {
            Body::Text(stream, dialect) => stream.next(*dialect).transpose(),
            Body::Grid(rows) => {
                let rows: Vec<_> = rows.take(GRID_BLOCK_ROWS).collect();
                (!rows.is_empty()).then(|| Ok(Block(Rows::Grid(rows)).into()))
            }
        }
    }
}

fn open_text(source: Source, hints: &Hints<'_>) -> Result<(Body, Layout)> {
    let (stream, head, header) = text::open(source, hints)?;
    let dialect = head.dialect;
    let layout = Layout { text: Some(head), ..Layout::new(header, dialect.width) };
    Ok((Body::Text(stream, dialect), layout))
}

fn open_workbook(source: Source, hints: &Hints<'_>) -> Result<(Body, Layout)> {
    let workbook::Sheet { name, block, start } = workbook::open(&source.into_bytes()?, hints)?;
    let header = start.header.map(|row| (block.names(row), block.line(row)));
    let widths = (start.header.unwrap_or(start.body)..block.len()).map(|row| block.width(row));
    let layout = Layout { sheet: Some(name), ..Layout::new(header, widths.max().unwrap_or(0)) };
    let Rows::Grid(mut rows) = block.0 else { unreachable!("a sheet is a grid") };
    rows.drain(..start.body);
    Ok((Body::Grid(rows.into_iter()), layout))
}

pub(crate) fn empty() -> Error {
    Error::incomplete("the table is empty")
}
