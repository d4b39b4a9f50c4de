use proptest::prelude::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::Binomial;
use repliq::core::pool::{self, Estimator, Method, Multiplied, Study};
use repliq::core::reading::Reading;
use repliq::{AssessOptions, Contrast, Evidence, Pool, PoolOptions, Source};

use crate::support::{assert_close, json, project_file, refusal, repliq, rows, shared_file};

fn pooled(results: &[&str]) -> Pool {
    repliq::pool(results, &PoolOptions::default()).unwrap()
}

fn with(assess: AssessOptions) -> PoolOptions {
    PoolOptions { assess, ..PoolOptions::default() }
}

fn of_estimates(estimates: &[(f64, f64)], method: Method, interval: f64) -> Pool {
    let study = |&(y, se): &(f64, f64)| {
        Study::from(Reading::exact(Evidence::normal(y, se).unwrap(), String::new()))
    };
    let questions =
        AssessOptions { interval: Some(interval), ..AssessOptions::default() }.questions().unwrap();
    pool::pool(estimates.iter().map(study).collect(), method, &questions).unwrap()
}

fn has_note(pool: &Pool, code: &str) -> bool {
    pool.notes.iter().any(|note| note.code == code)
}

/// Llewelyn (2019), section 3.8: the largest gap between the two posteriors is 0.
#[test]
fn nine_of_twelve_with_twenty_one_of_thirty_seven_is_thirty_of_forty_nine() {
    let options = AssessOptions {
        grid: Some(101),
        range: Some((0.5..0.7).into()),
        impeccable: Some(0.9),
        ..AssessOptions::default()
    };
    let whole = repliq::assess("30/49", &options).unwrap();
    let pool = repliq::pool(&["9/12", "21/37"], &with(options)).unwrap();
    assert_eq!(pool.multiplied, Multiplied::Counts);
    assert_eq!(pool.pooled.grid.as_ref().unwrap().rows.len(), 101);
    assert_eq!((pool.pooled.grid, pool.pooled.llewelyn), (whole.grid, whole.llewelyn));
    assert_eq!((pool.pooled.counts, pool.pooled.realistic), (whole.counts, whole.realistic));
}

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
fn products_without_a_closed_form_agree_with_mpmath() {
    let cases = rows(&project_file("tests/pooled/values.csv"));
    assert!(cases.len() >= 9);
    let mut worst = 0.0_f64;
    for case in cases {
        let pool = pooled(&case.text("results").split('|').collect::<Vec<_>>());
        assert_eq!(pool.multiplied, Multiplied::Numerically);
        assert_close(pool.pooled.read.p / 2.0, case.number("one_sided_p"), 1e-9, &case);
        worst = worst.max((pool.pooled.read.p / 2.0 / case.number("one_sided_p") - 1.0).abs());
    }
    eprintln!("largest relative error against mpmath {worst:.1e}");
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

#[test]
fn each_step_is_the_pool_so_far() {
    let results = ["estimate -1, SE 2", "mean 2, SD 3, n 8", "estimate 3, SE 1"];
    let options = with(AssessOptions { range: Some((1.0..).into()), ..AssessOptions::default() });
    for (i, step) in repliq::pool(&results, &options).unwrap().studies.iter().enumerate() {
        let so_far = repliq::pool(&results[..=i], &options).unwrap().pooled;
        let above = so_far.evidence.probability((0.0..).into()).unwrap();
        assert_close(step.running_true_direction, above, 1e-12, i);
        assert_eq!(
            (step.running_estimate, step.running_in_range),
            (so_far.read.estimate, so_far.llewelyn.in_range)
        );
    }
}

#[test]
fn comparisons_of_counts_keep_their_own_baselines() {
    // Each study favours its first arm, but the summed arms favour the second: 273/350 vs 289/350.
    for contrast in [Contrast::Difference, Contrast::RiskRatio, Contrast::OddsRatio] {
        let options = with(AssessOptions { contrast: Some(contrast), ..AssessOptions::default() });
        let pool = repliq::pool(&["81/87 vs 234/270", "192/263 vs 55/80"], &options).unwrap();
        assert!((1.3..2.0).contains(&pool.pooled.read.z), "{contrast:?}: {}", pool.pooled.read.z);
    }
}

#[test]
fn empty_cells_do_not_add_up_to_an_effect() {
    let pool = pooled(&["0/20 vs 0/60"; 12]);
    assert!(pool.pooled.read.estimate.unwrap().abs() < 0.002 && pool.pooled.read.z.abs() < 0.7);
    assert!(has_note(&pool, "sparse_counts") && pool.random.estimate == 0.0);
    let options =
        with(AssessOptions { contrast: Some(Contrast::RiskRatio), ..AssessOptions::default() });
    let ratios = repliq::pool(&["0/20 vs 0/60"; 12], &options).unwrap();
    assert_close(ratios.random.estimate, 1.0, 1e-12, "ratio");
    let beside_an_effect = by_contrast(&["0/10 vs 0/12", "1/15 vs 3/12"], Contrast::OddsRatio);
    assert!(beside_an_effect.studies[0].own_estimate.abs() < 1e-12);
    // For a zero among ample counts in equal groups, this is metafor's half in each cell.
    let first =
        &repliq::pool(&["0/100 vs 12/100", "20/100 vs 30/100"], &options).unwrap().studies[0];
    assert_close(first.working_estimate, (0.5_f64 / 12.5).ln(), 1e-14, "estimate");
    assert_close(first.se, (1.0 / 0.5 + 1.0 / 12.5 - 2.0 / 101.0_f64).sqrt(), 1e-14, "se");
}

fn by_contrast(results: &[&str], contrast: Contrast) -> Pool {
    let options = with(AssessOptions { contrast: Some(contrast), ..AssessOptions::default() });
    repliq::pool(results, &options).unwrap()
}

#[test]
fn rare_events_in_unequal_groups_do_not_invent_an_effect() {
    // Both groups have 0.4% in all.
    let trials = [["1/200 vs 0/50"; 16].as_slice(), &["0/200 vs 1/50"; 4]].concat();
    for contrast in [Contrast::Difference, Contrast::RiskRatio, Contrast::OddsRatio] {
        let pool = by_contrast(&trials, contrast);
        assert!(pool.random.answer.read.z.abs() < 0.05, "{contrast:?}: {}", pool.random.estimate);
        assert!(pool.pooled.read.z.abs() < 0.3 && !pool.studies_disagree, "{contrast:?}");
    }
    for study in pooled(&trials).studies {
        assert_close(
            study.se,
            (0.004 * 0.996 * (1.0 / 200.0 + 1.0 / 50.0_f64)).sqrt(),
            1e-12,
            "se",
        );
    }
    let common = by_contrast(&["10/10 vs 12/12", "5/5 vs 9/12", "3/3 vs 4/5"], Contrast::RiskRatio);
    assert!(common.random.tau2 < 0.1 && (1.0..1.4).contains(&common.random.estimate));
}

#[test]
fn random_effects_on_simulated_rare_events_find_the_truth() {
    let mut rng = StdRng::seed_from_u64(8);
    for (ratio, contrast) in [
        (1.0, Contrast::Difference),
        (0.4, Contrast::Difference),
        (1.0, Contrast::OddsRatio),
        (0.25, Contrast::RiskRatio),
    ] {
        let mut count =
            |n: u64, p: f64| format!("{}/{n}", rng.sample(Binomial::new(n, p).unwrap()));
        let trials: Vec<_> = (0..150)
            .map(|i| format!("{} vs {}", count(150 + i, 0.01 * ratio), count(60, 0.01)))
            .collect();
        let random =
            by_contrast(&trials.iter().map(String::as_str).collect::<Vec<_>>(), contrast).random;
        let miss = match contrast {
            Contrast::Difference => random.estimate - 0.01 * (ratio - 1.0),
            _ => (random.estimate / ratio).ln(),
        };
        assert!(
            miss.abs() < 3.0 * random.se,
            "{ratio} {contrast:?}: {} ± {}",
            random.estimate,
            random.se
        );
    }
    let single: Vec<_> = (0..150)
        .map(|_| format!("{}/100", rng.sample(Binomial::new(100, 0.01).unwrap())))
        .collect();
    let random = repliq::pool(&single, &PoolOptions::default()).unwrap().random;
    assert!((random.estimate - 0.01).abs() < 3.0 * random.se, "{}", random.estimate);
}

#[test]
fn a_row_called_total_is_left_out_only_if_it_acts_like_one() {
    let studies = |rows: &str| {
        let file = Source::bytes(format!("study,estimate,se\nA,1,1\n{rows}"));
        repliq::pool_file(file, &PoolOptions::default()).map(|pool| pool.studies.len())
    };
    assert_eq!(studies("TOTAL,9,1\nB,3,1\n"), Ok(3));
    assert_eq!(studies("Subtotal,1,1\nB,3,1\nTotal,2,0.7\nOverall,,\n"), Ok(2));
    for rows in ["TOTAL,2,1\nB,3,1\n", "B,3,1\nTOTAL,9,1\n"] {
        assert!(studies(rows).unwrap_err().message.contains("could be a study"));
    }
}

#[test]
fn distant_peaks_of_student_results_are_both_kept() {
    // Each is a Cauchy curve that is level where the other peaks, so each keeps half the mass.
    let pool = pooled(&["mean 1, SD 1, n 2", "mean 1000000, SD 1, n 2"]);
    let below_zero = 0.5 * (0.5 - 2_f64.sqrt().atan() / std::f64::consts::PI);
    assert_close(pool.pooled.read.p / 2.0, below_zero, 1e-3, "tail");
}

#[test]
fn individuals_of_all_the_studies_are_counted_together() {
    let options = with(AssessOptions { threshold: Some(3.0), ..AssessOptions::default() });
    let pool = repliq::pool(&["mean 2, SD 1, n 3", "mean 5, SD 1, n 3"], &options).unwrap();
    let all = repliq::Observations::OneSample(vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let whole = repliq::assess_observations(&all, &options.assess).unwrap();
    assert_close(pool.pooled.individuals[0].above, whole.individuals[0].above, 1e-14, "above");
}

#[test]
fn signed_statistics_are_weighted_by_size() {
    assert_close(pooled(&["z = 2", "z = -0.5"]).pooled.read.z, 1.5 / 2_f64.sqrt(), 1e-14, "equal");
    let sized = pooled(&["z = 2, n = 100", "z = -0.5, n = 400"]);
    assert_close(sized.pooled.read.z, 10.0 / 500_f64.sqrt(), 1e-14, "sized");
}

#[test]
fn unlike_results_are_refused_with_the_reason() {
    let hazard = "HR 0.80 (95% CI 0.65 to 0.98)";
    let cases = [
        (hazard, "OR 0.7 (95% CI 0.5 to 0.9)", "unlike scales"),
        (hazard, "estimate 2, SE 1", "unlike scales"),
        (hazard, "z = 2", "only one says how large"),
        ("9/12", "15/100 vs 28/100", "unlike scales"),
        ("d = 0.5, n1 = 20, n2 = 20", "MD 3, SE 1", "unlike scales"),
        ("2 mmHg (95% CI 1 to 3)", "0.3 kPa (95% CI 0.1 to 0.5)", "different units"),
        ("15/100 vs 28/100", "risk difference -9% (95% CI -15 to -3)", "different units"),
        ("9/12", "estimate 55, SE 8", "unlike scale"),
        ("z = 2", "P = 0.03", "study 2 does not show its direction"),
        ("F(2, 92) = 3.13", "z = 2", "no direction"),
        (hazard, "HR 0.5, P < 0.001", "only a bound"),
        ("9/12", "21/17", "  21/17\n  ^^\n"),
    ];
    for (first, second, reason) in cases {
        let message = refusal(&["pool", first, second]);
        assert!(message.contains(reason) && message.contains("help:"), "{message}");
    }
}

#[test]
fn a_lone_argument_is_a_file_only_if_it_looks_like_one() {
    assert!(refusal(&["pool", "missing.csv"]).contains("cannot open"));
    assert!(refusal(&["pool", "0.03"]).contains("study 1"));
    assert!(refusal(&["pool", "9/12", "--level", "90"]).contains("for a table"));
}

#[test]
fn a_result_may_start_with_a_minus_sign() {
    let answer = json(&["pool", "-0.5 (95% CI -0.9 to -0.1)", "-.3 [-.7, .1]"]);
    assert_close(answer["random"]["estimate"].as_f64().unwrap(), -0.4, 1e-12, "estimate");
}

#[test]
fn a_file_gives_what_its_rows_would() {
    let typed = pooled(&["estimate 0.1, SE 0.1", "estimate 0.9, SE 0.2"]).random;
    let files = [
        "study,estimate,se,p\nA,0.1,0.1,0.3173\nB,0.9,0.2,<0.001\n",
        "Results\n\nAuthor;yi;vi\nA;0,1;0,01\nC;NA;0,5\nB;0,9;0,04\nTotal (95% CI);0,26;0,008\n",
        "\u{feff}# two trials\r\nestimate 0.1, SE 0.1\r\n\r\nestimate 0.9, SE 0.2\r\n",
        "result\n\"estimate 0.1, SE 0.1\"\n\"estimate 0.9, SE 0.2\"\n",
    ];
    for file in files {
        let pool = repliq::pool_file(Source::bytes(file), &PoolOptions::default()).unwrap();
        assert_close(pool.random.estimate, typed.estimate, 1e-12, file);
        assert_close(pool.random.tau2, typed.tau2, 1e-12, file);
        assert_eq!(has_note(&pool, "rows_left_out"), file.contains("Total"));
    }
    let bad = repliq(&["pool", "-"]).write_stdin("estimate,se\n1,1\n2,-1\n").assert().code(2);
    assert!(String::from_utf8_lossy(&bad.get_output().stderr).contains("line 3"));
}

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
fn added_counts_weigh_by_their_subjects() {
    let weights = |pool: Pool| pool.studies.iter().map(|step| step.weight).collect::<Vec<_>>();
    assert_eq!(weights(pooled(&["50/100", "10/100"])), [0.5, 0.5]);
    assert_eq!(weights(pooled(&["50/100", "0/300"])), [0.25, 0.75]);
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
