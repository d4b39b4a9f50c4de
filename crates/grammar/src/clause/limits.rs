//! Two limits, and the ways of parting them.

use repliq_core::reading::Scales;
use repliq_core::reported::{Interval, Number, Span};

use super::Kind;
use crate::cursor::Cursor;
use crate::number::Role;
use crate::token::Tok;
use crate::word::{Word, part};

/// Two limits.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The limit printed first.
    pub low: Number,
    /// The limit printed second.
    pub high: Number,
    /// Where their unit stands.
    pub unit: Option<Span>,
    /// Whether words gave them their signs: `3 fewer to 8 more`.
    pub worded: bool,
    /// For each limit, whether the dash before it could be punctuation as well as a minus sign.
    pub(super) loose: [bool; 2],
    /// Whether a lone dash follows a limit below 0, and may have been the other's sign as well.
    shared_dash: bool,
}

impl Limits {
    pub(super) fn new(low: Number, high: Number, unit: Option<Span>) -> Self {
        Self { low, high, unit, worded: false, loose: [false; 2], shared_dash: false }
    }

    /// Whether a value lies within them.
    pub fn holds(&self, value: Number) -> bool {
        let (low, high) = self.sorted();
        (low.value..=high.value).contains(&value.value)
    }

    /// The lesser limit and the greater, as printed.
    pub fn sorted(&self) -> (Number, Number) {
        if self.low.value <= self.high.value {
            (self.low, self.high)
        } else {
            (self.high, self.low)
        }
    }

    /// Without the dash of `2.1; CI-1.1-4.0`, where the estimate shows that it is no minus sign.
    pub fn unsigned_for(self, estimate: Number) -> Self {
        let centres = |low| Scales::by_shape(estimate, (low, self.high)).any();
        let low = self.low.negated();
        if self.loose[0] && low.value < self.high.value && centres(low) && !centres(self.low) {
            Self { low, loose: [false; 2], ..self }
        } else {
            self
        }
    }

    /// The interval. Where a dash has two readings, as in `(-0.5 -0.1)`, it takes the one that has
    /// the estimate at its middle; it gives none if that does not settle it.
    pub fn interval(
        &self,
        estimate: Option<Number>,
        ratio: bool,
        level: Option<Number>,
    ) -> Option<Interval> {
        let Self { low, high, loose, .. } = *self;
        if loose == [false; 2] {
            let centres = |high: Number| {
                low.value < high.value
                    && estimate.is_some_and(|value| Scales::by_shape(value, (low, high)).linear)
            };
            let is_negative = self.shared_dash && !centres(high) && centres(high.negated());
            let high = if is_negative { high.negated() } else { high };
            return Some(Interval { low, high, level });
        }
        let readings = |limit: Number, loose: bool| {
            std::iter::once(limit).chain((loose && limit.value != 0.0).then_some(limit.negated()))
        };
        let off_centre = |&Interval { low, high, .. }: &Interval| match estimate {
            Some(estimate) if !ratio => {
                (estimate.value - f64::midpoint(low.value, high.value)).abs()
            }
            _ => 0.0,
        };
        let mut fits: Vec<_> = readings(low, loose[0])
            .flat_map(|low| readings(high, loose[1]).map(move |high| Interval { low, high, level }))
            .filter(|Interval { low, high, .. }| {
                low.value < high.value && (!ratio || low.value > 0.0)
            })
            .collect();
        fits.sort_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));
        match fits[..] {
            [only] => Some(only),
            [best, next, ..] if 2.0 * off_centre(&best) + low.rounding < off_centre(&next) => {
                Some(best)
            }
            _ => None,
        }
    }
}

