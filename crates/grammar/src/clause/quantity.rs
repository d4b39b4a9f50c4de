//! Values with their units, spreads, counts and sizes.

use repliq_core::reported::{Count, Number, Span};

use super::Kind;
use crate::cursor::Cursor;
use crate::number::Role;
use crate::token::Tok;
use crate::word::Word;

/// The most tokens in a unit such as `ml/min per 1.73 m²`.
const UNIT_TOKENS: usize = 12;

/// A number with its unit.
#[derive(Debug, Clone, Copy)]
pub struct Quantity {
    /// The number.
    pub number: Number,
    /// Where its unit stands.
    pub unit: Option<Span>,
    /// Whether the unit is per cent.
    pub percent: bool,
    /// Whether it is a multiple: `1.5-fold`, `2 times`.
    pub fold: bool,
}

/// What a measure of spread is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// A standard deviation.
    Sd,
    /// A standard error.
    Se,
    /// `±`, which may be either.
    Unsaid,
}

/// What a size counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SizeOf {
    /// The text does not say.
    Unsaid,
    /// One of two groups: `n1`, `n2`.
    Group(usize),
    /// Each of two groups.
    EachGroup,
    /// Pairs.
    Pairs,
}

/// The unit that stands at a span, with every spelling of per cent as `%`.
pub fn unit_name(text: &str, span: Span) -> &str {
    let unit = &text[span.start..span.end];
    if ["percent", "per cent", "pct", "％"].iter().any(|word| word.eq_ignore_ascii_case(unit)) {
        "%"
    } else {
        unit
    }
}

