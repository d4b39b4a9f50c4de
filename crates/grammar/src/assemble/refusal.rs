//! The refusals, each with a form that works.

use repliq_core::reported::{Number, Span};
use repliq_core::{Error, Result, figures};

use crate::clause::{Clause, Family, Kind, Name, Printed};

const FORMS: &str =
    "write a result such as `HR 0.80 (95% CI 0.65 to 0.98)`, `t(28) = 2.2` or `P = 0.03`";

fn quoted(text: &str, span: Span) -> &str {
    &text[span.start..span.end]
}

pub(super) fn no_result(text: &str) -> Error {
    Error::unreadable("the text holds no result").help(FORMS).at(crate::whole(text))
}

pub(super) fn unread(text: &str, clause: &Clause) -> Error {
    let error = match clause.kind {
        Kind::RangeName => {
            Error::unreadable("a range of observations says nothing of an estimate's precision")
                .help("give a confidence interval, as in `2.5 (95% CI 1.0 to 4.0)`")
        }
        Kind::Bound(_) => Error::unreadable("only a P value or a test statistic can be a bound")
            .help("name it, as in `P < 0.001` or `F(1, 28) < 1`"),
        _ if quoted(text, clause.span).eq_ignore_ascii_case("margin") => {
            Error::unreadable("a margin is no part of a result")
                .help("leave it out, and give it with --null, as a number such as `-10`")
        }
        _ => Error::unreadable(format!("cannot read `{}` here", quoted(text, clause.span)))
            .help(FORMS),
    };
    error.at(clause.span)
}

pub(super) fn second(span: Span) -> Error {
    Error::ambiguous("this looks like the start of a second result")
        .help("give one result at a time, such as `t(28) = 2.2, P = 0.036`; `repliq scan` reads several")
        .at(span)
}

pub(super) fn stray_number(span: Span) -> Error {
    Error::ambiguous("nothing says what this number is")
        .help("label it, as in `estimate 2, SE 1` or `2 (95% CI 0.5 to 3.5)`")
        .at(span)
}

pub(super) fn bare_number(text: &str, number: Number) -> Error {
    let printed = number.span.map_or("", |span| quoted(text, span));
    let p = if (0.0..=1.0).contains(&number.value) { printed } else { "0.03" };
    Error::ambiguous(format!("`{printed}` could be a P value, a z or an estimate"))
        .help(format!(
            "write `P = {p}` or `z = {printed}`, or give an estimate with its SE or interval"
        ))
        .at(number.span)
}

pub(crate) fn doubtful_comma(text: &str, span: Span) -> Error {
    let printed = quoted(text, span);
    Error::ambiguous(format!("the comma in `{printed}` could mark thousands or decimals"))
        .help(format!("write `{}` or `{}`", printed.replace(',', ""), printed.replace(',', ".")))
        .at(span)
}

pub(super) fn unsaid_spread(number: Number) -> Error {
    Error::ambiguous("this could be a standard deviation or a standard error")
        .help("write `5.1 (SE 2)` or `mean 5.1, SD 2, n 30`; for two groups add `vs mean 4, SD 2.2, n 28`")
        .at(number.span)
}

pub(super) fn other_hypothesis(span: Span) -> Error {
    Error::incomplete(
        "this may test another hypothesis than that of no effect, so it does not \
         give the estimate's precision",
    )
    .help(
        "give the estimate's interval, as in `HR 0.96 (95% CI 0.85 to 1.08)`, or the P value alone",
    )
    .at(span)
}

pub(super) fn lone_median(span: Option<Span>) -> Error {
    Error::incomplete("one group's median is compared with nothing")
        .help(
            "give a contrast, as in `median difference 3.1 months (95% CI 0.4 to 5.8)`, \
             or write `estimate 18.9 months (95% CI 15.2 to 23.5)` and set the null to \
             test it against",
        )
        .at(span)
}

pub(super) fn per_hundred(span: Option<Span>) -> Error {
    Error::ambiguous("a standardised ratio of this size may be per 100, where 100 means no excess")
        .help(
            "write `SMR 1.20 (95% CI 1.05 to 1.37)`, or `ratio 12 (95% CI 10.5 to \
             13.7)` if 1 means no excess",
        )
        .at(span)
}

pub(super) fn negative_reduction(span: Option<Span>) -> Error {
    Error::ambiguous("a risk reduction below 0 could be a rise in risk, or a fall with its sign")
        .help("give the difference, as in `risk difference -2% (95% CI -5 to 1)` for a fall")
        .at(span)
}

