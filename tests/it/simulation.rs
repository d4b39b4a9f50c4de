//! Which event each model counts, by simulating true effects and their repeats.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::{Beta, Binomial, ChiSquared, StandardNormal};

use crate::support::answer;

const DRAWS: usize = 100_000;
const K: f64 = 1.959963984540054;

/// Checks that `event` happens as often as `probability` says, to four standard errors.
#[track_caller]
fn assert_frequency(probability: f64, mut event: impl FnMut(&mut StdRng) -> bool) {
    let mut rng = StdRng::seed_from_u64(2019);
    let seen = (0..DRAWS).filter(|_| event(&mut rng)).count() as f64 / DRAWS as f64;
    let se = (probability * (1.0 - probability) / DRAWS as f64).sqrt();
    assert!((seen - probability).abs() < 4.0 * se, "forecast {probability}, seen {seen}");
}

fn noise(rng: &mut StdRng) -> f64 {
    rng.sample(StandardNormal)
}

#[test]
fn equation_1_counts_a_stricter_event_than_the_repeats_own_test() {
    for (z, c) in [(K, 1.0_f64), (2.8, 3.0), (1.2, 0.4)] {
        let answer = answer(&format!("z = {z}"), &format!("--relative-size {c}"));
        let repeat_z = |truth: f64, rng: &mut StdRng| truth * c.sqrt() + noise(rng);
        let flat_prior = |rng: &mut StdRng| repeat_z(z + noise(rng), rng);
        assert_frequency(answer.llewelyn.true_direction.unwrap(), |rng| z + noise(rng) > 0.0);
        assert_frequency(answer.llewelyn.same_sign.unwrap(), |rng| flat_prior(rng) > 0.0);
        assert_frequency(answer.llewelyn.significant, |rng| flat_prior(rng) > K * (1.0 + c).sqrt());
        assert_frequency(answer.models.predictive.significant, |rng| flat_prior(rng) > K);
        assert_frequency(answer.models.conditional.significant, |rng| repeat_z(z, rng) > K);
        let interval = answer.prediction.z.unwrap();
        assert_frequency(0.95, |rng| (interval.low..interval.high).contains(&flat_prior(rng)));
    }
}

/// A draw from `prior`, kept in proportion to how likely it makes an original z of 2.2.
fn given_the_original(rng: &mut StdRng, prior: impl Fn(&mut StdRng) -> (f64, f64)) -> f64 {
    loop {
        let (in_original, in_repeat) = prior(rng);
        if rng.random::<f64>() < (-0.5 * (2.2 - in_original).powi(2)).exp() {
            return in_repeat;
        }
    }
}

#[test]
fn the_shrinking_models_count_the_repeats_own_test_under_their_priors() {
    let models = answer("z = 2.2", "--heterogeneity 0.5").models;
    let cochrane = |rng: &mut StdRng| {
        let sd = match rng.random::<f64>() {
            ..0.32 => 0.61,
            ..0.63 => 1.42,
            ..0.93 => 2.16,
            _ => 5.64,
        };
        let truth = sd * noise(rng);
        (truth, truth)
    };
    assert_frequency(models.cochrane_prior.significant, |rng| {
        given_the_original(rng, cochrane) + noise(rng) > K
    });
    // Empirical Bayes takes the prior variance that makes the original most likely: z² − 1 − h.
    let fitted = |rng: &mut StdRng| {
        let shared = (2.2_f64.powi(2) - 1.5).sqrt() * noise(rng);
        (shared + 0.5_f64.sqrt() * noise(rng), shared + 0.5_f64.sqrt() * noise(rng))
    };
    assert_frequency(models.empirical_bayes.significant, |rng| {
        given_the_original(rng, fitted) + noise(rng) > K
    });
}

#[test]
fn a_means_prediction_interval_allows_for_its_estimated_sd() {
    let interval = answer("mean 3, SD 2, n 5", "--relative-size 2").prediction.estimate.unwrap();
    assert_frequency(0.95, |rng| {
        let sd = 2.0 * (4.0 / rng.sample(ChiSquared::<f64>::new(4.0).unwrap())).sqrt();
        let repeat = 3.0 + sd * (noise(rng) / 5_f64.sqrt() + noise(rng) / 10_f64.sqrt());
        (interval.low..interval.high).contains(&repeat)
    });
}

/// The events in a repeat of `total`, after `events` out of `seen`.
fn repeat_count(rng: &mut StdRng, events: f64, seen: f64, total: u64) -> u64 {
    let chance = rng.sample(Beta::new(events + 1.0, seen - events + 1.0).unwrap());
    rng.sample(Binomial::new(total, chance).unwrap())
}

#[test]
fn one_counts_exact_forecast() {
    let exact =
        answer("14/20", "--relative-size 2 --range 0.6..0.75").counts.unwrap().repeat.unwrap();
    let repeat = |rng: &mut StdRng| repeat_count(rng, 14.0, 20.0, 40);
    assert_frequency(exact.same_sign, |rng| repeat(rng) > 20);
    // 27 of 40 is the first count with a one-sided binomial P below 0.025.
    assert_frequency(exact.significant, |rng| repeat(rng) >= 27);
    assert_frequency(exact.in_range.unwrap(), |rng| (24..=30).contains(&repeat(rng)));
}

#[test]
fn two_counts_exact_forecast() {
    let choose = |n: u64, k: u64| {
        (0..k).fold(1.0, |product, i| product * (n as f64 - i as f64) / (i + 1) as f64)
    };
    let fisher = |first: u64, second: u64| {
        let as_few = (0..=first).map(|k| choose(12, k) * choose(15, first + second - k));
        as_few.sum::<f64>() / choose(27, first + second)
    };
    let p_values: Vec<Vec<f64>> =
        (0..=12).map(|first| (0..=15).map(|second| fisher(first, second)).collect()).collect();
    let exact = answer("2/12 vs 9/15", "").counts.unwrap().repeat.unwrap();
    let repeat = |rng: &mut StdRng| {
        (repeat_count(rng, 2.0, 12.0, 12) as usize, repeat_count(rng, 9.0, 15.0, 15) as usize)
    };
    assert_frequency(
        exact.same_sign,
        |rng| matches!(repeat(rng), (first, second) if first * 15 < second * 12),
    );
    assert_frequency(
        exact.significant,
        |rng| matches!(repeat(rng), (first, second) if p_values[first][second] <= 0.025),
    );
}
