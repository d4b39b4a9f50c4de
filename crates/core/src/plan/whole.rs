//! Whole numbers of subjects and events, held as floats.

use crate::figures::plain;
use crate::{Error, Result};

/// Past this, floats skip whole numbers.
const LARGEST: f64 = (1_u64 << 52) as f64;
/// More than the relative rounding error of a few operations.
const FUZZ: f64 = 1e-14;

/// Checks that the option `field` is a whole number, of at least `fewest`.
pub(super) fn check(count: f64, fewest: f64, field: &'static str) -> Result<()> {
    if count >= fewest && count.fract() == 0.0 {
        return Ok(());
    }
    let cause =
        format!("a count must be a whole number of at least {fewest}, not {}", plain(count));
    Err(Error::impossible(cause)
        .help("count all groups together: 100 for two groups of 50")
        .field(field))
}

/// Rounds up, but not for a rounding error: 21/0.7 is 30.
pub(super) fn round_up(x: f64) -> f64 {
    (x * (1.0 - FUZZ)).ceil()
}

/// Rounds down, but not for a rounding error.
pub(super) fn round_down(x: f64) -> f64 {
    (x * (1.0 + FUZZ)).floor()
}

/// The first whole number from `least` at which `holds` turns true, sought outwards from `guess`.
/// A good guess costs two calls. It gives up at 2⁵².
pub(super) fn first(holds: impl Fn(f64) -> bool, least: f64, guess: f64) -> f64 {
    let guess = guess.ceil().max(least).min(LARGEST);
    let (mut fails, mut passes, mut stride) = (guess, guess, 1.0);
    if holds(guess) {
        fails = guess - 1.0;
        while fails >= least && holds(fails) {
            stride *= 2.0;
            (passes, fails) = (fails, (fails - stride).max(least - 1.0));
        }
    } else {
        passes = guess + 1.0;
        while passes < LARGEST && !holds(passes) {
            stride *= 2.0;
            (fails, passes) = (passes, (passes + stride).min(LARGEST));
        }
    }
    while passes - fails > 1.0 {
        let middle = f64::midpoint(fails, passes).floor();
        *(if holds(middle) { &mut passes } else { &mut fails }) = middle;
    }
    passes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guess_does_not_change_the_answer() {
        for guess in [f64::NAN, -5.0, 2.0, 36.5, 38.0, 1e9, f64::INFINITY] {
            assert_eq!(first(|n| n >= 37.0, 2.0, guess), 37.0);
            assert_eq!(first(|_| true, 2.0, guess), 2.0);
            assert!(first(|_| false, 2.0, guess) >= LARGEST);
        }
    }

    #[test]
    fn a_rounding_error_is_not_a_subject() {
        assert_eq!((round_up(21.0 / 0.7), round_down(90.0 * 0.7)), (30.0, 63.0));
    }
}