pub(super) fn loose_dash(span: Span) -> Error {
    Error::ambiguous("a dash in this interval could be a minus sign or a separator")
        .help("part the limits with `to`, as in `95% CI -0.5 to -0.1`")
        .at(span)
}

pub(super) fn no_df(printed: &Printed, span: Span) -> Error {
    let (message, form) = match printed.family {
        Family::F => ("F needs its two degrees of freedom", "F(1, 28) = 4.84"),
        Family::ChiSquare => ("χ² needs its degrees of freedom", "chi2(1) = 4.1"),
        Family::T | Family::Z => ("t needs its degrees of freedom", "t(28) = 2.2"),
    };
    Error::incomplete(message).help(format!("write `{form}`, or give the P value")).at(span)
}

/// The refusal of what stands in a P value's place, if the clause is such.
pub(crate) fn not_a_p_value(clause: &Clause) -> Option<Error> {
    let error = match clause.kind {
        Kind::Verdict => {
            Error::incomplete("a verdict on significance gives no number to work from")
                .help("give the P value, as in `P = 0.21`, or a bound such as `P > 0.05`")
        }
        Kind::AdjustedP(_) => Error::incomplete(
            "a P value adjusted for many tests does not give the result's own strength",
        )
        .help("give the P value of the single test, as in `P = 0.003`"),
        Kind::Prep => Error::incomplete("p-rep is a probability of replication, not a P value")
            .help("give the P value or the statistic, as in `P = 0.03` or `t(28) = 2.2`"),
        _ => return None,
    };
    Some(error.at(clause.span))
}

/// Refuses a name that leaves the scale of its value open.
pub(super) fn check_name(name: Name, percent: bool, span: Span) -> Result<()> {
    let error = if name.is_complement() && !percent {
        Error::ambiguous("a relative reduction or an efficacy is read in per cent only")
            .help("write `efficacy 62% (95% CI 41 to 76%)`, or give the ratio, as in `RR 0.38 (0.24 to 0.59)`")
    } else if name.is_open_abbreviation() && !percent {
        Error::ambiguous("ARR could be an adjusted risk ratio or an absolute risk reduction").help(
            "write `adjusted RR 0.8 (0.7 to 0.9)` or `absolute risk reduction 0.05 (0.01 to 0.09)`",
        )
    } else {
        return Ok(());
    };
    Err(error.at(span))
}

/// Refuses an interval that has a word in place of one limit.
pub(super) fn check_is_closed(text: &str, clauses: &[Clause]) -> Result<()> {
    const OPEN: [&str; 7] = ["∞", "inf", "infinity", "na", "ne", "nr", "nan"];
    let is_open = |clause: &&Clause| {
        OPEN.iter().any(|word| word.eq_ignore_ascii_case(quoted(text, clause.span)))
    };
    let mut limits = clauses
        .iter()
        .skip_while(|clause| !matches!(clause.kind, Kind::IntervalName(_) | Kind::Open));
    limits.find(is_open).map_or(Ok(()), |limit| {
        Err(Error::incomplete("an interval that is open at one end gives no standard error")
            .help("give a two-sided interval, or the P value, as in `HR 0.8, one-sided P = 0.02`")
            .at(limit.span))
    })
}

/// Refuses a number needed to treat, whose interval is centred on no scale, and gives its inverse.
pub(super) fn check_is_no_number_needed(text: &str, clauses: &[Clause]) -> Result<()> {
    let start = text.trim_start().to_ascii_lowercase();
    if !["nnt", "nnh", "number needed"].iter().any(|name| start.starts_with(name)) {
        return Ok(());
    }
    let limits = clauses.iter().find_map(|clause| match clause.kind {
        Kind::Interval(limits, level) => Some((limits.sorted(), level)),
        Kind::Range(limits) => Some((limits.sorted(), None)),
        _ => None,
    });
    let inverse = |number: Number| figures::significant(100.0 / number.value, 3);
    let form = match limits.filter(|((low, _), _)| low.value >= 1.0) {
        Some(((low, high), level)) => {
            let level = level.map_or(95.0, |level| level.value);
            format!("{level}% CI {}% to {}%", inverse(high), inverse(low))
        }
        None => "4.8% (95% CI 2.6 to 6.7)".to_owned(),
    };
    Err(Error::incomplete("a number needed to treat is the inverse of a risk difference")
        .help(format!("give that difference, as in `risk difference {form}`"))
        .at(crate::whole(text)))
}

pub(super) fn share_without_count(share: Number, size: Number) -> Error {
    let events = (share.value * size.value / 100.0).round();
    Error::ambiguous("a percentage could be a share of subjects or a measured value")
        .help(format!("give a share as its count, as in `{events}/{}`", size.value))
        .at(share.span)
}
