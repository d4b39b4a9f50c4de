//! Cuts a stream of text into chunks of whole rows.

use std::io::{ErrorKind, Read};
use std::mem;

use repliq_core::{Error, Result};

use super::split::split;
use super::survey::Survey;
use super::{Dialect, Lines};
use crate::block::{Block, Chunk, Pending};
use crate::limits;
use crate::source::read_error;

/// Small enough that a chunk, its index and its output stay in a core's own cache.
const CHUNK_BYTES: usize = 128 << 10;

pub(crate) struct Stream {
    source: Box<dyn Read + Send>,
    /// Bytes that have been read but not handed out. They start a row.
    pub(super) buffer: Vec<u8>,
    pub(super) line: u64,
    pub(super) ended: bool,
}

/// Whole rows with no quotes in them.
pub(crate) struct Unsplit {
    bytes: Vec<u8>,
    line: u64,
    dialect: Dialect,
}

impl Unsplit {
    pub fn split(self) -> Lines {
        split(self.bytes, self.line, self.dialect, true).0
    }
}

impl Stream {
    pub(super) fn new(source: Box<dyn Read + Send>) -> Self {
        Self { source, buffer: Vec::new(), line: 1, ended: false }
    }

    /// Reads another chunk's worth, or more if the buffer is already long.
    pub(super) fn fill(&mut self) -> Result<()> {
        let mut filled = self.buffer.len();
        if filled > limits::ROW_BYTES {
            let limit = limits::ROW_BYTES >> 20;
            return Err(Error::too_large(format!("line {} is longer than {limit} MB", self.line))
                .help("a table has one row on each line"));
        }
        self.buffer.resize(CHUNK_BYTES.max(2 * filled), 0);
        while !self.ended && filled < self.buffer.len() {
            match self.source.read(&mut self.buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => filled += count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(read_error(cause)),
            }
        }
        self.buffer.truncate(filled);
        Ok(())
    }

    pub fn next(&mut self, dialect: Dialect) -> Result<Option<Chunk>> {
        loop {
            self.fill()?;
            if self.buffer.is_empty() {
                return Ok(None);
            }
            if let Some(chunk) = self.cut(dialect) {
                return Ok(Some(chunk));
            }
        }
    }

    /// Where there are quotes, only splitting can tell which line breaks end a row.
    fn split_now(&mut self, dialect: Dialect) -> Option<Chunk> {
        let (lines, rest) = split(mem::take(&mut self.buffer), self.line, dialect, self.ended);
        self.buffer = rest;
        self.line += lines.line_count;
        (lines.len() > 0).then(|| Block::from(lines).into())
    }

    /// Takes the buffer's whole rows, if it has any.
    fn cut(&mut self, dialect: Dialect) -> Option<Chunk> {
        let end = if self.ended {
            self.buffer.len()
        } else {
            // A last CR may be half of a CRLF.
            let whole = self.buffer.strip_suffix(b"\r").unwrap_or(&self.buffer);
            memchr::memrchr2(b'\n', b'\r', whole)? + 1
        };
        let survey = Survey::of(&self.buffer[..end]);
        if survey.has_quotes {
            return self.split_now(dialect);
        }
        let rest = self.buffer.split_off(end);
        let (bytes, line) = (mem::replace(&mut self.buffer, rest), self.line);
        self.line += survey.lines;
        Some(Chunk(Pending::Text(Unsplit { bytes, line, dialect })))
    }
}
