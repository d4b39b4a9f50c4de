//! Probabilities, values and studies as they are spoken of in every report.

use repliq_core::evidence::{Bound, Direction, Evidence, Limits, Range};
use repliq_core::figures::{plain, significant};
use repliq_core::forecast::Model;
use repliq_core::reported::unit_suffix;
use repliq_core::{Alpha, RelativeSize};

/// A probability in per cent, never as 0% or 100%.
///
/// ```
/// use repliq_present::words::percent;
///
/// assert_eq!([0.283, 0.9962, 1.0, 0.0].map(percent), ["28%", "99.6%", ">99.9%", "<0.1%"]);
/// ```
pub fn percent(probability: f64) -> String {
    percent_by(probability, f64::round)
}

fn percent_by(probability: f64, round: fn(f64) -> f64) -> String {
    // Dropping the last digits first keeps 0.95 less a rounding error from being floored to 94%.
    let tenths = (probability * 1e12).round() / 1e9;
    match tenths {
        ..1.0 => "<0.1%".into(),
        _ if tenths > 999.0 => ">99.9%".into(),
        10.0..=990.0 => format!("{}%", round(tenths / 10.0)),
        _ => format!("{}%", round(tenths) / 10.0),
    }
}

/// A probability that may be only a bound, rounded so that the bound stays true.
///
/// ```
/// use repliq_core::evidence::Bound;
/// use repliq_present::words::bounded_percent;
///
/// assert_eq!(bounded_percent(0.648, Some(Bound::AtLeast)), "at least 64%");
/// assert_eq!(bounded_percent(0.281, Some(Bound::AtMost)), "at most 29%");
/// ```
pub fn bounded_percent(probability: f64, bound: Option<Bound>) -> String {
    let (figure, relation, implied, open) = match bound {
        None => return percent(probability),
        Some(Bound::AtLeast) => (percent_by(probability, f64::floor), "at least", '>', '<'),
        Some(Bound::AtMost) => (percent_by(probability, f64::ceil), "at most", '<', '>'),
    };
    match figure {
        _ if figure.starts_with(implied) => figure,
        _ if figure.starts_with(open) => format!("possibly {figure}"),
        _ => format!("{relation} {figure}"),
    }
}

/// `30–36%`, or one figure if both ends print alike.
pub fn percent_span(limits: Limits) -> String {
    match [limits.low, limits.high].map(percent) {
        [low, high] if low == high => low,
        [low, high] if low.starts_with('<') || high.starts_with('>') => format!("{low} to {high}"),
        [low, high] => format!("{}–{high}", low.trim_end_matches('%')),
    }
}

/// A probability as a decimal for working, with enough digits never to reach 0 or 1.
pub fn decimal(probability: f64) -> String {
    match probability {
        ..1e-300 => "under 1e-300".into(),
        ..=0.999 => significant(probability, 3),
        ..=0.99999 => format!("{probability:.5}"),
        _ => "over 0.99999".into(),
    }
}

/// A P value to two significant figures, never as 0.
pub fn p_value(p: f64) -> String {
    if p > 1e-300 { significant(p, 2) } else { "<1e-300".into() }
}

/// A likelihood ratio or a Bayes factor, from its logarithm to base 10.
pub fn ratio(log10: f64) -> String {
    if log10.abs() < 300.0 { significant(10_f64.powf(log10), 3) } else { format!("1e{log10:.0}") }
}

/// `0.650 to 0.980`, with the digits that it takes to tell the ends apart.
pub fn span(limits: Limits, unit: Option<&str>) -> String {
    let Limits { low, high } = limits;
    let shared_digits =
        (low.abs().max(high.abs()) / (high - low)).log10().clamp(0.0, 12.0) as usize;
    let [low, high] = [low, high].map(|end| significant(end, 3 + shared_digits.saturating_sub(1)));
    format!("{low} to {high}{}", unit_suffix(unit))
}

/// A count with commas between its thousands, or with a power of ten if it is vast.
///
/// ```
/// let counts = [0.0, 818.0, 1636.0, 100_000.0, 7_920_197.0, 3.14e17].map(repliq_present::words::count);
/// assert_eq!(counts, ["0", "818", "1,636", "100,000", "7,920,197", "3.14e17"]);
/// ```
pub fn count(n: f64) -> String {
    if n >= 1e15 {
        return format!("{n:.2e}");
    }
    let mut digits = format!("{n:.0}");
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A level such as 0.975 as `97.5%`.
pub fn level(probability: f64) -> String {
    let tidy = (probability * 1e14).round() / 1e12;
    format!("{}%", plain(if tidy == 0.0 || tidy == 100.0 { 100.0 * probability } else { tidy }))
}

/// A value that the user gave, with the result's unit.
pub fn value(evidence: &Evidence, value: f64) -> String {
    format!("{}{}", plain(value), unit_suffix(evidence.quantity().unit.as_deref()))
}

/// `below 1`: the result's own side of its null.
pub fn side(evidence: &Evidence) -> Option<String> {
    let null = value(evidence, evidence.null());
    match evidence.direction() {
        Direction::Above => Some(format!("above {null}")),
        Direction::Below => Some(format!("below {null}")),
        Direction::Unknown | Direction::Undefined => None,
    }
}

/// `between 0.8 and 1.25`.
pub fn range(evidence: &Evidence, range: Range) -> String {
    match [range.low, range.high].map(|end| end.filter(|end| end.is_finite())) {
        [Some(low), Some(high)] => format!("between {} and {}", plain(low), value(evidence, high)),
        [Some(low), None] => format!("{} or more", value(evidence, low)),
        [None, Some(high)] => format!("{} or less", value(evidence, high)),
        [None, None] => "any value".into(),
    }
}

/// `A same-size repeat`, to start a sentence.
pub fn a_repeat(size: RelativeSize) -> String {
    match size.get() {
        1.0 => "A same-size repeat".into(),
        f64::INFINITY => "An unlimited repeat".into(),
        multiple => format!("A repeat {} times the size", plain(multiple)),
    }
}

/// ` at P < 0.005`, or nothing for the usual level.
pub fn at_level(alpha: Alpha) -> String {
    if alpha == Alpha::default() {
        String::new()
    } else {
        format!(" at P < {}", plain(alpha.get()))
    }
}

/// A model's name in a report.
pub fn model(model: Model) -> &'static str {
    match model {
        Model::Llewelyn => "Llewelyn",
        Model::Predictive => "Predictive",
        Model::Conditional => "Conditional",
        Model::EmpiricalBayes => "Empirical Bayes",
        Model::CochranePrior => "Cochrane prior",
    }
}
