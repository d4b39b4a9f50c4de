//! A proportion whose log odds are normal.

use crate::{Distribution, Share, Tail, normal};

/// The distribution of a proportion whose log odds have this `mean` and `sd`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LogitNormal {
    /// The mean of the log odds.
    pub mean: f64,
    /// Their standard deviation.
    pub sd: f64,
}

impl Distribution for LogitNormal {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        normal::ln_cdf(-tail.sign() * self.deviate(x))
    }

    fn ln_density(&self, x: f64) -> f64 {
        if x <= 0.0 || x >= 1.0 {
            return f64::NEG_INFINITY;
        }
        normal::ln_pdf(self.deviate(x)) - (self.sd * x * (1.0 - x)).ln()
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        (self.quantile(0.0), (self.quantile(1.0) - self.quantile(-1.0)) / 2.0)
    }

    fn deviate(&self, x: f64) -> f64 {
        (Share::new(x).logit() - self.mean) / self.sd
    }

    fn quantile(&self, deviate: f64) -> f64 {
        Share::from_logit(self.mean + deviate * self.sd).p
    }
}
