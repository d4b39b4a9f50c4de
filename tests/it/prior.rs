use repliq::core::assess::Prior;
use repliq::{Answer, AssessOptions, typed};

use crate::support::{assert_close, json, refusal};

fn assess(result: &str, prior: Prior, options: AssessOptions) -> Answer {
    repliq::assess(result, &AssessOptions { prior: Some(prior), ..options }).unwrap()
}

fn likelihood(p: f64, events: i32, total: i32) -> f64 {
    p.powi(events) * (1.0 - p).powi(total - events)
}

/// The population of Llewelyn (2019), Figure 1, which has the shape of the likelihood of 1 in 3.
fn population(points: u32) -> Prior {
    let values = (0..points).map(|i| f64::from(i) / f64::from(points - 1));
    Prior::Weights(values.map(|p| (p, likelihood(p, 1, 3))).collect())
}

#[test]
fn an_imagined_study_is_pooled_like_a_real_one() {
    let cases = [
        ("21/37", "9/12"),
        ("HR 0.80 (95% CI 0.65 to 0.98)", "HR 1 (95% CI 0.5 to 2)"),
        ("mean 2, SD 3, n 8", "mean 0, SD 3, n 4"),
        ("15/100 vs 28/100", "RR 1 (95% CI 0.5 to 2)"),
        ("OR 0.7 (95% CI 0.5 to 0.9)", "5/20 vs 5/20"),
    ];
    for (result, prior) in cases {
        let answer = assess(result, typed::prior(prior).unwrap(), AssessOptions::default());
        let pool = repliq::pool(&[result, prior], &Default::default()).unwrap();
        assert_eq!(answer.llewelyn.true_direction, pool.pooled.llewelyn.true_direction, "{result}");
    }
}

#[test]
fn a_prior_adds_no_subjects_to_the_repeat() {
    let prior = || typed::prior("estimate 0.5, SE 0.25").unwrap();
    let answer = assess("estimate 2, SE 1", prior(), AssessOptions::default());
    // The repeat's estimate is normal about the posterior's mean, with both variances.
    let (mean, variance) = ((2.0 + 16.0 * 0.5) / 17.0, 1.0 + 1.0 / 17.0_f64);
    let same_sign = repliq_math::normal::cdf(mean / variance.sqrt());
    assert_close(answer.llewelyn.same_sign.unwrap(), same_sign, 1e-12, "same sign");
    assert!(AssessOptions::default().report(&answer).to_string().contains("A same-size repeat"));

    let counts = assess("21/37", typed::prior("9/12").unwrap(), AssessOptions::default());
    assert_eq!(counts.counts.unwrap().repeat.unwrap().sizes, [37.0]);
}

#[test]
fn a_prior_on_a_pool_is_no_study_in_its_heterogeneity() {
    let studies = ["pool", "estimate 1, SE 1", "estimate 3, SE 1"];
    let (plain, with) =
        (json(&studies), json(&[&studies[..], &["--prior", "estimate -1, SE 1"]].concat()));
    assert_eq!(plain["heterogeneity"], with["heterogeneity"]);
    assert_close(with["pooled"]["read"]["estimate"].as_f64().unwrap(), 1.0, 1e-14, "estimate");
    assert_close(
        with["random"]["answer"]["read"]["estimate"].as_f64().unwrap(),
        0.5,
        1e-12,
        "random",
    );
}

/// Section 3.9: that population with 50/99 is 51/102.
#[test]
fn the_papers_population_acts_as_one_in_three() {
    for (points, grid, tolerance) in [(101, Some(101), 1e-10), (1001, None, 1e-7)] {
        let options = AssessOptions {
            grid,
            null: Some(0.4),
            range: Some((0.45..0.6).into()),
            ..AssessOptions::default()
        };
        let expected = repliq::assess("51/102", &options).unwrap().llewelyn;
        let ours = assess("50/99", population(points), options).llewelyn;
        assert_close(ours.in_range.unwrap(), expected.in_range.unwrap(), tolerance, grid);
        assert_close(
            ours.true_direction.unwrap(),
            expected.true_direction.unwrap(),
            tolerance,
            grid,
        );
    }
}

#[test]
fn even_weights_change_nothing_and_two_clusters_keep_both_peaks() {
    let even = typed::prior("value;weight\n-1;2\n-0,5;2\n0;2\n0,5;2\n1;2\n").unwrap();
    let flat = repliq::assess("15/100 vs 28/100", &AssessOptions::default()).unwrap();
    assert_close(
        assess("15/100 vs 28/100", even, AssessOptions::default()).read.z,
        flat.read.z,
        1e-9,
        "z",
    );

    let clusters =
        [-5.0, 5.0].into_iter().flat_map(|at| [(at - 1e-4, 0.0), (at, 1.0), (at + 1e-4, 0.0)]);
    let answer =
        assess("estimate 0.1, SE 1", Prior::Weights(clusters.collect()), AssessOptions::default());
    assert_close(
        answer.llewelyn.true_direction.unwrap(),
        1.0 / (1.0 + (-1.0_f64).exp()),
        1e-8,
        "above",
    );
}

#[test]
fn the_likelihood_ratio_updates_prior_odds() {
    let odds = |args: &[&str], name: &str| json(args)["likelihood_ratio"][name].as_f64().unwrap();
    assert_close(odds(&["P = 0.05"], "ratio"), 39.0, 1e-12, "side");
    assert_close(
        odds(&["P = 0.05", "--prior-probability", "10%"], "posterior_probability"),
        39.0 / 48.0,
        1e-12,
        "updated",
    );
    assert_close(odds(&["P = 1e-400"], "log10_ratio"), 400.0 + 2_f64.log10(), 1e-12, "far out");

    // A prior that is the flat prior's own must give back the flat-prior answer.
    let count = ["50/100", "--range", "0.4..0.6", "--prior-probability", "0.2"];
    let inside = json(&count)["llewelyn"]["in_range"].as_f64().unwrap();
    assert_close(odds(&count, "summed"), inside / (1.0 - inside), 1e-12, "the paper's");
    assert_close(odds(&count, "posterior_probability"), inside, 1e-12, "flat");
    assert_eq!(odds(&["21/37", "--prior", "9/12"], "ratio"), odds(&["21/37"], "ratio"));
}

#[test]
fn priors_that_cannot_be_used_are_refused() {
    let cases = [
        ("P = 0.03", "9/12", "no units"),
        ("21/37", "HR 1 (95% CI 0.5 to 2)", "unlike scales"),
        ("21/37", "missing.csv", "no such file"),
        ("21/37", "value,weight\n10,1\n60,2", "cannot be 10"),
        ("21/37", "value,weight\n0.1,1\n0.6,-2", "weight cannot be -2"),
        ("21/37", "value,weight\n0.1,1\n0.1,2", "two weights"),
        ("21/37", "value,weight\n0.6,1\n0.7,2", "one side of the null"),
        ("21/37", "value,weight\n0.1,1\n0.7,", "line 3"),
    ];
    for (result, prior, reason) in cases {
        let message = refusal(&[result, "--prior", prior]);
        assert!(message.contains(reason) && message.contains("--prior"), "{message}");
    }
    let two_ends = ["HR 1 (0.82 to 1.22)", "--range", "0.95..1.05", "--prior-probability", "0.5"];
    assert!(refusal(&two_ends).contains("leave one end"));
    assert!(refusal(&["F(2, 92) = 3.13", "--prior-probability", "0.1"]).contains("no odds"));
}
