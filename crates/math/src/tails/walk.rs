//! Exact tests of counts, asked at many neighbouring counts in turn. Each P value follows from the
//! last in a few operations.

use std::cell::Cell;

use crate::discrete::{Hypergeometric, count_tail, ln_binomial_mass};
use crate::{Share, Tail};

/// Past this distance, starting afresh is quicker than stepping.
const MOST_STEPS: f64 = 40.0;
/// Far more than the relative error of any P value or mass here.
const DOUBT: f64 = 1e-9;

/// A one-sided test of two counts, in which the first is evidence against the null, given their sum.
pub trait CountTest {
    /// The P value.
    fn p(&self, counts: [f64; 2]) -> f64;

    /// The logarithm of the probability of exactly these counts, given their sum.
    fn ln_mass(&self, counts: [f64; 2]) -> f64;

    /// The chances that one more would go to the first count, and to the second.
    fn next(&self, counts: [f64; 2]) -> [f64; 2];
}

/// The binomial test of this chance. Its counts are the events and the rest.
#[derive(Debug, Clone, Copy)]
pub struct BinomialTest(pub Share);

impl CountTest for BinomialTest {
    fn p(&self, [events, rest]: [f64; 2]) -> f64 {
        count_tail(events, events + rest, Tail::Upper, |order, side| order.ln_tail_at(self.0, side))
    }

    fn ln_mass(&self, [events, rest]: [f64; 2]) -> f64 {
        ln_binomial_mass(events, events + rest, self.0)
    }

    fn next(&self, _: [f64; 2]) -> [f64; 2] {
        [self.0.p, self.0.q]
    }
}

/// Fisher's test of two groups of these sizes. Its counts are their events.
#[derive(Debug, Clone, Copy)]
pub struct FisherTest(pub f64, pub f64);

impl FisherTest {
    fn given(&self, counts: [f64; 2]) -> Hypergeometric {
        Hypergeometric { totals: (self.0, self.1), events: counts[0] + counts[1] }
    }
}

impl CountTest for FisherTest {
    fn p(&self, counts: [f64; 2]) -> f64 {
        self.given(counts).ln_at_least(counts[0]).exp()
    }

    fn ln_mass(&self, counts: [f64; 2]) -> f64 {
        self.given(counts).ln_mass(counts[0])
    }

    fn next(&self, counts: [f64; 2]) -> [f64; 2] {
        let left = [self.0 - counts[0], self.1 - counts[1]];
        left.map(|own| own / (left[0] + left[1]))
    }
}

/// A test that remembers where it was last asked.
#[derive(Debug)]
pub struct Walk<T> {
    test: T,
    last: Cell<Option<Place>>,
}

#[derive(Debug, Clone, Copy)]
struct Place {
    counts: [f64; 2],
    p: f64,
    mass: f64,
    /// The sum of all that has gone into `p`, which bounds its error.
    turnover: f64,
}

impl<T: CountTest> Walk<T> {
    /// A walk that has not begun.
    pub fn new(test: T) -> Self {
        Self { test, last: Cell::new(None) }
    }

    /// Whether the P value is at most `level`. If it is close, it is worked out afresh, so the answer
    /// does not depend on what was asked before.
    pub fn is_significant(&self, counts: [f64; 2], level: f64) -> bool {
        if counts.iter().any(|count| *count < 0.0) {
            return self.test.p(counts) <= level;
        }
        let walked = self.last.get().and_then(|last| self.walk(last, counts));
        let sure = walked.filter(|place| (place.p - level).abs() > DOUBT * place.turnover);
        let place = sure.unwrap_or_else(|| {
            let p = self.test.p(counts);
            Place { counts, p, mass: self.test.ln_mass(counts).exp(), turnover: p }
        });
        self.last.set(Some(place));
        place.p <= level
    }

    fn walk(&self, mut place: Place, to: [f64; 2]) -> Option<Place> {
        let distances = [0, 1].map(|axis| (to[axis] - place.counts[axis]).abs());
        if distances[0] + distances[1] > MOST_STEPS {
            return None;
        }
        for axis in [0, 1] {
            for _ in 0..distances[axis] as usize {
                place = self.step(place, axis, to[axis] > place.counts[axis])?;
            }
        }
        Some(place)
    }

    /// `None` if the mass has lost digits to underflow.
    fn step(&self, mut place: Place, axis: usize, is_up: bool) -> Option<Place> {
        let (before, mut lower) = (place.mass, place.counts);
        place.counts[axis] += if is_up { 1.0 } else { -1.0 };
        lower[axis] = lower[axis].min(place.counts[axis]);
        let next = self.test.next(lower);
        let ratio = next[axis] * (lower[0] + lower[1] + 1.0) / (lower[axis] + 1.0);
        place.mass = if is_up { before * ratio } else { before / ratio };
        let rise = next[1] * if axis == 0 { -1.0 } else { lower[0] / (lower[1] + 1.0) };
        let change = rise * if is_up { before } else { -place.mass };
        place.p += change;
        place.turnover += change.abs();
        (before > 1e-280 && place.mass.is_normal()).then_some(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wander(test: impl CountTest + Copy, most: [u32; 2]) {
        let walk = Walk::new(test);
        for turn in 0..3000_u32 {
            let counts =
                [(turn / 3) % (most[0] + 1), (turn * 7 / 11) % (most[1] + 1)].map(f64::from);
            let p = test.p(counts);
            walk.is_significant(counts, -1.0);
            let place = walk.last.get().unwrap();
            assert!((place.p - p).abs() <= 1e-3 * DOUBT * place.turnover, "{place:?} {p}");
            assert!(walk.is_significant(counts, p) && !walk.is_significant(counts, p.next_down()));
        }
    }

    #[test]
    fn steps_give_the_exact_p_values() {
        for chance in [1e-4, 0.3, 0.999, 1.0] {
            wander(BinomialTest(Share::new(chance)), [50, 300]);
        }
        wander(FisherTest(12.0, 9.0), [12, 9]);
        wander(FisherTest(900.0, 700.0), [900, 700]);
    }
}
