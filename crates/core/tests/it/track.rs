use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use repliq_core::track::{Fit, FitOptions, HoldOut, Pair, TrackRecord};
use repliq_core::{Alpha, ErrorCode, RelativeSize, Repeat, Result};

/// A file as version 1 wrote it. Every later release must open it and give the same forecasts.
const VERSION_1: &str = r#"{
  "format": "repliq track record", "version": 1,
  "name": "ours", "population": "checkout tests", "pairs": 400, "clusters": 90,
  "covers": { "z": { "low": 0.5, "high": 9.0 }, "relative_size": { "low": 0.2, "high": 8.0 } },
  "parameters": { "a": -1.0, "b": 0.2, "rho": 0.7, "tau": 0.8 },
  "edges": [
    { "a": -1.4, "b": 0.25, "rho": 0.7, "tau": 0.8 },
    { "a": -0.6, "b": 0.16, "rho": 0.7, "tau": 0.8 },
    { "a": -1, "b": 0.25, "rho": 0.75, "tau": 0.8 },
    { "a": -1, "b": 0.16, "rho": 0.65, "tau": 0.8 },
    { "a": -1, "b": 0.21, "rho": 0.8, "tau": 0.7 },
    { "a": -1, "b": 0.19, "rho": 0.6, "tau": 0.9 },
    { "a": -0.7, "b": 0.22, "rho": 0.7, "tau": 0.9 },
    { "a": -1.3, "b": 0.18, "rho": 0.7, "tau": 0.7 }
  ]
}"#;

fn repeat(c: f64, alpha: f64) -> Repeat {
    let relative_size = RelativeSize::new(c).unwrap();
    Repeat { relative_size, alpha: Alpha::two_sided(alpha).unwrap() }
}

/// z, the repeat's z and c, drawn from the model in [`VERSION_1`].
fn simulate(count: usize, seed: u64) -> Vec<[f64; 3]> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let draw = |_| {
        let (z, c): (f64, f64) =
            (rng.random_range(0.0..6.0), rng.random_range(-1.0..2.0_f64).exp());
        let real = rng.random_bool(1.0 / (1.0 + (1.0 - 0.2 * z * z).exp()));
        let spread = (0.49 + 0.64 * z.powf(1.5)).sqrt();
        let effect =
            if real { 0.7 * z + spread * rng.sample::<f64, _>(StandardNormal) } else { 0.0 };
        [z, effect * c.sqrt() + rng.sample::<f64, _>(StandardNormal), c]
    };
    (0..count).map(draw).collect()
}

/// Each `cluster_size` rows are a cluster, and clusters take turns in three groups.
fn fit(rows: &[[f64; 3]], cluster_size: usize, hold_out: HoldOut) -> Result<Fit> {
    let pair = |(row, &[z, repeat_z, c]): (usize, &[f64; 3])| {
        Pair::new(z, repeat_z, c).unwrap().within(row / cluster_size, row / cluster_size % 3)
    };
    let pairs: Vec<Pair> = rows.iter().enumerate().map(pair).collect();
    let options =
        FitOptions { name: "ours".into(), population: "simulated pairs".into(), hold_out };
    TrackRecord::fit(&pairs, &options, |progress| {
        assert!(progress.done <= progress.total);
        Ok(())
    })
}

#[test]
fn a_version_1_file_gives_the_forecasts_that_mpmath_does() {
    let record = TrackRecord::from_json(VERSION_1).unwrap();
    let forecast = record.forecast(3.0, repeat(2.0, 0.05));
    assert!((forecast.same_sign / 0.737_326_599_404_355_6 - 1.0).abs() < 1e-13);
    assert!((forecast.significant / 0.445_526_902_886_724_3 - 1.0).abs() < 1e-13);
    assert_eq!(record.forecast(-3.0, repeat(2.0, 0.05)), forecast);
    assert_eq!(TrackRecord::from_json(&record.to_json()).unwrap(), record);
}

