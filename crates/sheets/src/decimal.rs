//! Numbers in cells. Only the rest of the file can say what `1,234` means.

use std::borrow::Cow;
use std::str::FromStr;

use repliq_core::reported::Number;
use repliq_core::{Error, Result};

use crate::Cell;

/// The decimal mark of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Decimal {
    /// Points, so `1,234` is over a thousand.
    Point,
    /// Commas, with points between thousands, so `1.234` is over a thousand.
    Comma,
    /// Commas, with no sign of what a point means, so `1.234` is ambiguous.
    CommaAlone,
    /// Both or neither, so `1,234` is ambiguous.
    #[default]
    Unknown,
}

impl Decimal {
    /// The mark that these cells show.
    pub fn of<'a>(cells: impl IntoIterator<Item = Cell<'a>>) -> Self {
        let (mut point, mut comma, mut grouping_point) = (false, false, false);
        for cell in cells {
            let Cell::Text(text) = cell else { continue };
            let digits = digits(text.trimmed());
            match shape(digits) {
                Shape::Marked(b'.') => point = true,
                Shape::Marked(_) => {
                    comma = true;
                    grouping_point |= digits.contains(&b'.');
                }
                Shape::Either(_) | Shape::Other => {}
            }
        }
        match (point, comma) {
            (true, false) => Self::Point,
            (false, true) if grouping_point => Self::Comma,
            (false, true) => Self::CommaAlone,
            _ => Self::Unknown,
        }
    }

    /// Whether the mark is a comma.
    #[inline]
    pub fn is_comma(self) -> bool {
        matches!(self, Self::Comma | Self::CommaAlone)
    }

    /// The value of a cell that is a number and nothing else, or NaN. It is quick, and leaves
    /// every doubtful case to [`number`](Self::number).
    #[inline]
    pub fn plain(self, cell: Cell<'_>) -> f64 {
        match cell {
            Cell::Number(number) => number,
            Cell::Text(text) if self.is_comma() => with_comma(text.trimmed()).unwrap_or(f64::NAN),
            Cell::Text(text) => fast_float2::parse(text.trimmed()).unwrap_or(f64::NAN),
            _ => f64::NAN,
        }
    }

    /// The number in a cell, or `None` if it is missing.
    pub fn number(self, cell: Cell<'_>) -> Result<Option<f64>> {
        match self.plain(cell) {
            plain if plain.is_finite() => Ok(Some(plain)),
            _ if cell.is_missing() => Ok(None),
            _ => Ok(Some(self.printed(cell)?.value)),
        }
    }

    /// The number in a cell with its rounding, in any typography and with any significance stars.
    pub fn printed(self, cell: Cell<'_>) -> Result<Number> {
        let value = self.plain(cell);
        if value.is_normal() {
            return Ok(Number { value, rounding: rounding(cell), span: None });
        }
        let text = cell.to_text();
        let number = repliq_grammar::parse_number(&self.settle(text.trim().trim_end_matches('*'))?);
        number.map(|number| Number { span: None, ..number }).map_err(|error| error.at(None))
    }

    /// The rule for a cell that holds a count, in which `1,234` and `1.234` can only be thousands.
    #[must_use]
    pub fn for_count(self, cell: Cell<'_>) -> Self {
        let Cell::Text(text) = cell else { return self };
        match (shape(digits(text.trimmed())), self) {
            (Shape::Either(b','), Self::Unknown) => Self::Point,
            (Shape::Either(b'.'), Self::CommaAlone) => Self::Comma,
            _ => self,
        }
    }

    /// The rule for a cell that is never in the thousands, so that `1,960` can only be a fraction.
    #[must_use]
    pub fn for_small(self, cell: Cell<'_>) -> Self {
        match cell {
            Cell::Text(text) => match shape(digits(text.trimmed())) {
                Shape::Either(b',') => Self::Comma,
                Shape::Either(_) => Self::Point,
                _ => self,
            },
            _ => self,
        }
    }

    /// Rewrites a number with a decimal point and no marks between thousands. Any other text is
    /// only trimmed.
    pub fn settle(self, text: &str) -> Result<Cow<'_, str>> {
        let text = text.trim();
        let mark = match (shape(digits(text.as_bytes())), self) {
            (Shape::Other, _) => return Ok(text.into()),
            (Shape::Marked(mark), _) => mark,
            (Shape::Either(b','), Self::Unknown) | (Shape::Either(b'.'), Self::CommaAlone) => {
                let (small, large) = (text.replace(',', "."), text.replace([',', '.'], ""));
                return Err(Error::ambiguous(format!("`{text}` could be {small} or {large}"))
                    .help("use one decimal mark throughout, and no mark between thousands"));
            }
            (Shape::Either(_), _) if self.is_comma() => b',',
            (Shape::Either(_), _) => b'.',
        };
        Ok(match mark {
            b',' => text.replace('.', "").replace(',', ".").into(),
            _ if text.contains(',') => text.replace(',', "").into(),
            _ => text.into(),
        })
    }
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "point" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err(Error::unreadable(format!("`{text}` is not a decimal mark"))
                .help("use point or comma")
                .field("decimal")),
        }
    }
}

