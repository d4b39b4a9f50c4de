//! Whole trials, drawn at the planned size, are significant as often as was planned.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::{Binomial, Exp1, StandardNormal};
use repliq::StudyOptions;
use repliq::core::plan::Needed;
use repliq_math::{Distribution, Student, Tail};

use super::{by, means, needed, proportion, proportions, size, with_effect};

const TRIALS: u32 = 4000;
const K: f64 = 1.959_963_984_540_054;
/// What a large-sample formula may be out by, at these sizes.
const APPROXIMATION: f64 = 0.01;

#[track_caller]
fn confirm(needed: &Needed, slack: f64, mut is_significant: impl FnMut(&mut StdRng) -> bool) {
    let mut rng = StdRng::seed_from_u64(2025);
    let seen = (0..TRIALS).filter(|_| is_significant(&mut rng)).count() as f64 / f64::from(TRIALS);
    let planned = needed.probability;
    let noise = (planned * (1.0 - planned) / f64::from(TRIALS)).sqrt();
    assert!((seen - planned).abs() < 3.0 * noise + slack, "{seen} where {planned} was planned");
}

fn gauss(rng: &mut StdRng) -> f64 {
    rng.sample(StandardNormal)
}

/// The mean and the sum of squared deviations of `n` observations.
fn sample(rng: &mut StdRng, n: f64, mean: f64, sd: f64) -> (f64, f64) {
    let values: Vec<f64> = (0..n as u64).map(|_| mean + sd * gauss(rng)).collect();
    let mean = values.iter().sum::<f64>() / n;
    (mean, values.iter().map(|x| (x - mean).powi(2)).sum())
}

fn t_is_significant(t: f64, df: f64) -> bool {
    Student { df }.tail(t, Tail::Upper) <= 0.025
}

fn one_sample_test(rng: &mut StdRng, n: f64, mean: f64, sd: f64) -> bool {
    let (mean, squares) = sample(rng, n, mean, sd);
    t_is_significant(mean / (squares / (n - 1.0) / n).sqrt(), n - 1.0)
}

fn groups(needed: &Needed) -> [f64; 2] {
    needed.size.unwrap().groups.unwrap().map(|n| n as f64)
}

fn count(rng: &mut StdRng, n: f64, p: f64) -> f64 {
    rng.sample(Binomial::new(n as u64, p).unwrap()) as f64
}

#[test]
fn a_small_cross_over() {
    let needed = needed(&means("crossover", 3.0, 2.0)).power;
    confirm(&needed, 0.0, |rng| one_sample_test(rng, size(&needed) as f64, 3.0, 2.0));
}

#[test]
fn assurance_when_the_effect_is_drawn_from_what_a_pilot_allows() {
    let needed = needed(&StudyOptions { pilot: Some(6.0), ..means("one-sample", 2.0, 2.0) })
        .assurance
        .unwrap();
    confirm(&needed, 0.0, |rng| {
        let effect = 2.0 + gauss(rng) * 2.0 / 6_f64.sqrt();
        one_sample_test(rng, size(&needed) as f64, effect, 2.0)
    });
}

#[test]
fn unequal_parallel_groups_against_a_margin() {
    let options =
        StudyOptions { allocation: Some(1.5), margin: Some(-4.0), ..means("parallel", 1.0, 4.0) };
    let needed = needed(&options).power;
    let [n1, n2] = groups(&needed);
    confirm(&needed, 0.0, |rng| {
        let (treated, control) = (sample(rng, n1, 1.0, 4.0), sample(rng, n2, 0.0, 4.0));
        let df = n1 + n2 - 2.0;
        let se = ((treated.1 + control.1) / df * (1.0 / n1 + 1.0 / n2)).sqrt();
        t_is_significant((treated.0 - control.0 + 4.0) / se, df)
    });
}

