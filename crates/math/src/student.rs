//! Student's t distribution.

use crate::beta::TINY_TAIL;
use crate::{Beta, Distribution, Share, Tail, normal, solve};

/// Student's t with positive degrees of freedom, which need not be whole.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Student {
    /// The degrees of freedom.
    pub df: f64,
}

impl Student {
    /// The logarithm of the density over that at 0.
    pub fn ln_height(&self, x: f64) -> f64 {
        -0.5 * (self.df + 1.0) * (x * x / self.df).ln_1p()
    }

    /// The distribution of df/(df + t²).
    fn as_beta(&self) -> Beta {
        Beta::new(self.df / 2.0, 0.5)
    }
}

impl Distribution for Student {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        let probability = self.tail(x, tail);
        if probability > TINY_TAIL {
            return probability.ln();
        }
        let share = Share::from_logit(self.df.ln() - 2.0 * x.abs().ln());
        self.as_beta().ln_tail_at(share, Tail::Lower) - std::f64::consts::LN_2
    }

    fn ln_density(&self, x: f64) -> f64 {
        self.ln_height(x) - self.as_beta().ln_beta_function() - 0.5 * self.df.ln()
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        (0.0, 1.0)
    }

    fn tail(&self, x: f64, tail: Tail) -> f64 {
        xsf::stdtr(self.df, -tail.sign() * x)
    }

    fn deviate(&self, x: f64) -> f64 {
        let fitted = normal::lanes::from_student(x, self.df);
        if fitted.is_nan() { self.deviate_from_tail(x) } else { fitted }
    }

    fn quantile(&self, deviate: f64) -> f64 {
        // Where the deviate has a fast fit, solving it beats the general quantile.
        let growth = (deviate * deviate / (self.df - 0.5)).exp_m1();
        let guess = (self.df * growth).sqrt().copysign(deviate);
        if guess.is_normal() && !normal::lanes::from_student(1.1 * guess, self.df).is_nan() {
            let miss = |t| self.deviate(t) - deviate;
            return solve::straight_root(miss, guess, (1.0 + growth).sqrt());
        }
        xsf::stdtri(self.df, normal::cdf(-deviate.abs())).copysign(deviate)
    }
}
