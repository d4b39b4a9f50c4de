//! A row has the answers of the same result typed alone.

use proptest::prelude::*;
use repliq_core::assess::Questions;
use repliq_core::reading::Interpretation;
use repliq_core::track::TrackRecord;
use repliq_core::{Alpha, Repeat};

use crate::{Options, annotate, assert_same, single};

/// Checks each row of cells against its typed form, with the rows repeated `copies` times.
fn check(header: &str, rows: &[(String, String)], copies: usize, options: Options<'_>) {
    let options = Options { add: "default,models,z", ..options };
    let lines: String =
        rows.iter().map(|row| format!("{}\t{}\n", "x".repeat(200), row.0)).collect();
    let table = annotate(&format!("id\t{header}\n{}", lines.repeat(copies)), &options).unwrap();
    assert_eq!(table.rows.len(), rows.len() * copies);
    for (index, (found, (_, text))) in table.rows.iter().zip(rows).enumerate() {
        assert!(table.rows.iter().skip(index).step_by(rows.len()).all(|copy| copy == found));
        let answer = single(text, &options).ok();
        let of = |get: &dyn Fn(&repliq_core::assess::Answer) -> Option<f64>| {
            answer.as_ref().and_then(get)
        };
        let track = |z| TrackRecord::general().forecast(z, options.questions.repeat).significant;
        for (name, expected) in [
            ("prob_true_direction", of(&|a| a.llewelyn.true_direction)),
            ("prob_same_sign", of(&|a| a.llewelyn.same_sign)),
            ("prob_significant", of(&|a| Some(a.llewelyn.significant))),
            ("prob_in_range", of(&|a| a.llewelyn.in_range)),
            (
                "realistic_significant_low",
                of(&|a| Some(a.realistic.as_ref()?.probabilities.significant.low)),
            ),
            ("track_significant", of(&|a| Some(track(a.read.z)))),
            ("cochrane_prior_significant", of(&|a| Some(a.models.cochrane_prior.significant))),
        ] {
            assert_same(&found[name], expected, &format!("{name} of {text}"));
        }
    }
}

const FORMS: &[(&str, &str, &str)] = &[
    ("HR\tlower\tupper", "0.80\t0.65\t0.98", "HR 0.80 (95% CI 0.65 to 0.98)"),
    ("OR\tL90\tU90", "0,80\t0,65\t0,98", "OR 0.80 (90% CI 0.65 to 0.98)"),
    ("RR\t95% CI", "0.80\t0.65–0.98", "RR 0.80 (95% CI 0.65 to 0.98)"),
    ("HR (99% CI)", "0.80 (0.65 to 0.98)", "HR 0.80 (99% CI 0.65 to 0.98)"),
    ("measure\testimate\tlower\tupper", "HR\t0.9\t0.8\t1.0", "HR 0.9 (95% CI 0.8 to 1.0)"),
    ("md\tlower\tupper", "2.54\t−1.45\t6.54", "MD 2.54 (95% CI -1.45 to 6.54)"),
    ("OR\tSE", "1.5\t0.2", "OR 1.5, SE 0.2"),
    ("beta\tse", "0.5**\t(0.2)", "b = 0.5, SE = 0.2"),
    ("yi\tvi", "0.5\t0.04", "difference 0.5, SE 0.2"),
    ("beta\tse\tdf", "0.5\t0.2\t12", "b = 0.5, SE = 0.2, t(12) = 2.5"),
    (
        "mean1\tsd1\tn1\tmean2\tsd2\tn2",
        "5\t2\t20\t3.5\t3\t22",
        "mean 5, SD 2, n 20 vs mean 3.5, SD 3, n 22",
    ),
    ("mean\tsd\tn", "1.96\t10\t100", "mean 1.96, SD 10, n 100"),
    ("events1\tn1\tevents2\tn2", "150\t1,000\t28\t100", "150/1000 vs 28/100"),
    ("ai\tbi\tci\tdi", "0\t10\t1\t11", "0/10 vs 1/12"),
    ("r\tn", ".40\t30", "r = .40, n = 30"),
    ("d\tn1\tn2", "0.5\t20\t22", "d = 0.5, n1 = 20, n2 = 22"),
];

