//! Round numbers along an axis.

use repliq_core::evidence::{Limits, Scale};
use repliq_core::figures::plain;

use crate::axis::{Axis, Numbers};

/// A numbered place on an axis.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tick {
    /// How far along the axis it lies, from 0 to 1.
    pub share: f64,
    pub label: String,
}

/// As many round ticks as fit on `length` pixels, when each needs `room(label)` of them.
pub(crate) fn along(axis: &Axis, length: f64, room: impl Fn(&str) -> f64) -> Vec<Tick> {
    let ends = axis.ends.map(|end| axis.scale.to_user(end));
    let tick = |value: f64| {
        let working = axis.scale.to_working(value);
        let is_allowed = axis.numbers != Numbers::Whole || value.fract() == 0.0;
        (is_allowed && axis.holds(working) && working <= axis.last_number)
            .then(|| Tick { share: axis.share(working), label: label(value, axis.numbers) })
    };
    let apart = |a: &Tick, b: &Tick| {
        (a.share - b.share).abs() * length >= f64::midpoint(room(&a.label), room(&b.label))
    };
    let ladder = match axis.scale {
        _ if axis.numbers == Numbers::None => return Vec::new(),
        Scale::Log if ends.high > 5.0 * ends.low => ratios(axis.ends, length),
        Scale::FisherZ if axis.ends.high - axis.ends.low > 1.5 => correlations(),
        _ => {
            let sets = steps(ends).map(|values| values.filter_map(tick).collect::<Vec<_>>());
            let mut fitting = sets.filter(|set| set.windows(2).all(|two| apart(&two[0], &two[1])));
            return fitting.next().unwrap_or_default();
        }
    };
    let mut ticks: Vec<Tick> = Vec::new();
    for next in ladder.into_iter().filter_map(tick) {
        if ticks.iter().all(|tick| apart(tick, &next)) {
            ticks.push(next);
        }
    }
    ticks
}

/// Evenly spaced values, in ever larger steps of 1, 2 or 5 times a power of ten.
fn steps(ends: Limits) -> impl Iterator<Item = impl Iterator<Item = f64>> {
    const MOST: f64 = 12.0;
    let finest = ends.high / MOST - ends.low / MOST;
    let first = finest.log10().floor().clamp(-320.0, 308.0) as i32;
    let sizes = (first..first + 3).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| (digit, power)));
    sizes.filter_map(move |(digit, power)| {
        let step = digit * 10_f64.powi(power);
        let start = (ends.low / step).floor();
        let value = move |i: u8| round((start + f64::from(i)) * step, power);
        (step >= finest).then(|| (0..=MOST as u8 + 1).map(value))
    })
}

/// Ratios, the roundest first.
fn ratios(logarithms: Limits, length: f64) -> Vec<f64> {
    let decades = logarithms.map(|ln| (ln / std::f64::consts::LN_10).clamp(-308.0, 308.0));
    let per_decade = length / (decades.high - decades.low);
    let stride = [1, 2, 5, 10, 20, 50].into_iter().find(|n| f64::from(*n) * per_decade >= 60.0);
    let powers = decades.low.floor() as i32..=decades.high.ceil() as i32;
    let powers = powers.filter(|power| power % stride.unwrap_or(100) == 0);
    let digits: &[f64] = match per_decade {
        ..110.0 => &[1.0],
        ..170.0 => &[1.0, 3.0],
        ..450.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0, 2.0, 5.0, 3.0, 7.0, 1.5],
    };
    let each_decade =
        |digit| powers.clone().map(move |power| round(digit * 10_f64.powi(power), power - 1));
    digits.iter().flat_map(each_decade).collect()
}

/// Correlations, the roundest first.
fn correlations() -> Vec<f64> {
    let sizes = [0.5, 0.9, 0.99, 0.999, 0.9999, 0.99999, 0.8, 0.95, 0.2, 0.98, 0.995, 0.7];
    [0.0].into_iter().chain(sizes.into_iter().flat_map(|r| [r, -r])).collect()
}

/// `x` to the nearest multiple of 10 to the `power`, as the float that prints in those digits.
pub(crate) fn round(x: f64, power: i32) -> f64 {
    format!("{}e{power}", (x / 10_f64.powi(power)).round()).parse().unwrap_or(x) + 0.0
}

fn label(value: f64, numbers: Numbers) -> String {
    let text = match numbers {
        Numbers::Percent => format!("{}%", plain(round(100.0 * value, -10))),
        _ if value.abs() >= 1e7 && format!("{value:e}").len() < 8 => format!("{value:e}"),
        _ => plain(value),
    };
    text.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, low: f64, high: f64, length: f64) -> String {
        let axis = Axis::new("", scale, Limits { low, high }.map(|end| scale.to_working(end)));
        let mut ticks = along(&axis, length, |label| 7.0 * label.chars().count() as f64 + 20.0);
        ticks.sort_by(|a, b| a.share.total_cmp(&b.share));
        ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_on_every_scale() {
        assert_eq!(labels(Scale::Linear, -0.21, 0.33, 300.0), "−0.2 −0.1 0 0.1 0.2 0.3");
        assert_eq!(labels(Scale::Linear, 1e-300, 3.1e-300, 200.0), "1e−300 2e−300 3e−300");
        assert_eq!(labels(Scale::Log, 0.15, 6.0, 400.0), "0.2 0.5 1 2 5");
        assert_eq!(labels(Scale::Log, 1e-5, 2e4, 300.0), "0.0001 0.01 1 100 10000");
        assert_eq!(labels(Scale::FisherZ, -0.6, 0.92, 200.0), "−0.5 0 0.5 0.9");
    }

    #[test]
    fn an_axis_without_length_has_no_ticks() {
        assert_eq!(labels(Scale::Linear, 2.0, 2.0, 300.0), "");
    }
}
