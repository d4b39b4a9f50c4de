//! Tests of proportions, and their exact power, which rises and falls in a sawtooth as sizes grow.

use std::f64::consts::PI;

use repliq_math::tails::{BinomialTest, Walk};
use repliq_math::{Binomial, Share, Tail, normal};

use super::enrolment::Groups;
use super::whole;

/// √(Σ variance/n) over the groups that there are.
pub(super) fn weighted_se(variances: [f64; 2], Groups([first, second]): Groups) -> f64 {
    (variances[0] / first + if second > 0.0 { variances[1] / second } else { 0.0 }).sqrt()
}

/// The standard error of a proportion, or of the difference between two.
pub(super) fn se([first, second]: [f64; 2], groups: Groups) -> f64 {
    weighted_se([first * (1.0 - first), second * (1.0 - second)], groups)
}

/// The score test's standard error: that of the likeliest proportions that differ by `boundary`.
/// They are the root of a cubic (Farrington and Manning 1990), and at 0 the pooled proportion.
#[inline(always)]
pub(super) fn null_se([treated, control]: [f64; 2], groups: Groups, boundary: f64) -> f64 {
    let share = groups.0[0] / groups.total();
    let pooled = share * treated + (1.0 - share) * control;
    if boundary == 0.0 {
        return se([pooled; 2], groups);
    }
    // The treated proportion solves x³ + 3bx² + 3cx + 2d = 0.
    let b = -(1.0 + pooled + boundary * (1.0 + share)) / 3.0;
    let c = (pooled + boundary * (1.0 + share * (boundary + 2.0 * treated))) / 3.0;
    let d = -share * treated * boundary * (1.0 + boundary) / 2.0;
    let radius = (b * b - c).sqrt();
    let angle = ((b * b * b - 1.5 * b * c + d) / radius.powi(3)).clamp(-1.0, 1.0).acos();
    let likeliest = 2.0 * radius * ((PI + angle) / 3.0).cos() - b;
    se([likeliest, likeliest - boundary].map(|p| p.clamp(0.0, 1.0)), groups)
}

/// The power of the score test of two proportions, as a deviate, summed over the possible counts.
pub(super) fn score_power(
    groups: Groups,
    proportions: [f64; 2],
    boundary: f64,
    side: Tail,
    critical: f64,
) -> f64 {
    let [treated, controls] = [0, 1].map(|group| {
        let mut masses = Binomial { total: groups.0[group], p: proportions[group] }.masses();
        if side == Tail::Lower {
            masses.reverse();
        }
        masses
    });
    let is_significant = |treated: f64, control: f64| {
        let seen = [treated / groups.0[0], control / groups.0[1]];
        side.sign() * (seen[0] - seen[1] - boundary) > critical * null_se(seen, groups, boundary)
    };
    // The better the controls do, the more of the treated counts fall short.
    let (mut treated, mut short, mut missed) = (treated.iter().peekable(), 0.0, 0.0);
    for (control, mass) in controls {
        while let Some((_, mass)) = treated.next_if(|(count, _)| !is_significant(*count, control)) {
            short += mass;
        }
        missed += mass * short;
    }
    -normal::quantile(missed.min(1.0))
}

/// The power of the exact binomial test of `null` at the one-sided `level`, as a deviate.
pub(super) fn binomial_power(total: f64, (null, truth): (f64, f64), side: Tail, level: f64) -> f64 {
    let count =
        |toward_side: f64| if side == Tail::Upper { toward_side } else { total - toward_side };
    let guess =
        count(total * null) - normal::quantile(level) * (total * null * (1.0 - null)).sqrt();
    let rejects = |x| Binomial { total, p: null }.tail(count(x), side) <= level;
    let critical = whole::first(rejects, 0.0, guess + 0.5);
    -normal::quantile(Binomial { total, p: truth }.tail(count(critical - 1.0), side.opposite()))
}

/// The first size at which the exact binomial test has the `target` power, and the size from which
/// it always has. Normal theory gives the `estimate`.
///
/// A size is enough if some cut in the count keeps both errors small: a count that reaches the cut
/// under the lower proportion, and one that falls short of it under the higher. The first error
/// sets the least cut for a size and the second the least size for a cut, so raising each in turn
/// passes over no size that would do.
pub(super) fn binomial_sizes(
    (null, truth): (f64, f64),
    level: f64,
    target: f64,
    estimate: f64,
) -> (f64, f64) {
    // Counting the rarer outcome leaves the fewest cuts to try.
    let rarer = |p: f64| if null + truth > 1.0 { 1.0 - p } else { p };
    let mut ends = [(rarer(null), level), (rarer(truth), 1.0 - target)];
    ends.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [(low, low_error), (high, high_error)] = ends;
    let guess_count = |total: f64, p: f64, error| {
        total * p - normal::quantile(error) * (total * p * (1.0 - p)).sqrt() + 0.5
    };
    let [if_low, if_high] =
        [Share::new(low), Share::new(high).complement()].map(|p| Walk::new(BinomialTest(p)));
    let is_clear = |cut: f64, total: f64| if_low.is_significant([cut, total - cut], low_error);
    let is_reached =
        |cut: f64, total: f64| if_high.is_significant([total - cut + 1.0, cut - 1.0], high_error);
    let cut_for = |total, least| {
        whole::first(|cut| is_clear(cut, total), least, guess_count(total, low, low_error))
    };
    let size_for = |cut: f64| {
        let guess = (cut - 0.5 - normal::quantile(high_error) * (cut * (1.0 - high)).sqrt()) / high;
        whole::first(|total| is_reached(cut, total), cut, guess)
    };
    // The best test at any size lies between two cuts. If the laxer of them is not reached, then no
    // test of that size or any smaller one will do (Neyman and Pearson's lemma).
    let (mut too_few, mut stride) = (estimate.floor(), (high - low).recip().ceil());
    while too_few >= 1.0 && is_reached(cut_for(too_few, 1.0) - 1.0, too_few) {
        (too_few, stride) = (too_few - stride, 2.0 * stride);
    }
    let mut cut = cut_for(too_few.max(0.0), 1.0);
    let mut first = size_for(cut);
    while !is_clear(cut, first) {
        cut = cut_for(first, cut + 1.0);
        first = size_for(cut);
    }
    // Each cut serves a run of sizes. Once a run overlaps the next by two, all the later ones meet.
    let mut steady = first;
    loop {
        let next = size_for(cut + 1.0);
        if is_clear(cut, next + 1.0) {
            return (first, steady);
        }
        if !is_clear(cut, next - 1.0) {
            steady = next;
        }
        cut += 1.0;
    }
}
