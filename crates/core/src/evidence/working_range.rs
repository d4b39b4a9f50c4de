//! A range of true values on the working scale, and the probability and odds of lying in it.

use repliq_math::tails::ln_sum;
use repliq_math::{Distribution, Tail};

use super::{Posterior, Range, Scale};
use crate::Result;

/// A checked [`Range`] on the working scale, with infinite ends where it is open.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WorkingRange {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    width: f64,
}

impl WorkingRange {
    /// `range` on `scale`, checked against the `limits` of the quantity.
    pub(crate) fn new(range: Range, scale: Scale, limits: (f64, f64)) -> Result<Self> {
        let (low, high) = range.ends_within(limits)?;
        let width = scale.distance(low, high);
        Ok(Self { low: scale.to_working(low), high: scale.to_working(high), width })
    }

    /// Everything on one `side` of `x`.
    pub(crate) fn beyond(x: f64, side: Tail) -> Self {
        let far = side.sign() * f64::INFINITY;
        Self { low: x.min(far), high: x.max(far), width: f64::INFINITY }
    }

    /// How much of `posterior` lies in it.
    pub fn probability(self, posterior: &Posterior) -> f64 {
        posterior.between(self.low, self.high, self.width).min(1.0)
    }

    /// How much of `posterior` lies outside it.
    pub(crate) fn outside(self, posterior: &Posterior) -> f64 {
        (posterior.tail(self.low, Tail::Lower) + posterior.tail(self.high, Tail::Upper)).min(1.0)
    }

    /// The log odds that `posterior` gives to it, with neither side lost to underflow.
    pub(crate) fn ln_odds(self, posterior: &Posterior) -> f64 {
        let ln_tail = |x: f64, tail: Tail| {
            if x.is_finite() { posterior.ln_tail(x, tail) } else { posterior.tail(x, tail).ln() }
        };
        let ln_inside = match self.probability(posterior) {
            inside if inside > 1e-290 => inside.ln(),
            _ => {
                let (near, far) = if self.low > posterior.centre_and_spread().0 {
                    (ln_tail(self.low, Tail::Upper), ln_tail(self.high, Tail::Upper))
                } else {
                    (ln_tail(self.high, Tail::Lower), ln_tail(self.low, Tail::Lower))
                };
                near + (-(far - near).exp_m1()).ln()
            }
        };
        ln_inside - ln_sum(ln_tail(self.low, Tail::Lower), ln_tail(self.high, Tail::Upper))
    }
}