impl Cursor<'_> {
    pub(super) fn value(&mut self) -> Option<Kind> {
        let is_subscript = matches!(self.behind(), Tok::Word(Word::Letter(_)))
            && matches!(self.peek(), Tok::Numeral { decimals: 0, .. })
            && self.glued(0);
        (!(self.prose && is_subscript)).then_some(())?;
        // A hyphen that touches the word before it joins the two: `week-12`.
        let joins = self.peek() == Tok::Dash && self.glued(0) && self.prose;
        if joins
            && matches!(self.behind(), Tok::Word(_))
            && matches!(self.ahead(1), Tok::Numeral { decimals: 0, .. })
        {
            return None;
        }
        let currency = (0..2).find(|&by| self.ahead(by) == Tok::Currency).map(|by| self.at + by);
        let number = self.number(Role::Value)?;
        let fold = self.word(Word::Fold);
        let percent = matches!(self.peek(), Tok::Percent | Tok::Word(Word::Percent))
            && !matches!(self.spelled(1), "point" | "points");
        let currency = currency.filter(|&at| at < self.at).map(|at| self.span_of(at));
        let unit = self.unit().or(currency);
        Some(Kind::Value(Quantity { number, unit, percent, fold }))
    }

    /// The unit after a number: `%`, `mm Hg`, `kg/m²`, `per 100 person-years`.
    pub(super) fn unit(&mut self) -> Option<Span> {
        let from = self.at;
        if self.percent() {
            self.attempt(|c| {
                c.eat(Tok::Dash);
                ["points", "point", "units"].into_iter().any(|word| c.literal(word)).then_some(())
            });
            return Some(self.since(from));
        }
        while self.at - from < UNIT_TOKENS && self.attempt(|c| c.unit_part(c.at - from)).is_some() {
        }
        (self.at > from).then(|| self.since(from))
    }

    fn unit_part(&mut self, taken: usize) -> Option<()> {
        let (first, is_compound) = (taken == 0, taken > 1);
        let (token, glued) = (self.peek(), self.glued(0));
        let word_next = matches!(self.ahead(1), Tok::Word(_));
        let labels = matches!(self.ahead(1), Tok::Relation(_) | Tok::Colon)
            || (matches!(self.ahead(1), Tok::Numeral { .. }) && !self.glued(1));
        let slash_next = self.ahead(1) == Tok::Slash;
        self.at += 1;
        let fits = match token {
            Tok::Word(Word::Unit) => true,
            Tok::Word(Word::Degrees) => self.peek() != Tok::Word(Word::Of),
            Tok::Word(Word::Unknown) => slash_next || (first && !self.prose && !labels),
            Tok::Word(Word::Letter(
                b'g' | b'd' | b'm' | b's' | b'h' | b'l' | b'y' | b'u' | b'w',
            )) => !labels,
            Tok::Word(Word::Sd) => {
                first
                    && matches!(self.peek(), Tok::Comma | Tok::Semicolon | Tok::Open)
                    && self.prose
            }
            Tok::Word(Word::Per) | Tok::Slash => {
                let counted = self.attempt(|c| c.number(Role::Df)).is_some();
                (!first || token != Tok::Slash || !counted)
                    && self.eat_if(|next| match next {
                        Tok::Word(word) => !matches!(word, Word::Group | Word::P | Word::Ci),
                        _ => false,
                    })
            }
            Tok::Dash | Tok::Times | Tok::Stop if !first && glued && word_next && self.glued(0) => {
                self.eat_if(|_| true)
            }
            // The power of `pg.mL-1`, which after a lone unit could be a range's end.
            Tok::Dash if !first && glued && is_compound && self.glued(0) => self.literal("1"),
            Tok::Raised(_) | Tok::Numeral { whole: 1, decimals: 0 } => !first && glued,
            Tok::Caret if !first => {
                self.eat(Tok::Dash);
                self.eat(Tok::Numeral { whole: 1, decimals: 0 })
            }
            _ => false,
        };
        fits.then_some(())
    }

    /// `SD = 2`, `standard error 0.5`, `± 2`, `± SD`.
    pub(super) fn spread(&mut self) -> Option<Kind> {
        let signed = self.eat(Tok::PlusMinus);
        let named = self.attempt(Self::spread_name);
        let spread = named.or(signed.then_some(Spread::Unsaid))?;
        let number = self.attempt(|c| {
            if named.is_some() {
                c.attempt(|c| {
                    (c.eat(Tok::Open) && c.spread_name() == named && c.eat(Tok::Close))
                        .then_some(())
                });
                if c.glued(0) && matches!(c.ahead(1), Tok::Relation(_)) {
                    c.eat_if(|next| {
                        matches!(
                            next,
                            Tok::Numeral { whole: 1, decimals: 0 } | Tok::Word(Word::Letter(_))
                        )
                    });
                }
                c.equals();
                c.eat(Tok::PlusMinus);
            }
            let number = c.number(Role::Value)?;
            c.unit();
            if matches!(c.peek(), Tok::Word(Word::Ci | Word::Confidence)) && number.value >= 80.0 {
                return None;
            }
            // In `mean ± SD 5.1 ± 2` the number is the mean.
            (c.peek() != Tok::PlusMinus && !(signed && named.is_some() && c.peek() == Tok::Open))
                .then_some(number)
        });
        match number {
            Some(number) => Some(Kind::Spread(spread, number)),
            None => named.map(Kind::SpreadName),
        }
    }

    fn spread_name(&mut self) -> Option<Spread> {
        if self.word(Word::Standard) {
            self.eat(Tok::Stop);
            let spread = if self.word(Word::Error) {
                Spread::Se
            } else {
                self.word(Word::Deviation).then_some(Spread::Sd)?
            };
            self.attempt(|c| {
                (c.word(Word::Of) && c.literal("the") && c.literal("mean")).then_some(())
            });
            return Some(spread);
        }
        if self.word(Word::Se) {
            Some(Spread::Se)
        } else {
            self.word(Word::Sd).then_some(Spread::Sd)
        }
    }

    /// `15/100`, `15 (15%) of 100`, `15 events out of 100`.
    pub(super) fn fraction(&mut self) -> Option<Kind> {
        let events = self.count()?;
        self.eat_if(|next| matches!(next, Tok::Word(Word::Filler | Word::Subjects)));
        // In prose the share stays a value, because the gap between two shares marks a difference.
        if !self.prose {
            self.attempt(|c| {
                c.expect(Tok::Open)?;
                c.number(Role::Fraction)?;
                (c.percent() && c.eat(Tok::Close)).then_some(())
            });
        }
        if !self.eat(Tok::Slash) {
            self.word(Word::Out);
            (self.word(Word::Of) || (!self.prose && self.literal("in"))).then_some(())?;
        }
        let total = self.count()?;
        Some(Kind::Count(Count { events, total }))
    }

    /// `n = 30`, `n1 = 20`, `n = 20 per group`, `ns = 20 and 22`, `sample size 40`.
    pub(super) fn size(&mut self) -> Option<Kind> {
        let plural = self.literal("ns");
        (plural || self.word(Word::Letter(b'n')) || self.word(Word::Size)).then_some(())?;
        if self.all(&[Tok::Slash, Tok::Word(Word::Letter(b'n'))]) {
            return Some(Kind::Filler);
        }
        let labelled = matches!(self.ahead(1), Tok::Relation(_) | Tok::Colon | Tok::Numeral { .. });
        let group = match self.spelled(0) {
            "1" | "₁" if labelled && matches!(self.gap(0), "" | "_") => Some(SizeOf::Group(0)),
            "2" | "₂" if labelled && matches!(self.gap(0), "" | "_") => Some(SizeOf::Group(1)),
            _ => None,
        };
        self.at += usize::from(group.is_some());
        let before = group.or_else(|| self.attempt(Self::size_of));
        if !plural {
            self.equals();
        } else if !matches!(self.relation(), Some(repliq_core::reported::Relation::Equal)) {
            return None;
        }
        if let Some(count) = self.attempt(Self::fraction) {
            return Some(count);
        }
        let negative = self.eat(Tok::Dash);
        let size =
            self.count().map(|n| if negative { Number { value: -n.value, ..n } } else { n })?;
        let second = self.attempt(|c| {
            c.eat_if(|next| matches!(next, Tok::Word(Word::And) | Tok::Plus | Tok::Comma))
                .then_some(())?;
            c.count().filter(|n| {
                n.rounding == 0.5
                    && matches!(c.peek(), Tok::End | Tok::Close | Tok::Comma | Tok::Semicolon)
            })
        });
        if let Some(second) = second {
            return Some(Kind::Sizes(size, second));
        }
        self.word(Word::Subjects);
        Some(Kind::Size(
            size,
            before.or_else(|| self.attempt(Self::size_of)).unwrap_or(SizeOf::Unsaid),
        ))
    }

    /// `20 per group`, `30 pairs`, `40 patients`.
    pub(super) fn size_after(&mut self) -> Option<Kind> {
        let size = self.count().filter(|size| size.rounding == 0.5)?;
        let subjects = self.word(Word::Subjects);
        let of = self.attempt(Self::size_of).or(subjects.then_some(SizeOf::Unsaid))?;
        Some(Kind::Size(size, of))
    }

    fn size_of(&mut self) -> Option<SizeOf> {
        if self.word(Word::Pairs) {
            return Some(SizeOf::Pairs);
        }
        let within = self.literal("in");
        let each = self.word(Word::Each);
        let per = !within && (self.word(Word::Per) || self.eat(Tok::Slash) || self.literal("a"));
        let group = self.word(Word::Group);
        (each || (per && group)).then_some(SizeOf::EachGroup)
    }
}
