//! Measuring and wrapping text without a font at hand.

use unicode_width::UnicodeWidthChar;

/// Fonts that share their letters' widths, so text measures the same wherever it is shown.
pub const FAMILY: &str = "'Liberation Sans',Arial,Helvetica,sans-serif";

/// The widths of the printable ASCII characters, in hundredths of the font's size.
const WIDTHS: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 20, 34, 34, 39, 59, 28, 34, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 59, 59, 59, 56, 102, 67, 67, 73, 73, 67, 62, 78, 73, 28, 50, 67, 56, 84, 73,
    78, 67, 78, 73, 67, 62, 73, 67, 95, 67, 67, 62, 28, 28, 28, 47, 56, 34, 56, 56, 50, 56, 56, 28,
    56, 56, 23, 23, 50, 23, 84, 56, 56, 56, 56, 34, 50, 28, 56, 50, 73, 50, 50, 50, 34, 26, 34, 59,
];
/// A bold letter is at most this much wider, in the same hundredths.
const BOLDER: f64 = 6.0;

/// A size and weight of type.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f64,
    pub is_bold: bool,
    pub is_muted: bool,
}

impl Font {
    pub const BODY: Self = Self { size: 13.0, is_bold: false, is_muted: false };
    pub const BOLD: Self = Self { is_bold: true, ..Self::BODY };
    pub const TITLE: Self = Self { size: 15.0, ..Self::BOLD };
    pub const SMALL: Self = Self { size: 12.0, is_muted: true, ..Self::BODY };

    /// The height of a line.
    pub fn leading(self) -> f64 {
        self.size + 4.0
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.width_of(letter)).sum()
    }

    /// The width of the widest of `texts`.
    pub fn widest<'a>(self, texts: impl IntoIterator<Item = &'a String>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    fn width_of(self, letter: char) -> f64 {
        let hundredths = match (letter, letter.width()) {
            (' '..='~', _) => WIDTHS[letter as usize - 0x20],
            ('−' | '×' | '≤' | '≥' | 'à'..='ÿ', _) => 60,
            (_, Some(0)) => 0,
            (_, Some(1)) if letter.is_lowercase() => 68,
            _ => 100,
        };
        (f64::from(hundredths) + if self.is_bold { BOLDER } else { 0.0 }) * self.size / 100.0
    }

    /// `text` in at most `most` lines of `width`, with an ellipsis for what does not fit.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while !rest.is_empty() {
            let end = self.fitting(rest, width);
            if end < rest.len() && lines.len() + 1 >= most {
                let end = self.fitting(rest, width - self.width("…"));
                lines.push(format!("{}…", rest[..end].trim_end()));
                break;
            }
            let breaks_here = rest[end..].chars().next().is_none_or(|next| next == ' ');
            let end = rest[..end].rfind(' ').filter(|_| !breaks_here).unwrap_or(end);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// How many bytes of `text` fit in `width`; its first character always does.
    fn fitting(self, text: &str, width: f64) -> usize {
        let mut used = 0.0;
        let overflow = text.char_indices().find(|&(at, letter)| {
            used += self.width_of(letter);
            at > 0 && used > width + 1e-6
        });
        overflow.map_or(text.len(), |(at, _)| at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_then_within_them_then_stop() {
        let wrap = |text| Font::BODY.wrap(text, Font::BODY.width("0000 00"), 2);
        assert_eq!(wrap("0000 00 000"), ["0000 00", "000"]);
        assert_eq!(wrap("000 0000"), ["000", "0000"]);
        assert_eq!(wrap("00000000000000000000"), ["000000", "0000…"]);
        assert!(wrap(" ").is_empty());
    }
}
