//! Heterogeneity and random effects.

use super::{has_note, of_estimates, pooled};
use repliq::PoolOptions;
use repliq::core::pool::{Estimator, Method};

use crate::support::{assert_close, json, rows, shared_file};

#[test]
fn agrees_with_metafor() {
    let Some(folder) = shared_file("reference") else { return };
    let (data, mut checked, mut worst) = (rows(&folder.join("metafor_datasets.csv")), 0, 0.0_f64);
    for row in
        rows(&folder.join("metafor_rma.csv")).iter().filter(|row| row.text("method") != "REML")
    {
        let own = data.iter().filter(|each| each.text("dataset") == row.text("dataset"));
        let estimates: Vec<_> = own.map(|each| (each.number("yi"), each.number("sei"))).collect();
        let is_reml = row.text("method") == "REML_tight";
        let estimator = if is_reml { Estimator::Reml } else { Estimator::DersimonianLaird };
        let method = Method { estimator, knapp_hartung: row.text("test") == "knha" };
        let pool = of_estimates(&estimates, method, row.number("level") / 100.0);
        if row.number("se") == 0.0 {
            // metafor claims perfect precision for identical estimates; repliq keeps the usual SE.
            assert!(has_note(&pool, "knapp_hartung_zero") && pool.random.se > 0.06);
            continue;
        }
        let (random, spread) = (&pool.random, pool.heterogeneity);
        let mut pairs = vec![("Q", spread.q), ("Q_p", spread.p), ("I2", 100.0 * spread.i2)];
        let answer = if row.text("method") == "EE" { &pool.pooled } else { &random.answer };
        if row.text("method") != "EE" {
            pairs.extend([
                ("tau2", random.tau2),
                ("pi_lb", random.prediction.low),
                ("pi_ub", random.prediction.high),
            ]);
            pairs.extend([("estimate", random.estimate), ("se", random.se)]);
        }
        let (read, interval) = (&answer.read, answer.interval.unwrap().limits);
        pairs.extend([
            ("estimate", read.estimate.unwrap()),
            ("se", read.se.unwrap()),
            ("p", read.p),
        ]);
        pairs.extend([("ci_lb", interval.low), ("ci_ub", interval.high)]);
        for (column, ours) in pairs {
            assert_close(ours, row.number(column), 1e-7, (column, row));
            worst = worst.max((ours / row.number(column) - 1.0).abs());
        }
        checked += 1;
    }
    eprintln!("{checked} rows of metafor; largest relative error {worst:.1e}");
    assert!(checked > 100);
}

#[test]
fn studies_that_agree_have_no_heterogeneity_and_say_so() {
    let answer =
        json(&["pool", "estimate .2, SE .1", "estimate .25, SE .1", "estimate .22, SE .1"]);
    assert_eq!(answer["random"]["tau2"], 0.0);
    assert_close(answer["random"]["estimate"].as_f64().unwrap(), 0.67 / 3.0, 1e-14, "estimate");
    assert_close(answer["random"]["se"].as_f64().unwrap(), 0.1 / 3_f64.sqrt(), 1e-14, "se");
    assert_close(answer["pooled"]["read"]["z"].as_f64().unwrap(), 6.7 / 3_f64.sqrt(), 1e-14, "z");
    assert_eq!(answer["notes"][0]["code"], "no_heterogeneity");
}

#[test]
fn reml_is_free_of_scale() {
    let studies = [(1.0, 1.0), (3.0, 2.0), (-2.0, 1.0), (6.0, 3.0), (2.0, 0.5_f64)];
    for unit in [1e-120, 1e-4, 1.0, 1e90] {
        let scaled = studies.map(|(y, variance)| (y * unit, variance.sqrt() * unit));
        let tau2 = of_estimates(&scaled, Method::default(), 0.95).random.tau2;
        assert_close(tau2 / unit / unit, 6.147_437_143_206, 1e-11, unit);
    }
}

