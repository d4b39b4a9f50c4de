//! Laws that every answer obeys, on seeded random results.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use repliq::{AssessOptions, Range};

use crate::support::options;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(2025),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

/// A positive number within 10^±`reach`.
fn magnitude(reach: f64) -> impl Strategy<Value = f64> + Clone {
    prop_oneof![3 => -1.0..1.0, 1 => -reach..reach].prop_map(|power| 10_f64.powf(power))
}

fn count(digits: f64) -> impl Strategy<Value = String> {
    let share = prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, 0.0..1.0];
    (0.0..digits, share).prop_map(|(power, share): (f64, f64)| {
        let total = 10_f64.powf(power).round();
        format!("{}/{total}", (share * total).round())
    })
}

/// A result that has units, with numbers within 10^±`reach` and sizes below 10^`digits`.
fn result_with_units(reach: f64, digits: f64) -> impl Strategy<Value = String> {
    let size = (0.7..digits).prop_map(|power| 10_f64.powf(power).round());
    let value =
        (magnitude(reach), any::<bool>()).prop_map(|(x, negative)| if negative { -x } else { x });
    let contrast = prop_oneof![Just("risk difference"), Just("risk ratio"), Just("odds ratio")];
    prop_oneof![
        (value.clone(), magnitude(reach))
            .prop_map(|(b, se)| format!("estimate {b:.3e}, SE {se:.3e}")),
        (magnitude(reach), 1.1..9.0).prop_map(|(r, by)| format!(
            "HR {r:.3e} (95% CI {:.3e} to {:.3e})",
            r / by,
            r * by
        )),
        (value.clone(), magnitude(reach), size.clone())
            .prop_map(|(m, sd, n)| format!("mean {m:.3e}, SD {sd:.3e}, n {n}")),
        (-0.9999..0.9999, size.clone()).prop_map(|(r, n)| format!("r = {r:.4}, n = {n}")),
        (value, size.clone(), size)
            .prop_map(|(g, n1, n2)| format!("g = {g:.3e}, n1 = {n1}, n2 = {n2}")),
        count(digits),
        (count(digits), count(digits), contrast)
            .prop_map(|(a, b, name)| format!("{a} vs {b}, {name}")),
    ]
}

fn in_range(result: &str, range: impl Into<Range>) -> f64 {
    let options = AssessOptions { range: Some(range.into()), ..options("--relative-size inf") };
    repliq::assess(result, &options).unwrap().llewelyn.in_range.unwrap()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn intervals_hold_their_probability_and_sides_agree(result in result_with_units(1.5, 4.0), probability in 0.5..0.999) {
        let options = AssessOptions { interval: Some(probability), ..options("") };
        let answer = repliq::assess(&result, &options).unwrap();
        let (ends, outside) = (answer.interval.unwrap().limits, (1.0 - probability) / 2.0);
        prop_assert!((in_range(&result, ..ends.low) / outside - 1.0).abs() < 1e-8);
        prop_assert!((in_range(&result, ends.low..ends.high) / probability - 1.0).abs() < 1e-8);
        // A hair from the null, so that no shortcut for the null itself is taken.
        let null = answer.read.null + 1e-14;
        let side = if answer.read.z < 0.0 { in_range(&result, ..null) } else { in_range(&result, null..) };
        prop_assert!((side - answer.llewelyn.true_direction.unwrap()).abs() < 1e-9);
    }

    #[test]
    fn realistic_bounds_enclose_the_idealistic_figure(result in result_with_units(1.5, 3.0), x in 0.5..1.0) {
        let answer = repliq::assess(&result, &options(&format!("--impeccable {x} --range 0.2..0.7"))).unwrap();
        let (ideal, bounds) = (answer.llewelyn, answer.realistic.unwrap().probabilities);
        for (p, limits) in [(ideal.significant, bounds.significant), (ideal.in_range.unwrap(), bounds.in_range.unwrap())] {
            prop_assert!(limits.low <= p * (1.0 + 1e-9) && p <= limits.high * (1.0 + 1e-9), "{p} {limits:?}");
        }
    }

    #[test]
    fn stronger_results_forecast_better_so_bounds_carry(z in 0.0..9.0, more in 0.001..2.0, c in magnitude(6.0), h in 0.0..2.0) {
        let flags = options(&format!("--relative-size {c:e} --heterogeneity {h:e}"));
        let [weaker, stronger] = [z, z + more].map(|z| repliq::assess(&format!("z = {z:e}"), &flags).unwrap().models);
        for model in repliq::core::forecast::Model::ALL {
            prop_assert!(weaker[model].significant <= stronger[model].significant + 1e-15);
            prop_assert!(weaker[model].same_sign.unwrap() <= stronger[model].same_sign.unwrap() + 1e-15);
        }
    }
}
