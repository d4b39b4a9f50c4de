use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use repliq::core::compare::{self, Deviates};
use repliq::core::reading::Reading;
use repliq::{CompareOptions, Comparison, Evidence};

use crate::support::{assert_close, json, refusal, rows, shared_file};

fn compared(original: &str, replication: &str) -> Comparison {
    repliq::compare(original, replication, &CompareOptions::default()).unwrap()
}

#[test]
fn sceptical_p_values_agree_with_mpmath() {
    let Some(path) = shared_file("reference/rs_p_sceptical.csv") else { return };
    let (rows, mut worst) = (rows(&path), 0.0_f64);
    for row in &rows {
        let p = Deviates {
            original: row.number("zo"),
            replication: row.number("zr"),
            relative_size: row.number("c"),
        }
        .sceptical_p();
        for (ours, kind) in
            [(p.golden, "golden"), (p.nominal, "nominal"), (p.controlled, "controlled")]
        {
            let exact = row.number(&format!("{kind}_one_exact"));
            assert_close(ours, exact, 1e-9, (kind, row));
            worst = worst.max((ours / exact - 1.0).abs());
        }
    }
    eprintln!("{} sceptical rows; largest relative error {worst:.1e}", rows.len());
}

#[test]
fn real_pairs_agree_with_the_peers() {
    let Some(path) = shared_file("reference/rs_pairs.csv") else { return };
    let mut worst = std::collections::BTreeMap::new();
    for row in rows(&path) {
        let [original, replication] = [("thetao", "seo"), ("thetar", "ser")].map(|(y, se)| {
            Reading::exact(Evidence::normal(row.number(y), row.number(se)).unwrap(), String::new())
        });
        let ours = compare::compare(original, replication, None, &Default::default()).unwrap();
        let (measures, original) = (ours.measures, &ours.original);
        let sceptical = measures.sceptical_bayes_factor.and_then(|factor| factor.value);
        assert_eq!(sceptical.is_none(), row.number("bf_sceptical").is_nan(), "{row:?}");
        let figures = [
            ("c", ours.z.relative_size, 1e-12),
            ("q_p", ours.q_p, 1e-9),
            ("po_one", measures.p_original, 1e-9),
            ("pr_one", measures.p_replication, 1e-9),
            ("two_trials_p", measures.two_trials_p, 1e-9),
            ("edgington", measures.edgington_p, 1e-9),
            ("p_replicate", original.llewelyn.same_sign.unwrap(), 1e-9),
            ("replicate_signif_agree", original.models.predictive.significant, 1e-9),
            (
                "bf_replication",
                measures.replication_bayes_factor.value.unwrap_or(f64::INFINITY),
                1e-9,
            ),
            ("bf_sceptical", sceptical.unwrap_or(f64::NAN), 1e-3),
            ("ps_golden", measures.sceptical_p.golden, 1e-9),
            ("ps_nominal", measures.sceptical_p.nominal, 1e-9),
            // The peer's own quadrature is up to 4% off here.
            ("ps_controlled", measures.sceptical_p.controlled, 0.04),
        ];
        for (column, figure, tolerance) in
            figures.into_iter().filter(|each| !row.number(each.0).is_nan())
        {
            // The peer's sceptical z cancels to 0 when c is 1e-18, and its controlled P is the root
            // of 1 less an integral, which cancels far out. The exact values cover both.
            let is_peers_fault = (column.starts_with("ps_") && row.number("c") < 1e-15)
                || (column == "ps_controlled" && figure < 1e-5);
            if !is_peers_fault {
                assert_close(figure, row.number(column), tolerance, (column, &row));
                let error: &mut f64 = worst.entry(column).or_default();
                *error = error.max((figure / row.number(column) - 1.0).abs());
            }
        }
    }
    eprintln!("largest relative differences: {worst:?}");
}

/// A real pair on which ReplicationSuccess gives 1.097e-6. The value is mpmath's, integrated over zo.
#[test]
fn a_small_controlled_p_keeps_its_digits() {
    let z = Deviates {
        original: 21.340_163_049_931_615,
        replication: 4.344_314_666_440_73,
        relative_size: 0.057_771_260_997_067_42,
    };
    assert_close(z.sceptical_p().controlled, 1.155_392_003_947_525_5e-6, 1e-12, "controlled");
}

#[test]
fn equal_intervals_do_not_cancel_the_sceptical_p() {
    let answer = json(&[
        "compare",
        "difference 0.27 (95% CI 0.17 to 0.37)",
        "difference 0.17 (95% CI 0.07 to 0.27)",
    ]);
    assert_close(answer["sceptical_p"]["golden"].as_f64().unwrap(), 0.000_168, 3e-3, "golden");
    assert_close(answer["q_p"].as_f64().unwrap(), 0.165_776, 1e-5, "Q");
    assert_close(answer["relative_effect"].as_f64().unwrap(), 0.17 / 0.27, 1e-12, "relative");
}