/// Whether a cell is a number under either decimal mark.
pub(crate) fn is_numeral(cell: Cell<'_>) -> bool {
    match cell {
        Cell::Number(_) => true,
        Cell::Text(text) => {
            let digits = digits(text.trimmed());
            all_digits(digits) || shape(digits) != Shape::Other
        }
        _ => false,
    }
}

/// Half a unit of a plain number's last digit. A float is taken as printed at its shortest.
fn rounding(cell: Cell<'_>) -> f64 {
    let mut buffer = zmij::Buffer::new();
    let text = match cell {
        Cell::Text(text) => text.trimmed(),
        Cell::Number(number) => crate::cell::shortest(number, &mut buffer).as_bytes(),
        _ => return 0.0,
    };
    let mut parts = text.splitn(2, |byte| byte.eq_ignore_ascii_case(&b'e'));
    let digits = parts.next().unwrap_or_default();
    let decimals = digits.iter().rev().position(|byte| b".,".contains(byte)).unwrap_or(0);
    let exponent: f64 = parts.next().and_then(|text| fast_float2::parse(text).ok()).unwrap_or(0.0);
    0.5 * 10_f64.powf(exponent - decimals as f64)
}

fn with_comma(text: &[u8]) -> Option<f64> {
    let mut copy = [0; 40];
    let copy = copy.get_mut(..text.len())?;
    for (to, &from) in copy.iter_mut().zip(text) {
        *to = match from {
            b',' => b'.',
            b'.' => return None,
            other => other,
        };
    }
    fast_float2::parse(copy).ok()
}

/// What a number's points and commas say about the decimal mark.
#[derive(PartialEq)]
enum Shape {
    /// This is the decimal mark, whether or not it is printed: `0,5`, `1.234,5`, `1.234.567`.
    Marked(u8),
    /// This mark could be either kind: `1,234`.
    Either(u8),
    /// It has no mark, or is no number.
    Other,
}

/// A number without its sign, `<`, stars or exponent.
fn digits(mut text: &[u8]) -> &[u8] {
    const SIGNS: [&str; 9] = ["-", "+", "<", ">", "=", " ", "−", "≤", "≥"];
    while let Some(rest) = SIGNS.iter().find_map(|sign| text.strip_prefix(sign.as_bytes())) {
        text = rest;
    }
    while let [rest @ .., b'*' | b' '] = text {
        text = rest;
    }
    match text.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) {
        Some(at) if fast_float2::parse::<f64, _>(&text[at + 1..]).is_ok() => &text[..at],
        _ => text,
    }
}

fn shape(digits: &[u8]) -> Shape {
    let Some(at) = digits.iter().rposition(|byte| b".,".contains(byte)) else {
        return Shape::Other;
    };
    let (whole, mark, fraction) = (&digits[..at], digits[at], &digits[at + 1..]);
    let other = if mark == b'.' { b',' } else { b'.' };
    let decimal =
        all_digits(fraction) && (whole.is_empty() || all_digits(whole) || grouped(whole, other));
    match (decimal, grouped(digits, mark)) {
        (true, true) => Shape::Either(mark),
        (true, false) => Shape::Marked(mark),
        (false, true) => Shape::Marked(other),
        (false, false) => Shape::Other,
    }
}

/// Whether `mark` stands between thousands.
fn grouped(digits: &[u8], mark: u8) -> bool {
    let mut groups = digits.split(|&byte| byte == mark);
    groups.next().is_some_and(|first| all_digits(first) && first.len() <= 3 && first[0] != b'0')
        && groups.all(|group| group.len() == 3 && all_digits(group))
}

fn all_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}
