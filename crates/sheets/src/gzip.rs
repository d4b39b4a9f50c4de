//! Gzip. It is written as separate blocks (BGZF, SAM specification §4.1), which threads can
//! compress apart and which every gzip reader and tabix accept.

use std::io::{self, BufRead, Read};

use sirocco::deflate::Level;
use sirocco::{Format, inflate};

/// The most text in a block. Even text that does not shrink then fits the 64 KB that are allowed.
const BLOCK_BYTES: usize = 0xff00;
/// A plain gzip header, which has no room for the block's size.
const PLAIN_HEADER: usize = 10;
const HEADER: usize = 18;

/// The empty block that ends a file. Every block starts with the same 16 bytes.
pub(crate) const END: [u8; 28] = [
    0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 0xff, 6, 0, b'B', b'C', 2, 0, 0x1b, 0, 3, 0, 0, 0, 0, 0, 0, 0,
    0, 0,
];

pub(crate) fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut out = Vec::with_capacity(text.len() / 2);
    for block in text.chunks(BLOCK_BYTES) {
        let member = sirocco::compress(Format::Gzip, Level::FASTEST, block);
        let last =
            u16::try_from(member.len() - PLAIN_HEADER + HEADER - 1).map_err(io::Error::other)?;
        out.extend_from_slice(&END[..HEADER - 2]);
        out.extend_from_slice(&last.to_le_bytes());
        out.extend_from_slice(&member[PLAIN_HEADER..]);
    }
    Ok(out)
}

/// Reads one gzip member after another.
pub(crate) struct Members<R>(Option<inflate::Reader<R>>);

impl<R: BufRead> Members<R> {
    pub fn new(compressed: R) -> Self {
        Self(Some(inflate::Reader::new(Format::Gzip, compressed)))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() || member.get_mut().fill_buf()?.is_empty() {
                return Ok(count);
            }
            self.0 = self.0.take().and_then(|done| Self::new(done.into_inner()).0);
        }
        Ok(0)
    }
}