#[test]
fn damaged_newer_and_foreign_files_are_told_apart() {
    let edited = |from: &str, to: &str| VERSION_1.replace(from, to);
    for (text, cause) in [
        (edited("\"version\": 1", "\"version\": 2").replace("rho", "new"), "format version 2"),
        (VERSION_1[..200].into(), "damaged: EOF"),
        (edited("\"rho\": 0.7, ", ""), "damaged: missing field `rho`"),
        (edited("\"b\": 0.2", "\"b\": -0.2"), "damaged: a must lie"),
        (edited("0.65", "0"), "damaged: a must lie"),
        (edited("\"pairs\": 400", "\"pairs\": 0"), "damaged: no pairs"),
        (edited("checkout", "\\u001b[2J"), "damaged: its name"),
        ("z,rep_z\n1,2".into(), "not a track record"),
        (String::new(), "not a track record"),
    ] {
        let error = TrackRecord::from_json(&text).unwrap_err();
        assert!(error.message.contains(cause) && error.help.is_some(), "{error}");
    }
}

#[test]
fn shipped_records_reach_their_limits() {
    for record in TrackRecord::shipped() {
        assert_eq!(TrackRecord::named(&record.summary().name.to_uppercase()), Some(record));
        let tiny = record.forecast(3.0, repeat(1e-300, 0.01));
        assert!((tiny.same_sign - 0.5).abs() < 1e-12 && (tiny.significant - 0.005).abs() < 1e-12);
        assert!((record.forecast(0.0, Repeat::default()).same_sign - 0.5).abs() < 1e-15);
        let unlimited = record.forecast(3.0, repeat(f64::INFINITY, 0.05));
        let huge = record.forecast(3.0, repeat(1e18, 0.05));
        assert!((unlimited.significant - huge.significant).abs() < 1e-8);
        assert!(record.forecast(40.0, Repeat::default()).significant > 0.96);
        for z in [1e6, 1e300, f64::INFINITY] {
            let interval = record.forecast(z, repeat(f64::INFINITY, 0.05)).interval.significant;
            assert!(interval.low > 0.999_999 && interval.high <= 1.0);
        }
    }
}

