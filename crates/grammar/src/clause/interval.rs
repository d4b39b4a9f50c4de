//! Confidence intervals: their names and levels.

use repliq_core::reported::Number;

use super::{Kind, Limits};
use crate::cursor::Cursor;
use crate::number::Role;
use crate::token::Tok;
use crate::word::{Word, part};

/// The most words and marks in a remark between an interval's name and its limits.
const REMARK_TOKENS: usize = 24;
/// The most words that may say what an interval is for, if a verb or a mark ends them.
const LABEL_TOKENS: usize = 12;

impl Cursor<'_> {
    /// `95% CI 1 to 2`, `95% confidence interval [CI], 1–2`, `CI95% = [1, 2]`.
    pub(super) fn interval(&mut self) -> Option<Kind> {
        // These are also the names of an inhibitory concentration, chlorine and much else.
        let doubtful = self.prose && self.peek() == Tok::Word(Word::Ci) && {
            let spelled = self.spelled(0);
            !spelled.starts_with("CI") && !matches!(spelled, "CrI" | "C.I" | "C.I.")
        };
        let level = self.interval_label()?;
        let repeats = |after: &Number| level.is_none_or(|level| level.value == after.value);
        if let Some((level, limits)) =
            self.attempt(|c| Some((c.level_after().filter(repeats)?, c.labelled_limits()?)))
        {
            return Some(Kind::Interval(limits, Some(level)));
        }
        let Some(limits) = self.attempt(Self::labelled_limits) else {
            let level = level.or_else(|| self.attempt(Self::level_after));
            return (level.is_some() || !doubtful).then_some(Kind::IntervalName(level));
        };
        // In `43% CI 38–49` the percentage is the estimate.
        let is_estimate = level.is_some_and(|level| level.value < 80.0 && limits.holds(level));
        let is_concentration = doubtful && limits.low.value == 50.0;
        (!is_estimate && !is_concentration).then_some(Kind::Interval(limits, level))
    }

    /// The name and its abbreviation, with the level if it stands before either.
    fn interval_label(&mut self) -> Option<Option<Number>> {
        let level = self.attempt(Self::level);
        if let Some(level) = level {
            let bracketed = self.ahead(2) == Tok::Close && self.eat(Tok::Open);
            if level.value >= 80.0 && self.peek() != Tok::Word(Word::And) {
                (0..4).try_for_each(|_| self.attempt(Self::interval_kind));
            }
            self.interval_name()?;
            let _ = (bracketed && self.eat(Tok::Close)) || self.eat(Tok::Percent);
        } else {
            self.interval_name()?;
        }
        let again = self.attempt(|c| {
            c.eat_if(|next| matches!(next, Tok::Open | Tok::Comma)).then_some(())?;
            let before = c.attempt(Self::level);
            c.expect(Tok::Word(Word::Ci))?;
            let after = c.attempt(|c| c.level_after().filter(|_| c.peek() == Tok::Close));
            c.eat(Tok::Close);
            Some(before.or(after))
        });
        Some(level.or(again.flatten()))
    }

    /// A word between the level and the name: `two-sided`, `Wald`, `bias-corrected and accelerated`.
    fn interval_kind(&mut self) -> Option<()> {
        use Word::*;
        if self.word(Two) || self.literal("2") {
            return self.word(Tailed).then_some(());
        }
        self.eat(Tok::Dash);
        let is_kind = |word| {
            matches!(word, Filler | Aside | Unknown | And | AdjustedP | Name(part::ADJUSTED))
        };
        self.eat_if(|next| matches!(next, Tok::Word(word) if is_kind(word))).then_some(())
    }

    fn interval_name(&mut self) -> Option<()> {
        let named = self.word(Word::Ci)
            || (self.word(Word::Confidence)
                && (self.word(Word::Interval) || self.literal("limit")));
        named.then_some(())
    }

    pub(super) fn percent(&mut self) -> bool {
        self.eat(Tok::Percent)
            || self.word(Word::Percent)
            || (self.spelled(1) == "cent" && self.word(Word::Per) && self.literal("cent"))
    }

    /// `95%`, or a usual level without its sign.
    fn level(&mut self) -> Option<Number> {
        matches!(self.peek(), Tok::Numeral { .. }).then_some(())?;
        let level = self.number(Role::Fraction)?;
        (self.percent() || [90.0, 95.0, 99.0].contains(&level.value)).then_some(level)
    }

    /// The level in `CI95%`, `CI 95%` or `CI (95%)`.
    fn level_after(&mut self) -> Option<Number> {
        let bracketed = self.eat(Tok::Open);
        let _ = self.eat(Tok::Dash) || self.word(Word::Of) || self.literal("at");
        let level = self.level().filter(|level| (80.0..100.0).contains(&level.value))?;
        (!bracketed || self.eat(Tok::Close)).then_some(level)
    }

    /// A remark with no figure in it: `[drug minus placebo, adjusted for age]`.
    fn bracketed_words(&mut self) -> Option<()> {
        self.expect(Tok::Open)?;
        for _ in 0..REMARK_TOKENS {
            self.eat_if(|next| matches!(next, Tok::Word(_) | Tok::Dash | Tok::Comma));
        }
        self.expect(Tok::Close)
    }

    /// Passes over at most so many words, which may be hyphenated.
    fn label_words(&mut self, most: usize) {
        for _ in 0..most {
            if self.glued(0) && matches!(self.ahead(1), Tok::Word(_)) {
                self.eat(Tok::Dash);
            }
            self.eat_if(|next| matches!(next, Tok::Word(word) if word != Word::Is));
        }
    }

    /// The limits after an interval's name.
    fn labelled_limits(&mut self) -> Option<Limits> {
        // The name may close the bracket that it stands in: `OR (95% CI): 1 to 2`.
        if matches!(self.peek(), Tok::Word(Word::Preposition | Word::Of))
            && matches!(self.ahead(1), Tok::Word(_))
        {
            self.at += 1;
            self.attempt(|c| {
                c.label_words(LABEL_TOKENS);
                matches!(c.peek(), Tok::Word(Word::Is) | Tok::Open | Tok::Colon | Tok::Relation(_))
                    .then_some(())
            })
            .unwrap_or_else(|| self.label_words(4));
            self.attempt(Self::bracketed_words);
        }
        self.equals();
        if self.eat(Tok::Semicolon) || self.word(Word::Spread) {
            self.equals();
        }
        let _ = self.literal("from") || self.literal("between") || self.literal("at");
        let bracketed =
            (self.ahead(1), self.ahead(3)) != (Tok::Dash, Tok::Close) && self.eat(Tok::Open);
        // A hyphen that touches the name, or stands free, may only join the name to its limits.
        let after_name =
            matches!(self.behind(), Tok::Word(Word::Ci | Word::Interval) | Tok::Percent);
        let loose = after_name
            && self.peek() == Tok::Dash
            && self.spelled(0) != "−"
            && (self.glued(0) || !self.glued(1));
        let mut limits = self.limits(true)?;
        limits.loose[0] = loose;
        let _ = bracketed && self.eat(Tok::Close);
        let mut ahead = *self;
        ahead.eat(Tok::Close);
        Some(ahead.with_unit_after(limits))
    }
}
