//! Whether results are about the same thing, and how to read them so that they are.

use crate::evidence::{Direction, Evidence, Limits, Quantity};
use crate::figures::significant;
use crate::reading::{Interpretation, Reading};
use crate::reported::{Contrast, Effect, Measure, Reported};
use crate::{Error, Note, Result};

/// SDs of one scale seldom differ by more than this factor.
const UNLIKE_SPREADS: f64 = 3.0;
const RATIO_ASSUMED: &str = "Counts are compared by their risk ratio, which varies less with the \
                             baseline risk than their difference does. --contrast chooses another.";

/// Reads `results` so that they can be set side by side, and beside a `prior` study. `blame` says
/// which of them an error is about.
pub fn read_together(
    results: &[Reported],
    prior: Option<&Reported>,
    how: &Interpretation,
    blame: impl Fn(usize, Error) -> Error,
) -> Result<Vec<Reading>> {
    let effects = || results.iter().chain(prior).map(|each| each.effect.as_ref());
    let implied = effects().flatten().find_map(|effect| match effect {
        Effect::Estimate(estimate) => contrast_giving(estimate.measure),
        Effect::Standardised(_) => Some(Contrast::Standardised),
        _ => effect.named_contrast(),
    });
    let are_counts = effects().all(|effect| matches!(effect, Some(Effect::TwoCounts(..))));
    let has_events = effects().any(|effect| {
        matches!(effect, Some(Effect::TwoCounts(a, b, _)) if a.events.value + b.events.value > 0.0)
    });
    let assumes_ratio =
        are_counts && has_events && results.len() > 1 && how.contrast.or(implied).is_none();
    let shared = implied.or(assumes_ratio.then_some(Contrast::RiskRatio));
    // A contrast that suits none of the results is refused, as it is for one.
    let suits_any = how
        .contrast
        .is_none_or(|asked| results.iter().any(|each| asked.suits(each.effect.as_ref())));
    let read = |(i, each)| {
        let reading =
            if suits_any { read_among(each, how, shared) } else { Reading::new(each, how) };
        let mut reading = reading.map_err(|error| blame(i, error))?;
        reading.notes.extend(assumes_ratio.then(|| Note::new("contrast_assumed", RATIO_ASSUMED)));
        Ok(reading)
    };
    results.iter().enumerate().map(read).collect()
}

/// The contrast of two groups that is nearest to `measure`, unless it is the usual difference.
pub(crate) fn contrast_giving(measure: Measure) -> Option<Contrast> {
    match measure {
        Measure::OddsRatio => Some(Contrast::OddsRatio),
        Measure::StandardisedDifference => Some(Contrast::Standardised),
        _ => measure.is_ratio().then_some(Contrast::RiskRatio),
    }
}

/// Reads one of several results. Two groups that name no contrast take the `shared` one.
pub(crate) fn read_among(
    reported: &Reported,
    how: &Interpretation,
    shared: Option<Contrast>,
) -> Result<Reading> {
    let effect = reported.effect.as_ref();
    let contrast = how.contrast.or(effect.and_then(Effect::named_contrast)).or(shared);
    let contrast = contrast.filter(|contrast| contrast.suits(effect));
    Reading::new(reported, &Interpretation { contrast, ..*how })
}

/// A remark if the SDs behind differences of means are too unlike to be in one unit.
pub(super) fn note_on_spreads(readings: &[&Reading]) -> Option<Note> {
    let spreads = readings.iter().filter_map(|reading| match &reading.samples[..] {
        [first, second] if reading.evidence.quantity().measure == Measure::MeanDifference => {
            Some(first.sd.value.hypot(second.sd.value))
        }
        _ => None,
    });
    let Limits { low, high } = Limits::spanning(spreads);
    (high > UNLIKE_SPREADS * low && low.is_finite()).then(|| {
        let message = format!(
            "One study's SDs are {} times another's. If they measure on different scales, their \
             differences cannot be pooled as they are: add --contrast standardised.",
            significant((high / low).min(f64::MAX), 2)
        );
        Note::new("unlike_spreads", message)
    })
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
        Direction::Unknown if evidence.quantity().measure != Measure::Unnamed => {
            ("does not show its direction", format!("{help}; or give it with more digits"))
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
