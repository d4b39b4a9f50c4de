//! Sizes against those of R's stats, pwr and ReplicationSuccess.

use repliq::core::forecast::Model;
use repliq::{ReplicationOptions, StudyOptions, plan_replication, plan_study};
use repliq_math::{Distribution, Student, normal};

use super::{by, means, needed, probabilities, proportion, proportions, size, with_effect};
use crate::support::{Row, assert_close, rows, shared_file};

/// R's `uniroot` stops within this distance of the root, by default.
const UNIROOT: f64 = 1.23e-4;

fn reference(name: &str) -> Vec<Row> {
    shared_file(&format!("reference/{name}.csv")).map(|path| rows(&path)).unwrap_or_default()
}

fn as_in(row: &Row, sides: f64, options: StudyOptions) -> StudyOptions {
    let (target, alpha) = (Some(row.number("power")), Some(row.number("alpha")));
    StudyOptions { target, alpha, one_sided: sides == 1.0, ..options }
}

/// pwr counts a significant result in the wrong direction as power, so its target is lower by that.
fn less(wrong_way: f64, options: StudyOptions) -> StudyOptions {
    StudyOptions { target: options.target.map(|target| target - wrong_way), ..options }
}

#[track_caller]
fn assert_root(ours: f64, theirs: f64, row: &Row) {
    assert!((ours - theirs).abs() <= UNIROOT + 1e-9 * theirs, "{ours} for {row:?}");
}

#[test]
fn textbook_sizes() {
    let sizes = [
        (means("parallel", 0.5, 1.0), 128),
        (means("paired", 0.5, 1.0), 34),
        (proportions(0.75, 0.5), 116),
        (with_effect("correlation", 0.3), 85),
        (by("exact", with_effect("correlation", 0.3)), 84),
        (with_effect("survival", 0.7), 247),
        // A'Hern (2001): 20% against 40%, at one-sided 0.05.
        (StudyOptions { one_sided: true, ..proportion(0.4, 0.2) }, 35),
    ];
    for (options, expected) in sizes {
        assert_eq!(size(&needed(&options).power), expected, "{options:?}");
    }
}

#[test]
fn huge_effects_that_trip_other_solvers() {
    let needed = needed(&means("parallel", 8.0, 1.0)).power;
    assert_eq!(needed.size.unwrap().groups, Some([2, 2]));
    assert_close(needed.probability, 0.95805, 1e-5, "d = 8");
    assert!((1.0 - 1e-14..=1.0).contains(&probabilities(&means("parallel", 1.0, 1.0), 400).power));
}

#[test]
fn t_tests_need_just_as_many_as_power_t_test_says() {
    for row in reference("power_t") {
        let (design, groups) =
            if row.text("type") == "paired" { ("crossover", 1) } else { ("parallel", 2) };
        let options = as_in(&row, row.number("sides"), means(design, row.number("d"), 1.0));
        if row.number("n_int").is_nan() {
            assert!(plan_study(&options).is_err(), "{row:?}");
            continue;
        }
        let needed = needed(&options).power;
        assert_eq!(size(&needed), groups * row.number("n_int") as u64, "{row:?}");
        assert_close(needed.probability, row.number("power_at_n_int"), 1e-7, &row);
    }
}

#[test]
fn two_proportions_agree_with_power_prop_test_and_pwr() {
    for row in reference("power_prop") {
        let sides = row.number("sides");
        let options = as_in(&row, sides, proportions(row.number("p1"), row.number("p2")));
        if row.number("n_base").is_nan() {
            assert!(plan_study(&options).is_err(), "{row:?}");
            continue;
        }
        assert_root(needed(&options).power.unrounded.unwrap() / 2.0, row.number("n_base"), &row);
        let n = row.number("n_pwr_arcsine");
        if !n.is_nan() {
            let far_tail = normal::cdf(
                normal::quantile(row.number("alpha") / 2.0)
                    - row.number("h").abs() * (n / 2.0).sqrt(),
            );
            let options = by("arcsine", less(far_tail * (sides - 1.0), options));
            assert_root(needed(&options).power.unrounded.unwrap() / 2.0, n, &row);
        }
    }
}

#[test]
fn correlations_agree_with_pwr() {
    for row in reference("power_r") {
        let (r, n) = (row.number("r"), row.number("n_pwr"));
        let options = as_in(&row, 2.0, with_effect("correlation", r));
        if n.is_nan() {
            assert_eq!(size(&needed(&options).power), 4, "{row:?}");
            continue;
        }
        let t = Student { df: n - 2.0 }.quantile(normal::deviate(row.number("alpha")));
        let gap = r.atanh() + r / (2.0 * (n - 1.0)) + (t / (n - 2.0).sqrt()).asinh();
        let options = less(normal::cdf(-gap * (n - 3.0).sqrt()), options);
        assert_root(needed(&options).power.unrounded.unwrap(), n, &row);
    }
}

#[test]
fn relative_sizes_agree_with_sample_size_significance() {
    let columns = [
        (Model::Conditional, "c_conditional"),
        (Model::Predictive, "c_predictive"),
        (Model::EmpiricalBayes, "c_EB"),
    ];
    for row in reference("rs_sample_size_significance") {
        let sides = if row.text("alternative") == "two.sided" { 2.0 } else { 1.0 };
        let options = ReplicationOptions {
            target: Some(row.number("power")),
            alpha: Some(row.number("level") * 2.0 / sides),
            heterogeneity: Some(row.number("h")),
            shrinkage: Some(row.number("shrinkage")),
            ..ReplicationOptions::default()
        };
        let plan = plan_replication(&format!("z = {}", row.text("zo")), &options);
        if row.number("power") <= row.number("level") / sides {
            assert_eq!(plan.unwrap_err().field, Some("target"));
            continue;
        }
        let models = plan.unwrap().models;
        for (model, column) in columns {
            match models[model].size.relative_size {
                Some(ours) => assert_close(ours, row.number(column), 1e-8, (column, &row)),
                None => assert!(!row.number(column).is_finite(), "{column} of {row:?}"),
            }
        }
    }
}
