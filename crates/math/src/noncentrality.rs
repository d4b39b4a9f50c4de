//! What a t statistic says of its noncentrality, the true effect in standard errors.

use std::f64::consts::{LN_2, PI};

use crate::normal::{self, LN_SQRT_2PI};
use crate::quadrature::{ln_bell_integral, ln_integral};
use crate::{Beta, Distribution, Student, Tail, stirling};

/// The distribution of t·S + Z, where S² is χ²/df and Z is standard normal.
///
/// Its lower tail at λ is the chance that a noncentral t with noncentrality λ exceeds `t`, so it is
/// both the flat-prior posterior of a standardised effect and the power of a t test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noncentrality {
    /// The observed or critical t.
    pub t: f64,
    /// Its degrees of freedom.
    pub df: f64,
}

impl Noncentrality {
    /// Hedges' exact factor that makes t unbiased for its noncentrality, for `df` above 1.
    pub fn hedges_correction(df: f64) -> f64 {
        (2.0 * PI / df).sqrt() * (-Beta::new((df - 1.0) / 2.0, 0.5).ln_beta_function()).exp()
    }

    /// ln E[exp(`ln_f`(`x` − t·S))], integrated over ln S.
    fn ln_expectation(&self, x: f64, ln_f: impl Fn(f64) -> f64) -> f64 {
        let half = self.df / 2.0;
        let constant = LN_2 + 0.5 * half.ln() - LN_SQRT_2PI - stirling::remainder(half);
        let integrand = |ln_s: f64| {
            let ln_density = constant - half * ((2.0 * ln_s).exp_m1() - 2.0 * ln_s);
            ln_density + ln_f(x - self.t * ln_s.exp())
        };
        // A large t makes `ln_f` a sharp step, which must fall between two integrals, not inside one.
        let (spread, step_at) = ((2.0 * self.df).sqrt().recip(), (x / self.t).ln());
        let (low, high) = (-300.0, 300.0);
        if x.abs() * spread < 2.0 || !(low..high).contains(&step_at) {
            return ln_bell_integral(integrand, (low, high), 0.0, spread);
        }
        let margin = (9.0 / x.abs()).min(1.0);
        let cuts = [low, step_at - margin, step_at + margin, high];
        let pieces =
            cuts.windows(2).map(|ends| ln_integral(integrand, (ends[0], ends[1]), 0.0, spread));
        pieces.fold(f64::NEG_INFINITY, crate::tails::ln_sum)
    }
}

impl Distribution for Noncentrality {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        if x == 0.0 {
            return Student { df: self.df }.ln_tail(-self.t, tail);
        }
        self.ln_expectation(x, |z| normal::ln_cdf(-tail.sign() * z))
    }

    fn ln_density(&self, x: f64) -> f64 {
        self.ln_expectation(x, normal::ln_pdf)
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        (self.t, (self.t / (2.0 * self.df).sqrt()).hypot(1.0))
    }
}
