//! One cell of any kind of table.

use std::borrow::Cow;

/// What spreadsheets, statistics programs and people write where there is no value.
const MISSING_MARKS: &[&str] = &[
    "", ".", "-", "--", "–", "—", "?", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "nr", "null",
    "none", "missing", "\\n", "#na", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?",
    "#null!",
];

/// A cell as the file holds it. Every cell of delimited text is [`Text`](Self::Text).
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    /// Nothing.
    Empty,
    /// A number.
    Number(f64),
    /// True or false.
    Bool(bool),
    /// A date or a time, in ISO 8601 form.
    Date(&'a str),
    /// Text.
    Text(Text<'a>),
}

impl<'a> Cell<'a> {
    /// The cell as text, padding included.
    pub fn to_text(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Number(number) => shortest(number, &mut zmij::Buffer::new()).to_owned().into(),
            Self::Bool(truth) => if truth { "TRUE" } else { "FALSE" }.into(),
            Self::Date(date) => date.into(),
            Self::Text(text) => text.decode(),
        }
    }

    /// Whether it holds nothing but spaces.
    pub fn is_blank(self) -> bool {
        match self {
            Self::Text(text) => text.trimmed().is_empty(),
            other => other == Self::Empty,
        }
    }

    /// Whether it is blank or a mark for a missing value, such as `NA`, `.` or `#N/A`.
    pub fn is_missing(self) -> bool {
        match self {
            Self::Empty => true,
            Self::Number(number) => number.is_nan(),
            Self::Bool(_) | Self::Date(_) => false,
            Self::Text(text) if matches!(text.bytes, [.., b'0'..=b'9']) => false,
            Self::Text(text) => {
                let text = text.decode();
                let text = text.trim();
                MISSING_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text))
            }
        }
    }
}

/// The shortest text that gives this number back.
pub(crate) fn shortest(number: f64, buffer: &mut zmij::Buffer) -> &str {
    let text = buffer.format(number);
    text.strip_suffix(".0").unwrap_or(text)
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Text::plain(text.as_bytes()))
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// The bytes of a text cell, which are unescaped and decoded only when they are asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Text<'a> {
    bytes: &'a [u8],
    quoted: bool,
}

impl<'a> Text<'a> {
    pub(crate) fn plain(bytes: &'a [u8]) -> Self {
        Self { bytes, quoted: false }
    }

    /// A field of delimited text, which may stand in quotes.
    #[inline]
    pub(crate) fn field(raw: &'a [u8]) -> Self {
        match raw.trim_ascii() {
            [b'"', bytes @ .., b'"'] => Self { bytes, quoted: true },
            _ => Self::plain(raw),
        }
    }

    #[inline]
    pub(crate) fn trimmed(self) -> &'a [u8] {
        self.bytes.trim_ascii()
    }

    /// The text in the file's own encoding.
    pub(crate) fn unescape(self) -> Cow<'a, [u8]> {
        if !self.quoted || !self.bytes.contains(&b'"') {
            return self.bytes.into();
        }
        let unescaped = [b'"', b'\\'].into_iter().find_map(|escape| self.without(escape));
        // Neither escape fits `"Big" and "small"`, whose outer quotes are part of the text.
        unescaped.unwrap_or_else(|| [b"\"", self.bytes, b"\""].concat()).into()
    }

    /// The text without the `escape` before each quote, unless some quote has none.
    fn without(self, escape: u8) -> Option<Vec<u8>> {
        let mut text = Vec::with_capacity(self.bytes.len());
        let mut bytes = self.bytes.iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            match bytes.next_if(|&next| byte == escape && next == b'"') {
                Some(quote) => text.push(quote),
                None if byte == b'"' => return None,
                None => text.push(byte),
            }
        }
        Some(text)
    }

    /// The text, read as UTF-8 or else as Windows-1252.
    pub fn decode(self) -> Cow<'a, str> {
        fn decode(bytes: &[u8]) -> Cow<'_, str> {
            str::from_utf8(bytes).map_or_else(
                |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
                Cow::Borrowed,
            )
        }
        match self.unescape() {
            Cow::Borrowed(bytes) => decode(bytes),
            Cow::Owned(bytes) => decode(&bytes).into_owned().into(),
        }
    }
}
