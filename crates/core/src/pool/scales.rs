//! Whether results are about the same thing, and how to read them so that they are.

use crate::evidence::{Direction, Evidence, Quantity};
use crate::figures::significant;
use crate::reading::{Interpretation, Reading};
use crate::reported::{Contrast, Effect, Measure, Reported};
use crate::{Error, Result};

/// The contrast that makes two counts comparable with the `results` beside them, if one is implied.
pub fn shared_contrast<'a>(results: impl IntoIterator<Item = &'a Reported>) -> Option<Contrast> {
    results.into_iter().find_map(|reported| match reported.effect.as_ref()? {
        Effect::TwoCounts(_, _, named) => *named,
        Effect::Estimate(estimate) => contrast_giving(estimate.measure),
        _ => None,
    })
}

/// The contrast of two counts that is nearest to `measure`, unless it is the usual difference.
pub(crate) fn contrast_giving(measure: Measure) -> Option<Contrast> {
    match measure {
        Measure::OddsRatio => Some(Contrast::OddsRatio),
        _ => measure.is_ratio().then_some(Contrast::RiskRatio),
    }
}

/// Reads one of several results. Two counts that name no contrast take the `shared` one.
pub fn read_among(
    reported: &Reported,
    how: &Interpretation,
    shared: Option<Contrast>,
) -> Result<Reading> {
    let contrast = match reported.effect {
        Some(Effect::TwoCounts(_, _, named)) => how.contrast.or(named).or(shared),
        _ => None,
    };
    Reading::new(reported, &Interpretation { contrast, ..*how })
}

pub(super) fn has_likelihood(evidence: &Evidence, name: impl Fn() -> String) -> Result<()> {
    let help = "give its estimate with an interval or SE: HR 0.80 (95% CI 0.65 to 0.98)";
    let z = || significant(evidence.z().abs(), 4);
    let (why, help) = match evidence.direction() {
        Direction::Undefined => {
            ("tests several things at once, so it has no direction", help.into())
        }
        _ if evidence.bound().is_some() => {
            ("is only a bound, so its strength is unknown", help.into())
        }
        Direction::Unknown => (
            "does not show its direction",
            format!("{help}; or its sign: z = {0} or z = -{0}", z()),
        ),
        _ => return Ok(()),
    };
    Err(Error::incomplete(format!("{} {why}", name())).help(help))
}

/// The more specific of two quantities, or why they differ and what would mend it.
pub(super) fn shared_quantity(
    a: &Quantity,
    b: &Quantity,
) -> std::result::Result<Quantity, (&'static str, &'static str)> {
    if a.scale.is_some() != b.scale.is_some() {
        let help = "give each as an estimate with its interval or SE, or each as a signed z or t";
        return Err(("are on unlike scales: only one says how large the effect is", help));
    }
    let measure = match (covers(a.measure, b.measure), covers(b.measure, a.measure)) {
        (_, true) if a.scale == b.scale => a.measure,
        (true, _) if a.scale == b.scale => b.measure,
        _ => {
            let help = "give both as the same measure; if you judge two kinds of ratio to be \
                        alike, call one of them \"ratio\"";
            return Err(("are on unlike scales: they measure different things", help));
        }
    };
    let is_pure = matches!(
        measure,
        Measure::Proportion | Measure::RiskDifference | Measure::StandardisedDifference
    );
    let agree = match (&a.unit, &b.unit) {
        (Some(a), Some(b)) => a.to_lowercase() == b.to_lowercase(),
        (Some(unit), None) | (None, Some(unit)) => !is_pure && !unit.contains('%'),
        (None, None) => true,
    };
    if !agree {
        return Err((
            "are in different units",
            "give both in one unit; counts are in fractions, so 5% is 0.05",
        ));
    }
    Ok(Quantity { measure, unit: a.unit.clone().or_else(|| b.unit.clone()), scale: a.scale })
}

/// Whether `general` is a name that `specific` also goes by.
fn covers(general: Measure, specific: Measure) -> bool {
    use Measure::{Coefficient, Difference, Mean, MeanDifference, Ratio, RiskDifference, Unnamed};
    match general {
        _ if general == specific => true,
        Unnamed => true,
        Ratio => specific.is_ratio(),
        Difference => matches!(specific, Mean | MeanDifference | RiskDifference | Coefficient),
        _ => false,
    }
}