#[test]
fn every_form_with_units_agrees_under_every_option() {
    let range = Some((0.1..0.9).into());
    for (header, cells, text) in FORMS {
        let rows = [(cells.to_string(), text.to_string())];
        assert!(single(text, &Options::default()).is_ok(), "{text}");
        check(header, &rows, 1, Options::default());
        let questions = Questions { range, impeccable: Some(0.95), ..Questions::default() };
        check(header, &rows, 1, Options { questions: questions.clone(), ..Options::default() });
        let interpretation = Interpretation { null: Some(0.3), known_sd: true, contrast: None };
        check(header, &rows, 1, Options { questions, interpretation, ..Options::default() });
    }
}

#[test]
fn every_kind_of_test_agrees() {
    for (header, cells, text) in [
        ("F\tdf1\tdf2", "3.13\t2\t92", "F(2, 92) = 3.13"),
        ("F\tdf1\tdf2", "<1\t1\t28", "F(1, 28) < 1"),
        ("chisq\tdf", "4.1\t1", "chi2(1) = 4.1"),
        ("one-sided p", "0.02", "one-sided P = 0.02"),
        ("-log10(P)", "2", "P = 0.01"),
        ("LOG10P", "400", "P = 1e-400"),
        ("log10(p)", "-3", "P = 0.001"),
    ] {
        assert!(single(text, &Options::default()).is_ok(), "{text}");
        check(header, &[(cells.into(), text.into())], 1, Options::default());
    }
}

#[test]
fn a_column_of_relative_sizes_sets_each_rows_repeat() {
    let table =
        annotate("p,relative_size\n.01,2.5\n.01,inf\n.01,\n.01,-1\n", &Options::default()).unwrap();
    for (row, size) in table.rows.iter().zip(["2.5", "inf", "1", "-1"]) {
        let expected = size.parse().ok().map(|relative_size| {
            let questions = Questions {
                repeat: Repeat { relative_size, ..Repeat::default() },
                ..Questions::default()
            };
            single("P = .01", &Options { questions, ..Options::default() })
                .unwrap()
                .llewelyn
                .significant
        });
        assert_same(&row["prob_significant"], expected, size);
    }
}

fn number(usual: impl Strategy<Value = f64>) -> impl Strategy<Value = String> {
    let ends =
        ["NaN", "0", "0.000", "1", "-1", "5e-324", "1e-310", "2.3e-308", "1e-400", "inf", "1e300"];
    prop_oneof![3 => usual.prop_map(|x| format!("{x:e}")), 1 => prop::sample::select(ends.to_vec()).prop_map(String::from)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_columns_agree_on_any_number_of_threads(
        p in prop::collection::vec(number(prop_oneof![0.0..1.0, (-323.0..0.0).prop_map(|x| 10_f64.powf(x))]), 60),
        pairs in prop::collection::vec((number(-12.0..12.0), number(0.5..40.0)), 60),
        level in 1e-8..0.2,
        size in 0.1..10.0,
        threads in 1..6_usize,
    ) {
        let relative_size = repliq_core::RelativeSize::new(size).unwrap();
        let repeat = Repeat { relative_size, alpha: Alpha::two_sided(level).unwrap() };
        let options = || Options { questions: Questions { repeat, ..Questions::default() }, threads, ..Options::default() };
        let of_pairs = |typed: fn(&str, &str) -> String| -> Vec<_> {
            pairs.iter().map(|(a, b)| (format!("{a}\t{b}"), typed(a, b))).collect()
        };
        check("p", &p.iter().map(|p| (p.clone(), format!("P = {p}"))).collect::<Vec<_>>(), 40, options());
        check("z\tother", &of_pairs(|z, _| format!("z = {z}")), 1, options());
        check("beta\tse", &of_pairs(|b, se| format!("b = {b}, SE = {se}")), 1, options());
        check("OR\tse", &of_pairs(|or, se| format!("OR = {or}, SE = {se}")), 1, options());
        let asked = || Options {
            questions: Questions { range: Some((0.5..2.0).into()), impeccable: Some(0.9), ..options().questions },
            interpretation: Interpretation { null: Some(1.5), ..Interpretation::default() },
            ..options()
        };
        check("beta\tse", &of_pairs(|b, se| format!("b = {b}, SE = {se}")), 1, asked());
        check("OR\tse", &of_pairs(|or, se| format!("OR = {or}, SE = {se}")), 1, asked());
        check("t\tdf", &of_pairs(|t, df| format!("t({df}) = {t}")), 1, options());
    }
}
