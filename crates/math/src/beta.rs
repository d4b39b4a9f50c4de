//! The beta distribution.

use crate::normal::LN_SQRT_2PI;
use crate::{Distribution, Tail, normal, solve, stirling};

/// Below this a tail is computed as a logarithm, before it can underflow.
pub(crate) const TINY_TAIL: f64 = 1e-280;

/// A proportion with its complement, so that both ends of 0 to 1 keep their digits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Share {
    /// The proportion.
    pub p: f64,
    /// One minus it.
    pub q: f64,
}

impl Share {
    /// The share `p`.
    pub fn new(p: f64) -> Self {
        Self { p, q: 1.0 - p }
    }

    /// The share with these log odds.
    pub fn from_logit(logit: f64) -> Self {
        let odds = (-logit.abs()).exp();
        let larger = Self { p: 1.0 / (1.0 + odds), q: odds / (1.0 + odds) };
        if logit >= 0.0 { larger } else { larger.complement() }
    }

    /// Its log odds; infinite at or beyond the ends.
    pub fn logit(self) -> f64 {
        self.p.max(0.0).ln() - self.q.max(0.0).ln()
    }

    /// One minus it.
    #[must_use]
    pub fn complement(self) -> Self {
        Self { p: self.q, q: self.p }
    }

    pub(crate) fn is_inside(self) -> bool {
        self.p > 0.0 && self.q > 0.0
    }
}

/// The beta distribution with positive shapes `a` and `b`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Beta {
    a: f64,
    b: f64,
    /// The logarithm of the log odds' density at its mode.
    ln_peak: f64,
}

impl Beta {
    /// Beta(`a`, `b`).
    pub fn new(a: f64, b: f64) -> Self {
        let remainders =
            stirling::remainder(a + b) - stirling::remainder(a) - stirling::remainder(b);
        Self { a, b, ln_peak: 0.5 * (a / (a + b) * b).ln() - LN_SQRT_2PI + remainders }
    }

    /// The flat-prior posterior of a proportion after `events` out of `total`.
    pub fn posterior(events: f64, total: f64) -> Self {
        Self::new(events + 1.0, total - events + 1.0)
    }

    /// The counts whose [`posterior`](Self::posterior) it is.
    pub fn events_and_total(&self) -> (f64, f64) {
        (self.a - 1.0, self.a + self.b - 2.0)
    }

    /// Its shapes, `a` and `b`.
    pub fn shapes(&self) -> (f64, f64) {
        (self.a, self.b)
    }

    /// ln B(a, b).
    pub(crate) fn ln_beta_function(&self) -> f64 {
        -self.a * (self.b / self.a).ln_1p() - self.b * (self.a / self.b).ln_1p() - self.ln_peak
    }

    /// The mode and the approximate SD of its log odds.
    pub(crate) fn logit_centre_and_spread(&self) -> (f64, f64) {
        ((self.a / self.b).ln(), (1.0 / self.a + 1.0 / self.b).sqrt())
    }

    /// The logarithm of the log odds' density, pᵃqᵇ/B(a, b).
    pub(crate) fn ln_logit_density(&self, x: Share) -> f64 {
        if !x.is_inside() {
            return f64::NEG_INFINITY;
        }
        self.ln_peak - stirling::binomial_deviance(self.a, self.b, x)
    }

    /// The logarithm of the density at `x`, for shapes of at least 1.
    pub(crate) fn ln_density_at(&self, x: Share) -> f64 {
        match (x.p, x.q) {
            _ if x.is_inside() => self.ln_logit_density(x) - x.p.ln() - x.q.ln(),
            (0.0, _) if self.a == 1.0 => self.b.ln(),
            (_, 0.0) if self.b == 1.0 => self.a.ln(),
            _ => f64::NEG_INFINITY,
        }
    }

    /// The logarithm of the probability on one side of `x`.
    pub fn ln_tail_at(&self, x: Share, tail: Tail) -> f64 {
        match tail {
            Tail::Lower => self.ln_below(x),
            Tail::Upper => Self { a: self.b, b: self.a, ..*self }.ln_below(x.complement()),
        }
    }

    fn ln_below(&self, x: Share) -> f64 {
        if !x.is_inside() {
            return if x.p > 0.0 { 0.0 } else { f64::NEG_INFINITY };
        }
        let (a, b) = (self.a, self.b);
        let below = if x.p < x.q { xsf::betainc(a, b, x.p) } else { xsf::betaincc(b, a, x.q) };
        if below > TINY_TAIL {
            return below.ln();
        }
        self.ln_logit_density(x) - (a * self.continued_fraction(x.p)).ln()
    }

    /// The denominator in DLMF 8.17.22, which needs few terms in a far lower tail.
    fn continued_fraction(&self, x: f64) -> f64 {
        let (a, b) = (self.a, self.b);
        (0..30).rev().map(f64::from).fold(1.0, |rest, m| {
            let odd = -(a + m) / (a + 2.0 * m) * (a + b + m) * x / (a + 2.0 * m + 1.0);
            let even = (m + 1.0) / (a + 2.0 * m + 1.0) * (b - m - 1.0) * x / (a + 2.0 * m + 2.0);
            1.0 + odd / (1.0 + even / rest)
        })
    }
}

impl Distribution for Beta {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        self.ln_tail_at(Share::new(x), tail)
    }

    fn ln_density(&self, x: f64) -> f64 {
        self.ln_density_at(Share::new(x))
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        let total = self.a + self.b;
        (self.a / total, (self.a * self.b / (total + 1.0)).sqrt() / total)
    }

    // Searching in log odds keeps the digits of a quantile near 0.
    fn quantile(&self, deviate: f64) -> f64 {
        let tail = if deviate < 0.0 { Tail::Lower } else { Tail::Upper };
        let target = normal::ln_cdf(-deviate.abs());
        let per_ln = tail.sign() / deviate.hypot(1.0);
        let miss = |logit| per_ln * (target - self.ln_tail_at(Share::from_logit(logit), tail));
        let (centre, spread) = self.logit_centre_and_spread();
        Share::from_logit(solve::straight_root(miss, centre + deviate * spread, spread)).p
    }
}
