//! Numbers: signs, decimal commas, thousands separators and powers of ten.

use repliq_core::reported::{Number, Span};

use crate::cursor::Cursor;
use crate::token::{Tok, Token, digit};
use crate::word::Word;

/// A number with more digits than this is not read.
const MAX_DIGITS: u32 = 200;

/// What a number stands for, which settles what a comma or a space within it means.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Any quantity.
    Value,
    /// A limit, or a quantity that is the whole text, so that a space within it can only mark thousands.
    Lone,
    /// A whole number: every separator marks thousands.
    Count,
    /// Degrees of freedom: `1,234` is large and `27,5` is fractional.
    Df,
    /// At most 1: a comma is a decimal mark.
    Fraction,
    /// An item of a list: a comma ends it.
    Listed,
}

/// The decimal mark that the text is seen to use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Point,
    Comma,
    Unknown,
}

impl Style {
    pub fn of(text: &str, tokens: &[Token]) -> Self {
        if tokens.iter().any(|token| matches!(token.kind, Tok::Numeral { decimals: 1.., .. })) {
            return Self::Point;
        }
        let kind = |at: usize| tokens.get(at).map(|token| token.kind);
        let decimal_comma = tokens.windows(3).enumerate().any(|(at, three)| {
            let [lead, comma, tail] = [three[0], three[1], three[2]];
            let (Tok::Numeral { .. }, Tok::Comma, Tok::Numeral { whole, .. }) =
                (lead.kind, comma.kind, tail.kind)
            else {
                return false;
            };
            // The comma of `F(1,28) =` or `F1,28 =` separates two numbers.
            let after = at + 3 + usize::from(kind(at + 3) == Some(Tok::Close));
            lead.span.end + 1 == tail.span.start
                && !matches!(kind(after), Some(Tok::Relation(_)))
                && (whole != 3 || !leads_thousands(&text[lead.span.start..lead.span.end]))
        });
        if decimal_comma { Self::Comma } else { Self::Unknown }
    }
}

