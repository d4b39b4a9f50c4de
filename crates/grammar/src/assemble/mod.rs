//! Joins the clauses of one typed result. Every clause must find its place, or the text is refused.

mod effect;
mod gather;
mod labels;
mod other_tests;
mod refusal;

use repliq_core::reported::{Effect, Reported, Sides};
use repliq_core::{Error, Result};

pub(crate) use refusal::{doubtful_comma, not_a_p_value};

use crate::clause::{Clause, Printed};
use gather::Parts;

pub(crate) fn result(text: &str, clauses: &[Clause]) -> Result<Reported> {
    refusal::check_is_closed(text, clauses)?;
    refusal::check_is_no_number_needed(text, clauses)?;
    let (clauses, other_test) = other_tests::take_out(text, clauses);
    let mut parts = Parts::gather(text, &clauses)?;
    let printed = parts.test.map(|(printed, span)| {
        let df = printed.df.or_else(|| parts.df.take().map(|(df, _)| df));
        (Printed { df, ..printed }, span)
    });
    let test = printed.and_then(|(printed, _)| printed.test());
    let tested = test.is_some() || parts.p.is_some();
    let effect = parts.effect(tested)?;
    if !tested && !effect.as_ref().is_some_and(stands_alone) {
        if let Some(span) = other_test {
            return Err(refusal::other_hypothesis(span));
        }
        if let Some((printed, span)) = printed {
            return Err(refusal::no_df(&printed, span));
        }
        if let Some(error) = parts.stand_in.as_ref().and_then(not_a_p_value) {
            return Err(error);
        }
    }
    if !tested && effect.is_none() {
        return Err(refusal::no_result(text));
    }
    if let Some((_, span)) = parts.df {
        return Err(Error::ambiguous("these degrees of freedom belong to no statistic")
            .help("give them with their statistic, as in `b = 0.5, SE = 0.2, t(98) = 2.5`")
            .at(span));
    }
    let interval =
        matches!(&effect, Some(Effect::Estimate(estimate)) if estimate.interval.is_some());
    if let Some((Sides::One, span)) = parts.sides
        && interval
        && !tested
    {
        return Err(Error::ambiguous("an interval with two limits cannot be one-sided")
            .help(
                "give its two-sided level: with each limit one-sided at 97.5%, `HR 0.8 (95% CI 0.7 to 0.9)`",
            )
            .at(span));
    }
    Ok(Reported {
        effect,
        test,
        p: parts.p,
        sides: parts.sides.map(|(sides, _)| sides).unwrap_or_default(),
        size: parts.total().or(printed.and_then(|(printed, _)| printed.size)),
    })
}

/// Whether an effect carries its own precision.
fn stands_alone(effect: &Effect) -> bool {
    match effect {
        Effect::Estimate(estimate) => estimate.se.is_some() || estimate.interval.is_some(),
        _ => true,
    }
}
