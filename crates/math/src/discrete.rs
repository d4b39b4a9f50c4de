//! Distributions of counts. Counts are whole numbers held as floats, and each tail includes its end.

use crate::{Beta, BetaContrast, Distribution, Link, Share, Tail};

/// The distribution of the `rank`-th smallest of `total` uniform values. A count is at least
/// `rank` just when that value is below the true proportion.
fn order_statistic(rank: f64, total: f64) -> Beta {
    Beta::new(rank, total - rank + 1.0)
}

/// A count's tail from `ln_beyond`, which compares an order statistic with the true proportion.
pub(crate) fn count_tail(
    events: f64,
    total: f64,
    tail: Tail,
    ln_beyond: impl Fn(Beta, Tail) -> f64,
) -> f64 {
    let rank = if tail == Tail::Upper { events } else { events + 1.0 };
    if rank < 1.0 || rank > total {
        return f64::from((rank < 1.0) == (tail == Tail::Upper));
    }
    ln_beyond(order_statistic(rank, total), tail.opposite()).exp().min(1.0)
}

/// The counts from 0 to `total` with their probabilities, built outwards from a `likely` count.
fn masses(total: f64, likely: f64, next_over_this: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let start = (likely, 1.0);
    let counts = |&(k, mass): &(f64, f64)| (0.0..=total).contains(&k) && mass > 1e-30;
    let down = |&(k, mass): &(f64, f64)| Some((k - 1.0, mass / next_over_this(k - 1.0)));
    let up = |&(k, mass): &(f64, f64)| Some((k + 1.0, mass * next_over_this(k)));
    let mut masses: Vec<_> = std::iter::successors(Some(start), down).take_while(counts).collect();
    masses.reverse();
    masses.extend(std::iter::successors(up(&start), up).take_while(counts));
    let sum: f64 = masses.iter().map(|(_, mass)| mass).sum();
    masses.iter().map(|&(k, mass)| (k, mass / sum)).collect()
}

/// The logarithm of the binomial probability of exactly `events`.
pub(crate) fn ln_binomial_mass(events: f64, total: f64, chance: Share) -> f64 {
    Beta::posterior(events, total).ln_density_at(chance) - total.ln_1p()
}

/// The number of events in `total` trials.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Binomial {
    /// The number of trials.
    pub total: f64,
    /// Each trial's chance of an event.
    pub p: f64,
}

impl Binomial {
    /// The logarithm of the probability of exactly `events`.
    pub fn ln_mass(&self, events: f64) -> f64 {
        ln_binomial_mass(events, self.total, Share::new(self.p))
    }

    /// The probability of `events` or beyond.
    pub fn tail(&self, events: f64, tail: Tail) -> f64 {
        count_tail(events, self.total, tail, |order, side| {
            order.ln_tail_at(Share::new(self.p), side)
        })
    }

    /// Each count with its probability, in order, leaving out those below 10⁻³⁰ of the likeliest.
    pub fn masses(&self) -> Vec<(f64, f64)> {
        let Self { total, p } = *self;
        masses(total, (total * p).round(), |k| (total - k) * p / ((k + 1.0) * (1.0 - p)))
    }
}

/// The number of events in `total` trials whose common chance has a beta distribution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BetaBinomial {
    /// The number of trials.
    pub total: f64,
    /// The distribution of their chance.
    pub chance: Beta,
}

impl BetaBinomial {
    /// The probability of `events` or beyond.
    pub fn tail(&self, events: f64, tail: Tail) -> f64 {
        count_tail(events, self.total, tail, |order, side| {
            BetaContrast { first: order, second: self.chance, link: Link::Logit }.ln_tail(0.0, side)
        })
    }

    /// Each count with its probability, in order, leaving out those below 10⁻³⁰ of the likeliest.
    pub fn masses(&self) -> Vec<(f64, f64)> {
        let (total, (a, b)) = (self.total, self.chance.shapes());
        let next_over_this = |k: f64| (total - k) * (k + a) / ((k + 1.0) * (total - k - 1.0 + b));
        masses(total, (total * a / (a + b)).round(), next_over_this)
    }
}

/// How many of all the `events` in two groups fall in the first, if the groups do not differ.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Hypergeometric {
    /// The sizes of the two groups.
    pub totals: (f64, f64),
    /// The events in both together.
    pub events: f64,
}

impl Hypergeometric {
    /// The logarithm of the probability of exactly `first` in the first group.
    pub fn ln_mass(&self, first: f64) -> f64 {
        let Self { totals: (n1, n2), events } = *self;
        let ln_mass = |own, total| ln_binomial_mass(own, total, Share::new(events / (n1 + n2)));
        ln_mass(first, n1) + ln_mass(events - first, n2) - ln_mass(events, n1 + n2)
    }

    /// The logarithm of the probability of `first` or more.
    pub fn ln_at_least(&self, first: f64) -> f64 {
        let Self { totals: (n1, n2), events } = *self;
        if first <= (events - n2).max(0.0) || first > events.min(n1) {
            return f64::from(first <= events.min(n1)).ln();
        }
        if first * (n1 + n2) < events * n1 {
            // Summing away from the mode keeps the terms falling.
            let other = Self { totals: (n2, n1), events };
            return xsf::log1mexp(other.ln_at_least(events - first + 1.0));
        }
        let (mut k, mut term, mut sum) = (first, 1.0, 0.0_f64);
        while term > 1e-17 * sum {
            sum += term;
            term *= (n1 - k) * (events - k) / ((k + 1.0) * (n2 - events + k + 1.0));
            k += 1.0;
        }
        (self.ln_mass(first) + sum.ln()).min(0.0)
    }
}
