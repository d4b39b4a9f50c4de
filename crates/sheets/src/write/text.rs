//! Delimited text. Where the separator stays the same, the user's bytes are copied as they are.

use std::borrow::Cow;
use std::ops::Range;

use super::page::Page;
use super::{Added, Column};
use crate::block::Rows;
use crate::cell::shortest;
use crate::{Block, Cell, Layout, RowKind, Separator};

/// The usual length of a probability, with its separator.
const NUMBER_BYTES: usize = 21;

/// How many rows have their numbers written at once.
const RUN: usize = 64;

pub(super) struct Style {
    separator: Separator,
    width: usize,
    verbatim: bool,
    decimal_comma: bool,
    line_end: &'static [u8],
}

impl Style {
    pub fn new(layout: &Layout, separator: Separator) -> Self {
        let head = layout.text.as_ref();
        Self {
            separator,
            width: layout.header.len(),
            verbatim: layout.separator() == Some(separator),
            decimal_comma: head.is_some()
                && layout.decimal.is_comma()
                && separator != Separator::Comma,
            line_end: if head.is_some_and(|head| head.crlf) { b"\r\n" } else { b"\n" },
        }
    }

    pub fn head(&self, layout: &Layout, added: &[Column], keep_title: bool) -> Vec<u8> {
        let mut out = Page::with_room(0);
        if let Some(head) = &layout.text {
            out.put(if head.byte_order_mark { "\u{feff}" } else { "" }.as_bytes());
            out.put(if keep_title { &head.preamble[..] } else { &[] });
        }
        match &layout.text {
            Some(head) if self.verbatim => out.put(&head.line),
            // A header that is not UTF-8 has to stay in the encoding of the rows below it.
            Some(head) if str::from_utf8(&head.line).is_err() => {
                let names =
                    layout.header.iter().map(|name| encoding_rs::WINDOWS_1252.encode(name).0);
                self.fields(&mut out, names);
            }
            _ => self.fields(&mut out, layout.header.iter().map(|name| name.as_bytes().into())),
        }
        for column in added {
            out.push(self.separator.byte());
            self.word(&mut out, &column.name);
        }
        out.put(self.line_end);
        out.into_bytes()
    }

    pub fn rows(&self, block: &Block, added: &[Added]) -> Vec<u8> {
        let own = if let Rows::Text(lines) = &block.0 { lines.size() } else { 0 };
        let mut out = Page::with_room(own + block.len() * added.len() * NUMBER_BYTES);
        let mut buffers: Vec<_> = (0..RUN * added.len()).map(|_| zmij::Buffer::new()).collect();
        for start in (0..block.len()).step_by(RUN) {
            let rows = start..block.len().min(start + RUN);
            let digits = digits(added, rows.clone(), &mut buffers);
            for (at, row) in rows.enumerate() {
                if self.own_part(&mut out, block, row) {
                    for (column, digits) in added.iter().zip(&digits) {
                        out.push(self.separator.byte());
                        match column {
                            Added::Numbers(_) => self.number(&mut out, digits[at]),
                            Added::Texts { .. } => self.word(&mut out, column.text(row)),
                        }
                    }
                }
                for &byte in self.line_end {
                    out.push(byte);
                }
            }
        }
        out.into_bytes()
    }

    /// Writes a row's own cells; false if it is a line that takes no more.
    #[inline(always)]
    fn own_part(&self, out: &mut Page, block: &Block, row: usize) -> bool {
        let Rows::Text(lines) = &block.0 else {
            self.cells(out, block, row);
            return true;
        };
        match (lines.kind(row), lines.width(row)) {
            (RowKind::Data | RowKind::Short(_), width) if self.verbatim => {
                out.put(lines.raw(row, 0, width.min(self.width)));
                (width..self.width).for_each(|_| out.push(self.separator.byte()));
            }
            (RowKind::Comment, width) | (RowKind::Blank, width @ 0..=1) => {
                out.put(lines.raw(row, 0, width));
                return false;
            }
            _ => self.cells(out, block, row),
        }
        true
    }

    fn cells(&self, out: &mut Page, block: &Block, row: usize) {
        for column in 0..self.width {
            if column > 0 {
                out.push(self.separator.byte());
            }
            match block.kept_cell(row, column) {
                Cell::Text(text) => self.field(out, &text.unescape()),
                Cell::Number(number) => {
                    self.field(out, shortest(number, &mut zmij::Buffer::new()).as_bytes())
                }
                other => self.field(out, other.to_text().as_bytes()),
            }
        }
    }

    fn fields<'a>(&self, out: &mut Page, fields: impl Iterator<Item = Cow<'a, [u8]>>) {
        for (column, field) in fields.enumerate() {
            if column > 0 {
                out.push(self.separator.byte());
            }
            self.field(out, &field);
        }
    }

    #[inline]
    fn field(&self, out: &mut Page, text: &[u8]) {
        if text.is_empty() && self.separator == Separator::Spaces {
            out.put(b"NA");
        } else if text.iter().any(|&byte| byte == b'"' || self.separator.ends_cell(byte)) {
            out.push(b'"');
            for &byte in text {
                out.push(byte);
                if byte == b'"' {
                    out.push(byte);
                }
            }
            out.push(b'"');
        } else {
            out.put(text);
        }
    }

    /// Our own text, which stays one word for programs that split lines at spaces.
    #[inline]
    fn word(&self, out: &mut Page, text: &str) {
        if self.separator == Separator::Spaces && text.contains(' ') {
            self.field(out, text.replace(' ', "_").as_bytes());
        } else {
            self.field(out, text.as_bytes());
        }
    }

    #[inline(always)]
    fn number(&self, out: &mut Page, digits: &str) {
        if digits.is_empty() {
            self.field(out, b"");
        } else if self.decimal_comma {
            digits.bytes().for_each(|byte| out.push(if byte == b'.' { b',' } else { byte }));
        } else {
            out.put(digits.as_bytes());
        }
    }
}

/// The digits of each column's numbers in a run of rows. Copying digits the moment they have been
/// written stalls the processor, so a run is written first and copied afterwards.
fn digits<'a>(
    added: &[Added],
    rows: Range<usize>,
    buffers: &'a mut [zmij::Buffer],
) -> Vec<[&'a str; RUN]> {
    let of_column = |(column, buffers): (&Added, &'a mut [zmij::Buffer])| {
        let mut digits = [""; RUN];
        if let Added::Numbers(numbers) = column {
            for ((digits, buffer), &number) in
                digits.iter_mut().zip(buffers).zip(&numbers[rows.clone()])
            {
                *digits = if number.is_nan() { "" } else { buffer.format(number) };
            }
        }
        digits
    };
    added.iter().zip(buffers.chunks_mut(RUN)).map(of_column).collect()
}
