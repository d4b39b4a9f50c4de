//! Measures the stretches of a typed result that only label it, and are passed over.

use crate::clause::{Clause, Kind};

/// The length of a heading such as `Overall survival:` or `Smith (2019):`.
pub(super) fn heading(clauses: &[Clause]) -> usize {
    let words = clauses.iter().take_while(|clause| match clause.kind {
        Kind::Name(name) => !name.is_effect() && !name.is_log() && !name.is_adjusted(),
        Kind::Value(year) => {
            year.number.rounding >= 0.5 && (1900.0..2100.0).contains(&year.number.value)
        }
        kind => matches!(
            kind,
            Kind::Unknown
                | Kind::Filler
                | Kind::Preposition
                | Kind::And
                | Kind::Comma
                | Kind::Open
                | Kind::Close
        ),
    });
    let length = words.count();
    let labelled = |clause: &Clause| !matches!(clause.kind, Kind::Value(_) | Kind::Range(_));
    match &clauses[length..] {
        [Clause { kind: Kind::Colon, .. }, next, ..] if labelled(next) => length + 1,
        _ => 0,
    }
}

/// Words that say which kind of ratio or difference is meant, and leave its scale alone.
#[rustfmt::skip]
const KINDS: &[&str] = &[
    "win", "common", "peto", "subdistribution", "response", "proportional", "cumulative", "age", "sex",
    "specific", "mortality", "morbidity", "event", "recovery", "likelihood", "diagnostic", "ordinal",
    "generalised", "generalized", "time", "acceleration", "count", "cure", "survival", "titre", "titer",
    "concentration", "annualised", "annualized", "relapse", "exacerbation", "death", "baseline", "gray",
];

/// The length of the words that qualify a name: `age- and sex-adjusted`, `intention-to-treat`, `Peto`.
pub(super) fn qualifier(text: &str, clauses: &[Clause]) -> usize {
    let hyphens = ['-', '‐', '‑', '–'];
    let qualifies = |clause: &&Clause| match clause.kind {
        Kind::Unknown => {
            text[..clause.span.start].ends_with(hyphens)
                || text[clause.span.end..].starts_with(hyphens)
                || KINDS.iter().any(|kind| {
                    kind.eq_ignore_ascii_case(&text[clause.span.start..clause.span.end])
                })
        }
        kind => matches!(kind, Kind::Filler | Kind::Preposition | Kind::And | Kind::Comma),
    };
    let length = clauses.iter().take_while(qualifies).count();
    if matches!(clauses.get(length), Some(Clause { kind: Kind::Name(_), .. })) { length } else { 0 }
}

/// The length of a label between a name and its value: `for death at 12 months`.
/// Until an effect has been `named`, a word for one is no label: `adjusted between-group difference`.
pub(super) fn label(clauses: &[Clause], named: bool) -> usize {
    if !matches!(clauses.first(), Some(Clause { kind: Kind::Preposition, .. })) {
        return 0;
    }
    let is_figure = |clause: &Clause| matches!(clause.kind, Kind::Value(_) | Kind::Count(_));
    let words = clauses.iter().take_while(|clause| match clause.kind {
        Kind::Name(name) => !name.is_log() && !name.is_ratio() && (named || !name.is_effect()),
        kind => {
            matches!(
                kind,
                Kind::Unknown | Kind::Filler | Kind::Preposition | Kind::And | Kind::Versus
            ) || matches!(kind, Kind::Value(_) | Kind::Size(..))
                || (matches!(kind, Kind::Comma)
                    && clause.span.end < clauses[clauses.len() - 1].span.start
                    && touches(clauses, clause))
        }
    });
    let length = words.count();
    // A number is part of the label only if the value is still to come.
    match &clauses[length..] {
        [Clause { kind: Kind::Comma | Kind::Colon | Kind::Equals, .. }, next, ..]
            if is_figure(next) =>
        {
            length
        }
        _ => clauses[..length].iter().rposition(is_figure).unwrap_or(length),
    }
}

/// Whether a clause touches the next, as the hyphen of `all-cause` does.
fn touches(clauses: &[Clause], clause: &Clause) -> bool {
    clauses
        .iter()
        .any(|next| next.span.start == clause.span.end && !matches!(next.kind, Kind::Value(_)))
}

/// The length of the interval of an η² or the like.
pub(super) fn aside_interval(clauses: &[Clause]) -> usize {
    let gap =
        clauses.iter().take_while(|clause| matches!(clause.kind, Kind::Comma | Kind::Open)).count();
    match clauses.get(gap).map(|clause| clause.kind) {
        Some(Kind::Interval(limits, _) | Kind::Range(limits))
            if limits.low.value >= 0.0 && limits.high.value <= 1.0 =>
        {
            gap + 1
        }
        _ => 0,
    }
}