#[test]
fn results_outside_the_pairs_get_a_note() {
    let record = TrackRecord::from_json(VERSION_1).unwrap();
    assert_eq!(record.extrapolation(-2.0, RelativeSize::SAME), None);
    let message = |z, size| record.extrapolation(z, size).unwrap().message;
    assert!(message(12.0, RelativeSize::SAME).contains("z outside 0.5 to 9,"));
    assert!(
        message(2.0, RelativeSize::INFINITE).contains("with a relative size outside 0.2 to 8,")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn any_record_rises_with_z_and_size_at_any_level(
        a in -20.0..20.0_f64,
        logs in prop::array::uniform3(-8.0..4.0_f64),
        ln_c in -12.0..12.0_f64,
        ln_alpha in -40.0..-1e-3_f64,
    ) {
        let [b, rho, tau] = logs.map(f64::exp);
        let parameters = format!(r#""a": {a}, "b": {b}, "rho": {rho}, "tau": {tau}"#);
        let json = VERSION_1.replace(r#""a": -1.0, "b": 0.2, "rho": 0.7, "tau": 0.8"#, &parameters);
        let record = TrackRecord::from_json(&json).unwrap();
        let at = |z, c| record.forecast(z, repeat(c, ln_alpha.exp()));
        let (c, slack) = (ln_c.exp(), 1.0 - 1e-12);
        for z in (0..40).map(|step| 1.3_f64.powi(step) - 1.0) {
            let here = at(z, c);
            for further in [at(z * 1.3 + 0.3, c), at(z, c * 1.5)] {
                prop_assert!(further.same_sign >= here.same_sign * slack);
                prop_assert!(further.significant >= here.significant * slack);
                prop_assert!(further.interval.significant.low >= here.interval.significant.low * slack);
            }
            let interval = here.interval.significant;
            prop_assert!(0.0 <= interval.low && interval.low <= here.significant);
            prop_assert!(here.significant <= interval.high && interval.high <= 1.0);
            prop_assert!(here.significant <= here.same_sign);
        }
        prop_assert!(at(1e40, c).significant > 0.999);
    }
}

#[test]
fn a_fit_recovers_the_parameters_that_made_its_pairs() {
    let fit = fit(&simulate(3000, 1), 1, HoldOut::Clusters).unwrap();
    let found = fit.record.summary().parameters;
    // Each allowance is about three standard errors.
    assert!((found.a + 1.0).abs() < 0.35 && (found.b - 0.2).abs() < 0.045, "{found:?}");
    assert!((found.rho - 0.7).abs() < 0.045 && (found.tau - 0.8).abs() < 0.05, "{found:?}");
    assert_eq!((fit.folds, fit.notes.len()), (10, 0));
}

#[test]
fn copies_within_a_cluster_do_not_narrow_the_interval() {
    let rows = simulate(100, 2);
    let copied: Vec<_> = rows.iter().flat_map(|&row| [row; 4]).collect();
    let width = |rows: &[[f64; 3]], cluster_size| {
        let record = fit(rows, cluster_size, HoldOut::Clusters).unwrap().record;
        let interval = record.forecast(3.0, Repeat::default()).interval.significant;
        interval.high - interval.low
    };
    let alone = width(&rows, 1);
    assert!((0.9..1.3).contains(&(width(&copied, 4) / alone)));
    assert!((0.4..0.65).contains(&(width(&copied, 1) / alone)));
}

#[test]
fn a_held_out_group_has_no_say_in_its_own_forecasts() {
    let rows = simulate(60, 3);
    let mut changed = rows.clone();
    changed.iter_mut().step_by(3).for_each(|row| row[1] = 0.0);
    let [before, after] = [rows, changed].map(|rows| fit(&rows, 1, HoldOut::Groups).unwrap());
    assert_eq!((before.folds, before.held_out[0]), (3, after.held_out[0]));
    assert_ne!(before.held_out[1], after.held_out[1]);
}

#[test]
fn one_mistyped_cell_is_noted_and_does_not_move_the_fit() {
    let mut rows = simulate(100, 4);
    let clean = fit(&rows, 1, HoldOut::Clusters).unwrap();
    rows.push([2.0, 2345.0, 1.0]);
    let spoilt = fit(&rows, 1, HoldOut::Clusters).unwrap();
    assert_eq!(spoilt.notes[0].code, "wild_pairs");
    let tau = |fit: &Fit| fit.record.summary().parameters.tau;
    assert!((tau(&spoilt) - tau(&clean)).abs() < 1e-3);
}

#[test]
fn perverse_pairs_still_give_a_record_that_rises_to_one() {
    let outcomes: [fn(f64) -> f64; 4] = [|_| 0.0, |z| -z, |z| 6.0 - z, |z| z];
    for outcome in outcomes {
        let rows: Vec<_> = simulate(40, 5).iter().map(|&[z, _, c]| [z, outcome(z), c]).collect();
        let record = fit(&rows, 1, HoldOut::Clusters).unwrap().record;
        let chances =
            [0.0, 2.0, 5.0, 30.0, 1e20].map(|z| record.forecast(z, Repeat::default()).significant);
        assert!(chances.is_sorted() && chances[4] > 0.999, "{chances:?}");
    }
}

#[test]
fn too_few_or_senseless_pairs_are_refused() {
    let refusal = |rows: &[[f64; 3]], size| fit(rows, size, HoldOut::Clusters).unwrap_err();
    assert_eq!(refusal(&simulate(29, 6), 1).code, ErrorCode::Incomplete);
    assert!(refusal(&simulate(40, 6), 10).message.contains("too few pairs"));
    assert!(refusal(&[[2.0, 1e9, 1.0]; 40], 1).message.contains("did not converge"));
    assert!(Pair::new(f64::NAN, 1.0, 1.0).is_err() && Pair::new(1.0, 1.0, 0.0).is_err());
}
