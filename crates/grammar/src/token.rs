//! The lexer, which folds the many ways of typesetting a sign into one token.

use std::ops::Range;

use repliq_core::reported::{Relation, Span};

use crate::word::{self, Spelling, Word};

/// What a token is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Tok {
    /// Digits, with the count of those before and after a decimal point.
    Numeral {
        whole: u8,
        decimals: u8,
    },
    Word(Word),
    /// A run of superscript digits, with its sign.
    Raised(i32),
    Relation(Relation),
    /// A hyphen, dash or minus sign.
    Dash,
    Plus,
    PlusMinus,
    Times,
    Caret,
    Tilde,
    Percent,
    Currency,
    Slash,
    Open,
    Close,
    Comma,
    Semicolon,
    Colon,
    Stop,
    Other,
    End,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub kind: Tok,
    pub span: Span,
}

#[rustfmt::skip]
const MARKUP: &[(&str, char)] = &[
    ("<i>", ' '), ("</i>", ' '), ("<b>", ' '), ("</b>", ' '), ("<em>", ' '), ("</em>", ' '),
    ("<sub>", ' '), ("</sub>", ' '), ("<sup>", '^'), ("</sup>", ' '),
    ("&lt;", '<'), ("&gt;", '>'), ("&le;", '≤'), ("&ge;", '≥'), ("&minus;", '−'), ("&ndash;", '–'),
    ("&times;", '×'), ("&plusmn;", '±'), ("&nbsp;", ' '), ("&thinsp;", ' '),
];

/// The tokens of a whole text.
pub(crate) fn all(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len().min(32));
    lex(text, 0..text.len(), &mut tokens);
    tokens
}

/// Appends the tokens of a stretch of text.
pub(crate) fn lex(text: &str, range: Range<usize>, tokens: &mut Vec<Token>) {
    let mut lexer = Lexer { text: &text[..range.end], at: range.start };
    while let Some(c) = lexer.peek() {
        let start = lexer.at;
        let kind = if c == ' ' {
            lexer.at += 1;
            continue;
        } else if is_letter(c) {
            lexer.word()
        } else if digit(c).is_some() || lexer.at_leading_point(c) {
            lexer.numeral()
        } else {
            let c = lexer.markup(c).unwrap_or_else(|| {
                lexer.at += c.len_utf8();
                c
            });
            if is_blank(c) {
                continue;
            }
            lexer.sign(c)
        };
        tokens.push(Token { kind, span: Span { start, end: lexer.at } });
    }
}

/// The value of a plain, subscript or full-width digit.
#[inline]
pub(crate) fn digit(c: char) -> Option<u8> {
    let zero = match c {
        '0'..='9' => '0',
        '₀'..='₉' => '₀',
        '０'..='９' => '０',
        _ => return None,
    };
    Some((c as u32 - zero as u32) as u8)
}

fn raised_digit(c: char) -> Option<i32> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c).map(|value| value as i32)
}

fn is_point(c: char) -> bool {
    matches!(c, '.' | '·' | '∙' | '⋅' | '•' | '‧' | '．' | '˙' | '\u{387}')
}

#[inline]
fn is_letter(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() } else { c.is_alphabetic() || c == '∆' }
}

