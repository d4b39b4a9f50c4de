//! The difference between two independent beta variables, on the scale of risk, log risk or log odds.

use crate::discrete::Hypergeometric;
use crate::quadrature::ln_bell_integral;
use crate::tails::ln_sum;
use crate::{Beta, Distribution, Share, Tail, solve, stirling};

/// The scale on which two proportions are subtracted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// As they are: the risk difference.
    Identity,
    /// Logarithms: the log risk ratio.
    Log,
    /// Log odds: the log odds ratio.
    Logit,
}

impl Link {
    /// `x` moved by `distance` on this scale; it may land outside 0 to 1.
    fn shift(self, x: Share, distance: f64) -> Share {
        match self {
            // The larger of p and q has the coarser digits, so the result comes from the smaller.
            Self::Identity if x.p < x.q => Share { p: x.p + distance, q: 1.0 - distance - x.p },
            Self::Identity => Share { p: 1.0 + distance - x.q, q: x.q - distance },
            Self::Log => Share { p: x.p * distance.exp(), q: x.q - x.p * distance.exp_m1() },
            Self::Logit => {
                let p = x.p * distance.exp();
                Share { p: p / (p + x.q), q: x.q / (p + x.q) }
            }
        }
    }

    /// The logarithm of the density of a beta variable on this scale.
    fn ln_density(self, beta: &Beta, x: Share) -> f64 {
        match self {
            Self::Identity => beta.ln_density_at(x),
            Self::Log => beta.ln_density_at(x) + x.p.ln(),
            Self::Logit => beta.ln_logit_density(x),
        }
    }

    /// The slope on this scale of the log likelihood of `events` out of `total`, and how fast it falls.
    fn score(self, (events, total): (f64, f64), x: Share) -> (f64, f64) {
        let per = |count: f64, chance: f64| if count == 0.0 { 0.0 } else { count / chance };
        match self {
            Self::Identity => {
                let (up, down) = (per(events, x.p), per(total - events, x.q));
                (up - down, up / x.p + down / x.q)
            }
            Self::Log => {
                let down = per((total - events) * x.p, x.q);
                (events - down, down / x.q)
            }
            Self::Logit => (events * x.q - (total - events) * x.p, total * x.p * x.q),
        }
    }

    /// The logarithm of the density that flat priors on two proportions give to their contrast.
    pub fn ln_flat_prior(self, contrast: f64) -> f64 {
        let half = contrast.abs().min(WIDEST_DISTANCE) / 2.0;
        match self {
            Self::Identity => (-contrast.abs().min(1.0)).ln_1p(),
            Self::Log => -contrast.abs(),
            Self::Logit if half < 2e-3 => -(6.0_f64.ln()) - 0.4 * half * half,
            Self::Logit => ((half / half.tanh() - 1.0) / 2.0).ln() - 2.0 * half.sinh().ln(),
        }
    }

    fn centre_and_spread(self, beta: &Beta) -> (f64, f64) {
        let (mean, sd) = beta.centre_and_spread();
        match self {
            Self::Identity => (mean, sd),
            Self::Log => (mean.ln(), sd / mean),
            Self::Logit => beta.logit_centre_and_spread(),
        }
    }
}

/// The distribution of link(first) − link(second), for shapes of at least 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BetaContrast {
    /// The first proportion.
    pub first: Beta,
    /// The second proportion.
    pub second: Beta,
    /// The scale of the comparison.
    pub link: Link,
}

impl BetaContrast {
    /// The log likelihood of the counts if the contrast is `x`, at the baseline that suits them best,
    /// less its peak.
    pub fn ln_profile_likelihood(&self, x: f64) -> f64 {
        if x < 0.0 {
            return self.swapped().ln_profile_likelihood(-x);
        }
        let x = x.min(WIDEST_DISTANCE);
        let counts = [self.first, self.second].map(|arm| arm.events_and_total());
        let chances = |second: Share| {
            [self.link.shift(second, x), second].map(|at| Share { q: at.q.max(0.0), ..at })
        };
        let score = |at: [Share; 2]| {
            let [first, second] = [0, 1].map(|arm| self.link.score(counts[arm], at[arm]));
            (first.0 + second.0, first.1 + second.1)
        };
        let ln_likelihood = |at: [Share; 2]| {
            let arms = counts.into_iter().zip(at);
            -arms.map(|((k, n), at)| stirling::binomial_deviance(k, n - k, at)).sum::<f64>()
        };
        // Newton's method is quick, but cannot reach a peak at an edge.
        let mut at = chances(self.rough_baseline(x));
        for _ in 0..8 {
            if !at.iter().all(|at| at.is_inside()) {
                break;
            }
            let (slope, information) = score(at);
            let step = slope / information;
            if slope * step < 1e-10 {
                return ln_likelihood(at) + slope * step / 2.0;
            }
            at = chances(self.link.shift(at[1], step));
        }
        let slope = |baseline| score(chances(Share::new(baseline))).0;
        let highest = self.edges(x).1.p.max(0.0);
        let at_edge = if slope(0.0) <= 0.0 { 0.0 } else { highest };
        ln_likelihood(chances(Share::new(solve::root(slope, 0.0, highest, 0.0).unwrap_or(at_edge))))
    }

