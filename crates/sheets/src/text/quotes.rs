//! Decides whether a quote at the start of a cell really opens a quoted cell.
//!
//! A stray quote must never swallow the rows below it, so a quote counts only if it is closed
//! properly and what it encloses is not simply more rows.

use super::{Dialect, Separator, is_line_end};

/// The longest quoted cell, in bytes.
pub(super) const MAX_QUOTED: usize = 4 << 20;

pub(super) enum Quote {
    /// The cell is quoted, and this is the offset of the closing quote.
    Closed(usize),
    /// The quote is part of the text.
    Stray,
    /// The bytes end too soon to tell.
    Undecided,
}

/// Judges the quote at `open`. With `complete`, no more bytes will follow.
pub(super) fn judge(bytes: &[u8], open: usize, dialect: Dialect, complete: bool) -> Quote {
    let window = &bytes[..bytes.len().min(open + MAX_QUOTED)];
    // A quote inside a cell is doubled, or else, as R can write it, follows a backslash.
    for backslashes in [false, true] {
        let close = closing(window, open, backslashes);
        match close.map(|close| (close, next_byte(window, close + 1, dialect.separator))) {
            None | Some((_, None)) if !complete && window.len() == bytes.len() => {
                return Quote::Undecided;
            }
            Some((close, next)) if next.is_none_or(|next| dialect.separator.ends_cell(next)) => {
                let rows = holds_rows(&bytes[open + 1..close], dialect);
                return if rows { Quote::Stray } else { Quote::Closed(close) };
            }
            _ => {}
        }
    }
    Quote::Stray
}

/// The first quote after `open` that is not escaped.
fn closing(bytes: &[u8], open: usize, backslashes: bool) -> Option<usize> {
    let mut from = open + 1;
    loop {
        let at = from + memchr::memchr(b'"', &bytes[from..])?;
        from = match backslashes {
            true if bytes[at - 1] == b'\\' => at + 1,
            false if bytes.get(at + 1) == Some(&b'"') => at + 2,
            _ => return Some(at),
        };
    }
}

/// The byte at `from`, past any padding.
fn next_byte(bytes: &[u8], from: usize, separator: Separator) -> Option<u8> {
    bytes[from..].iter().copied().find(|&byte| byte != b' ' || separator == Separator::Spaces)
}

/// Whether text has exactly a row's worth of separators for each line break, as it does between
/// two stray quotes in one column. A comma of prose has a space after it, and is not counted.
fn holds_rows(text: &[u8], dialect: Dialect) -> bool {
    if dialect.width < 2 || memchr::memchr2(b'\n', b'\r', text).is_none() {
        return false;
    }
    let breaks = text.chunk_by(|&a, &b| is_line_end(a) == is_line_end(b));
    let breaks = breaks.filter(|run| is_line_end(run[0])).count();
    let separators = memchr::memchr_iter(dialect.separator.byte(), text)
        .filter(|&at| text.get(at + 1) != Some(&b' '));
    separators.count() == breaks * (dialect.width - 1)
}
