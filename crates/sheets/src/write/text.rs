//! Delimited text. Where the separator stays the same, the user's bytes are copied as they are.

use std::borrow::Cow;

use super::{Added, Column};
use crate::block::Rows;
use crate::{Block, Cell, Layout, RowKind, Separator};

/// The longest that a number can be, with its separator.
const NUMBER_BYTES: usize = 25;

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
        let mut out = Vec::new();
        if let Some(head) = &layout.text {
            out.extend(if head.byte_order_mark { "\u{feff}" } else { "" }.as_bytes());
            out.extend(if keep_title { &head.preamble[..] } else { &[] });
        }
        match &layout.text {
            Some(head) if self.verbatim => out.extend(&head.line),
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
        out.extend(self.line_end);
        out
    }

    pub fn rows(&self, block: &Block, added: &[Added]) -> Vec<u8> {
        let own = if let Rows::Text(lines) = &block.0 { lines.size() } else { 0 };
        let mut out = Vec::with_capacity(own + block.len() * added.len() * NUMBER_BYTES);
        for row in 0..block.len() {
            let kind = block.kind(row);
            if let Rows::Text(lines) = &block.0
                && (kind == RowKind::Comment || kind == RowKind::Blank && lines.width(row) <= 1)
            {
                out.extend_from_slice(lines.raw(row, 0, lines.width(row)));
            } else {
                self.own_cells(&mut out, block, row, kind);
                for column in added {
                    out.push(self.separator.byte());
                    match column {
                        Added::Numbers(numbers) => self.number(&mut out, numbers[row]),
                        Added::Texts(texts) => self.word(&mut out, &texts[row]),
                    }
                }
            }
            self.line_end.iter().for_each(|&byte| out.push(byte));
        }
        out
    }

    #[inline]
    fn own_cells(&self, out: &mut Vec<u8>, block: &Block, row: usize, kind: RowKind) {
        match &block.0 {
            Rows::Text(lines) if self.verbatim && kind == RowKind::Data => {
                let width = lines.width(row).min(self.width);
                out.extend_from_slice(lines.raw(row, 0, width));
                (width..self.width).for_each(|_| out.push(self.separator.byte()));
            }
            _ => self.fields(
                out,
                (0..self.width).map(|column| match block.kept_cell(row, column) {
                    Cell::Text(text) => text.unescape(),
                    other => other.to_text().into_owned().into_bytes().into(),
                }),
            ),
        }
    }

    fn fields<'a>(&self, out: &mut Vec<u8>, fields: impl Iterator<Item = Cow<'a, [u8]>>) {
        for (column, field) in fields.enumerate() {
            out.extend((column > 0).then_some(self.separator.byte()));
            self.field(out, &field);
        }
    }

    #[inline]
    fn field(&self, out: &mut Vec<u8>, text: &[u8]) {
        if text.is_empty() && self.separator == Separator::Spaces {
            out.extend(b"NA");
        } else if text.iter().any(|&byte| byte == b'"' || self.separator.ends_cell(byte)) {
            out.push(b'"');
            for &byte in text {
                out.extend(std::iter::repeat_n(byte, if byte == b'"' { 2 } else { 1 }));
            }
            out.push(b'"');
        } else {
            out.extend_from_slice(text);
        }
    }

    /// Our own text, which stays one word for programs that split lines at spaces.
    #[inline]
    fn word(&self, out: &mut Vec<u8>, text: &str) {
        if self.separator == Separator::Spaces && text.contains(' ') {
            self.field(out, text.replace(' ', "_").as_bytes());
        } else {
            self.field(out, text.as_bytes());
        }
    }

    #[inline]
    fn number(&self, out: &mut Vec<u8>, number: f64) {
        if number.is_nan() {
            return self.field(out, b"");
        }
        let start = out.len();
        out.extend_from_slice(zmij::Buffer::new().format(number).as_bytes());
        if self.decimal_comma
            && let Some(point) = out[start..].iter_mut().find(|byte| **byte == b'.')
        {
            *point = b',';
        }
    }
}
