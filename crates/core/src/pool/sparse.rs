//! Estimates and standard errors for pooling counts with few events.
//!
//! A study's usual standard error moves with its own result. With few events that is enough for the
//! weights to favour one direction, and over many studies to make an effect out of nothing. The
//! errors here depend on a study's sizes and its total of events, never on which group they fell in.

use repliq_math::{Beta, BetaContrast, Link};

use super::Alike;
use crate::Note;
use crate::evidence::Shape;

/// Cochran's rule: a study is sparse if its totals lead one to expect fewer than this in a cell.
const FEWEST_EXPECTED: f64 = 5.0;
/// Sparse studies sway a pool once they are this share of its counts' studies, or of their subjects.
const TELLING_SHARES: (f64, f64) = (0.25, 0.1);
/// A study with no events says nothing of a ratio; this is the information in a standard error of 100.
const LEAST_INFORMATION: f64 = 1e-4;

/// The events and the total of each of a study's groups.
struct Counted(Vec<(f64, f64)>);

impl Counted {
    fn totals(&self) -> (f64, f64) {
        self.0.iter().fold((0.0, 0.0), |sum, group| (sum.0 + group.0, sum.1 + group.1))
    }

    fn is_sparse(&self) -> bool {
        let (events, total) = self.totals();
        self.0.iter().any(|group| group.1 * events.min(total - events) / total < FEWEST_EXPECTED)
    }

    fn has_an_empty_cell(&self) -> bool {
        self.0.iter().any(|&(events, total)| events == 0.0 || events == total)
    }

    /// The error of its proportion or difference at the `common` rate, or at its own if that plainly differs.
    fn se_at(&self, common: f64) -> f64 {
        let (events, total) = self.totals();
        let reach = 3.0 * (total * common * (1.0 - common)).sqrt() + 1.0;
        let is_typical = (events - total * common).abs() <= reach;
        let rate = if is_typical { common } else { rate((events, total)) };
        (rate * (1.0 - rate) * self.0.iter().map(|group| group.1.recip()).sum::<f64>()).sqrt()
    }
}

/// A rate that is never 0 or 1.
fn rate((events, total): (f64, f64)) -> f64 {
    events.clamp(0.5, total - 0.5) / total
}

impl Alike {
    /// Replaces the summaries of counts, if sparse ones could sway their weighted mean.
    pub(super) fn steady_sparse_counts(&mut self) {
        let counted = self.posteriors.iter().enumerate().filter_map(|(i, posterior)| {
            let groups: Vec<_> =
                posterior.shape.arms().iter().map(Beta::events_and_total).collect();
            (!groups.is_empty()).then_some((i, Counted(groups)))
        });
        let counted: Vec<_> = counted.collect();
        let all = Counted(counted.iter().map(|each| each.1.totals()).collect()).totals();
        let sparse = || counted.iter().filter(|each| each.1.is_sparse());
        let subjects: f64 = sparse().map(|each| each.1.totals().1).sum();
        let is_telling = sparse().count() as f64 > TELLING_SHARES.0 * counted.len() as f64
            || subjects > TELLING_SHARES.1 * all.1;
        if !is_telling || self.posteriors.len() < 2 {
            return;
        }
        let (mut common, mut is_zero_left) = (None, false);
        for (i, study) in &counted {
            let (events, total) = study.totals();
            match self.posteriors[*i].shape {
                // A risk ratio of common events is steady already, and its likelihood is not curved.
                Shape::TwoProportions(arms) if arms.link == Link::Log && 2.0 * events > total => {
                    is_zero_left |= study.has_an_empty_cell();
                }
                Shape::TwoProportions(arms) if arms.link != Link::Identity => {
                    let common =
                        *common.get_or_insert_with(|| mantel_haenszel(&counted, arms.link));
                    if study.is_sparse() || study.has_an_empty_cell() {
                        self.summaries[*i] = one_step(&arms, common);
                    }
                }
                _ => self.summaries[*i].1 = study.se_at(rate(all)),
            }
        }
        let message = "Events are few, so weighting these studies by their usual standard errors \
                       would bias the average. For Q and random effects, their errors come from \
                       their sizes and totals of events instead.";
        self.notes.retain(|note| is_zero_left || note.code != "zero_counts");
        self.notes.push(Note::new("sparse_counts", message));
    }
}

/// The logarithm of Mantel and Haenszel's common ratio, kept finite. It is only a place to start from.
fn mantel_haenszel(counted: &[(usize, Counted)], link: Link) -> f64 {
    let sum = |own: usize| -> f64 {
        let terms = counted.iter().map(|(_, study)| {
            let (events, total) = study.0[1 - own];
            let against = if link == Link::Logit { total - events } else { total };
            study.0[own].0 * against / study.totals().1
        });
        terms.sum::<f64>().max(0.25)
    };
    (sum(0) / sum(1)).ln()
}

/// The normal curve with the slope and curvature of a study's likelihood at `common`. Peto's method
/// does this at 0, which understates a large effect.
fn one_step(arms: &BetaContrast, common: f64) -> (f64, f64) {
    const STEP: f64 = 1e-2;
    let [below, at, above] = [-STEP, 0.0, STEP].map(|by| arms.ln_profile_likelihood(common + by));
    let slope = (above - below) / (2.0 * STEP);
    // Where a group has nothing but events the curve may be straight, and the step must stay finite.
    let information = ((2.0 * at - below - above) / (STEP * STEP))
        .max(slope.abs() / 100.0)
        .max(LEAST_INFORMATION);
    (common + slope / information, information.sqrt().recip())
}