/// With no effect in either study, the controlled P is at most p with the probability p², either way.
#[test]
fn the_controlled_p_errs_as_often_as_the_two_trials_rule() {
    let mut rng = StdRng::seed_from_u64(4);
    for relative_size in [0.1, 8.0] {
        let pairs = 3000;
        let small = (0..pairs).filter(|_| {
            let (original, replication) = (rng.sample(StandardNormal), rng.sample(StandardNormal));
            Deviates { original, replication, relative_size }.sceptical_p().controlled <= 0.3
        });
        assert!((small.count() as f64 / f64::from(pairs) - 2.0 * 0.09).abs() < 0.022);
    }
}

#[test]
fn the_sceptical_bayes_factor_meets_its_definition() {
    // Where the replication is overwhelming it is the original's least Bayes factor, z·√e·exp(−z²/2).
    let strong = Deviates { original: 2.0, replication: 4.0, relative_size: 4.0 };
    assert_close(
        strong.ln_sceptical_bayes_factor().unwrap(),
        2_f64.ln() + 0.5 - 2.0,
        1e-12,
        "least",
    );
    assert_eq!(Deviates { replication: 0.5, ..strong }.ln_sceptical_bayes_factor(), None);
}

#[test]
fn a_fall_on_pooling_is_the_sign_to_investigate() {
    let (rose, fell) = (compared("30/49", "25/40"), compared("30/49", "15/40"));
    assert!(!rose.pooling.fell && fell.pooling.fell);
    let together = repliq::assess("45/89", &Default::default()).unwrap();
    assert_close(fell.pooling.after, together.llewelyn.true_direction.unwrap(), 1e-12, "after");
    assert!(CompareOptions::default().report(&fell).to_string().contains("investigate"));

    let saturated = compared("estimate 20, SE 1", "estimate 1, SE 1");
    assert!(saturated.pooling.fell && saturated.pooling.after == 1.0);
}

#[test]
fn turning_both_signs_changes_nothing_and_turning_one_meets_no_criterion() {
    let (up, down) = (compared("z = 3", "z = 2.2"), compared("z = -3", "z = -2.2"));
    assert_eq!((up.measures, up.pooling, up.q_p), (down.measures, down.pooling, down.q_p));
    let turned = compared("estimate 3, SE 1", "estimate -1, SE 0.05");
    assert!(turned.measures.replication_bayes_factor.log10 < -10.0);
    assert!(turned.criteria.iter().all(|each| !each.met) && !turned.significant_again);
}

#[test]
fn the_relative_size_comes_from_errors_or_sizes_or_the_option() {
    let size = |args: &[&str]| {
        json(&[&["compare"], args].concat())["z"]["relative_size"].as_f64().unwrap()
    };
    assert_close(size(&["estimate 3, SE 1", "estimate 1, SE 0.5"]), 4.0, 1e-12, "errors");
    assert_close(size(&["t(29) = 2.4", "t(89) = 1.1"]), 3.0, 1e-12, "df");
    assert_close(size(&["z = 2.4", "z = 1.1", "--relative-size", "2.5"]), 2.5, 1e-12, "option");
    assert!(
        refusal(&["compare", "9/12", "21/37", "--relative-size", "2"]).contains("already give")
    );
    assert!(refusal(&["compare", "z = 2", "P = 0.2"]).contains("the replication does not show"));
}

/// The figures are scipy's, for t = √6 on 4 degrees of freedom.
#[test]
fn sample_sds_make_the_q_test_welchs() {
    let pair = ["mean 5, SD 2, n 3", "mean 9, SD 2, n 3"];
    let welch = compared(pair[0], pair[1]);
    assert_close(welch.q_p, 0.070_483_996_9, 1e-8, "P");
    assert_close(welch.prediction_interval.unwrap().high, 9.533_916, 1e-6, "limit");
    assert!(welch.within_prediction);
    let known = json(&["compare", pair[0], pair[1], "--known-sd"]);
    assert_close(known["q_p"].as_f64().unwrap(), 0.014_305_878, 1e-6, "known");
}

#[test]
fn the_forecast_for_counts_goes_by_their_sizes_whatever_the_outcome() {
    let of = |original, replication, contrast| {
        json(&["compare", original, replication, "--contrast", contrast])
    };
    let zeros = of("0/50 vs 6/50", "0/1000 vs 90/1000", "risk-ratio");
    assert_close(zeros["original"]["repeat"]["relative_size"].as_f64().unwrap(), 20.0, 1e-12, "c");
    assert!(zeros["relative_effect"].is_null());
    assert!(of("0/50 vs 6/50", "9/100 vs 20/100", "odds-ratio")["relative_effect"].is_null());
    let [common, rare] = ["50/200 vs 100/200", "1/200 vs 3/200"]
        .map(|replication| compared("1/100 vs 2/100", replication));
    assert_eq!(common.original, rare.original);
    let text = CompareOptions::default().report(&common).to_string();
    assert!(text.contains("a repeat 2.0 times the size"), "{text}");
}
