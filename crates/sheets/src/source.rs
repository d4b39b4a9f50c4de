//! Where a table's bytes come from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use repliq_core::{Error, ErrorCode, Result};

use crate::gzip::Members;

/// A file, standard input or bytes in memory. The content decides the format, never the name.
pub struct Source {
    stream: Box<dyn Read + Send>,
    /// The file itself, for a format that is not read from start to end.
    file: Option<File>,
    pub(crate) gauge: Gauge,
}

/// How much of a table has been read, in bytes or in rows.
#[derive(Clone, Default)]
pub(crate) struct Gauge {
    done: Arc<AtomicU64>,
    total: Option<u64>,
}

impl Gauge {
    pub fn of(total: u64) -> Self {
        Self { total: Some(total), ..Self::default() }
    }

    pub fn advance(&self, count: u64) {
        self.done.fetch_add(count, Ordering::Relaxed);
    }

    pub fn share(&self) -> Option<f64> {
        Some(self.done.load(Ordering::Relaxed) as f64 / self.total? as f64)
    }
}

impl Source {
    /// A file, or standard input if `path` is `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::stream(io::stdin()));
        }
        let refuse = |cause: io::Error| {
            Error::new(ErrorCode::Io, format!("cannot open {}: {cause}", path.display()))
        };
        let file = File::open(path).map_err(refuse)?;
        let metadata = file.metadata().map_err(refuse)?;
        if metadata.is_dir() {
            return Err(refuse(io::ErrorKind::IsADirectory.into()));
        }
        if !metadata.is_file() {
            return Ok(Self::stream(file));
        }
        let copy = file.try_clone().map_err(refuse)?;
        Ok(Self { file: Some(copy), ..Self::new(file, Gauge::of(metadata.len())) })
    }

    /// Bytes in memory.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let gauge = Gauge::of(bytes.len() as u64);
        Self::new(Cursor::new(bytes), gauge)
    }

    /// Any stream of bytes.
    pub fn stream(stream: impl Read + Send + 'static) -> Self {
        Self::new(stream, Gauge::default())
    }

    fn new(stream: impl Read + Send + 'static, gauge: Gauge) -> Self {
        Self { stream: Box::new(Counted(stream, gauge.clone())), file: None, gauge }
    }

    #[cfg(feature = "parquet")]
    pub(crate) fn take_file(&mut self) -> Option<File> {
        self.file.take()
    }

    /// The first few bytes, which are left to be read again.
    pub(crate) fn peek(&mut self) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        (&mut self.stream).take(16).read_to_end(&mut start).map_err(read_error)?;
        self.wrap(|rest| Cursor::new(start.clone()).chain(rest));
        Ok(start)
    }

    /// Unpacks it if it is gzip, and says whether it was.
    pub(crate) fn decompress(&mut self) -> Result<bool> {
        let start = self.peek()?;
        let is_gzip = start.starts_with(b"\x1f\x8b");
        if is_gzip {
            self.file = None;
            self.wrap(|stream| Members::new(BufReader::with_capacity(1 << 17, stream), &start));
        }
        Ok(is_gzip)
    }

    /// Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass as they are.
    pub(crate) fn into_text(self) -> Box<dyn Read + Send> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Box::new(decoder.utf8_passthru(true).strip_bom(true).build(self.stream))
    }

    /// All of its bytes, unless there are more than `most`.
    pub fn bytes_within(self, most: u64) -> Result<Vec<u8>> {
        let too_large = || Error::too_large(format!("the file is larger than {} MB", most >> 20));
        if self.gauge.total.is_some_and(|size| size > most) {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        self.stream.take(most + 1).read_to_end(&mut bytes).map_err(read_error)?;
        Some(bytes).filter(|bytes| bytes.len() as u64 <= most).ok_or_else(too_large)
    }

    fn wrap<R: Read + Send + 'static>(&mut self, wrap: impl FnOnce(Box<dyn Read + Send>) -> R) {
        self.stream = Box::new(wrap(std::mem::replace(&mut self.stream, Box::new(io::empty()))));
    }
}

/// A text file's bytes as text, by its byte-order mark or else as UTF-8.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

struct Counted<R>(R, Gauge);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.advance(count as u64);
        Ok(count)
    }
}

pub(crate) fn read_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Io, format!("cannot read the table: {cause}"))
}