#[test]
fn one_proportion() {
    let needed = needed(&proportion(0.1, 0.3)).power;
    let total = size(&needed) as f64;
    let under_null = repliq_math::Binomial { total, p: 0.3 };
    confirm(&needed, 0.0, |rng| under_null.tail(count(rng, total, 0.1), Tail::Lower) <= 0.025);
}

/// The score statistic, with the likeliest proportions at the margin found by bisection.
fn score(events: [f64; 2], n: [f64; 2], margin: f64) -> f64 {
    let slope = |group: usize, p: f64| (events[group] - n[group] * p) / (p * (1.0 - p));
    let (mut low, mut high) = (margin.max(0.0), 1.0 + margin.min(0.0));
    for _ in 0..40 {
        let p = f64::midpoint(low, high);
        *(if slope(0, p) + slope(1, p - margin) > 0.0 { &mut low } else { &mut high }) = p;
    }
    let variance = low * (1.0 - low) / n[0] + (low - margin) * (1.0 - low + margin) / n[1];
    (events[0] / n[0] - events[1] / n[1] - margin) / variance.sqrt()
}

#[test]
fn two_proportions() {
    let studies = [
        ("normal", 0.3, 0.2, None, APPROXIMATION),
        ("normal", 0.85, 0.85, Some(-0.1), APPROXIMATION),
        ("exact", 0.5, 0.05, None, 0.0),
        ("exact", 0.95, 0.9, Some(-0.2), 0.0),
    ];
    for (method, treated, control, margin, slack) in studies {
        let options =
            StudyOptions { margin, allocation: Some(2.0), ..proportions(treated, control) };
        let needed = needed(&by(method, options)).power;
        let n = groups(&needed);
        confirm(&needed, slack, |rng| {
            score([count(rng, n[0], treated), count(rng, n[1], control)], n, margin.unwrap_or(0.0))
                > K
        });
    }
}

#[test]
fn times_to_an_event_under_the_log_rank_test() {
    for (ratio, allocation, rate) in
        [(0.55, 1.0, 0.7), (0.5, 0.25, 0.15), (0.5, 3.0, 0.15), (0.55, 2.0, 0.7)]
    {
        let (allocation, event_rate) = (Some(allocation), Some(rate));
        let options = StudyOptions { allocation, event_rate, ..with_effect("survival", ratio) };
        let needed = needed(&options).power;
        confirm(&needed, APPROXIMATION, |rng| {
            // Exponential times have no memory, so the next event is a race between the two groups.
            let ([mut treated, mut controls], mut excess, mut variance) =
                (groups(&needed), 0.0, 0.0);
            for _ in 0..size(&needed) {
                let times =
                    [ratio * treated, controls].map(|hazard| rng.sample::<f64, _>(Exp1) / hazard);
                let (is_treated, share) = (times[0] < times[1], treated / (treated + controls));
                excess += f64::from(is_treated) - share;
                variance += share * (1.0 - share);
                *(if is_treated { &mut treated } else { &mut controls }) -= 1.0;
            }
            excess / variance.sqrt() < -K
        });
    }
}

#[test]
fn correlations() {
    for (method, rho, slack) in [("normal", 0.45_f64, APPROXIMATION), ("exact", 0.85, 0.0)] {
        let needed = needed(&by(method, with_effect("correlation", rho))).power;
        let n = size(&needed) as f64;
        confirm(&needed, slack, |rng| {
            let mut sums = [0.0; 5];
            for _ in 0..size(&needed) {
                let x = gauss(rng);
                let y = rho * x + (1.0 - rho * rho).sqrt() * gauss(rng);
                sums.iter_mut()
                    .zip([x, y, x * x, y * y, x * y])
                    .for_each(|(sum, term)| *sum += term);
            }
            let [x, y, xx, yy, xy] = sums;
            let r = (xy - x * y / n) / ((xx - x * x / n) * (yy - y * y / n)).sqrt();
            t_is_significant(r * ((n - 2.0) / (1.0 - r * r)).sqrt(), n - 2.0)
        });
    }
}
