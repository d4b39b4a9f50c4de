//! The difference between two independent beta variables, on the scale of risk, log risk or log odds.

use crate::quadrature::ln_integral;
use crate::tails::ln_sum;
use crate::{Beta, Binomial, Distribution, Share, Tail, solve};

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
            Self::Logit => Share::from_logit(x.logit() + distance),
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

    /// The slope on this scale of the log likelihood of `events` out of `total`.
    fn score(self, (events, total): (f64, f64), x: Share) -> f64 {
        let per = |count: f64, chance: f64| if count == 0.0 { 0.0 } else { count / chance };
        match self {
            Self::Identity => per(events, x.p) - per(total - events, x.q),
            Self::Log => events - per((total - events) * x.p, x.q),
            Self::Logit => events * x.q - (total - events) * x.p,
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
    /// The log likelihood of the counts if the contrast is `x`, at the baseline that suits them best.
    pub fn ln_profile_likelihood(&self, x: f64) -> f64 {
        if x < 0.0 {
            return self.swapped().ln_profile_likelihood(-x);
        }
        let x = x.min(WIDEST_DISTANCE);
        let arms = |baseline: f64| {
            let second = Share::new(baseline);
            [(self.first, self.link.shift(second, x)), (self.second, second)]
                .map(|(arm, at)| (arm.events_and_total(), Share { q: at.q.max(0.0), ..at }))
        };
        let slope = |baseline| -> f64 {
            arms(baseline).iter().map(|&(counts, at)| self.link.score(counts, at)).sum()
        };
        let highest = self.edges(x).1.p.max(0.0);
        let at_edge = if slope(0.0) <= 0.0 { 0.0 } else { highest };
        let best = solve::root(slope, 0.0, highest, 0.0).unwrap_or(at_edge);
        let ln_mass = |&((events, total), at): &((f64, f64), Share)| {
            let (p, count) = if at.p < at.q { (at.p, events) } else { (at.q, total - events) };
            Binomial { total, p }.ln_mass(count)
        };
        arms(best).iter().map(ln_mass).sum()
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
        let (low, high) = self.edges(distance);
        let (centre, spread) = self.second.logit_centre_and_spread();
        let integrand = |logit| {
            let x = Share::from_logit(logit);
            self.second.ln_logit_density(x) + ln_f(self.link.shift(x, distance))
        };
        // The integrand may vanish at a limit, where a search could not tell which way is up.
        let limits = (low.logit(), high.logit());
        let margin = spread.min((limits.1 - limits.0) / 4.0);
        let guess = centre.max(limits.0 + margin).min(limits.1 - margin);
        ln_integral(integrand, limits, guess, spread)
    }
}

/// A ratio beyond e⁷⁰⁰ would overflow.
const WIDEST_DISTANCE: f64 = 700.0;

impl Distribution for BetaContrast {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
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