#[test]
fn the_random_effects_result_leads_only_when_studies_disagree() {
    let leads = |results: &[&str]| {
        let text = PoolOptions::default().report(&pooled(results)).to_string();
        text.find("(random effects)").unwrap() < text.find("share one true value").unwrap()
    };
    assert!(leads(&["estimate 0.1, SE 0.1", "estimate 0.9, SE 0.2"]));
    assert!(!leads(&["estimate 0.1, SE 0.1", "estimate 0.3, SE 0.2"]));
}

/// The figures are those of R's `t.test` and `oneway.test`.
#[test]
fn sample_sds_make_the_test_of_heterogeneity_welchs() {
    let two = pooled(&["mean 5, SD 2, n 3", "mean 9, SD 2, n 3"]);
    assert_close(two.heterogeneity.p, 0.070_483_996_9, 1e-8, "two");
    assert!(!two.studies_disagree && has_note(&two, "welch"));
    let three = pooled(&["mean 5, SD 2, n 3", "mean 9, SD 1, n 3", "mean 4, SD 3, n 5"]);
    assert_close(three.heterogeneity.p, 0.032_052_404_153, 1e-8, "three");
}

#[test]
fn a_prior_reaches_the_prediction_for_a_new_study() {
    let random = |prior: &str| {
        let studies = [
            "HR 0.5 (95% CI 0.4 to 0.62)",
            "HR 1.1 (95% CI 0.95 to 1.27)",
            "HR 0.8 (95% CI 0.6 to 1.07)",
        ];
        json(&[&["pool"], &studies[..], &["--prior", prior]].concat())["random"].clone()
    };
    let figures = |random: &serde_json::Value| {
        [
            &random["prediction"]["low"],
            &random["prediction"]["high"],
            &random["new_study_same_side"],
        ]
        .map(|figure| figure.as_f64().unwrap())
    };
    let found = figures(&random("HR 1 (95% CI 0.9 to 1.11)"));
    for (ours, expected) in found.into_iter().zip([0.46, 2.13, 0.51]) {
        assert_close(ours, expected, 0.01, "with a normal prior");
    }
    // A Student prior is integrated, and with so many subjects must come to the normal answer.
    let [integrated, closed] = ["mean -1, SD 500, n 1000000", "mean -1, SE 0.5"].map(|prior| {
        let studies = ["mean 1, SE 0.5", "mean 5, SE 1", "mean 3, SE 0.7"];
        figures(&json(&[&["pool"], &studies[..], &["--prior", prior]].concat())["random"])
    });
    for (ours, expected) in integrated.into_iter().zip(closed) {
        assert_close(ours, expected, 1e-4, "integrated");
    }
}

#[test]
fn a_knapp_hartung_error_below_the_usual_one_is_noted() {
    let is_noted = |gap: f64, knapp_hartung| {
        let method = Method { knapp_hartung, ..Method::default() };
        let pool = of_estimates(&[(-gap, 0.3), (0.0, 0.3), (gap, 0.3)], method, 0.95);
        has_note(&pool, "knapp_hartung_smaller")
    };
    assert!(is_noted(0.01, true) && !is_noted(0.01, false) && !is_noted(2.0, true));
}

/// The figures are those of metafor's `escalc("SMD")` and `rma`.
#[test]
fn means_on_unlike_scales_can_be_standardised() {
    let studies = [
        "mean 10, SD 6, n 40 vs mean 13, SD 7, n 42",
        "mean 41, SD 22, n 25 vs mean 55, SD 20, n 24",
        "mean 5, SD 3, n 90 vs mean 6, SD 3.5, n 88",
    ];
    assert!(has_note(&pooled(&studies), "unlike_spreads"));
    let pool = json(&[&["pool", "--contrast", "smd"], &studies[..]].concat());
    assert_close(pool["random"]["estimate"].as_f64().unwrap(), -0.398824618516, 1e-9, "estimate");
    assert_close(pool["random"]["se"].as_f64().unwrap(), 0.115030271197, 1e-9, "se");
}
