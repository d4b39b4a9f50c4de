//! What every continuous distribution here can do.

use crate::{normal, quadrature, solve};

/// One side of a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    /// Below it.
    Lower,
    /// Above it.
    Upper,
}

impl Tail {
    /// −1 below and +1 above.
    pub fn sign(self) -> f64 {
        if self == Self::Lower { -1.0 } else { 1.0 }
    }

    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        if self == Self::Lower { Self::Upper } else { Self::Lower }
    }
}

/// A continuous distribution with one peak. Each tail is computed directly and as a logarithm, so
/// nothing is lost to cancellation or underflow.
pub trait Distribution {
    /// The logarithm of the probability on one side of the finite point `x`.
    fn ln_tail(&self, x: f64, tail: Tail) -> f64;

    /// The logarithm of the density.
    fn ln_density(&self, x: f64) -> f64;

    /// Roughly its mean and standard deviation, where searches start.
    fn centre_and_spread(&self) -> (f64, f64);

    /// The probability on one side of `x`, which may be infinite.
    fn tail(&self, x: f64, tail: Tail) -> f64 {
        if x.is_finite() {
            self.ln_tail(x, tail).exp().min(1.0)
        } else {
            f64::from(x * tail.sign() < 0.0)
        }
    }

    /// The smaller tail at the finite point `x`, and the logarithm of its probability.
    fn smaller_tail(&self, x: f64) -> (Tail, f64) {
        let likely = if x > self.centre_and_spread().0 { Tail::Upper } else { Tail::Lower };
        let ln_tail = self.ln_tail(x, likely).min(0.0);
        if ln_tail <= -std::f64::consts::LN_2 {
            (likely, ln_tail)
        } else {
            (likely.opposite(), xsf::log1mexp(ln_tail))
        }
    }

    /// The standard normal value that has as much probability below it as `x` has here.
    fn deviate(&self, x: f64) -> f64 {
        self.deviate_from_tail(x)
    }

    /// The [`deviate`](Self::deviate) by way of the tail area, which works for any distribution.
    fn deviate_from_tail(&self, x: f64) -> f64 {
        if !x.is_finite() {
            return x;
        }
        let (tail, ln_tail) = self.smaller_tail(x);
        -tail.sign() * normal::quantile_from_ln(ln_tail)
    }

    /// The inverse of [`deviate`](Self::deviate): the quantile at Φ(`deviate`).
    fn quantile(&self, deviate: f64) -> f64 {
        // Each deviate may be an integral, so a miss within rounding error ends the search.
        let miss = |x: f64| match self.deviate(x) - deviate {
            -1e-13..=1e-13 => 0.0,
            miss => miss,
        };
        let (centre, spread) = self.centre_and_spread();
        solve::straight_root(miss, centre + deviate * spread, spread)
    }

    /// The probability from `low` to `high`. `width` is `high − low`, which a caller that has
    /// transformed the ends can often compute more exactly.
    fn between(&self, low: f64, high: f64, width: f64) -> f64 {
        let (outer, inner) = if low > self.centre_and_spread().0 || high == f64::INFINITY {
            (self.tail(low, Tail::Upper), self.tail(high, Tail::Upper))
        } else {
            (self.tail(high, Tail::Lower), self.tail(low, Tail::Lower))
        };
        if outer - inner >= 0.25 * outer || !width.is_finite() {
            return (outer - inner).max(0.0);
        }
        // The tails are so alike that subtracting them would lose digits.
        quadrature::integral(|offset| self.ln_density(low + offset).exp(), 0.0, width)
    }
}

/// The normal distribution with mean 0 and SD 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct StandardNormal;

impl Distribution for StandardNormal {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        normal::ln_cdf(-tail.sign() * x)
    }

    fn ln_density(&self, x: f64) -> f64 {
        normal::ln_pdf(x)
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        (0.0, 1.0)
    }

    fn tail(&self, x: f64, tail: Tail) -> f64 {
        normal::cdf(-tail.sign() * x)
    }

    fn deviate(&self, x: f64) -> f64 {
        x
    }

    fn quantile(&self, deviate: f64) -> f64 {
        deviate
    }
}