/// Spaces, and marks that say nothing of a result: emphasis, significance stars, quotes and hats.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '*' | '_' | '\\' | '"' | '\'' | '`' | '∗' | '⁎' | '†' | '‡' | '\u{ad}')
        || matches!(c, '‘'..='”' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2063}')
        || matches!(c, '\u{feff}' | '\u{300}'..='\u{36f}')
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl Lexer<'_> {
    #[inline]
    fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.text[self.at..].chars().next(),
        }
    }

    fn second(&self) -> Option<char> {
        self.text[self.at..].chars().nth(1)
    }

    #[inline]
    fn eat(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let c = self.peek().filter(|&c| wanted(c))?;
        self.at += c.len_utf8();
        Some(c)
    }

    fn at_point(&self) -> bool {
        self.peek().is_some_and(is_point) && self.second().and_then(digit).is_some()
    }

    /// Whether a number such as `.05` starts here, and not the second half of `1..5`.
    fn at_leading_point(&self, c: char) -> bool {
        is_point(c) && self.at_point() && !self.text[..self.at].ends_with('.')
    }

    fn digits(&mut self) -> u8 {
        let mut count = 0u8;
        while self.eat(|c| digit(c).is_some()).is_some() {
            count = count.saturating_add(1);
        }
        count
    }

    fn numeral(&mut self) -> Tok {
        let whole = self.digits();
        let mut decimals = 0;
        if self.at_point() {
            self.eat(is_point);
            decimals = self.digits();
        }
        Tok::Numeral { whole, decimals }
    }

    fn word(&mut self) -> Tok {
        let (start, mut spelling) = (self.at, Spelling::default());
        while let Some(c) = self.eat(is_letter) {
            spelling.push(c);
        }
        if let Some(word) = self.dotted(&spelling) {
            return Tok::Word(word);
        }
        if matches!(self.peek(), Some('\'' | '’')) && self.second() == Some('s') {
            self.eat(|_| true);
            self.at += 1;
        }
        let word = spelling.word();
        if word == Word::Unknown {
            if spelling.is_minus() {
                return Tok::Dash;
            }
            let spelled = &self.text[start..self.at];
            if let Some(parts) = word::affixed(spelled) {
                return Tok::Word(Word::Name(parts));
            }
            if self.peek() == Some('$') && matches!(spelled, "US" | "AU" | "CA" | "NZ") {
                self.at += 1;
                return Tok::Currency;
            }
            self.rest_of_name();
        }
        Tok::Word(word)
    }

    /// The rest of `C.I.`, `d.f.` or `s.e.m.`.
    fn dotted(&mut self, first: &Spelling) -> Option<Word> {
        if first.len() != 1 {
            return None;
        }
        let (mut spelling, mut rest) = (*first, &self.text.as_bytes()[self.at..]);
        while let [b'.', letter, after @ ..] = rest
            && letter.is_ascii_alphabetic()
            && !after.first().is_some_and(u8::is_ascii_alphabetic)
            && spelling.len() < 4
        {
            spelling.push(char::from(*letter));
            rest = after;
        }
        if spelling.len() == 1 {
            return None;
        }
        self.at = self.text.len() - rest.len();
        if !self.at_point() {
            self.eat(|c| c == '.');
        }
        Some(spelling.word())
    }

    /// The digits in a name such as `HbA1c` or `IL-6`, which are no number.
    fn rest_of_name(&mut self) {
        let start = self.at;
        self.eat(|c| c == '-' || c == '‐');
        if self.digits() == 0 || self.at_point() {
            self.at = start;
        } else {
            while self.eat(|c| c.is_ascii_alphanumeric()).is_some() {}
        }
    }

    /// Takes markup that is left in Markdown and in exported abstracts, and gives the sign that it means.
    fn markup(&mut self, first: char) -> Option<char> {
        let (before, rest) = self.text.split_at(self.at);
        let (spelling, sign) = match first {
            '<' | '&' => *MARKUP.iter().find(|(spelling, _)| rest.starts_with(spelling))?,
            // Pandoc sets a subscript between tildes.
            '~' if before.ends_with(|c| is_letter(c) || c == '*' || c == '^') => ("~", '_'),
            '~' if !before.ends_with(' ')
                && rest[1..].trim_start().starts_with(['=', '<', '>']) =>
            {
                ("~", '_')
            }
            _ => return None,
        };
        self.at += spelling.len();
        Some(sign)
    }

    fn raised(&mut self, first: char) -> Tok {
        let mut value = raised_digit(first).unwrap_or(0);
        while let Some(digit) = self.eat(|c| raised_digit(c).is_some()).and_then(raised_digit) {
            value = value.saturating_mul(10).saturating_add(digit);
        }
        Tok::Raised(if first == '⁻' { -value } else { value })
    }

    fn sign(&mut self, c: char) -> Tok {
        match c {
            ',' | '，' => Tok::Comma,
            '(' | '[' | '{' | '（' | '［' | '₍' | '⟨' | '【' => Tok::Open,
            ')' | ']' | '}' | '）' | '］' | '₎' | '⟩' | '】' => Tok::Close,
            '=' | '＝' | '≈' | '≃' | '≅' | '꞊' | '═' => Tok::Relation(Relation::Equal),
            '<' | '≤' | '⩽' | '≦' | '＜' | '≪' | '˂' | '‹' => {
                Tok::Relation(Relation::Below)
            }
            '>' | '≥' | '⩾' | '≧' | '＞' | '≫' | '˃' | '›' => {
                Tok::Relation(Relation::Above)
            }
            '-' | '‐'..='―' | '−' | '－' | '﹣' | '˗' | '₋' => Tok::Dash,
            '+' => {
                let rest = &self.text[self.at..];
                let minus = ["/-", "/−", "/–", "-"].into_iter().find(|tail| rest.starts_with(tail));
                self.at += minus.map_or(0, str::len);
                if minus.is_some() { Tok::PlusMinus } else { Tok::Plus }
            }
            '±' => Tok::PlusMinus,
            '×' | '✕' | '⨯' | '·' | '⋅' | '∙' => Tok::Times,
            '^' => Tok::Caret,
            '&' => Tok::Word(Word::And),
            '~' | '∼' | '～' | '…' => Tok::Tilde,
            '.' if self.eat(|c| c == '.').is_some() => {
                self.eat(|c| c == '.');
                Tok::Tilde
            }
            '.' => Tok::Stop,
            '%' | '％' => Tok::Percent,
            '$' | '£' | '€' | '¥' | '₹' => Tok::Currency,
            '/' | '⁄' | '∕' => Tok::Slash,
            ';' | '；' | '|' => Tok::Semicolon,
            ':' | '：' => Tok::Colon,
            '°' | '‰' => {
                self.eat(|c| c == 'C' || c == 'F');
                Tok::Word(Word::Unit)
            }
            '⁻' | '⁺' | '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => self.raised(c),
            _ => Tok::Other,
        }
    }
}
