//! Roots and peaks of functions of one variable.

use std::convert::Infallible;

use basin::BrentRoot;

/// Doubling this often takes any step past the largest float.
const MOST_DOUBLINGS: usize = 2100;

/// The root of `f` between `low` and `high`, to within `tolerance` plus a few units in the last
/// place. `None` if `f` has one sign at both ends.
pub fn root(f: impl Fn(f64) -> f64, low: f64, high: f64, tolerance: f64) -> Option<f64> {
    let solved = BrentRoot::new(low, high)
        .with_absolute_position_tolerance(tolerance.clamp(f64::MIN_POSITIVE, f64::MAX))
        .with_max_iter(400)
        // The solver refuses infinite values, whose sign is all that it needs.
        .solve(|x| Ok::<_, Infallible>(f(x).clamp(-1e100, 1e100)));
    solved.ok().map(|solved| solved.root())
}

/// The root of an increasing function, sought outwards from `guess` in steps that start at `step`.
/// It is infinite if `f` never changes sign.
pub fn increasing_root(f: impl Fn(f64) -> f64, guess: f64, step: f64) -> f64 {
    let at_guess = f(guess);
    let outwards = if at_guess < 0.0 { 1.0 } else { -1.0 };
    let (mut near, mut at_near, mut stride) = (guess, at_guess, step);
    for _ in 0..MOST_DOUBLINGS {
        let far = near + outwards * stride;
        if !far.is_finite() {
            break;
        }
        let at_far = f(far);
        if at_far * outwards >= 0.0 && far != near {
            // `f` is often an integral, so its values at the ends are not computed twice.
            let known = |x| {
                let ends = [(near, at_near), (far, at_far)];
                ends.iter().find(|end| end.0 == x).map_or_else(|| f(x), |end| end.1)
            };
            return root(known, near.min(far), near.max(far), step * 1e-14).unwrap_or(near);
        }
        (near, at_near, stride) = (far, at_far, stride * 2.0);
    }
    outwards * f64::INFINITY
}

/// The root of an increasing function that is costly but nearly straight, like a normal deviate: it
/// rises by about 1 in each `run`, and its slope changes by no more than that.
pub fn straight_root(f: impl Fn(f64) -> f64, guess: f64, run: f64) -> f64 {
    let (mut x, mut miss, mut secant) = (guess, f(guess), run);
    for _ in 0..8 {
        if miss == 0.0 {
            return x;
        }
        let next = x - miss.clamp(-4.0, 4.0) * secant;
        let next_miss = if next.is_finite() { f(next) } else { break };
        secant = (next - x) / (next_miss - miss);
        if !(secant > 0.0 && secant.is_finite()) {
            break;
        }
        // The secant's own miss is about the product of the last two, so it need not be tried.
        if (miss * next_miss).abs() < 1e-15 {
            return next - next_miss * secant;
        }
        (x, miss) = (next, next_miss);
    }
    increasing_root(f, guess, run)
}

/// The top of a function with a single peak.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Peak {
    /// Where it is.
    pub at: f64,
    /// The function's value there.
    pub height: f64,
    /// The width of a stretch around it over which the function is within the slack of `height`.
    pub width: f64,
}

/// Narrows `low..high` by golden sections until `f` varies over it by less than `slack`.
pub fn peak(f: impl Fn(f64) -> f64, low: f64, high: f64, slack: f64) -> Peak {
    const SHORTER_PART: f64 = 0.381_966_011_250_105;
    let point = |x: f64| (x, f(x));
    let (mut left, mut right) = (point(low), point(high));
    let mut best = point(low + SHORTER_PART * (high - low));
    for _ in 0..160 {
        let heights = [left.1, best.1, right.1];
        if heights.iter().all(|a| heights.iter().all(|b| a - b < slack)) {
            break;
        }
        let farther = if right.0 - best.0 > best.0 - left.0 { right.0 } else { left.0 };
        let probe = point(best.0 + SHORTER_PART * (farther - best.0));
        let (winner, loser) = if probe.1 > best.1 { (probe, best) } else { (best, probe) };
        *(if loser.0 < winner.0 { &mut left } else { &mut right }) = loser;
        best = winner;
    }
    let (at, height) = [left, right].into_iter().fold(best, |a, b| if b.1 > a.1 { b } else { a });
    Peak { at, height, width: right.0 - left.0 }
}

/// A stretch of `low..high`, whose ends may be infinite, that holds the single peak of `f`.
pub fn bracket_peak(
    f: impl Fn(f64) -> f64,
    (low, high): (f64, f64),
    guess: f64,
    step: f64,
) -> (f64, f64) {
    let start = guess.clamp(low, high);
    let at_start = f(start);
    // Gives the point before the last rise and the first point after it.
    let climb = |mut stride: f64| {
        let (mut before, mut top, mut height) = (None, start, at_start);
        for _ in 0..MOST_DOUBLINGS {
            let next = (top + stride).clamp(low, high);
            let next_height = if next == top { height } else { f(next) };
            if next_height <= height || !next.is_finite() {
                return (before, next);
            }
            (before, top, height, stride) = (Some(top), next, next_height, stride * 2.0);
        }
        (before, top)
    };
    match climb(step) {
        (Some(before), after) => (before, after),
        (None, right) => {
            let (before, left) = climb(-step);
            (left, before.unwrap_or(right))
        }
    }
}