impl Cursor<'_> {
    /// `1 to 2`, `1–2`.
    pub(super) fn range(&mut self) -> Option<Kind> {
        let (from, limits) = (self.at, self.limits(false)?);
        // In `from 2.8 in 1990 to 2.2 (95% CI …)` the second number is an estimate.
        let mut ahead = *self;
        let has_interval =
            ahead.eat(Tok::Open) && matches!(ahead.interval(), Some(Kind::Interval(..)));
        let span = self.since(from);
        (!(has_interval && self.text[span.start..span.end].contains("to")))
            .then_some(Kind::Range(limits))
    }

    /// `(1, 2)`, `[1; 2]`, `(1 to 2)`.
    pub(super) fn bracketed_range(&mut self) -> Option<Kind> {
        self.expect(Tok::Open)?;
        // In prose, numbers that only a space parts are too often no limits.
        let spaced =
            matches!((self.peek(), self.ahead(1)), (Tok::Numeral { .. }, Tok::Numeral { .. }));
        (!(self.prose && spaced)).then_some(())?;
        let limits = self.limits(true)?;
        self.eat(Tok::Close).then(|| Kind::Range(self.with_unit_after(limits)))
    }

    /// In prose, a unit may follow the bracket: `0.2 (−0.6 to 1.0) kg`. It is not taken.
    pub(super) fn with_unit_after(mut self, limits: Limits) -> Limits {
        let numbered = matches!(self.ahead(1), Tok::Numeral { .. }) && !self.glued(1);
        let is_unit = match self.peek() {
            Tok::Word(Word::Unit) | Tok::Percent => !numbered,
            token => token == Tok::Word(Word::Per) && numbered,
        };
        let unit = limits.unit.or_else(|| (self.prose && is_unit).then(|| self.unit())?);
        Limits { unit, ..limits }
    }

    /// Two limits. Only where they are `expected` may a comma or a space part them.
    pub(super) fn limits(&mut self, expected: bool) -> Option<Limits> {
        self.attempt(|c| c.limits_as(if expected { Role::Lone } else { Role::Value }, expected))
            .or_else(|| expected.then(|| self.attempt(|c| c.limits_as(Role::Listed, expected)))?)
    }

    fn limits_as(&mut self, role: Role, expected: bool) -> Option<Limits> {
        self.limit_name();
        let low = self.limit(role)?;
        let suspended = self.attempt(Self::suspended_suffix).is_some();
        let low_unit = self.unit();
        let words = (self.prose && expected).then(|| self.attempt(Self::words_before_to));
        let low_sign = words.flatten().flatten();
        let shared_dash = low.value < 0.0
            && self.peek() == Tok::Dash
            && matches!(self.ahead(1), Tok::Numeral { .. });
        let (mut loose, listed) =
            (false, matches!(self.peek(), Tok::Comma | Tok::Semicolon | Tok::Colon));
        match self.peek() {
            Tok::Word(Word::To) | Tok::Tilde => self.at += 1,
            // In `-0.5 -0.1` the dash is either the range's or the second limit's.
            Tok::Dash
                if !self.glued(0)
                    && self.glued(1)
                    && self.ahead(1) != Tok::Dash
                    && low.value < 0.0 =>
            {
                loose = true
            }
            Tok::Dash => self.at += 1,
            Tok::Slash if expected && self.prose && low.rounding < 0.5 => self.at += 1,
            Tok::Word(Word::Preposition) if expected && self.literal("at") => {}
            Tok::Comma | Tok::Semicolon | Tok::Colon | Tok::Word(Word::And) if expected => {
                self.at += 1;
                self.word(Word::To);
            }
            Tok::Numeral { whole: 1.., .. } | Tok::Plus
                if expected && !self.glued(0) && (!self.prose || low.rounding < 0.5) => {}
            _ => return None,
        }
        self.limit_name();
        let high = self.limit(role)?;
        // In `95% CI 4.1, 1.3–12.7` the first number is the estimate.
        if listed
            && matches!(self.peek(), Tok::Dash | Tok::Word(Word::To))
            && matches!(self.ahead(1), Tok::Numeral { .. } | Tok::Dash)
        {
            return None;
        }
        let mut ahead = *self;
        ahead.percent();
        // The second number of `(0.8, 95% CI` or `(1, 15/100` belongs to what follows it.
        if matches!(ahead.peek(), Tok::Word(Word::Ci | Word::Confidence)) && high.value >= 80.0 {
            return None;
        }
        if suspended && self.glued(0) {
            self.eat(Tok::Dash);
        }
        let unit = self.unit().or(low_unit);
        let high_sign = low_sign.and_then(|_| self.sign_word());
        let signed =
            |limit: Number, sign| if sign == Some(part::DOWN) { limit.negated() } else { limit };
        let (low, high, worded) =
            (signed(low, low_sign), signed(high, high_sign), low_sign.is_some());
        Some(Limits { low, high, unit, worded, loose: [false, loose], shared_dash })
    }

    /// What follows the first limit of `1.9- to 5.4-fold` or `1.9-fold to 5.4-fold`.
    fn suspended_suffix(&mut self) -> Option<()> {
        let hyphen = self.glued(0) && self.eat(Tok::Dash);
        ((self.word(Word::Fold) || hyphen) && self.peek() == Tok::Word(Word::To)).then_some(())
    }

    /// A number, which may stand in brackets if it is below 0: `−0.9 to (−0.5)`.
    fn limit(&mut self, role: Role) -> Option<Number> {
        let bracketed = self.eat(Tok::Open);
        self.number(role).filter(|limit| !bracketed || (limit.value < 0.0 && self.eat(Tok::Close)))
    }

    /// What stands before the `to` of `0.3 episodes to 1.2` or `3 fewer to 8 more`, and its sign.
    fn words_before_to(&mut self) -> Option<Option<u32>> {
        let sign = self.sign_word();
        for _ in 0..3 {
            self.eat_if(|next| {
                matches!(next, Tok::Word(Word::Unknown | Word::Filler) | Tok::Slash)
            });
        }
        (self.peek() == Tok::Word(Word::To)).then_some(sign)
    }

    fn sign_word(&mut self) -> Option<u32> {
        let sign = match self.peek() {
            Tok::Word(Word::Less) => part::DOWN,
            Tok::Word(Word::Name(parts)) if parts & part::COMPARATIVE != 0 => {
                parts & !part::COMPARATIVE
            }
            _ => return None,
        };
        self.at += 1;
        Some(sign)
    }

    fn limit_name(&mut self) {
        if self.eat(Tok::Word(Word::Limit))
            || self.eat(Tok::Word(Word::Name(part::DOWN | part::COMPARATIVE)))
        {
            let _ = self.literal("limit") || self.literal("bound");
            self.equals();
        }
    }
}
