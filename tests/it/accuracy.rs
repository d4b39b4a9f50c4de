//! Answers against mpmath, whose values `tests/oracle/results.py` prints.

use std::collections::BTreeMap;

use crate::support::{assessed, project_file, rows};

#[test]
fn answers_match_mpmath_in_far_tails_and_narrow_ranges() {
    let (mut worst, mut failures) = (BTreeMap::new(), Vec::new());
    for row in rows(&project_file("tests/oracle/results.csv")) {
        let [kind, result, options, path] =
            ["kind", "result", "options", "path"].map(|name| row.text(name));
        let error = (assessed(result, options, path) / row.number("value") - 1.0).abs();
        let tolerance = if kind.contains("count") { 1e-11 } else { 1e-12 };
        if error.is_nan() || error > tolerance {
            failures.push(format!("{error:.1e}: \"{result}\" {options} at {path}"));
        }
        let (count, largest) = worst.entry(kind.to_owned()).or_insert((0, 0.0));
        (*count, *largest) = (*count + 1, error.max(*largest));
    }
    for (kind, (count, largest)) in &worst {
        println!("{kind}: {count} values, largest relative error {largest:.1e}");
    }
    assert_eq!(worst.len(), 5);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
