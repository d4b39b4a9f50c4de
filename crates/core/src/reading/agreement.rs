//! Notes on a result: whether its parts agree, allowing for rounding, and what it cannot say.

use repliq_math::{Distribution, normal};

use super::Source;
use super::fit::Fit;
use super::parts::Parts;
use super::rounded::Rounded;
use crate::evidence::{Direction, Evidence, ln_two_sided_p};
use crate::reported::{Effect, PValue, Reported, Sides, Test};
use crate::{ErrorCode, Note, figures};

impl Parts<'_> {
    /// Notes a statistic or P value that the part in use contradicts.
    pub fn compare(&mut self, fit: &Fit, source: Source, evidence: &Evidence) {
        let Reported { test, p, sides, .. } = self.reported;
        let unused_test = test.zip(self.authors_test).filter(|(_, test)| {
            source != Source::Statistic && test.direction != Direction::Undefined
        });
        let unused_p = p.zip(self.p.clone()).filter(|_| source != Source::PValue);
        if unused_test.is_none() && unused_p.is_none() {
            return;
        }
        // Authors may have tested against no effect, or against the margin that the user gives.
        let usual =
            fit.quantity.scale.map_or(0.0, |scale| scale.to_working(fit.quantity.usual_null()));
        let implied = match self.authors_test {
            Some(test) if source == Source::Statistic => test.strength(),
            _ => plausible_strength(fit, usual),
        };
        let agrees = |stated| {
            implied.overlaps(stated)
                || (self.how.null.is_some()
                    && plausible_strength(fit, evidence.working_null()).overlaps(stated))
        };
        if let Some((test, distance)) = unused_test
            && !agrees(distance.strength())
        {
            self.notes.push(statistic_disagrees(&test, implied, source.name()));
        }
        match unused_p {
            Some((p, Ok(distance))) if !agrees(distance.strength()) => {
                self.notes.push(p_disagrees(
                    &p,
                    *sides,
                    distance.strength(),
                    implied,
                    source.name(),
                ));
            }
            Some((p, Err(error))) if error.code == ErrorCode::Impossible => {
                let message = format!(
                    "The reported {p} is impossible. The answers use the {}.",
                    source.name()
                );
                self.notes.push(Note::new("p_impossible", message));
            }
            _ => {}
        }
    }

    pub fn remark_on(&mut self, evidence: &Evidence) {
        if evidence.direction == Direction::Undefined {
            let message = "This test has several degrees of freedom, so it has no direction and no \
                           sign can repeat. The forecast of significance treats its P value as if \
                           it came from one two-sided comparison.";
            self.notes.push(Note::new("no_direction", message));
        }
        if let Some(Effect::Correlation(given)) = &self.reported.effect
            && given.rank
        {
            let message = "A rank correlation is treated like Pearson's, as its usual test does.";
            self.notes.push(Note::new("rank_correlation", message));
        }
        if evidence.estimate.is_some_and(|estimate| (estimate - evidence.null) * evidence.z <= 0.0)
            && evidence.z.abs() > 1e-9
            && matches!(self.reported.effect, Some(Effect::Count(_) | Effect::TwoCounts(..)))
        {
            let message = "With so few events, the side that is more probable is not a side that \
                           was observed: it comes from the flat prior and the groups' sizes.";
            self.notes.push(Note::new("side_not_observed", message));
        }
    }
}

/// The |z| that the authors' own test of an effect could have given, against `null`.
fn plausible_strength(fit: &Fit, null: f64) -> Rounded {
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
fn p_disagrees(p: &PValue, sides: Sides, stated: Rounded, implied: Rounded, part: &str) -> Note {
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
fn statistic_disagrees(test: &Test, implied: Rounded, part: &str) -> Note {
    let implied = implied_p(implied, Sides::Two);
    let message = format!(
        "The reported {test} disagrees with the {part}, which implies {implied}, by more than \
         rounding explains. The answers use the {part}."
    );
    Note::new("statistic_disagrees", message)
}
