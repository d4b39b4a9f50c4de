//! Writes a table's rows again, with more columns after its own.

mod amend;
mod file;
mod format;
mod json;
mod page;
#[cfg(feature = "parquet")]
mod parquet;
mod text;
mod typed;
mod xlsx;

use std::borrow::Cow;
use std::io::Write;

use calamine::Data;
use repliq_core::{Error, ErrorCode, Result};

pub use file::OutputFile;
pub use format::Format;

use crate::gzip::Packing;
use crate::source::Gauge;
use crate::workbook::GridRow;
use crate::{Block, Cell, Chunk, Layout, Reader, for_each_in_order};

/// The name and type of a column to add.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    /// Its name.
    pub name: String,
    /// Whether it holds texts.
    pub is_text: bool,
}

/// An added column's cells for one block, one for each row of any kind.
#[derive(Debug, Clone, PartialEq)]
pub enum Added {
    /// Numbers; NaN is an empty cell.
    Numbers(Vec<f64>),
    /// Texts, most of which are the same.
    Texts {
        /// The text of most rows.
        usual: String,
        /// The other rows in order, with their texts.
        others: Vec<(usize, Cow<'static, str>)>,
        /// How many rows there are.
        len: usize,
    },
}

impl Added {
    #[inline]
    pub(crate) fn text(&self, row: usize) -> &str {
        match self {
            Self::Numbers(_) => "",
            Self::Texts { usual, others, .. } => {
                others.binary_search_by_key(&row, |other| other.0).map_or(usual, |at| &others[at].1)
            }
        }
    }

    fn cell(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Numbers(numbers) => Some(numbers[row]).filter(|n| !n.is_nan()).into(),
            Self::Texts { .. } => self.text(row).into(),
        }
    }
}

/// Works out the columns to add, a block at a time and on any thread.
pub trait Appender: Sync {
    /// What it has to report about a block.
    type Tally: Send;

    /// The columns that it adds.
    fn columns(&self) -> &[Column];

    /// The table's columns that it reads. It may find the others empty.
    fn reads(&self) -> Vec<usize>;

    /// The added cells for a block.
    fn cells(&self, block: &Block) -> (Vec<Added>, Self::Tally);
}

/// How a table is written.
#[derive(Debug, Clone, Copy)]
pub struct Output {
    /// Its format.
    pub format: Format,
    /// Whether the rest of the file is kept as well as the table: the lines above a text table's
    /// header, or an xlsx file's other sheets, formulas and formats.
    pub whole_file: bool,
    /// How many threads share the work.
    pub threads: usize,
}

/// Copies a table to `out` with more columns. `tally` is given each block's report in order, with
/// the share of the table that has been read, where that is known.
pub fn append<A: Appender>(
    (reader, layout): (Reader, &Layout),
    appender: &A,
    mut out: impl Write + Send,
    output: Output,
    mut tally: impl FnMut(A::Tally, Option<f64>) -> Result<()> + Send,
) -> Result<()> {
    let (threads, gauge) = (output.threads, reader.gauge());
    let job = Job { layout, appender, threads, tally: &mut tally, gauge };
    let typing = || typed::Typing::new(layout, reader.sample(), &appender.reads());
    let pair = |block, added| Ok((block, added));
    if output.whole_file && !output.format.can_hold(layout) {
        return Err(Error::impossible(
            "only a text file or an xlsx file can be kept whole, each in its own format",
        )
        .help("write the table to a new file"));
    }
    match output.format {
        Format::Text { separator, gzip } => {
            let style = text::Style::new(layout, separator);
            let head = style.head(layout, appender.columns(), output.whole_file);
            job.stream(reader, &mut out, gzip, head, |block, added| style.rows(block, added))?;
        }
        Format::JsonLines { gzip } => {
            let style = json::Style::new(typing(), layout, appender.columns());
            job.stream(reader, &mut out, gzip, Vec::new(), |block, added| {
                style.rows(block, added)
            })?;
        }
        Format::Xlsx
            if output.whole_file
                && let Some((origin, sheet)) = layout.xlsx.as_ref().zip(layout.sheet.as_ref()) =>
        {
            let first_column = origin.indent + layout.header.len();
            let amendment =
                amend::Amendment::new(first_column, layout.header_line, appender.columns());
            let mut amendment = amendment.map_err(write_error)?;
            job.run(reader, pair, |(block, added)| {
                amendment.rows(&block, &added);
                Ok(())
            })?;
            out.write_all(&amendment.apply(origin, sheet).map_err(write_error)?)
                .map_err(write_error)?;
        }
        Format::Xlsx => {
            let mut book = xlsx::Book::new(typing(), layout, appender.columns())?;
            job.run(reader, pair, |(block, added)| book.rows(&block, &added))?;
            book.save(&mut out)?;
        }
        #[cfg(feature = "parquet")]
        Format::Parquet => parquet::write(reader, &mut out, job)?,
        #[cfg(not(feature = "parquet"))]
        Format::Parquet => return Err(crate::reader::no_parquet()),
    }
    out.flush().map_err(write_error)
}

struct Job<'a, A: Appender> {
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    layout: &'a Layout,
    appender: &'a A,
    threads: usize,
    tally: &'a mut (dyn FnMut(A::Tally, Option<f64>) -> Result<()> + Send),
    gauge: Gauge,
}

impl<A: Appender> Job<'_, A> {
    /// Encodes blocks on any thread, and writes them in order.
    fn run<P: Send>(
        self,
        reader: Reader,
        encode: impl Fn(Block, Vec<Added>) -> Result<P> + Sync,
        mut write: impl FnMut(P) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |chunk: Chunk| {
            let block = chunk.into_block();
            let (added, tally) = self.appender.cells(&block);
            Ok((encode(block, added)?, tally))
        };
        for_each_in_order(reader, self.threads, work, |(piece, tally)| {
            (self.tally)(tally, self.gauge.share())?;
            write(piece)
        })
    }

    /// Writes a format that is just one row after another.
    fn stream(
        self,
        reader: Reader,
        mut out: impl Write + Send,
        gzip: bool,
        head: Vec<u8>,
        rows: impl Fn(&Block, &[Added]) -> Vec<u8> + Sync,
    ) -> Result<()> {
        let first = |block| rows(block, &self.appender.cells(block).0);
        let packing =
            gzip.then(|| Packing::best_for(&reader.sample().map(first).unwrap_or_default()));
        let pack = |bytes: Vec<u8>| match packing {
            Some(packing) => packing.compress(&bytes).map_err(write_error),
            None => Ok(bytes),
        };
        let mut write = |bytes: Vec<u8>| out.write_all(&bytes).map_err(write_error);
        write(pack(head)?)?;
        self.run(reader, |block, added| pack(rows(&block, &added)), &mut write)?;
        write(if gzip { crate::gzip::END.into() } else { Vec::new() })
    }
}

/// Adds no columns.
impl Appender for () {
    type Tally = ();

    fn columns(&self) -> &[Column] {
        &[]
    }

    fn reads(&self) -> Vec<usize> {
        Vec::new()
    }

    fn cells(&self, _: &Block) -> (Vec<Added>, ()) {
        (Vec::new(), ())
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
    let reader = Reader::of_grid(rows.into_iter().zip(2..).map(row).collect());
    let names = header.iter().map(|&name| name.to_owned()).collect();
    let layout = Layout::new(Some((names, 1)), header.len());
    let output = Output { format, whole_file: false, threads: 1 };
    append((reader, &layout), &(), out, output, |(), _| Ok(()))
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
