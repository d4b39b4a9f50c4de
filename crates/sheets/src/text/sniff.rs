//! Chooses the separator under which the start of a file looks most like a table.

use std::collections::HashSet;

use repliq_core::{Error, Result};

use super::split::split;
use super::survey::Survey;
use super::{Dialect, Lines, Separator, Stream, is_line_end};
use crate::block::Rows;
use crate::decimal::is_numeral;
use crate::header::{self, Header, Start};
use crate::{Block, Hints, Source};

/// How many lines, apart from comments, are enough to judge by.
const SAMPLE_LINES: usize = 20;
/// Past this, the lines in hand have to do.
const MAX_SAMPLE_BYTES: usize = 4 << 20;

/// Everything above a text table's data.
pub(crate) struct Head {
    pub dialect: Dialect,
    /// The lines above the header, as the file has them.
    pub preamble: Vec<u8>,
    /// The header, as the file has it.
    pub line: Vec<u8>,
    pub byte_order_mark: bool,
    pub crlf: bool,
}

/// Reads up to the first row of data, and gives the header's names and line number.
pub(crate) fn open(
    mut source: Source,
    hints: &Hints<'_>,
) -> Result<(Stream, Head, Option<Header>)> {
    let byte_order_mark = encoding_rs::Encoding::for_bom(&source.peek()?).is_some();
    let mut stream = Stream::new(source.into_text());
    while !stream.ended && !is_enough(&stream.buffer) {
        stream.fill()?;
    }
    refuse_binary(&stream.buffer)?;
    let trial = choose(&stream, hints)?;
    let (lines, start, row_names) = (trial.lines(), &trial.start, trial.row_names);
    let header = start.header.map(|row| {
        let unnamed = row_names.then(String::new);
        (unnamed.into_iter().chain(trial.block.names(row)).collect(), lines.line(row))
    });
    let first_break = memchr::memchr(b'\n', &stream.buffer);
    let head = Head {
        dialect: Dialect { separator: trial.separator, width: trial.width },
        preamble: stream.buffer[..lines.offset(start.header.unwrap_or(start.body))].to_vec(),
        line: start.header.map_or_else(Vec::new, |row| lines.raw(row, 0, lines.width(row)).into()),
        byte_order_mark,
        crlf: first_break.is_some_and(|at| stream.buffer[..at].ends_with(b"\r")),
    };
    let above = lines.offset(start.body);
    stream.line += Survey::of(&stream.buffer[..above]).lines;
    stream.buffer.drain(..above);
    Ok((stream, head, header))
}

fn is_enough(sample: &[u8]) -> bool {
    let lines = sample.split(|&byte| is_line_end(byte));
    let mut lines = lines.filter(|line| !line.is_empty() && line[0] != b'#');
    lines.nth(SAMPLE_LINES).is_some()
        || sample.len() >= MAX_SAMPLE_BYTES && sample.iter().copied().any(is_line_end)
}

fn refuse_binary(sample: &[u8]) -> Result<()> {
    let start = &sample[..sample.len().min(4096)];
    let controls = start.iter().filter(|&&byte| byte < 8).count();
    if controls > 2 + start.len() / 64 || start.starts_with(b"%PDF") {
        return Err(Error::unreadable("the file is not a table in any format that repliq reads")
            .help("save it as CSV, xlsx or Parquet; gzip is the only compression that is read"));
    }
    Ok(())
}

fn choose(stream: &Stream, hints: &Hints<'_>) -> Result<Trial> {
    let named = hints.separator.or_else(|| declared(&stream.buffer));
    let occurs = |separator: Separator| match separator {
        Separator::None => true,
        _ => stream.buffer.iter().any(|&byte| !is_line_end(byte) && separator.ends_cell(byte)),
    };
    let separators = Separator::ALL.into_iter().rev();
    let trials = separators
        .filter(|&separator| named.map_or_else(|| occurs(separator), |named| named == separator))
        .filter_map(|separator| Trial::new(stream, separator, hints))
        .filter(|trial| trial.width > 1 || trial.separator == Separator::None || named.is_some());
    let best = trials.max_by_key(Trial::merit).ok_or_else(crate::reader::empty)?;
    if named.is_none() && best.could_be_decimals() {
        return Err(Error::ambiguous(
            "each line could be two whole numbers or one number with a decimal comma",
        )
        .help("add a header line, such as `before,after` or `value`"));
    }
    Ok(best)
}

