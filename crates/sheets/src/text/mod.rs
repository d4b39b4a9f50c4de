//! Delimited text.

mod lines;
mod quotes;
mod sniff;
mod split;
mod stream;
mod survey;

use std::fmt;
use std::str::FromStr;

use repliq_core::{Error, Result};

pub(crate) use lines::Lines;
pub(crate) use sniff::{Head, open};
pub(crate) use stream::{Stream, Unsplit};

/// What stands between the cells of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// A tab.
    Tab,
    /// `;`.
    Semicolon,
    /// `,`.
    Comma,
    /// `|`.
    Bar,
    /// Any run of spaces and tabs.
    Spaces,
    /// Nothing: each line is one cell.
    None,
}

impl Separator {
    /// In order of preference, where they fit a file equally well.
    const ALL: [Self; 6] =
        [Self::Tab, Self::Semicolon, Self::Comma, Self::Bar, Self::None, Self::Spaces];

    #[inline]
    pub(crate) fn byte(self) -> u8 {
        match self {
            Self::Tab => b'\t',
            Self::Semicolon => b';',
            Self::Comma => b',',
            Self::Bar => b'|',
            Self::Spaces => b' ',
            Self::None => b'\n',
        }
    }

    /// Whether a cell ends at this byte.
    #[inline]
    pub(crate) fn ends_cell(self, byte: u8) -> bool {
        byte == self.byte() || is_line_end(byte) || self == Self::Spaces && byte == b'\t'
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tab => "tab",
            Self::Semicolon => "semicolon",
            Self::Comma => "comma",
            Self::Bar => "bar",
            Self::Spaces => "space",
            Self::None => "none",
        })
    }
}

impl FromStr for Separator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = if text == "\\t" { "\t" } else { text };
        let is_named = |separator: &Self| {
            text.as_bytes() == [separator.byte()]
                || text.eq_ignore_ascii_case(&separator.to_string())
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            Error::unreadable(format!("`{text}` is not a separator"))
                .help("use comma, semicolon, tab, bar, space or none")
                .field("separator")
        })
    }
}

/// How the lines of one file are split.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dialect {
    pub separator: Separator,
    /// How many cells a row should have; 0 until the header has been found.
    pub width: usize,
}

#[inline]
fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}
