//! Could the replication convince a sceptic whom the original only just failed to convince?

use std::f64::consts::{LN_2, PI};

use repliq_math::quadrature::ln_integral;
use repliq_math::{normal, solve};
use schemars::JsonSchema;
use serde::Serialize;

const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
/// The steps in which sceptical priors are tried, from the widest down to a point.
const PRIOR_STEPS: u32 = 400;

/// The z values of an original and its replication, and c, the first's variance over the second's.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Deviates {
    /// The original's z.
    pub original: f64,
    /// The replication's z.
    pub replication: f64,
    /// The replication's size as a multiple of the original's.
    pub relative_size: f64,
}

/// Held's one-sided sceptical P values. Above 0.5, the two studies point opposite ways.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct ScepticalP {
    /// Rescaled so that a just-significant original needs an effect as large again (Held, Micheloud
    /// and Pawel 2022).
    pub golden: f64,
    /// As first defined (Held 2020).
    pub nominal: f64,
    /// Rescaled to the error rate of the two-trials rule (Micheloud, Balabdaoui and Held 2023).
    pub controlled: f64,
}

impl Deviates {
    /// The replication's z, positive in the original's direction.
    pub fn aligned(self) -> f64 {
        if self.original < 0.0 { -self.replication } else { self.replication }
    }

    /// The z that solves (z₀²/z² − 1)(zᵣ²/z² − 1) = c, in a form that does not cancel near c = 1.
    pub fn sceptical_z(self) -> f64 {
        let length = self.original.hypot(self.replication);
        if length == 0.0 {
            return 0.0;
        }
        let (a, b) = (self.original.abs() / length, self.replication.abs() / length);
        let root = ((a - b) * (a + b)).hypot(2.0 * a * b * self.relative_size.sqrt());
        length * a * b * (2.0 / (1.0 + root)).sqrt()
    }

    /// The sceptical P values.
    ///
    /// ```
    /// use repliq_core::compare::Deviates;
    ///
    /// let both_just_significant = Deviates { original: 1.96, replication: 1.96, relative_size: 1.0 };
    /// assert!((both_just_significant.sceptical_p().nominal - 0.0829).abs() < 5e-5);
    /// ```
    pub fn sceptical_p(self) -> ScepticalP {
        let z = self.sceptical_z();
        let one_sided = |p: f64| if self.aligned() < 0.0 { 1.0 - p } else { p };
        let controlled = (ln_null_tail(z, self.relative_size) / 2.0).exp() / 2.0;
        ScepticalP {
            golden: one_sided(normal::cdf(-z * GOLDEN_RATIO.sqrt())),
            nominal: one_sided(normal::cdf(-z)),
            controlled: one_sided(controlled),
        }
    }

    /// ln of the replication Bayes factor (Verhagen and Wagenmakers 2014), for no effect over the
    /// effect that the original found.
    pub fn ln_replication_bayes_factor(self) -> f64 {
        self.ln_sceptic_over_advocate(0.0)
    }

    /// ln of the sceptical Bayes factor (Pawel and Held 2022): the strongest evidence that the
    /// original gives against no effect and the replication also gives against the sceptic. `None`
    /// if the replication convinces no sceptic.
    pub fn ln_sceptical_bayes_factor(self) -> Option<f64> {
        let square = self.original.powi(2);
        // The sceptic's prior has the variance g = e^u − 1, in units of the original's.
        let ln_null_over_sceptic = |u: f64| 0.5 * (u + square * (-u).exp_m1());
        let shortfall =
            |u: f64| self.ln_sceptic_over_advocate(u.exp_m1()) - ln_null_over_sceptic(u);
        let widest = square.ln().max(0.0);
        let at = |step: u32| widest * (f64::from(step) / f64::from(PRIOR_STEPS)).powi(2);
        let step = (0..=PRIOR_STEPS).rev().find(|&step| shortfall(at(step)) <= 0.0)?;
        let crossing =
            (step < PRIOR_STEPS).then(|| solve::root(shortfall, at(step), at(step + 1), 0.0));
        Some(ln_null_over_sceptic(crossing.flatten().unwrap_or(at(step))))
    }

    fn ln_sceptic_over_advocate(self, g: f64) -> f64 {
        let Self { original, replication, relative_size: c } = self;
        let advocate = (replication - original * c.sqrt()).powi(2) / (1.0 + c) + c.ln_1p();
        let sceptic = replication.powi(2) / (1.0 + c * g) + (c * g).ln_1p();
        (advocate - sceptic) / 2.0
    }
}

/// ln P(the sceptical z exceeds `z`) if neither study has an effect.
///
/// In polar coordinates the radius integrates out. The angle ψ is written as u = ln tan ψ, which
/// opens up the sharp edge that a small `z` leaves near ψ = 0.
fn ln_null_tail(z: f64, c: f64) -> f64 {
    if z == 0.0 {
        return 0.0;
    }
    let integrand = |u: f64| {
        let cot2 = (-2.0 * u).exp();
        // Less its least value, 1 + √c, so that a large z loses no digits.
        let root = ((1.0 + cot2) * (cot2 + c)).sqrt();
        let excess = cot2 * (1.0 + (1.0 + c + cot2) / (root + c.sqrt()));
        -z * z * excess - u.cosh().ln() - LN_2
    };
    let guess = (z * (1.0 + c).powf(0.25)).ln().max(0.0);
    let ln_integral = ln_integral(integrand, (-100.0, 300.0), guess, 0.5);
    ((2.0 / PI).ln() + ln_integral - z * z * (1.0 + c.sqrt())).min(0.0)
}
