//! One quick pass over text, for what has to be known before it is split.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

pub(super) struct Survey {
    /// How many lines end in it, with LF, CR or both.
    pub lines: u64,
    pub has_quotes: bool,
}

impl Survey {
    pub fn of(bytes: &[u8]) -> Self {
        dispatch!(Level::new(), simd => Self::with(simd, bytes))
    }

    #[inline(always)]
    fn with<S: Simd>(simd: S, bytes: &[u8]) -> Self {
        let (windows, last) = windows(bytes);
        let (mut lines, mut quotes, mut after_return) = (0, 0, 0);
        for window in windows.iter().chain([&last]) {
            let window = u8x64::from_slice(simd, window);
            let returns = window.simd_eq(b'\r').to_bitmask();
            let lone_feeds = window.simd_eq(b'\n').to_bitmask() & !(returns << 1 | after_return);
            lines += u64::from((returns | lone_feeds).count_ones());
            quotes |= window.simd_eq(b'"').to_bitmask();
            after_return = returns >> 63;
        }
        Self { lines, has_quotes: quotes != 0 }
    }
}

/// The whole windows of 64 bytes, and the rest filled up with zeros.
#[inline(always)]
pub(super) fn windows(bytes: &[u8]) -> (&[[u8; 64]], [u8; 64]) {
    let (windows, tail) = bytes.as_chunks();
    let mut last = [0; 64];
    last[..tail.len()].copy_from_slice(tail);
    (windows, last)
}
