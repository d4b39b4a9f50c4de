//! The library's functions that take numbers which no command passes to them.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use repliq::core::assess::Prior;
use repliq::core::track::{FitOptions, HoldOut, Pair};
use repliq::core::{Alpha, RelativeSize, Repeat};
use repliq::{AssessOptions, Evidence, Observations, TrackRecord};

use super::case::extreme;
use super::{seeds, sound};

fn rngs(usual: u64) -> impl Iterator<Item = StdRng> {
    seeds(usual).map(StdRng::seed_from_u64)
}

/// Ordinary numbers, of which about one in `rarity` is extreme.
fn numbers<const N: usize>(rng: &mut StdRng, rarity: u32) -> [f64; N] {
    [(); N].map(|()| if rng.random_ratio(1, rarity) { extreme(rng) } else { rng.random() })
}

#[test]
fn evidence_and_its_figure() {
    let results = ["HR 0.8, SE 0.1", "t(5) = 2, b = 1", "r = 0.4, n = 30", "3/20", "3/20 vs 9/25"];
    let answers = results.map(|result| repliq::assess(result, &Default::default()).unwrap());
    let figures = answers.each_ref().map(repliq::figure::assess);
    for mut rng in rngs(200) {
        let [estimate, se, low, high, deviate, width, x] = numbers(&mut rng, 2);
        let made = Evidence::normal(estimate, se);
        for evidence in made.iter().chain([&answers.choose(&mut rng).unwrap().evidence]) {
            if let Ok(p) = evidence.probability((low..high).into()) {
                assert!((0.0..=1.0).contains(&p), "{evidence:?} {low:e} {high:e}");
            }
            evidence.interval(deviate).iter().for_each(sound::answer);
        }
        let drawing = figures.choose(&mut rng).unwrap().for_page(width);
        sound::answer(&drawing);
        let [value, position] = [drawing.axes[0].value_at(x), drawing.axes[0].position_of(x)];
        assert!(x.is_nan() || (value + position).is_finite(), "{x:e}");
    }
}

#[test]
fn pairs_of_observations_and_weights() {
    for mut rng in rngs(100) {
        let [a, b, c, d, e, f, g, h] = numbers(&mut rng, 6);
        let prior = Some(Prior::Weights(vec![(-e, f), (g, h), (2.0, 1.0)]));
        let options = AssessOptions { prior, ..Default::default() };
        let pairs = Observations::Paired(vec![(a, b), (c, d), (0.7, 0.2)]);
        repliq::assess_observations(&pairs, &options).iter().for_each(sound::answer);
    }
}

#[test]
fn fitted_track_records() {
    let (name, population, hold_out) = ("ours".into(), "tests".into(), HoldOut::Clusters);
    let options = FitOptions { name, population, hold_out };
    for mut rng in rngs(3) {
        let mut pair = |cluster| {
            let [z, repeat_z, size] = numbers(&mut rng, 30);
            Some(Pair::new(4.0 * z, 4.0 * repeat_z - 1.0, size).ok()?.within(cluster, 0))
        };
        let pairs: Vec<Pair> = (0..).filter_map(&mut pair).take(30).collect();
        let Ok(fit) = TrackRecord::fit(&pairs, &options, |_| Ok(())) else { continue };
        assert_eq!(TrackRecord::from_json(&fit.record.to_json()).as_ref(), Ok(&fit.record));
        for [z, size, level] in (0..100).map(|_| numbers(&mut rng, 2)).filter(|x| !x[0].is_nan()) {
            let (Ok(relative_size), Ok(alpha)) = (RelativeSize::new(size), Alpha::two_sided(level))
            else {
                continue;
            };
            let forecast = fit.record.forecast(z, Repeat { relative_size, alpha });
            assert!(
                [forecast.same_sign, forecast.significant].iter().all(|p| (0.0..=1.0).contains(p))
            );
        }
    }
}
