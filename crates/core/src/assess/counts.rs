//! Exact tests and exact forecasts for counts (Llewelyn 2019, sections 3.4 to 3.7).

use repliq_math::tails::{CountTest, FisherTest, Walk};
use repliq_math::{Beta, BetaBinomial, Binomial, Distribution, Tail};
use schemars::JsonSchema;
use serde::Serialize;

use super::Questions;
use crate::evidence::{Evidence, Limits, WorkingRange};
use crate::reading::LARGEST_COUNT;
use crate::{Note, RelativeSize};

/// The exact forecast for two groups sums over their counts, at a cost that grows with their size.
const LARGEST_EXACT_GROUP: f64 = 1e6;

/// What the exact distributions of counts say, to set beside the posterior.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Counts {
    /// The exact one-sided P value: binomial for one count, Fisher's for two. Null for two counts
    /// against a margin.
    pub p_one_sided: Option<f64>,
    /// Twice that, up to 1.
    pub p_two_sided: Option<f64>,
    /// For one count, the one-sided P value from the normalised Gaussian of Equation 8 (2019).
    pub gaussian_p_one_sided: Option<f64>,
    /// The Clopper–Pearson interval of each group's proportion.
    pub clopper_pearson: Vec<Limits>,
    /// The exact beta-binomial forecast of the repeat.
    pub repeat: Option<ExactRepeat>,
}

/// The flat-prior chances for a repeat with whole numbers of subjects and events.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ExactRepeat {
    /// The size of each of its groups.
    pub sizes: Vec<f64>,
    /// It lies strictly on the same side of the null.
    pub same_sign: f64,
    /// Its own exact test is significant, the same way.
    pub significant: f64,
    /// For one count, its own proportion lies in `range`, ends included.
    pub in_range: Option<f64>,
}

impl Counts {
    pub(super) fn new(
        evidence: &Evidence,
        range: Option<WorkingRange>,
        questions: &Questions,
        notes: &mut Vec<Note>,
    ) -> Option<Self> {
        let arms = evidence.posterior().shape.arms();
        let (size, one_sided_level) =
            (questions.repeat.relative_size, questions.repeat.alpha.get() / 2.0);
        let (null, side) = (evidence.null(), evidence.direction().tail());
        let (p_one_sided, gaussian_p_one_sided, repeat) = match arms[..] {
            [arm] => {
                let (events, total) = arm.events_and_total();
                let observed = if events < null * total { Tail::Lower } else { Tail::Upper };
                let under_null = Binomial { total, p: null };
                let repeat = repeat_of(arm, size)
                    .map(|repeat| one_group(repeat, null, side, one_sided_level, range));
                (
                    Some(under_null.tail(events, observed)),
                    Some(gaussian_tail(under_null, events, observed)),
                    repeat,
                )
            }
            [first, second] if null == evidence.quantity().usual_null() => {
                let repeats = repeat_of(first, size).zip(repeat_of(second, size));
                let repeats = repeats.filter(|(a, b)| a.total.max(b.total) <= LARGEST_EXACT_GROUP);
                let repeat =
                    repeats.map(|(first, second)| two_groups(first, second, side, one_sided_level));
                let (first, second) = (first.events_and_total(), second.events_and_total());
                (Some(fisher_p(first, second).min(fisher_p(second, first))), None, repeat)
            }
            [_, _] => (None, None, None),
            _ => return None,
        };
        if p_one_sided.is_some() && repeat.is_none() && size.get().is_finite() {
            let message = "The repeat is too large for the exact beta-binomial forecast; at such \
                           sizes the predictive model stands in for it.";
            notes.push(Note::new("exact_repeat_skipped", message));
        }
        let deviate = questions.coverage.deviate();
        Some(Self {
            p_one_sided,
            p_two_sided: p_one_sided.map(|p| (2.0 * p).min(1.0)),
            gaussian_p_one_sided,
            clopper_pearson: arms.iter().map(|arm| clopper_pearson(arm, deviate)).collect(),
            repeat,
        })
    }
}

/// The distribution of the events in a repeat of `arm`, unless it is unlimited.
pub(super) fn repeat_of(arm: Beta, size: RelativeSize) -> Option<BetaBinomial> {
    let total = (arm.events_and_total().1 * size.get()).round().max(1.0);
    (total <= LARGEST_COUNT).then_some(BetaBinomial { total, chance: arm })
}