fn leads_thousands(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

/// A number before its power of ten is applied.
pub(crate) struct Scientific {
    pub mantissa: Number,
    pub exponent: i32,
}

impl Cursor<'_> {
    /// A signed number with its power of ten.
    pub fn number(&mut self, role: Role) -> Option<Number> {
        self.attempt(|c| {
            let Scientific { mantissa, exponent } = c.scientific(role)?;
            if exponent == 0 {
                return Some(mantissa);
            }
            let scale = |x: f64| format!("{x}e{exponent}").parse::<f64>().ok();
            let scaled = scale(mantissa.value)?;
            // That rounds twice, which can cost the last of the 17 digits that programs print.
            let whole = mantissa.span.and_then(|span| c.text[span.start..span.end].parse().ok());
            let value = whole.filter(|x: &f64| (x / scaled - 1.0).abs() < 1e-15).unwrap_or(scaled);
            let kept = value.is_normal() || mantissa.value == 0.0;
            let rounding = scale(mantissa.rounding).filter(|rounding| rounding.is_finite())?;
            kept.then_some(Number { value, rounding, ..mantissa })
        })
    }

    /// `0. 03`, `. 03` or `0 .03`: a fraction that a stray space has split.
    pub fn spaced_fraction(&mut self) -> Option<Number> {
        let from = self.at;
        let zero = self.literal("0");
        let decimals = match (self.eat(Tok::Stop), self.peek()) {
            (true, Tok::Numeral { whole: places @ 2.., decimals: 0 }) if self.gap(0) != "\n" => {
                places
            }
            (false, Tok::Numeral { whole: 0, decimals }) if zero => decimals,
            _ => return None,
        };
        self.at += 1;
        value(self.text, self.since(from), decimals)
    }

    /// A whole number without a sign.
    pub fn count(&mut self) -> Option<Number> {
        self.attempt(|c| c.digits(Role::Count))
    }

    pub fn scientific(&mut self, role: Role) -> Option<Scientific> {
        self.attempt(|c| {
            let from = c.at;
            c.eat(Tok::Currency);
            let negative = c.eat(Tok::Dash);
            if !negative {
                c.eat(Tok::Plus);
            }
            c.eat(Tok::Currency);
            let (mut mantissa, exponent) =
                match c.attempt(|c| c.power_of_ten(role == Role::Fraction)) {
                    Some(exponent) => (Number { value: 1.0, rounding: 0.5, span: None }, exponent),
                    None => (c.digits(role)?, c.attempt(Self::exponent).unwrap_or(0)),
                };
            if negative {
                mantissa.value = 0.0 - mantissa.value;
            }
            mantissa.span = Some(c.since(from));
            Some(Scientific { mantissa, exponent })
        })
    }

    /// `e-8`, `× 10^-8`, `·10⁻⁸`, `*10**-8`.
    fn exponent(&mut self) -> Option<i32> {
        if self.eat(Tok::Word(Word::Letter(b'e'))) {
            return self.signed_integer();
        }
        let times = self.eat(Tok::Times)
            || self.literal("x")
            || self.literal("times")
            || self.literal("cdot");
        if !times && matches!(self.spelled(0), "·10" | "⋅10" | "∙10") {
            self.at += 1;
            return self.power(true);
        }
        (times || self.gap(0).contains('*')).then(|| self.power_of_ten(true))?
    }

    /// `10^-8`. Where `flat`, also `10-8`, which is what is left when a superscript is lost.
    fn power_of_ten(&mut self, flat: bool) -> Option<i32> {
        self.literal("10").then(|| self.power(flat))?
    }

    fn power(&mut self, flat: bool) -> Option<i32> {
        let marked = self.eat(Tok::Caret) || self.gap(0) == "**";
        match (self.peek(), self.ahead(1)) {
            (Tok::Raised(power), _) => self.eat_if(|_| true).then_some(power),
            (Tok::Dash, Tok::Raised(power)) => {
                self.all(&[Tok::Dash, Tok::Raised(power)]).then_some(-power)
            }
            (Tok::Open, second) if marked || (flat && second == Tok::Dash) => {
                self.at += 1;
                self.signed_integer().filter(|_| self.eat(Tok::Close))
            }
            (first, _) if marked || (flat && first == Tok::Dash) => {
                let power = self.signed_integer();
                // Pandoc closes a superscript with a second caret.
                self.eat(Tok::Caret);
                power
            }
            _ => None,
        }
    }

    fn signed_integer(&mut self) -> Option<i32> {
        let negative = self.eat(Tok::Dash);
        self.eat(Tok::Plus);
        let power: i32 = self.spelled(0).parse().ok()?;
        self.at += 1;
        Some(if negative { -power } else { power })
    }

    /// The digits of a number, over however many tokens its separators split them into.
    fn digits(&mut self, role: Role) -> Option<Number> {
        let from = self.at;
        let Tok::Numeral { whole, mut decimals } = self.peek() else { return None };
        let lead = self.spelled(0);
        let may_group = (1..=3).contains(&whole) && !lead.starts_with('0') && role != Role::Listed;
        self.at += 1;
        if may_group && decimals == 3 && self.points_mark_thousands(role) {
            decimals = 0;
        } else if may_group && decimals == 0 && role != Role::Fraction {
            decimals = self.thousands(role, from);
        }
        if decimals == 0
            && !matches!(role, Role::Count | Role::Listed)
            && let Some((places, 0)) = self.after_comma()
        {
            self.at += 2;
            decimals = places;
        }
        value(self.text, self.since(from), decimals)
    }

    /// The sizes of the numeral that follows a comma with no space on either side.
    fn after_comma(&self) -> Option<(u8, u8)> {
        match (self.peek(), self.ahead(1)) {
            (Tok::Comma, Tok::Numeral { whole, decimals }) if self.glued(0) && self.glued(1) => {
                Some((whole, decimals))
            }
            _ => None,
        }
    }

    /// Whether the `1.234` just taken starts `1.234.567` or `1.234,5`, or is a count.
    fn points_mark_thousands(&mut self, role: Role) -> bool {
        let from = self.at;
        while self.glued(0) && self.eat(Tok::Numeral { whole: 0, decimals: 3 }) {}
        self.at > from
            || role == Role::Count
            || (role != Role::Fraction && matches!(self.after_comma(), Some((1..=2, 0))))
    }

    /// Takes groups of three digits, and gives the number of decimals in the last.
    fn thousands(&mut self, role: Role, from: usize) -> u8 {
        loop {
            let (taken, decimals) = match (self.after_comma(), self.peek()) {
                (Some((3, decimals)), _) => (2, decimals),
                (_, Tok::Numeral { whole: 3, decimals })
                    if self.gap_marks_thousands(role, from) =>
                {
                    (1, decimals)
                }
                _ => return 0,
            };
            self.at += taken;
            let single = taken == 2 && self.at == from + 3 && decimals == 0;
            if single
                && matches!(role, Role::Value | Role::Lone)
                && !matches!(self.after_comma(), Some((3, _)))
            {
                match self.style {
                    Style::Point => {}
                    Style::Comma => return 3,
                    Style::Unknown if self.prose => {}
                    Style::Unknown => self.doubt = Some(self.since(from)),
                }
            }
            if decimals > 0 {
                return decimals;
            }
        }
    }

    fn gap_marks_thousands(&self, role: Role, from: usize) -> bool {
        match self.gap(0) {
            "\u{a0}" | "\u{2009}" | "\u{202f}" | "\u{2008}" | "\u{200a}" | "'" | "’" => true,
            " " => {
                !self.prose
                    || role != Role::Value
                    || self.text[..self.span_of(from).start].ends_with(['$', '£', '€'])
            }
            _ => false,
        }
    }
}

/// The number whose digits lie in a span, the last `decimals` of them after the decimal mark.
fn value(text: &str, span: Span, decimals: u8) -> Option<Number> {
    let digits = || text[span.start..span.end].chars().filter_map(digit);
    let (count, integer) = digits().fold((0u32, 0u64), |(count, sum), d| {
        (count + 1, sum.wrapping_mul(10).wrapping_add(d.into()))
    });
    let scale = 10f64.powi(decimals.into());
    let value = match count {
        // Both operands are exact, so the quotient is correctly rounded.
        ..=15 => integer as f64 / scale,
        16..=MAX_DIGITS => {
            let plain: String = digits().map(|d| char::from(b'0' + d)).collect();
            format!("{plain}e-{decimals}").parse().ok()?
        }
        _ => return None,
    };
    Some(Number { value, rounding: 0.5 / scale, span: Some(span) })
}
