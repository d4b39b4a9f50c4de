//! What a sample correlation says of the true one.

use std::f64::consts::{LN_2, PI, SQRT_2};

use crate::quadrature::ln_integral;
use crate::{Beta, Distribution, Student, Tail};

/// The distribution of Fisher's z = atanh ρ for a bivariate normal sample: Fisher's fiducial
/// distribution, in the closed form of Taraldsen, "The confidence density for correlation".
///
/// Its tail at 0 is the one-sided P value of the usual t test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Correlation {
    /// The sample correlation, strictly between −1 and 1.
    pub r: f64,
    /// The number of pairs, at least 4.
    pub n: f64,
}

fn ln_cosh(x: f64) -> f64 {
    if x.abs() < 20.0 { (2.0 * (x / 2.0).sinh().powi(2)).ln_1p() } else { x.abs() - LN_2 }
}

/// ₂F₁(3/2, −1/2; `c`; `x`) for x from 0 to 1. The series converges there, and is many times as
/// fast as the general function, except near 1 with a small `c`.
fn hypergeometric(c: f64, x: f64) -> f64 {
    if x > 0.999 && c < 8.0 { xsf::hyp2f1(1.5, -0.5, c, x) } else { series(c, x) }
}

fn series(c: f64, x: f64) -> f64 {
    let (mut sum, mut term, mut k) = (0.0, 1.0_f64, 0.0);
    while term.abs() > 1e-18 {
        sum += term;
        term *= (k + 1.5) * (k - 0.5) * x / ((k + c) * (k + 1.0));
        k += 1.0;
    }
    sum
}

impl Correlation {
    fn ln_density_fn(&self) -> impl Fn(f64) -> f64 {
        let (r, nu, observed) = (self.r, self.n - 1.0, self.r.atanh());
        let constant = (nu / (SQRT_2 * PI)).ln()
            + Beta::new(nu, 0.5).ln_beta_function()
            + 0.5 * ln_cosh(observed);
        move |x| {
            let correction = hypergeometric(nu + 0.5, f64::midpoint(1.0, r * x.tanh()));
            constant - 0.5 * ln_cosh(x) - (nu - 0.5) * ln_cosh(x - observed) + correction.ln()
        }
    }
}

impl Distribution for Correlation {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        if x == 0.0 {
            let df = self.n - 2.0;
            let t = self.r * (df / ((1.0 - self.r) * (1.0 + self.r))).sqrt();
            return Student { df }.ln_tail(-t, tail);
        }
        let (centre, spread) = self.centre_and_spread();
        let limits = if tail == Tail::Lower { (f64::NEG_INFINITY, x) } else { (x, f64::INFINITY) };
        ln_integral(self.ln_density_fn(), limits, centre, spread)
    }

    fn ln_density(&self, x: f64) -> f64 {
        self.ln_density_fn()(x)
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        (self.r.atanh(), (self.n - 3.0).sqrt().recip())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hypergeometric_function_agrees_with_mpmath() {
        // From mpmath.hyp2f1(1.5, -0.5, c, x).
        let cases = [
            (3.5, 0.9, 0.7705835139565314),
            (3.5, 0.9991, 0.7366417684518535),
            (3.5, 0.999999999999, 0.736310778185476),
            (3.5, 1.0, 0.7363107781851078),
            (3.999, 0.9995, 0.7761479045717736),
            (4.0, 0.99999, 0.7760727279869679),
            (5.01, 0.9991, 0.8283897897808561),
            (7.5, 0.99999, 0.8907197425364357),
        ];
        for (c, x, expected) in cases {
            assert!((hypergeometric(c, x) / expected - 1.0).abs() < 1e-13, "{c} {x}");
        }
    }
}
