//! Gzip as separate blocks (BGZF, SAM specification §4.1), which threads can compress apart and
//! which every gzip reader and tabix accept.

use std::io;

use flate2::{Compress, Compression, Crc, FlushCompress, Status};

/// The most text in a block, leaving room for text that does not shrink.
const BLOCK_BYTES: usize = 0xe000;
const MAX_BLOCK: usize = 0x1_0000;

/// The empty block that ends a file. Every block starts with the same 16 bytes.
pub(super) const END: [u8; 28] = [
    0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 0xff, 6, 0, b'B', b'C', 2, 0, 0x1b, 0, 3, 0, 0, 0, 0, 0, 0, 0,
    0, 0,
];

pub(super) fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    let mut deflate = Compress::new(Compression::fast(), false);
    for block in text.chunks(BLOCK_BYTES) {
        let start = out.len();
        out.reserve(MAX_BLOCK);
        out.extend(&END[..18]);
        deflate.reset();
        if deflate.compress_vec(block, &mut out, FlushCompress::Finish)? != Status::StreamEnd {
            return Err(io::Error::other("a block grew when it was compressed"));
        }
        let mut crc = Crc::new();
        crc.update(block);
        out.extend(crc.sum().to_le_bytes());
        out.extend(crc.amount().to_le_bytes());
        let last = u16::try_from(out.len() - start - 1).map_err(io::Error::other)?;
        out[start + 16..start + 18].copy_from_slice(&last.to_le_bytes());
    }
    Ok(out)
}
