//! Cuts a stream of bytes into pieces that can be scanned apart.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memmem::rfind;
use repliq_core::Result;

use super::{Content, MAX_DOCUMENT, decode, too_large, unreadable};

/// How many bytes are read at a time. A paper is shorter, so it is never cut.
const PIECE: usize = 256 << 10;

pub(super) struct Pieces {
    source: Box<dyn Read + Send>,
    held: Vec<u8>,
    ended: bool,
}

impl Pieces {
    pub fn new(source: Box<dyn Read + Send>) -> Result<Self> {
        // This drops a byte-order mark and turns UTF-16 into UTF-8; other bytes pass as they are.
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let mut pieces =
            Self { source: Box::new(source), held: Vec::with_capacity(16 << 10), ended: false };
        pieces.fill()?;
        Ok(pieces)
    }

    /// The first bytes, which show the format.
    pub fn start(&self) -> &[u8] {
        &self.held[..self.held.len().min(1024)]
    }

    fn fill(&mut self) -> Result<()> {
        let count = (&mut self.source)
            .take(PIECE as u64)
            .read_to_end(&mut self.held)
            .map_err(unreadable)?;
        self.ended = count < PIECE;
        Ok(())
    }

    pub fn whole(mut self) -> Result<Vec<u8>> {
        while !self.ended && self.held.len() <= MAX_DOCUMENT {
            self.fill()?;
        }
        if self.held.len() > MAX_DOCUMENT {
            Err(too_large("the file", MAX_DOCUMENT))
        } else {
            Ok(self.held)
        }
    }

    /// The bytes up to the place that `cut` finds in the last that were read.
    fn next(&mut self, cut: fn(&[u8]) -> Option<usize>) -> Option<Result<Vec<u8>>> {
        while !self.ended {
            let fresh = self.held.len().saturating_sub(PIECE);
            let piece = cut(&self.held[fresh..]).map(|at| {
                let mut rest = Vec::with_capacity(self.held.len() - fresh - at + PIECE);
                rest.extend(self.held.drain(fresh + at..));
                std::mem::replace(&mut self.held, rest)
            });
            let filled = if self.held.len() > MAX_DOCUMENT {
                Err(too_large("a line", MAX_DOCUMENT))
            } else {
                self.fill()
            };
            if let Err(error) = filled {
                (self.held, self.ended) = (Vec::new(), true);
                return Some(Err(error));
            }
            if piece.is_some() {
                return piece.map(Ok);
            }
        }
        (!self.held.is_empty()).then(|| Ok(std::mem::take(&mut self.held)))
    }

    /// Text, cut between paragraphs where it has any.
    pub fn prose(mut self) -> impl Iterator<Item = Result<Content>> + Send {
        let cut = |bytes: &[u8]| {
            let after = |mark: &str| rfind(bytes, mark.as_bytes()).map(|at| at + mark.len());
            let whole_character =
                || bytes.iter().rposition(|byte| byte & 0xc0 != 0x80).or(Some(bytes.len()));
            ["\n\n", "\n\r\n", ".\n", ".\r\n", "). ", "\n", " "]
                .into_iter()
                .find_map(after)
                .or_else(whole_character)
        };
        let mut seen = 0;
        std::iter::from_fn(move || {
            Some(self.next(cut)?.map(|bytes| {
                let (offset, text) = (seen, decode(&bytes).into_owned());
                seen += text.chars().count();
                Content::Text { offset, text }
            }))
        })
    }

    /// Whole lines.
    pub fn records(mut self) -> impl Iterator<Item = Result<Content>> + Send {
        let mut line = 1;
        std::iter::from_fn(move || {
            Some(self.next(|bytes| memchr::memrchr(b'\n', bytes).map(|at| at + 1))?.map(|bytes| {
                let first_line = line;
                line += memchr::memchr_iter(b'\n', &bytes).count() as u64;
                Content::Records { first_line, bytes }
            }))
        })
    }
}
