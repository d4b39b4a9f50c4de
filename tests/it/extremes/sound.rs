//! What must hold of every answer, whatever was asked. The fuzzers check it too.

use std::fmt::Debug;

use repliq::figure::Figure;
use repliq::{Report, TableSummary};
use serde::Serialize;
use toml::Value;

const PROBABILITIES: &str = "true_direction same_sign significant significant_opposite in_range \
    significant_by_model killeen_approximation p p_one_sided p_two_sided gaussian_p_one_sided \
    probability posterior posterior_probability likelihood true_direction_without in_range_without \
    clopper_pearson impeccable ceiling now weight random_weight running_true_direction \
    running_in_range new_study_same_side i2 before after q_p p_original p_replication two_trials_p \
    edgington_p sceptical_p true_inside second_test_agrees chance from at_least at_most \
    if_independent at_least_without brier auc observed mean_forecast";

/// Its numbers are finite, its probabilities lie from 0 to 1, and its limits are in order.
pub fn answer(answer: &(impl Serialize + Debug)) {
    // JSON would hide NaN and infinity as null, and TOML does not.
    match Value::try_from(answer) {
        Ok(value) => numbers(&value, "answer", false),
        Err(error) => assert!(error.to_string().contains("u64"), "{error}"),
    }
}

fn numbers(value: &Value, path: &str, is_probability: bool) {
    match value {
        Value::Float(x) if is_probability => assert!((0.0..=1.0).contains(x), "{path} is {x:e}"),
        // The end of a range that was asked about is infinite, or null, where it is open.
        Value::Float(x) if path.contains(".range.") => assert!(!x.is_nan(), "{path} is NaN"),
        Value::Float(x) => assert!(x.is_finite(), "{path} is {x}"),
        Value::Array(items) => items.iter().for_each(|item| numbers(item, path, is_probability)),
        Value::Table(fields) => {
            for (name, field) in fields {
                // A scorecard's `models` hold scores beneath the name of their question.
                let is_probability = (is_probability && name != "models")
                    || PROBABILITIES.split_whitespace().any(|each| each == name);
                numbers(field, &format!("{path}.{name}"), is_probability);
            }
            let [low, high] = ["low", "high"].map(|end| fields.get(end).and_then(Value::as_float));
            if let Some((low, high)) = low.zip(high) {
                let slack = 1e-12 * low.abs();
                assert!(low <= high + slack, "{path} runs from {low:e} to {high:e}");
            }
        }
        _ => {}
    }
}

/// Its words and its figure show no number that is not one, unless they quote the `input`.
pub fn shown(report: &Report, figure: &Figure, input: &str) {
    let (text, svg) = (report.to_string(), figure.svg());
    for never in ["NaN", "inf"].into_iter().filter(|never| !input.contains(never)) {
        let has_it = |line: &&str| line.split(|c: char| !c.is_alphabetic()).any(|w| w == never);
        assert_eq!(text.lines().chain(svg.lines()).find(has_it), None, "it shows {never}");
    }
}

/// A table's answers, as JSON Lines, hold every row, and probabilities from 0 to 1.
pub fn rows(lines: &[u8], summary: &TableSummary, input: &str) {
    let lines = lines.split(|byte| *byte == b'\n').filter(|line| !line.is_empty());
    assert_eq!(
        lines.clone().count() as u64,
        summary.tally.rows + summary.tally.totals,
        "rows are lost"
    );
    for line in lines {
        let row: serde_json::Map<_, _> = serde_json::from_slice(line).expect("a row is an object");
        for (name, cell) in row.iter().filter(|(name, _)| !input.contains(name.as_str())) {
            let kinds = ["prob_", "realistic_", "_same_sign", "_significant", "_ceiling", "_p"];
            if kinds.iter().any(|kind| name.starts_with(kind) || name.ends_with(kind)) {
                let is_probability = cell.as_f64().is_some_and(|p| (0.0..=1.0).contains(&p));
                assert!(is_probability || cell.is_null(), "{name} is {cell}");
            }
        }
        if row.get("repliq_status").is_some_and(|status| status == "ok") {
            assert!(row.get("prob_significant").is_none_or(|p| !p.is_null()), "{row:?}");
        }
    }
}
