//! Intervals that were not made from one standard error.

use crate::support::{answer, assert_close, refusal};

#[test]
fn a_lopsided_interval_is_significant_just_when_it_leaves_the_null_out() {
    for (result, options, leaves_out) in [
        ("vaccine efficacy 91% (95% CI 38 to 99.8)", "", true),
        ("OR 8.6 (95% CI 1.1 to 390)", "", true),
        ("OR 0.12 (95% CI 0.003 to 0.93)", "", true),
        ("OR 8.6 (95% CI 1.1 to 390)", "--null 300", false),
        ("difference 6.0% (95% CI -0.3 to 11.0)", "", false),
        ("difference 5 (95% CI -1 to 9)", "--null -0.1", false),
        ("difference 5.2 (95% CI -0.1 to 9.9)", "", false),
        ("difference 4.8 (95% CI 0.1 to 10.1)", "", true),
        ("reduced by 6.0 mmHg (95% CI -0.3 to 11.0)", "", false),
        ("sensitivity 98% (95% CI 89-100)", "--null 90", false),
        ("sensitivity 100% (95% CI 93-100)", "--null 90", true),
    ] {
        assert_eq!(answer(result, options).read.p < 0.05, leaves_out, "{result} {options}");
    }
    for limit in ["85", "95"] {
        let at_limit = answer("sensitivity 91% (95% CI 85-95)", &format!("--null {limit}"));
        assert_close(at_limit.read.p, 0.05, 1e-12, limit);
    }
}

#[test]
fn a_share_stays_within_its_range_and_follows_its_counts() {
    let rare = answer("prevalence 2% (95% CI 0.5-7)", "--null 5 --range ..0");
    assert_eq!(rare.llewelyn.in_range, Some(0.0));
    // Wilson's interval for 12 of 200, and the score test that it inverts.
    let score = (0.06 - 0.11) / (0.11 * 0.89 / 200.0_f64).sqrt();
    for (result, null) in
        [("prevalence 6.0% (3.5 to 10.2)", 11.0), ("prevalence .06 (.035, .102)", 0.11)]
    {
        let z = answer(result, &format!("--null {null}")).read.z;
        assert_close(z, score, 0.01, result);
    }
}

#[test]
fn a_fraction_beside_a_share_in_per_cent_is_queried() {
    let share = "sensitivity 91% (95% CI 85-95)";
    assert!(refusal(&[share, "--null", "0.8"]).contains("write 80 for 80%"));
    assert!(refusal(&[share, "--null", "80", "--range", "0.9.."]).contains("write 90"));
    assert!(answer("prevalence 2% (95% CI 0.5-7)", "--null 0.5").read.z > 0.0);
}
