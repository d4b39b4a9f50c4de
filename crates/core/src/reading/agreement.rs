//! Whether the parts of a result agree with each other, allowing for rounding.

use repliq_math::{Distribution, normal};

use super::fit::Fit;
use super::rounded::Rounded;
use crate::evidence::ln_two_sided_p;
use crate::reported::{PValue, Sides, Test};
use crate::{Note, figures};

/// The |z| that the authors' own test of an effect could have given, against `null`.
pub(super) fn plausible_strength(fit: &Fit, null: f64) -> Rounded {
    let z = fit.strength(null);
    let arms = fit.posterior.shape.arms();
    if arms.is_empty() {
        return z;
    }
    // The usual tests of counts differ by about one event, and by more in far tails.
    let one_event: f64 = arms.iter().map(|arm| arm.events_and_total().1.recip()).sum();
    let spread = arms.iter().map(|arm| arm.centre_and_spread().1).fold(0.0, f64::hypot);
    let slack = one_event / spread + 0.1 * z.value;
    Rounded { low: z.value - slack, value: z.value, high: z.value + slack }
}

fn implied_p(z: Rounded, sides: Sides) -> String {
    let relation = match z {
        Rounded { high: f64::INFINITY, .. } => "<",
        Rounded { low: 0.0, value, high } if value == high && value > 0.0 => ">",
        _ => "=",
    };
    match sides {
        Sides::One => {
            format!("one-sided P {relation} {}", figures::p_value(normal::ln_cdf(-z.value)))
        }
        Sides::Two => format!("P {relation} {}", figures::p_value(ln_two_sided_p(z.value))),
    }
}

/// The note for a P value, worth `stated`, that is not the `implied` one of `part`.
pub(super) fn p_disagrees(
    p: &PValue,
    sides: Sides,
    stated: Rounded,
    implied: Rounded,
    part: &str,
) -> Note {
    let as_one_sided = stated.map(|z| -normal::quantile_from_ln(ln_two_sided_p(z)));
    let hint = if sides == Sides::Two && as_one_sided.overlaps(implied) {
        " It would agree if it were one-sided."
    } else {
        ""
    };
    let implied = implied_p(implied, sides);
    let message = format!(
        "The reported {p} disagrees with the {part}, which implies {implied}, by more than \
         rounding explains.{hint} The answers use the {part}."
    );
    Note::new("p_disagrees", message)
}

/// The note for a test statistic that is not the `implied` one of `part`.
pub(super) fn statistic_disagrees(test: &Test, implied: Rounded, part: &str) -> Note {
    let implied = implied_p(implied, Sides::Two);
    let message = format!(
        "The reported {test} disagrees with the {part}, which implies {implied}, by more than \
         rounding explains. The answers use the {part}."
    );
    Note::new("statistic_disagrees", message)
}