    /// The second proportion if the contrast is `x`, were both normal on this scale.
    fn rough_baseline(&self, x: f64) -> Share {
        let (first, second) =
            (self.link.centre_and_spread(&self.first), self.link.centre_and_spread(&self.second));
        let (share, (a, b)) = (1.0 / (1.0 + (first.1 / second.1).powi(2)), self.second.shapes());
        self.link.shift(Share { p: a / (a + b), q: b / (a + b) }, share * (first.0 - second.0 - x))
    }

    /// With whole shapes the variables are order statistics, and which is the larger is a
    /// hypergeometric tail (Altham 1969). For very large shapes the integral is quicker than that sum.
    fn ln_tail_at_zero(&self, tail: Tail) -> Option<f64> {
        let lower = if tail == Tail::Lower { *self } else { self.swapped() };
        let ((a, b), (c, d)) = (lower.first.shapes(), lower.second.shapes());
        let is_short = [a, b, c, d].iter().any(|shape| *shape < 1e6);
        let ranks = Hypergeometric { totals: (a + b - 1.0, c + d - 1.0), events: a + c - 1.0 };
        (is_short && [a, b, c, d].iter().all(|shape| shape.fract() == 0.0))
            .then(|| ranks.ln_at_least(a))
    }

    /// Integrating over the narrower variable leaves the other's tail smooth across the integral.
    fn second_is_narrower(&self) -> bool {
        self.link.centre_and_spread(&self.second).1 <= self.link.centre_and_spread(&self.first).1
    }

    fn swapped(&self) -> Self {
        Self { first: self.second, second: self.first, link: self.link }
    }

    /// The values of the second variable that a shift by `distance` takes to 0 and to 1.
    fn edges(&self, distance: f64) -> (Share, Share) {
        (self.link.shift(Share::new(0.0), -distance), self.link.shift(Share::new(1.0), -distance))
    }

    /// ln E[exp(`ln_f`(second shifted by `distance`))], over the values that stay inside 0 to 1.
    fn ln_expectation(&self, distance: f64, ln_f: impl Fn(Share) -> f64) -> f64 {
        let integrand = |logit| {
            let x = Share::from_logit(logit);
            self.second.ln_logit_density(x) + ln_f(self.link.shift(x, distance))
        };
        let (limits, guess, spread) = self.layout(distance);
        ln_bell_integral(integrand, limits, guess, spread)
    }

    /// The limits of that integral in log odds, and roughly its centre and spread.
    fn layout(&self, distance: f64) -> ((f64, f64), f64, f64) {
        let (low, high) = self.edges(distance);
        let (centre, spread) = self.second.logit_centre_and_spread();
        // The integrand may vanish at a limit, where a search could not tell which way is up.
        let limits = (low.logit(), high.logit());
        let margin = spread.min((limits.1 - limits.0) / 4.0);
        (limits, centre.max(limits.0 + margin).min(limits.1 - margin), spread)
    }
}

/// A ratio beyond e⁷⁰⁰ would overflow.
const WIDEST_DISTANCE: f64 = 700.0;

impl Distribution for BetaContrast {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        if x == 0.0
            && let Some(ln_tail) = self.ln_tail_at_zero(tail)
        {
            return ln_tail;
        }
        if !self.second_is_narrower() {
            return self.swapped().ln_tail(-x, tail.opposite());
        }
        let x = x.clamp(-WIDEST_DISTANCE, WIDEST_DISTANCE);
        // Past an edge, the first variable is certain to lie in the tail.
        let (low, high) = self.edges(x);
        let edge = if tail == Tail::Lower { high } else { low };
        let certain = self.second.ln_tail_at(edge, tail.opposite());
        ln_sum(certain, self.ln_expectation(x, |limit| self.first.ln_tail_at(limit, tail)))
    }

    fn ln_density(&self, x: f64) -> f64 {
        if !self.second_is_narrower() {
            return self.swapped().ln_density(-x);
        }
        let x = x.clamp(-WIDEST_DISTANCE, WIDEST_DISTANCE);
        self.ln_expectation(x, |at| self.link.ln_density(&self.first, at))
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        let [first, second] =
            [self.first, self.second].map(|arm| self.link.centre_and_spread(&arm));
        (first.0 - second.0, first.1.hypot(second.1))
    }
}

#[cfg(test)]
mod tests;