/// The least count from 0 to `total` at which `holds` turns true, or `total + 1`. The search widens
/// from `guess` before it halves, since each test may be an integral.
pub(super) fn first_count_near(guess: f64, total: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, total + 1.0);
    let (mut probe, mut stride) = (guess.round(), 1.0);
    while low < high {
        if !(low..high).contains(&probe) {
            probe = f64::midpoint(low, high).floor();
        }
        if holds(probe) {
            (high, probe) = (probe, probe - stride);
        } else {
            (low, probe) = (probe + 1.0, probe + stride);
        }
        stride *= 2.0;
    }
    low
}

fn clopper_pearson(arm: &Beta, deviate: f64) -> Limits {
    let (r, n) = arm.events_and_total();
    Limits {
        low: if r == 0.0 { 0.0 } else { Beta::new(r, n - r + 1.0).quantile(-deviate) },
        high: if r == n { 1.0 } else { Beta::new(r + 1.0, n - r).quantile(deviate) },
    }
}

/// The tail of a normal curve's heights at each possible count, scaled to sum to 1.
fn gaussian_tail(Binomial { total, p }: Binomial, events: f64, tail: Tail) -> f64 {
    let (mean, variance) = (total * p, total * p * (1.0 - p));
    let mode = mean.round();
    let height = |k: f64| (-(k - mode) * (k + mode - 2.0 * mean) / (2.0 * variance)).exp();
    let sum_from = |start: f64, step: f64| -> f64 {
        let counts = std::iter::successors(Some(start), |k| Some(k + step));
        let heights = counts.take_while(|k| (0.0..=total).contains(k)).map(height);
        let negligible = 1e-20 * height(start);
        heights.take_while(|&height| height > negligible).fold(0.0, |sum, height| sum + height)
    };
    (sum_from(events, tail.sign()) / (sum_from(mode, 1.0) + sum_from(mode - 1.0, -1.0))).min(1.0)
}

fn one_group(
    repeat: BetaBinomial,
    null: f64,
    side: Tail,
    level: f64,
    range: Option<WorkingRange>,
) -> ExactRepeat {
    let total = repeat.total;
    // The chance of the counts that pass `holds`, which lie at one end.
    let chance = |side: Tail, holds: &dyn Fn(f64) -> bool| match side {
        Tail::Upper => repeat.tail(first_count_near(null * total, total, holds), side),
        Tail::Lower => {
            repeat.tail(first_count_near(null * total, total, |k| !holds(k)) - 1.0, side)
        }
    };
    let in_range = range.map(|WorkingRange { low, high, .. }| {
        let difference = if low > repeat.chance.centre_and_spread().0 {
            chance(Tail::Upper, &|k| k / total >= low) - chance(Tail::Upper, &|k| k / total > high)
        } else {
            chance(Tail::Lower, &|k| k / total <= high) - chance(Tail::Lower, &|k| k / total < low)
        };
        difference.max(0.0)
    });
    ExactRepeat {
        sizes: vec![total],
        same_sign: chance(side, &|k| side.sign() * (k / total - null) > 0.0),
        significant: chance(side, &|k| Binomial { total, p: null }.tail(k, side) <= level),
        in_range,
    }
}

/// Fisher's one-sided P value for the `higher` group's proportion exceeding the `lower` one's.
fn fisher_p(higher: (f64, f64), lower: (f64, f64)) -> f64 {
    FisherTest(higher.1, lower.1).p([higher.0, lower.0])
}

fn two_groups(first: BetaBinomial, second: BetaBinomial, side: Tail, level: f64) -> ExactRepeat {
    let (higher, lower) = if side == Tail::Upper { (first, second) } else { (second, first) };
    let (higher_masses, lower_masses) = (higher.masses(), lower.masses());
    let fisher = Walk::new(FisherTest(higher.total, lower.total));
    // More events in the higher group let more counts of the lower pass, so one sweep serves.
    let chance = |holds: &dyn Fn(f64, f64) -> bool| {
        let (mut waiting, mut passed) = (lower_masses.iter().peekable(), 0.0);
        let joint = higher_masses.iter().map(|&(events, mass)| {
            while let Some((_, other_mass)) = waiting.next_if(|(other, _)| holds(events, *other)) {
                passed += other_mass;
            }
            mass * passed
        });
        joint.sum::<f64>().min(1.0)
    };
    ExactRepeat {
        sizes: vec![first.total, second.total],
        same_sign: chance(&|high, low| high * lower.total > low * higher.total),
        significant: chance(&|high, low| fisher.is_significant([high, low], level)),
        in_range: None,
    }
}
