//! P values, their sides, and what is printed in their place.

use repliq_core::reported::{PValue, Relation, Sides};

use super::Kind;
use crate::cursor::Cursor;
use crate::number::{Role, Scientific};
use crate::token::Tok;
use crate::word::{Word, part};

/// How many words may describe a P value, as in `P for the test of interaction by sex = 0.2`.
const LABEL_WORDS: usize = 7;

impl Cursor<'_> {
    /// `P = 0.03`, `p-value < .001`, `P for trend 0.02`, `adjusted P = 0.04`, `q = 0.01`.
    pub(super) fn p_value(&mut self) -> Option<Kind> {
        let mut adjusted = self.adjustment();
        if self.eat(Tok::Word(Word::Prep)) || self.attempt(Self::p_rep).is_some() {
            self.relation();
            return self.number(Role::Fraction).map(|_| Kind::Prep);
        }
        let corrected = adjusted
            && self.behind() == Tok::Word(Word::AdjustedP)
            && matches!(self.peek(), Tok::Relation(_) | Tok::Word(Word::Value));
        // A performance status or a propensity score.
        (!self.prose || self.spelled(0) != "PS").then_some(())?;
        if self.eat(Tok::Word(Word::Letter(b'q'))) {
            adjusted = true;
        } else if !self.word(Word::P) && !corrected {
            return None;
        }
        self.word(Word::Value);
        adjusted |= self.adjustment();
        let sides = self.attempt(Self::inner_sides);
        let p = self.attempt(Self::p_figure).or_else(|| {
            self.attempt(|c| {
                c.p_label()?;
                c.p_figure()
            })
        });
        match p {
            Some(p) if adjusted => Some(Kind::AdjustedP(p)),
            Some(p) => Some(Kind::P(p, sides)),
            None => self.relation().and_then(|_| self.verdict()),
        }
    }

    /// `2P = 0.03`, in which the digit counts the tails.
    pub(super) fn p_with_tails(&mut self) -> Option<Kind> {
        (self.ahead(1) == Tok::Word(Word::P) && self.glued(1)).then_some(())?;
        let sides =
            if self.literal("2") { Sides::Two } else { self.literal("1").then_some(Sides::One)? };
        match self.p_value()? {
            Kind::P(p, None) => Some(Kind::P(p, Some(sides))),
            _ => None,
        }
    }

    fn p_rep(&mut self) -> Option<()> {
        self.expect(Tok::Word(Word::P))?;
        self.eat(Tok::Dash);
        self.literal("rep").then_some(())
    }

    /// `adjusted`, `FDR-corrected`, `(Bonferroni)`.
    fn adjustment(&mut self) -> bool {
        let words = |c: &mut Self| {
            let count = (0..3)
                .take_while(|_| c.word(Word::AdjustedP) || c.word(Word::Name(part::ADJUSTED)))
                .count();
            (count > 0).then_some(())
        };
        words(self)
            .or_else(|| {
                self.attempt(|c| {
                    c.expect(Tok::Open)?;
                    words(c)?;
                    c.expect(Tok::Close)
                })
            })
            .is_some()
    }

    /// `for trend`, `(interaction)`, or a subscript that has fallen to the line.
    fn p_label(&mut self) -> Option<()> {
        // `P value, group × time = 0.01`.
        let set_off = self.behind() == Tok::Word(Word::Value) && self.eat(Tok::Comma);
        let bracketed = self.eat(Tok::Open);
        let subscript = self.gap(0) == "_" || self.eat(Tok::Dash);
        let adverb = matches!(self.spelled(0), "all" | "both" | "always" | "overall");
        let phrase = matches!(self.peek(), Tok::Word(Word::Preposition | Word::Of | Word::Filler));
        let most = if bracketed || phrase || set_off {
            LABEL_WORDS
        } else {
            usize::from(subscript || adverb)
        };
        for _ in 0..most {
            match self.peek() {
                Tok::Word(Word::Is | Word::Less | Word::Greater | Word::P) => break,
                Tok::Word(Word::Tailed | Word::AdjustedP) => return None,
                Tok::Word(_) | Tok::Times => self.at += 1,
                Tok::Dash if matches!(self.ahead(1), Tok::Word(_)) => self.at += 1,
                _ => break,
            }
        }
        let is_related = !set_off || matches!(self.peek(), Tok::Relation(_));
        (is_related && (!bracketed || self.eat(Tok::Close))).then_some(())
    }

    /// The relation and the number. Without a relation it takes a fraction only, so `p53` is no P value.
    pub(super) fn p_figure(&mut self) -> Option<PValue> {
        let comma = self.eat(Tok::Comma);
        let relation = self.relation();
        let glued = self.glued(0);
        if let Some(relation) = relation
            && let Some(mantissa) = self.attempt(Self::spaced_fraction)
        {
            return Some(PValue { mantissa, exponent: 0, relation });
        }
        let p = self.p_number(relation.unwrap_or_default())?;
        if let Some(upper) = self.attempt(|c| c.p_range_end(p)) {
            return relation.map(|_| upper);
        }
        let fraction =
            (p.mantissa.rounding < 0.5 || p.exponent < 0) && self.behind() != Tok::Percent;
        let plain =
            fraction && p.mantissa.value >= 0.0 && (p.exponent < 0 || p.mantissa.value <= 1.0);
        // In prose, `p.12` is a page.
        let page = self.prose && glued && self.text[p.mantissa.span?.start..].starts_with('.');
        ((relation.is_some() && !comma) || (plain && !page)).then_some(p)
    }

    /// The end of `P = 0.01–0.04`, which is kept as a bound.
    fn p_range_end(&mut self, start: PValue) -> Option<PValue> {
        (self.eat(Tok::Dash) || self.eat(Tok::Word(Word::To))).then_some(())?;
        let end = self.p_number(Relation::Below)?;
        let rises =
            start.exponent == 0 && end.exponent == 0 && start.mantissa.value < end.mantissa.value;
        (rises && end.mantissa.value < 1.0 && start.relation != Relation::Above).then_some(end)
    }

    fn p_number(&mut self, relation: Relation) -> Option<PValue> {
        let Scientific { mantissa, exponent } = self.scientific(Role::Fraction)?;
        let shift = if self.eat(Tok::Percent) { 2 } else { 0 };
        Some(PValue { mantissa, exponent: exponent.saturating_sub(shift), relation })
    }

    /// A whole text that is a P value without its name.
    pub(crate) fn p_cell(&mut self) -> Option<PValue> {
        let bracketed = self.eat(Tok::Open);
        let relation = self.relation().unwrap_or_default();
        let p = self.p_number(relation)?;
        ((!bracketed || self.eat(Tok::Close)) && self.peek() == Tok::End).then_some(p)
    }

    /// `0.01 < P < 0.05` or `0.05 > P > 0.01`, of which the upper bound is kept.
    pub(super) fn p_between(&mut self) -> Option<Kind> {
        if !(1..8).any(|by| self.ahead(by) == Tok::Word(Word::P)) {
            return None;
        }
        let first = self.p_number(Relation::Below)?;
        let relation = self.relation().filter(|&relation| relation != Relation::Equal)?;
        self.expect(Tok::Word(Word::P))?;
        self.word(Word::Value);
        let second = self.attempt(Self::p_figure);
        if second.is_some_and(|second| second.relation != relation) {
            return None;
        }
        let p = match relation {
            Relation::Below => second.unwrap_or(PValue { relation: Relation::Above, ..first }),
            _ => first,
        };
        Some(Kind::P(p, None))
    }

    /// The sides in `P (one-tailed) = 0.03`.
    fn inner_sides(&mut self) -> Option<Sides> {
        let bracketed = self.eat(Tok::Open);
        self.eat(Tok::Comma);
        let Kind::Sides(sides) = self.sides()? else { return None };
        (!bracketed || self.eat(Tok::Close)).then_some(sides)
    }

    /// `one-tailed`, `2-sided`.
    pub(super) fn sides(&mut self) -> Option<Kind> {
        let sides = if self.word(Word::One) || self.literal("1") {
            Sides::One
        } else if self.word(Word::Two) || self.literal("2") {
            Sides::Two
        } else {
            return None;
        };
        self.word(Word::Tailed).then_some(Kind::Sides(sides))
    }

    /// `ns`, `not significant`, `significant`.
    pub(super) fn verdict(&mut self) -> Option<Kind> {
        self.word(Word::Not);
        (self.word(Word::NotSignificant) || self.word(Word::Significant)).then_some(Kind::Verdict)
    }
}
