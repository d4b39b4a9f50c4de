//! Confidence intervals and unlabelled ranges.

use repliq_core::reported::{Interval, Number, Span};

use super::{Clause, Kind};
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
    /// For each limit, whether the dash before it could be punctuation as well as a minus sign.
    loose: [bool; 2],
}

impl Limits {
    /// The lesser limit and the greater, as printed.
    pub fn sorted(&self) -> (Number, Number) {
        if self.low.value <= self.high.value {
            (self.low, self.high)
        } else {
            (self.high, self.low)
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
            return Some(Interval { low, high, level });
        }
        let readings = |limit: Number, loose: bool| {
            let flipped = Number { value: -limit.value, ..limit };
            std::iter::once(limit).chain((loose && limit.value != 0.0).then_some(flipped))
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

/// Takes the 0.90 of `0.80 (0.90 CI 0.65 to 0.98)` as the level of the last clause. Only an estimate
/// before it shows that it is not the estimate itself.
pub(super) fn join_bare_level(clauses: &mut Vec<Clause>) {
    let [.., estimate, mark, level, last] = &clauses[..] else { return };
    let (Kind::Interval(limits, None), Kind::Value(bare), Kind::Value(estimate)) =
        (&last.kind, &level.kind, &estimate.kind)
    else {
        return;
    };
    let scale = if bare.number.value < 1.0 { 100.0 } else { 1.0 };
    let value = (bare.number.value * scale * 1e6).round() / 1e6;
    let (low, high) = limits.sorted();
    if matches!(mark.kind, Kind::Open | Kind::Comma | Kind::Semicolon)
        && bare.unit.is_none()
        && (80.0..100.0).contains(&value)
        && (low.value..=high.value).contains(&estimate.number.value)
    {
        let percent =
            Number { value, rounding: (bare.number.rounding * scale).min(0.5), ..bare.number };
        let span = Span { start: level.span.start, end: last.span.end };
        let joined = Clause { kind: Kind::Interval(*limits, Some(percent)), span };
        clauses.truncate(clauses.len() - 2);
        clauses.push(joined);
    }
}

impl Cursor<'_> {
    /// `95% CI 1 to 2`, `95% confidence interval [CI], 1–2`, `CI95% = [1, 2]`.
    pub(super) fn interval(&mut self) -> Option<Kind> {
        let mut level = self.attempt(Self::level);
        if level.is_some() {
            let bracketed = self.ahead(2) == Tok::Close && self.eat(Tok::Open);
            self.interval_kind();
            self.interval_name()?;
            let _ = bracketed && self.eat(Tok::Close);
        } else {
            self.interval_name()?;
        }
        self.attempt(|c| {
            c.eat_if(|next| matches!(next, Tok::Open | Tok::Comma)).then_some(())?;
            let again = c.attempt(Self::level);
            c.expect(Tok::Word(Word::Ci))?;
            c.eat(Tok::Close);
            level = level.or(again);
            Some(())
        });
        let repeats = |after: &Number| level.is_none_or(|level| level.value == after.value);
        if let Some((level, limits)) =
            self.attempt(|c| Some((c.level_after().filter(repeats)?, c.labelled_limits()?)))
        {
            return Some(Kind::Interval(limits, Some(level)));
        }
        Some(match self.attempt(Self::labelled_limits) {
            Some(limits) => Kind::Interval(limits, level),
            None => Kind::IntervalName(level.or_else(|| self.attempt(Self::level_after))),
        })
    }

    /// `bootstrap`, `two-sided`, `Wald`: a word between the level and the name.
    fn interval_kind(&mut self) {
        for _ in 0..2 {
            let _ = self.word(Word::Filler)
                || self.word(Word::Aside)
                || self
                    .attempt(|c| (c.word(Word::Two) && c.word(Word::Tailed)).then_some(()))
                    .is_some();
        }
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

    /// The limits after an interval's name.
    fn labelled_limits(&mut self) -> Option<Limits> {
        // The name may close the bracket that it stands in: `OR (95% CI): 1 to 2`.
        if matches!(self.peek(), Tok::Word(Word::Preposition | Word::Of))
            && matches!(self.ahead(1), Tok::Word(_))
        {
            self.at += 1;
            for _ in 0..4 {
                self.eat_if(|next| matches!(next, Tok::Word(word) if word != Word::Is));
            }
        }
        self.equals();
        let _ = self.eat(Tok::Semicolon) || self.word(Word::Spread);
        let _ = self.literal("from") || self.literal("between") || self.literal("at");
        let bracketed = self.eat(Tok::Open);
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
        Some(limits)
    }

    /// `1 to 2`, `1–2`.
    pub(super) fn range(&mut self) -> Option<Kind> {
        self.limits(false).map(Kind::Range)
    }

    /// `(1, 2)`, `[1; 2]`, `(1 to 2)`.
    pub(super) fn bracketed_range(&mut self) -> Option<Kind> {
        self.expect(Tok::Open)?;
        // In prose, numbers that only a space parts are too often no limits.
        let spaced =
            matches!((self.peek(), self.ahead(1)), (Tok::Numeral { .. }, Tok::Numeral { .. }));
        (!(self.prose && spaced)).then_some(())?;
        let limits = self.limits(true)?;
        self.eat(Tok::Close).then_some(Kind::Range(limits))
    }

    /// Two limits. Only where they are `expected` may a comma or a space part them.
    fn limits(&mut self, expected: bool) -> Option<Limits> {
        self.attempt(|c| c.limits_as(Role::Value, expected))
            .or_else(|| expected.then(|| self.attempt(|c| c.limits_as(Role::Listed, expected)))?)
    }

    fn limits_as(&mut self, role: Role, expected: bool) -> Option<Limits> {
        self.limit_name();
        let low = self.number(role)?;
        let low_unit = self.unit();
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
        let high = self.number(role)?;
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
        let unit = self.unit().or(low_unit);
        Some(Limits { low, high, unit, loose: [false, loose] })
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
