//! Answers about one result against the outputs of ReplicationSuccess and metafor.

use repliq::core::forecast::Model;
use repliq::reported::{Contrast, Count, Effect, Estimate, Sample, Standardised, Statistic, Test};
use repliq::{Answer, AssessOptions, Reported};

use crate::support::{Row, assert_close, rows, shared_file};

const TOLERANCE: f64 = 1e-9;
const MODELS: [(&str, Model); 3] = [
    ("conditional", Model::Conditional),
    ("predictive", Model::Predictive),
    ("EB", Model::EmpiricalBayes),
];

fn reference(name: &str) -> Vec<Row> {
    shared_file(&format!("reference/{name}.csv")).map_or_else(Vec::new, |path| rows(&path))
}

#[track_caller]
fn answer(result: impl Into<Reported>, options: &AssessOptions, row: &Row) -> Answer {
    repliq::assess_reported(&result.into(), options)
        .unwrap_or_else(|error| panic!("{row:?}: {error}"))
}

#[test]
fn power_of_a_replication() {
    for row in reference("rs_power_significance") {
        if row.number("c") == 0.0 {
            // The peer forecasts a repeat with no subjects, which we refuse.
            let no_repeat = AssessOptions { relative_size: Some(0.0), ..AssessOptions::default() };
            assert!(repliq::assess("z = 2", &no_repeat).is_err());
            continue;
        }
        let sides = if row.text("alternative") == "two.sided" { 1.0 } else { 2.0 };
        let options = AssessOptions {
            relative_size: Some(row.number("c")),
            alpha: Some(sides * row.number("level")),
            heterogeneity: Some(row.number("h")),
            shrinkage: Some(row.number("shrinkage")),
            ..AssessOptions::default()
        };
        let models = answer(Test::new(Statistic::Z, row.number("zo")), &options, &row).models;
        let either_way = row.text("strict") == "TRUE" && sides == 1.0;
        for (column, model) in MODELS {
            let opposite = models[model].significant_opposite.filter(|_| either_way).unwrap_or(0.0);
            assert_close(
                models[model].significant + opposite,
                row.number(column),
                TOLERANCE,
                (column, &row),
            );
        }
    }
}

#[test]
fn prediction_intervals() {
    for row in reference("rs_prediction_interval") {
        let [estimate, se, repeat_se, tau] =
            ["thetao", "seo", "ser", "tau"].map(|name| row.number(name));
        let options = AssessOptions {
            relative_size: Some((se / repeat_se).powi(2)),
            heterogeneity: Some((tau / se).powi(2)),
            interval: Some(row.number("conf.level")),
            ..AssessOptions::default()
        };
        let result =
            Estimate { value: Some(estimate.into()), se: Some(se.into()), ..Estimate::default() };
        let answer = answer(Effect::Estimate(result), &options, &row);
        let without_heterogeneity =
            answer.prediction.estimate.filter(|_| tau == 0.0).map(|limits| ("predictive", limits));
        let by_model =
            MODELS.map(|(column, model)| (column, answer.models[model].estimate.unwrap()));
        for (column, limits) in by_model.into_iter().chain(without_heterogeneity) {
            for (end, ours) in [("lower", limits.low), ("upper", limits.high)] {
                assert_close(
                    ours,
                    row.number(&format!("{column}_{end}")),
                    TOLERANCE,
                    (column, &row),
                );
            }
        }
    }
}

/// Compares the estimate on its working scale, and its variance, with metafor's `yi` and `vi`.
#[track_caller]
fn assert_summary(answer: &Answer, row: &Row, prefix: &str) {
    let (estimate, variance) =
        (row.number(&format!("{prefix}_yi")), row.number(&format!("{prefix}_vi")));
    let scale = answer.read.quantity.scale.unwrap();
    if variance > 0.0 {
        assert_close(
            scale.to_working(answer.read.estimate.unwrap()),
            estimate,
            TOLERANCE,
            (prefix, row),
        );
        assert_close(answer.read.se.unwrap().powi(2), variance, TOLERANCE, (prefix, row));
    } else {
        assert_eq!(answer.read.se, None, "{prefix} {row:?}");
    }
}

#[test]
fn two_counts_with_nothing_added_to_empty_cells() {
    for row in reference("metafor_escalc_2x2") {
        let count = |events, total| Count {
            events: row.number(events).into(),
            total: row.number(total).into(),
        };
        for (prefix, contrast) in [
            ("RD_add0", Contrast::Difference),
            ("RR_add0", Contrast::RiskRatio),
            ("OR_add0", Contrast::OddsRatio),
        ] {
            let result = Effect::TwoCounts(count("ai", "n1i"), count("ci", "n2i"), Some(contrast));
            let unlimited =
                AssessOptions { relative_size: Some(f64::INFINITY), ..AssessOptions::default() };
            match repliq::assess_reported(&result.into(), &unlimited) {
                Ok(answer) => assert_summary(&answer, &row, prefix),
                Err(_) => assert_eq!(row.number("n1i") * row.number("n2i"), 0.0, "{row:?}"),
            }
        }
    }
}

#[test]
fn two_means_and_hedges_g() {
    for row in reference("metafor_escalc_means") {
        let sample = |group: u8| {
            let [mean, sd, n] =
                ["m", "sd", "n"].map(|name| row.number(&format!("{name}{group}i")).into());
            Sample { mean, sd, n, unit: None }
        };
        let (first, second) = (sample(1), sample(2));
        let g = Standardised {
            value: row.number("SMD_yi").into(),
            hedges: true,
            n1: first.n,
            n2: Some(second.n),
        };
        if row.number("MD_vi") > 0.0 {
            let known_sd = AssessOptions { known_sd: true, ..AssessOptions::default() };
            assert_summary(&answer(Effect::TwoMeans(first, second), &known_sd, &row), &row, "MD");
        }
        if row.number("SMD_vi").is_finite() {
            assert_summary(
                &answer(Effect::Standardised(g), &AssessOptions::default(), &row),
                &row,
                "SMD",
            );
        }
    }
}

#[test]
fn correlations() {
    for row in reference("metafor_escalc_zcor") {
        let result = format!("r = {}, n = {}", row.text("ri"), row.text("ni"));
        match repliq::assess(&result, &AssessOptions::default()) {
            // The peer loses digits here (1.00009e-12 for 1e-12), where atanh r is r to double precision.
            Ok(answer) if row.number("ri").abs() < 1e-8 => {
                let estimate =
                    answer.read.quantity.scale.unwrap().to_working(answer.read.estimate.unwrap());
                assert_close(estimate, row.number("ri"), TOLERANCE, &row);
            }
            Ok(answer) => assert_summary(&answer, &row, "ZCOR"),
            Err(_) => assert!(row.number("ri").abs() >= 1.0 || row.number("ni") < 4.0, "{row:?}"),
        }
    }
}

#[test]
fn intervals_without_an_estimate() {
    for row in reference("rs_ci_conversions") {
        let measure = if row.text("ratio") == "TRUE" { "ratio" } else { "difference" };
        let (level, low, high) =
            (100.0 * row.number("conf.level"), row.text("lower"), row.text("upper"));
        match repliq::assess(
            &format!("{measure}, {level}% CI {low} to {high}"),
            &AssessOptions::default(),
        ) {
            Ok(answer) => {
                assert_close(answer.read.se.unwrap(), row.number("ci2se"), TOLERANCE, &row);
                assert_close(answer.read.p, row.number("ci2p"), TOLERANCE, &row);
            }
            Err(error) => assert!(!row.number("ci2z").is_finite(), "{row:?}: {error}"),
        }
    }
}
