//! The log-rank statistic, from the numbers expected to be at risk at each event (Lakatos 1988).
//!
//! Schoenfeld's formula takes the events to be shared as the subjects are. A hazard ratio shifts
//! them to one group, which matters little for equal groups and much for unequal ones.

use super::power::Estimate;

/// The events are taken in this many equal lots.
const LOTS: u32 = 16;
/// Without an event rate, the plan holds for whichever of these needs more events.
const EXTREME_RATES: [f64; 2] = [0.0, 0.9];

/// The share of the `events` that falls among treated subjects, less what the `boundary` expects.
pub(super) fn estimate(
    events: f64,
    allocation: f64,
    event_rate: Option<f64>,
    [hazard_ratio, boundary]: [f64; 2],
) -> Estimate {
    let at = |rate: f64| {
        let treated_share = |ratio: f64, [treated, controls]: [f64; 2]| {
            1.0 / (1.0 + controls / (ratio * treated).max(f64::MIN_POSITIVE))
        };
        let less = |at_risk: [f64; 2], share: f64, lots: f64| {
            let lost = [share, 1.0 - share].map(|own| own * lots * rate / f64::from(LOTS));
            [0, 1].map(|group| (at_risk[group] - lost[group]).max(1e-9))
        };
        let mut at_risk = [allocation, 1.0].map(|part| part / (allocation + 1.0));
        let (mut excess, mut variance, mut null_variance) = (0.0, 0.0, 0.0);
        for _ in 0..LOTS {
            let midway = less(at_risk, treated_share(hazard_ratio, at_risk), 0.5);
            let [share, expected] = [hazard_ratio, boundary].map(|by| treated_share(by, midway));
            excess += share - expected;
            variance += share * (1.0 - share);
            null_variance += expected * (1.0 - expected);
            at_risk = less(at_risk, share, 1.0);
        }
        let se = |sum: f64| (sum / f64::from(LOTS) / events).sqrt();
        Estimate {
            distance: excess / f64::from(LOTS),
            se: se(variance),
            null_se: se(null_variance),
        }
    };
    let strength = |own: &Estimate| own.distance.abs() / (2.0 * own.null_se + own.se);
    event_rate.map_or_else(
        || {
            let [rare, common] = EXTREME_RATES.map(at);
            if strength(&rare) < strength(&common) { rare } else { common }
        },
        at,
    )
}
