//! Integration of smooth, positive functions: adaptive Gauss–Legendre, and trapezoids for a whole bell.

use std::f64::consts::PI;
use std::sync::LazyLock;

use crate::solve::{bracket_peak, peak};

type Rule = LazyLock<(Vec<f64>, Vec<f64>)>;
static COARSE: Rule = LazyLock::new(|| xsf::roots_legendre(10));
static FINE: Rule = LazyLock::new(|| xsf::roots_legendre(20));

/// On a smooth function the fine rule's error is about the square of the coarse rule's.
const AGREEMENT: f64 = 1e-9;
/// Bounds the work where rounding noise keeps the two rules apart.
const MOST_SPLITS: u32 = 60;
/// e⁻⁴⁰ of the peak adds nothing to a double.
const NEGLIGIBLE_DROP: f64 = 40.0;

/// How closely the two rules must agree, and how many more panels may be halved to that end.
struct Effort {
    agreement: f64,
    splits: u32,
}

/// The integral of `f` from `low` to `high`, both finite.
pub fn integral(f: impl Fn(f64) -> f64, low: f64, high: f64) -> f64 {
    refine(&f, low, high, 0.0, &mut Effort { agreement: AGREEMENT, splits: MOST_SPLITS })
}

/// The logarithm of the integral of `exp(ln_f)` over `limits`, which may be infinite. The function
/// has one peak, which is sought from `guess` in steps of about its width, `step`.
///
/// Working relative to the peak keeps relative accuracy where the integral itself underflows.
pub fn ln_integral(ln_f: impl Fn(f64) -> f64, limits: (f64, f64), guess: f64, step: f64) -> f64 {
    if limits.0 >= limits.1 {
        return f64::NEG_INFINITY;
    }
    let (left, right) = bracket_peak(&ln_f, limits, guess, step);
    let top = peak(&ln_f, left, right, 2.0);
    if !top.height.is_finite() {
        return f64::NEG_INFINITY;
    }
    // The cap matters only where `ln_f` is so large that its rounding error exceeds the slack.
    let scaled = |x| (ln_f(x) - top.height).min(2.0).exp();
    // No halving brings the rules closer than the rounding of the heights and of their places.
    let noise = 16.0 * f64::EPSILON * (top.height.abs() + top.at.abs() / top.width);
    let mut effort = Effort { agreement: AGREEMENT.max(noise), splits: MOST_SPLITS };
    let mut total = 0.0;
    let first_stride = (2.0 * top.width).max(top.at.abs() * f64::EPSILON).max(f64::MIN_POSITIVE);
    for (mut stride, limit) in [(-first_stride, limits.0), (first_stride, limits.1)] {
        let mut from = top.at;
        while from != limit && ln_f(from) - top.height > -NEGLIGIBLE_DROP {
            let to = (from + stride).clamp(limits.0, limits.1);
            total += refine(&scaled, from.min(to), from.max(to), total, &mut effort);
            (from, stride) = (to, stride * 1.5);
        }
    }
    top.height + total.max(f64::MIN_POSITIVE).ln()
}

/// [`ln_integral`] for an analytic function. If it dies away inside its limits, the trapezoidal rule
/// needs a fifth as many points (Trefethen and Weideman 2014).
pub fn ln_bell_integral(
    ln_f: impl Fn(f64) -> f64,
    limits: (f64, f64),
    guess: f64,
    step: f64,
) -> f64 {
    let inside = |x: f64| if limits.0 < x && x < limits.1 { ln_f(x) } else { f64::NAN };
    let by_trapezoids = bell(&inside, guess, step).and_then(|(centre, spread)| {
        let mut sums =
            [0.36, 0.2].into_iter().map_while(|by| trapezoids(&inside, centre, by * spread));
        sums.find_map(|(ln_sum, is_fine)| is_fine.then_some(ln_sum))
    });
    by_trapezoids.unwrap_or_else(|| ln_integral(ln_f, limits, guess, step))
}

/// The centre and spread of a normal curve that fits the peak, by Newton's method.
fn bell(ln_f: &impl Fn(f64) -> f64, mut centre: f64, mut spread: f64) -> Option<(f64, f64)> {
    for _ in 0..6 {
        let [left, middle, right] = [-spread, 0.0, spread].map(|by| ln_f(centre + by));
        let bend =
            Some(2.0 * middle - left - right).filter(|bend| bend.is_normal() && *bend > 0.0)?;
        let shift = (right - left) / (2.0 * bend) * spread;
        (centre, spread) = (centre + shift, spread / bend.sqrt());
        if shift.abs() < 2.0 * spread {
            return Some((centre, spread));
        }
    }
    None
}

/// The logarithm of the sum in strides from `centre`, and whether the stride is fine enough. `None`
/// if the function does not die away.
fn trapezoids(ln_f: &impl Fn(f64) -> f64, centre: f64, stride: f64) -> Option<(f64, bool)> {
    const MOST_STRIDES: i32 = 120;
    // A power of two's multiples keep the points evenly spaced in spite of rounding.
    let grain = (stride.log2().floor() - 6.0).exp2();
    let [centre, stride] = [centre, stride].map(|x| (x / grain).round() * grain);
    let top = ln_f(centre);
    let (mut thirds, mut is_fine) = ([1.0, 0.0, 0.0], true);
    for side in [-1, 1] {
        let (mut at, mut before, mut last) = (0_i32, f64::NAN, 0.0_f64);
        while last > -NEGLIGIBLE_DROP {
            at += side;
            let height = ln_f(centre + f64::from(at) * stride) - top;
            if height.is_nan() || height > NEGLIGIBLE_DROP || at.abs() > MOST_STRIDES {
                return None;
            }
            thirds[at.rem_euclid(3) as usize] += height.exp();
            // A sharp bend far down one side escapes the test below.
            let bend = (2.0 * last - before - height).abs();
            is_fine &= bend.is_nan() || last - 2.0 * PI * PI / bend < -33.0;
            (before, last) = (last, height);
        }
    }
    // Every third point makes a rule of its own, and the error of all three is the cube of theirs.
    let total: f64 = thirds.iter().sum();
    is_fine &= thirds.iter().all(|third| (3.0 * third / total - 1.0).abs() < 2e-5);
    Some((top + (total * stride).ln(), is_fine))
}

/// Halves the panel until the rules agree, relative to it or to the `rest` of the integral.
fn refine(f: &impl Fn(f64) -> f64, low: f64, high: f64, rest: f64, effort: &mut Effort) -> f64 {
    let (middle, half) = (f64::midpoint(low, high), (high - low) / 2.0);
    let apply = |(nodes, weights): &(Vec<f64>, Vec<f64>)| {
        half * nodes.iter().zip(weights).map(|(x, w)| w * f(middle + half * x)).sum::<f64>()
    };
    let fine = apply(&FINE);
    let tolerance = effort.agreement * fine.max(1e-3 * rest);
    if effort.splits == 0 || (fine - apply(&COARSE)).abs() <= tolerance {
        return fine;
    }
    effort.splits -= 1;
    let rest = rest.max(fine);
    refine(f, low, middle, rest, effort) + refine(f, middle, high, rest, effort)
}
