//! How strong many results are, in a space that does not grow with their number.

use crate::Alpha;
use crate::assess::Answer;
use crate::evidence::{Bound, Limits};

/// Bins run this far in z past the critical value, and the last takes all that is beyond.
const PAST_CRITICAL: usize = 30;
const BINS_PER_Z: f64 = 5.0;
/// A result that lies on the critical value, but for a rounding error, is significant.
const SLACK: f64 = 1e-9;

/// Counts of results by |z|, in bins that have an edge at the critical value.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Survey {
    exact: Vec<u64>,
    bounds: Vec<u64>,
    listed: Vec<Listed>,
}

/// One result's chance of being significant again.
#[derive(Debug, Clone, PartialEq)]
pub struct Listed {
    /// The result as printed.
    pub text: String,
    /// By Llewelyn's equation.
    pub llewelyn: f64,
    /// By the track record.
    pub track_record: f64,
    /// Whether both are only bounds.
    pub bound: Option<Bound>,
}

/// The results in one stretch of |z|.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bin {
    /// The stretch. The last bin also holds all that lies beyond it.
    pub z: Limits,
    /// Whether its results are significant.
    pub is_significant: bool,
    /// How many have a z of their own.
    pub exact: u64,
    /// How many are bounds, each counted at its bound.
    pub bounds: u64,
}

impl Survey {
    /// The most results that are remembered one by one.
    pub const MOST_LISTED: usize = 40;

    /// Counts each of `strengths` but NaN. All that a survey counts must share one `alpha`.
    pub fn count(&mut self, strengths: &[f64], alpha: Alpha) {
        count(&mut self.exact, strengths, alpha);
    }

    /// Counts a result that is only known to lie on one side of `z`.
    pub fn count_bound(&mut self, z: f64, bound: Bound, alpha: Alpha) {
        let nudge = if bound == Bound::AtMost { 2.0 * SLACK } else { 0.0 };
        count(&mut self.bounds, &[z.abs() - nudge], alpha);
    }

    /// Counts an answer, and remembers it while there are few.
    pub fn list(&mut self, text: &str, answer: &Answer) {
        let (z, bound, alpha) = (answer.read.z, answer.read.bound, answer.repeat.alpha);
        match bound {
            Some(bound) => self.count_bound(z, bound, alpha),
            None => self.count(&[z], alpha),
        }
        if self.listed.len() < Self::MOST_LISTED {
            let (llewelyn, track_record) =
                (answer.llewelyn.significant, answer.track_record.significant);
            self.listed.push(Listed { text: text.into(), llewelyn, track_record, bound });
        }
    }

    /// Adds later results.
    pub fn absorb(&mut self, later: Self) {
        for (sums, counts) in [(&mut self.exact, later.exact), (&mut self.bounds, later.bounds)] {
            sums.resize(sums.len().max(counts.len()), 0);
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        self.listed.extend(later.listed);
        self.listed.truncate(Self::MOST_LISTED);
    }

    /// How many results there are.
    pub fn total(&self) -> u64 {
        self.exact.iter().chain(&self.bounds).sum()
    }

    /// The results one by one, if all of them are remembered.
    pub fn listed(&self) -> Option<&[Listed]> {
        (self.listed.len() as u64 == self.total()).then_some(&self.listed)
    }

    /// The bins, from z = 0 up.
    pub fn bins(&self, alpha: Alpha) -> Vec<Bin> {
        let below = bins_below_critical(alpha);
        let edge = |index: usize| alpha.critical() + (index as f64 - below as f64) / BINS_PER_Z;
        let bin = |index: usize| Bin {
            z: Limits { low: edge(index).max(0.0), high: edge(index + 1) },
            is_significant: index >= below,
            exact: self.exact.get(index).copied().unwrap_or(0),
            bounds: self.bounds.get(index).copied().unwrap_or(0),
        };
        (0..=below + PAST_CRITICAL).map(bin).collect()
    }
}

fn bins_below_critical(alpha: Alpha) -> usize {
    (alpha.critical() * BINS_PER_Z).ceil() as usize
}

fn count(counts: &mut Vec<u64>, strengths: &[f64], alpha: Alpha) {
    let below = bins_below_critical(alpha);
    let (start, last) =
        (below as f64 + (SLACK - alpha.critical()) * BINS_PER_Z, below + PAST_CRITICAL);
    counts.resize(last + 1, 0);
    for z in strengths.iter().filter(|z| !z.is_nan()) {
        counts[((start + z.abs() * BINS_PER_Z) as u32 as usize).min(last)] += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_result_falls_on_its_own_side_of_the_critical_value() {
        let (alpha, mut survey, mut later) =
            (Alpha::default(), Survey::default(), Survey::default());
        let critical = alpha.critical();
        survey.count(&[0.0, -1.95, critical, f64::NAN, 1e15], alpha);
        later.count_bound(critical, Bound::AtLeast, alpha);
        later.count_bound(critical, Bound::AtMost, alpha);
        survey.absorb(later);
        let bins = survey.bins(alpha).into_iter().filter(|bin| bin.exact > 0);
        let found: Vec<_> = bins.map(|bin| (bin.is_significant, bin.exact, bin.bounds)).collect();
        assert_eq!(found, [(false, 1, 0), (false, 1, 1), (true, 1, 1), (true, 1, 0)]);
        assert_eq!((survey.total(), survey.listed()), (6, None));
    }
}