/// The separator that a first line such as `sep=;` gives to Excel.
fn declared(sample: &[u8]) -> Option<Separator> {
    let [byte, b'\r' | b'\n', ..] = sample.strip_prefix(b"sep=")? else { return None };
    Separator::ALL.into_iter().find(|separator| separator.byte() == *byte)
}

/// The start of a file, read with one separator.
struct Trial {
    separator: Separator,
    block: Block,
    start: Start,
    width: usize,
    /// Whether each row starts with a name that the header has no cell for, as R writes them.
    row_names: bool,
}

impl Trial {
    fn new(stream: &Stream, separator: Separator, hints: &Hints<'_>) -> Option<Self> {
        let dialect = Dialect { separator, width: 0 };
        let block = split(stream.buffer.clone(), 1, dialect, stream.ended).0.into();
        let start = header::find(&block, hints)?;
        let widest = || start.sample.iter().map(|&row| block.width(row)).max();
        let width = start.header.map(|row| block.width(row)).or_else(widest)?;
        let mut trial = Self { separator, block, start, width, row_names: false };
        trial.row_names = trial.has_row_names();
        trial.width += usize::from(trial.row_names);
        Some(trial)
    }

    fn lines(&self) -> &Lines {
        match &self.block.0 {
            Rows::Text(lines) => lines,
            _ => unreachable!("a trial is made from text"),
        }
    }

    /// Whether every row has one cell more than the header, and starts with a name of its own.
    fn has_row_names(&self) -> bool {
        let Some(header) = self.start.header else { return false };
        let (block, rows) = (&self.block, &self.start.sample);
        let quoted = self.lines().raw(header, 0, 1).starts_with(b"\"");
        let mut names = HashSet::new();
        // Unquoted, the extra cell is more likely to come from a decimal comma or a phrase.
        (quoted || self.width > 1 && self.separator != Separator::Comma)
            && rows.iter().any(|&row| !block.cell(row, self.width).is_blank())
            && rows.iter().all(|&row| {
                let name = block.cell(row, 0).to_text();
                let is_fraction = is_numeral(block.cell(row, 0)) && name.contains(['.', ',']);
                block.width(row) == self.width + 1 && !is_fraction && names.insert(name)
            })
    }

    /// The share of the sampled rows, in per cent, that pass `test`.
    fn share(&self, test: impl Fn(usize) -> bool) -> usize {
        let passed = self.start.sample.iter().filter(|&&row| test(row)).count();
        (100 * passed).checked_div(self.start.sample.len()).unwrap_or(100)
    }

    fn merit(&self) -> impl Ord + use<> {
        let block = &self.block;
        let even = self.share(|row| block.width(row) == self.width);
        let known = self.start.known;
        let spaced = self.separator == Separator::Spaces;
        // Words have spaces between them too, so spaces have to prove themselves.
        let fits =
            if spaced { even >= 50 && !self.splits_prose() } else { even >= 50 || known > 0 };
        let with_numbers = self.share(|row| block.cells(row).any(is_numeral));
        let all_numbers =
            self.share(|row| block.cells(row).all(|c| is_numeral(c) || c.is_missing()));
        let with_numbers = if self.start.sample.is_empty() { 0 } else { with_numbers };
        let has_letters = |name: &String| name.contains(char::is_alphabetic);
        let has_header =
            self.start.header.is_some_and(|row| block.names(row).iter().any(has_letters));
        let delimited = self.separator != Separator::None && !spaced;
        let named_columns = has_header && delimited && (known > 0 || !self.splits_prose());
        (fits, known > 0, named_columns, with_numbers, has_header, known, all_numbers, even)
    }

    /// Whether the separator cuts through results, as a comma or a space does in `F(1, 28) = 4.8`.
    fn splits_prose(&self) -> bool {
        let is_cut = |cell: crate::Cell<'_>| {
            let text = cell.to_text();
            text == "=" || text == "<" || text.matches('(').count() != text.matches(')').count()
        };
        self.share(|row| self.block.cells(row).any(is_cut)) >= 50
    }

    /// Whether this is a bare list in which every line is like `12,5`.
    fn could_be_decimals(&self) -> bool {
        let is_decimal = |row| {
            let line = self.lines().raw(row, 0, self.block.width(row));
            self.block.width(row) == 2
                && !line.contains(&b'.')
                && is_numeral(crate::Cell::Text(crate::Text::plain(line)))
        };
        self.separator == Separator::Comma
            && self.start.header.is_none()
            && self.share(is_decimal) == 100
    }
}
