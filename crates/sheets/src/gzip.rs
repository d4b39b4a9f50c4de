//! Gzip. It is written as separate blocks (BGZF, SAM specification §4.1), which threads can
//! compress apart and which every gzip reader and tabix accept.

use std::io::{self, BufRead, Read};

use sirocco::deflate::Level;
use sirocco::{Format, inflate};
use zlib_rs::{DeflateConfig, ReturnCode, Strategy};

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

/// How blocks are compressed.
#[derive(Clone, Copy)]
pub(crate) enum Packing {
    /// With repeated strings found, as usual.
    Matches,
    /// With short codes for common bytes alone, which is quicker and as good for random digits.
    Codes,
}

impl Packing {
    /// The quicker one, unless it makes `sample` much larger.
    pub fn best_for(sample: &[u8]) -> Self {
        let size =
            |packing: Self| packing.compress(sample).map_or(usize::MAX, |out| out.len() / 20);
        if size(Self::Codes) * 20 < size(Self::Matches) * 21 { Self::Codes } else { Self::Matches }
    }

    pub fn compress(self, text: &[u8]) -> io::Result<Vec<u8>> {
        let config = DeflateConfig {
            strategy: Strategy::HuffmanOnly,
            window_bits: 31,
            ..DeflateConfig::new(1)
        };
        let mut out = Vec::with_capacity(text.len() / 2);
        for block in text.chunks(BLOCK_BYTES) {
            let member = match self {
                Self::Matches => sirocco::compress(Format::Gzip, Level::FASTEST, block),
                Self::Codes => {
                    let mut member = vec![0; zlib_rs::compress_bound(block.len()) + HEADER];
                    let (done, code) = zlib_rs::compress_slice(&mut member, block, config);
                    let length = done.len();
                    member.truncate(length);
                    Some(member).filter(|_| code == ReturnCode::Ok).ok_or(io::ErrorKind::Other)?
                }
            };
            let last = u16::try_from(member.len() - PLAIN_HEADER + HEADER - 1)
                .map_err(io::Error::other)?;
            out.extend_from_slice(&END[..HEADER - 2]);
            out.extend_from_slice(&last.to_le_bytes());
            out.extend_from_slice(&member[PLAIN_HEADER..]);
        }
        Ok(out)
    }
}

/// Reads one gzip member after another.
pub(crate) struct Members<R> {
    member: Option<inflate::Reader<R>>,
    /// Whether the last member must be an empty one. Nothing else shows a cut between two blocks.
    is_bgzf: bool,
}

impl<R: BufRead> Members<R> {
    /// `start` is the first few bytes of what is `compressed`.
    pub fn new(compressed: R, start: &[u8]) -> Self {
        let is_bgzf = matches!(start, [_, _, _, 4, _, _, _, _, _, _, _, _, b'B', b'C', ..]);
        Self { member: Some(inflate::Reader::new(Format::Gzip, compressed)), is_bgzf }
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let (is_last, is_empty) =
                (member.get_mut().fill_buf()?.is_empty(), member.decoder().total_out() == 0);
            if is_last && self.is_bgzf && !is_empty {
                return Err(io::Error::other(
                    "the bgzip file lacks its last block, so it was cut short",
                ));
            }
            let rest = self.member.take().filter(|_| !is_last).map(inflate::Reader::into_inner);
            self.member = rest.map(|rest| inflate::Reader::new(Format::Gzip, rest));
        }
        Ok(0)
    }
}
