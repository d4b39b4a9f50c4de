//! Opens a table of any format and hands out its rows in order.

use repliq_core::{Error, Result};

use crate::block::Rows;
use crate::header::Header;
#[cfg(feature = "parquet")]
use crate::parquet::Parquet;
use crate::source::Gauge;
use crate::text::{self, Dialect, Head, Stream};
use crate::workbook::{self, GridRow, Origin};
use crate::{Block, Chunk, Decimal, Hints, Separator, Source, limits};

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
    pub(crate) xlsx: Option<Origin>,
    pub(crate) compressed: bool,
}

impl Layout {
    pub(crate) fn new(header: Option<Header>, width: usize) -> Self {
        let (header, header_line) = header.unzip();
        let mut header = header.unwrap_or_default();
        header.resize(width, String::new());
        let decimal = Decimal::Unknown;
        Self {
            header,
            header_line,
            decimal,
            sheet: None,
            text: None,
            xlsx: None,
            compressed: false,
        }
    }

    /// Whether a text table has lines above its header.
    pub fn has_title(&self) -> bool {
        self.text.as_ref().is_some_and(|head| !head.preamble.trim_ascii().is_empty())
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
    gauge: Gauge,
}

enum Body {
    Text(Stream, Dialect),
    Grid(std::vec::IntoIter<GridRow>),
    #[cfg(feature = "parquet")]
    Parquet(Parquet, Box<dyn Iterator<Item = Result<Block>> + Send>),
}

impl Reader {
    /// Reads as far as the first rows of data.
    pub fn open(mut source: Source, hints: &Hints<'_>) -> Result<(Self, Layout)> {
        let compressed = source.decompress()?;
        let (mut reader, layout) = match source.peek()?[..] {
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::workbook(source, hints)?,
            // A header of text may start with PAR1 too, but then no control character follows.
            [b'P', b'A', b'R', b'1', 0x15..0x20, ..] => Self::parquet_file(source)?,
            _ => Self::text(source, hints)?,
        };
        if layout.header.len() > limits::COLUMNS {
            let cause = format!("the table has more than {} columns", limits::COLUMNS);
            return Err(Error::too_large(cause).help("give each result a row of its own"));
        }
        reader.first = reader.next().transpose()?.map(Chunk::into_block);
        let sampled = reader.first.iter().flat_map(|b| (0..b.len()).flat_map(|row| b.cells(row)));
        let decimal = hints.decimal.unwrap_or_else(|| Decimal::of(sampled));
        Ok((reader, Layout { decimal, compressed, ..layout }))
    }

    /// The first rows, until they have been handed out.
    pub fn sample(&self) -> Option<&Block> {
        self.first.as_ref()
    }

    fn text(source: Source, hints: &Hints<'_>) -> Result<(Self, Layout)> {
        let gauge = source.gauge.clone();
        let (stream, head, header) = text::open(source, hints)?;
        let dialect = head.dialect;
        let layout = Layout { text: Some(head), ..Layout::new(header, dialect.width) };
        Ok((Self { first: None, body: Body::Text(stream, dialect), gauge }, layout))
    }

    fn workbook(source: Source, hints: &Hints<'_>) -> Result<(Self, Layout)> {
        let bytes = source.bytes_within(limits::HELD_FILE_BYTES)?;
        let workbook::Sheet { name, block, start, indent } = workbook::open(&bytes, hints)?;
        let xlsx = indent.map(|indent| Origin { bytes, indent });
        let header = start.header.map(|row| (block.names(row), block.line(row)));
        let widths = (start.header.unwrap_or(start.body)..block.len()).map(|row| block.width(row));
        let layout =
            Layout { sheet: Some(name), xlsx, ..Layout::new(header, widths.max().unwrap_or(0)) };
        let Rows::Grid(mut rows) = block.0 else { unreachable!("a sheet is a grid") };
        rows.drain(..start.body);
        Ok((Self::of_grid(rows), layout))
    }

    pub(crate) fn of_grid(rows: Vec<GridRow>) -> Self {
        Self {
            first: None,
            gauge: Gauge::of(rows.len() as u64),
            body: Body::Grid(rows.into_iter()),
        }
    }

    pub(crate) fn gauge(&self) -> Gauge {
        self.gauge.clone()
    }

    #[cfg(not(feature = "parquet"))]
    fn parquet_file(_: Source) -> Result<(Self, Layout)> {
        Err(no_parquet())
    }
}

#[cfg(feature = "parquet")]
impl Reader {
    fn parquet_file(source: Source) -> Result<(Self, Layout)> {
        let file = Parquet::open(source)?;
        let (header, metadata) = (file.header(), file.metadata.metadata());
        let width = header.len();
        let blocks = file.blocks(0..metadata.num_row_groups(), (0..width).collect())?;
        let gauge = Gauge::of(metadata.file_metadata().num_rows() as u64);
        let body = Body::Parquet(file, Box::new(blocks));
        Ok((Self { first: None, body, gauge }, Layout::new(Some((header, 0)), width)))
    }

    pub(crate) fn parquet(&self) -> Option<&Parquet> {
        if let Body::Parquet(file, _) = &self.body { Some(file) } else { None }
    }

    /// Whether the table is a sheet in which every filled cell of a column passes `test`.
    pub(crate) fn holds_only(&self, column: usize, test: impl Fn(crate::Cell<'_>) -> bool) -> bool {
        let Body::Grid(rest) = &self.body else { return false };
        let first =
            self.first.iter().flat_map(|b| (0..b.len()).map(move |row| b.cell(row, column)));
        let cells = first.chain(rest.as_slice().iter().map(|row| row.cell(column)));
        cells.filter(|&cell| cell != crate::Cell::Empty).all(test)
    }
}

impl Iterator for Reader {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(block) = self.first.take() {
            return Some(Ok(block.into()));
        }
        let block = match &mut self.body {
            Body::Text(stream, dialect) => return stream.next(*dialect).transpose(),
            Body::Grid(rows) if rows.len() == 0 => return None,
            Body::Grid(rows) => Ok(Block(Rows::Grid(rows.take(GRID_BLOCK_ROWS).collect()))),
            #[cfg(feature = "parquet")]
            Body::Parquet(_, blocks) => blocks.next()?,
        };
        Some(block.inspect(|block| self.gauge.advance(block.len() as u64)).map(Chunk::from))
    }
}

pub(crate) fn empty() -> Error {
    Error::incomplete("the table is empty")
}

#[cfg(not(feature = "parquet"))]
pub(crate) fn no_parquet() -> Error {
    Error::unreadable("this build of repliq has no Parquet").help("use CSV or xlsx")
}
