//! Joins the last clauses read into an interval, where only their numbers or their order show one.

use repliq_core::reading::Scales;
use repliq_core::reported::{Number, Span};

use super::{Clause, Kind, Limits};
use crate::cursor::Cursor;
use crate::token::Tok;
use crate::word::Word;

#[inline]
pub(super) fn last(clauses: &mut Vec<Clause>, next: &Cursor) {
    let ended = || match next.peek() {
        Tok::Comma => next.ahead(1) == Tok::Word(Word::P),
        token => matches!(token, Tok::Close | Tok::Semicolon | Tok::End),
    };
    let joined = match clauses.last().map(|clause| &clause.kind) {
        Some(Kind::Interval(_, None)) => bare_level(clauses),
        Some(Kind::IntervalName(Some(_))) if ended() => trailing_level(clauses),
        Some(Kind::Value(_)) if ended() => listed_limits(clauses).or_else(|| unnamed(clauses)),
        Some(Kind::Range(_)) => unnamed(clauses),
        _ => None,
    };
    if let Some((count, kind)) = joined {
        let first = clauses.len() - count;
        let span =
            Span { start: clauses[first].span.start, end: clauses[first + count - 1].span.end };
        clauses.truncate(first);
        clauses.push(Clause { kind, span });
    }
}

/// The 0.90 of `0.80 (0.90 CI 0.65 to 0.98)`. Only an estimate before it shows that it is a level.
fn bare_level(clauses: &[Clause]) -> Option<(usize, Kind)> {
    let [estimate, mark, level, last] = clauses.last_chunk()?;
    let (Kind::Interval(limits, None), Kind::Value(bare), Kind::Value(estimate)) =
        (&last.kind, &level.kind, &estimate.kind)
    else {
        return None;
    };
    let scale = if bare.number.value < 1.0 { 100.0 } else { 1.0 };
    let value = (bare.number.value * scale * 1e6).round() / 1e6;
    let percent =
        Number { value, rounding: (bare.number.rounding * scale).min(0.5), ..bare.number };
    let fits = matches!(mark.kind, Kind::Open | Kind::Comma | Kind::Semicolon)
        && bare.unit.is_none()
        && (80.0..100.0).contains(&value)
        && limits.holds(estimate.number);
    fits.then_some((2, Kind::Interval(*limits, Some(percent))))
}

/// `0.64; 95% (0.26 to 1.54)`: a level with no name, between an estimate and limits that hold it.
fn unnamed(clauses: &[Clause]) -> Option<(usize, Kind)> {
    use Kind::*;
    let kind = |back: usize| Some(&clauses[clauses.len().checked_sub(back)?].kind);
    let (limits, count) = match (kind(3)?, kind(2)?, kind(1)?) {
        (_, _, Range(limits)) => (*limits, 1),
        (Value(low), Comma, Value(high)) => (Limits::new(low.number, high.number, high.unit), 3),
        _ => return None,
    };
    let count = count + 1 + usize::from(matches!(kind(count + 1)?, Comma | Colon | Equals));
    let (Value(estimate), Open | Comma | Semicolon, Value(level)) =
        (kind(count + 2)?, kind(count + 1)?, kind(count)?)
    else {
        return None;
    };
    let fits = level.percent
        && level.number.value == 95.0
        && level.number.rounding >= 0.5
        && limits.holds(estimate.number)
        && !limits.holds(level.number);
    fits.then_some((count, Interval(limits, Some(level.number))))
}

/// `(0.65 to 0.98, 95% CI)`.
fn trailing_level(clauses: &[Clause]) -> Option<(usize, Kind)> {
    let mut kinds = clauses.iter().rev().map(|clause| clause.kind);
    let Kind::IntervalName(level) = kinds.next()? else { return None };
    match (kinds.next()?, kinds.next()) {
        (Kind::Range(limits), _) => Some((2, Kind::Interval(limits, level))),
        (Kind::Comma | Kind::Semicolon, Some(Kind::Range(limits))) => {
            Some((3, Kind::Interval(limits, level)))
        }
        _ => None,
    }
}

/// `(1.19; 1.07, 1.31)`, `1.19 (1.07, 1.31; P`: three numbers, of which the first lies at the middle of the others.
fn listed_limits(clauses: &[Clause]) -> Option<(usize, Kind)> {
    use Kind::{Comma, Open, Semicolon, Value};
    let (earlier, [a, mark, b, comma, c]) = clauses.split_last_chunk()?;
    let (Value(value), Comma | Semicolon | Open, Value(low), Comma, Value(high)) =
        (&a.kind, &mark.kind, &b.kind, &comma.kind, &c.kind)
    else {
        return None;
    };
    let in_a_list = matches!(earlier.last_chunk(), Some([Clause { kind: Value(_), .. }, _]));
    let (value, low, high, unit) = (value.number, low.number, high.number, high.unit);
    let fits = !in_a_list
        && value.rounding < 0.5
        && low.value < value.value
        && value.value < high.value
        && Scales::by_shape(value, (low, high)).any();
    fits.then_some((3, Kind::Range(Limits::new(low, high, unit))))
}
