//! Whether an estimate that does not say so is a ratio or a difference.

use super::scaled::Scaled;
use super::scales::Scales;
use super::statistic::Distance;
use crate::evidence::Percent;
use crate::reported::{Estimate, Measure};
use crate::{Error, Note, Result};

/// Puts `estimate` on the scale that its name, or else its interval and its `test`, show.
pub(super) fn scale(
    estimate: &Estimate,
    df: Option<f64>,
    test: Option<&Distance>,
) -> Result<Scaled> {
    let mut scaled = match estimate.measure {
        Measure::Unnamed => unnamed(estimate, df, test)?,
        Measure::PercentReduction | Measure::PercentIncrease => percent_change(estimate, df)?,
        Measure::RelativeReduction => Scaled::new(estimate, Measure::RiskRatio, df)?,
        measure => Scaled::new(estimate, measure, df)?,
    };
    if Percent::of(estimate).is_some() && scaled.quantity.measure.is_ratio() {
        let message = "The percentage stands for a ratio, where 1 means no change. The answers, \
                       and any range or null, are in terms of that ratio.";
        scaled.notes.push(Note::new("percent_as_ratio", message));
    }
    Ok(scaled)
}

/// A change in per cent is relative, unless its interval is centred only on the linear scale.
fn percent_change(estimate: &Estimate, df: Option<f64>) -> Result<Scaled> {
    let mut linear = Scaled::new(estimate, Measure::Difference, df)?;
    linear.quantity.unit = Some("%".into());
    Ok(match Scaled::new(estimate, Measure::Ratio, df) {
        Ok(ratio) if ratio.centred || ratio.lopsidedness < linear.lopsidedness => ratio,
        _ if estimate.measure == Measure::PercentReduction => linear.negated(),
        _ => linear,
    })
}

fn unnamed(estimate: &Estimate, df: Option<f64>, test: Option<&Distance>) -> Result<Scaled> {
    let linear = Scaled::new(estimate, Measure::Unnamed, df)?;
    let Some(interval) = estimate.interval else { return Ok(linear) };
    // Ratios have no unit, are positive, and are not printed as whole numbers.
    let whole = estimate.value.is_some_and(|value| value.rounding >= 0.5);
    if estimate.unit.is_some() || interval.low.value < 0.0 || (whole && linear.centred) {
        return Ok(linear);
    }
    let Ok(ratio) = Scaled::new(estimate, Measure::Ratio, df) else { return Ok(linear) };
    let by_shape =
        estimate.value.map(|value| Scales::by_shape(value, (interval.low, interval.high)));
    let by_test = test.map(|test| Scales::by_strength(test.strength(), interval));
    let clues = [(by_shape, "the shape of its interval"), (by_test, "its test")];
    let Some((is_ratio, clue)) =
        clues.into_iter().find_map(|(scales, clue)| Some((scales?.settled()?, clue)))
    else {
        let Estimate { value, .. } = estimate;
        let written =
            value.map_or_else(|| interval.to_string(), |value| format!("{value} ({interval})"));
        return Err(Error::ambiguous(
            "this could be a ratio, tested against 1, or a difference, tested against 0",
        )
        .help(format!("name it: \"ratio {written}\" or \"difference {written}\""))
        .at(value.unwrap_or(interval.low).span));
    };
    let (mut scaled, kind) = if is_ratio { (ratio, "a ratio") } else { (linear, "a difference") };
    let message =
        format!("The measure is not named; {clue} shows it to be {kind}. Name it to be sure.");
    scaled.notes.push(Note::new("measure_inferred", message));
    Ok(scaled)
}
