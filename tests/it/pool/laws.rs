//! Laws that every pool obeys.

use super::of_estimates;
use proptest::prelude::*;
use repliq::core::pool::{self, Method};
use repliq::core::reading::Reading;

use crate::support::assert_close;

fn results_on_one_scale() -> impl Strategy<Value = Vec<String>> {
    let counts = || (0..=30_u32, 1..=30_u32).prop_map(|(r, rest)| format!("{r}/{}", r + rest));
    let estimate = |span: f64| {
        (0.0..span, 0.02..span).prop_map(|(y, se)| format!("estimate {y:.4}, SE {se:.4}"))
    };
    let mean = (-5.0..5.0, 0.5..4.0, 2..40)
        .prop_map(|(m, sd, n)| format!("mean {m:.3}, SD {sd:.3}, n {n}"));
    let arms = (counts(), counts()).prop_map(|(first, second)| format!("{first} vs {second}"));
    prop_oneof![
        prop::collection::vec(prop_oneof![counts(), estimate(1.0)], 3..6),
        prop::collection::vec(prop_oneof![mean, estimate(5.0)], 3..6),
        prop::collection::vec(arms, 3..5),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn neither_order_nor_grouping_matters(
        (results, shuffled) in results_on_one_scale().prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())),
        cut in 1..3_usize,
    ) {
        let read = |texts: &[String]| -> Vec<Reading> {
            texts.iter().map(|text| Reading::new(&repliq::parse(text).unwrap(), &Default::default()).unwrap()).collect()
        };
        let multiply = |all: &[Reading]| pool::multiply(&all.iter().collect::<Vec<_>>()).unwrap();
        let (straight, shuffled) = (read(&results), read(&shuffled));
        let grouped = multiply(&[multiply(&shuffled[..cut]), multiply(&shuffled[cut..])]).evidence;
        let straight = multiply(&straight).evidence;
        prop_assert!((grouped.z() - straight.z()).abs() < 1e-8, "{} {}", grouped.z(), straight.z());
        prop_assert!((grouped.estimate().unwrap() - straight.estimate().unwrap()).abs() < 1e-8);
    }

    #[test]
    fn reml_finds_the_highest_peak_in_any_order(studies in prop::collection::vec((-5.0..5.0_f64, -3.0..1.5_f64), 2..7)) {
        let mut studies: Vec<_> = studies.into_iter().map(|(y, ln_se)| (y, ln_se.exp())).collect();
        let tau2 = of_estimates(&studies, Method::default(), 0.95).random.tau2;
        studies.reverse();
        assert_close(of_estimates(&studies, Method::default(), 0.95).random.tau2, tau2, 1e-10, &studies);
        let deviance = |tau2: f64| {
            let sum = |term: &dyn Fn(f64, f64) -> f64| studies.iter().map(|(y, se)| term(*y, 1.0 / (se * se + tau2))).sum::<f64>();
            let mean = sum(&|y, w| w * y) / sum(&|_, w| w);
            sum(&|_, w| w).ln() + sum(&|y, w| w * (y - mean).powi(2) - w.ln())
        };
        prop_assert!((-140..60).all(|step| deviance(tau2) <= deviance((f64::from(step) / 10.0).exp()) + 1e-10));
    }
}
