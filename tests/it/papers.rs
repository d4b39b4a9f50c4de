//! Every number in Llewelyn (2019) and (2025) that concerns one result: the figure as printed, and
//! as recomputed to twelve digits. `docs/papers.md` explains those that differ.

use crate::support::{answer, assert_close, assessed};

/// Checks the recomputed value, and that it rounds to the printed figure.
#[track_caller]
fn agrees(actual: f64, printed: &str, recomputed: f64) {
    assert_close(actual, recomputed, 1e-10, printed);
    assert!(rounds_to(actual, printed), "{actual} does not round to {printed}");
}

/// Checks the recomputed value, and that the paper prints something else.
#[track_caller]
fn differs(actual: f64, printed: &str, recomputed: f64) {
    assert_close(actual, recomputed, 1e-10, printed);
    assert!(!rounds_to(actual, printed), "{actual} does round to {printed}");
}

fn rounds_to(actual: f64, printed: &str) -> bool {
    let decimals = printed.split_once('.').map_or(0, |(_, digits)| digits.len());
    format!("{actual:.decimals$}") == printed
}

fn in_range(result: &str, flags: &str) -> f64 {
    assessed(result, flags, "llewelyn/in_range")
}

#[test]
fn killeens_approximation_2019_section_1() {
    agrees(assessed("one-sided P = 0.025", "", "killeen_approximation"), "0.92", 0.920002016277);
}

#[test]
fn likelihoods_and_posteriors_on_a_grid_2019_sections_3_1_and_3_2() {
    agrees(assessed("60/99", "--grid 101", "grid/rows/60/likelihood"), "0.0812", 0.0812191449961);
    for (count, printed, sum) in
        [("50/99", "1", 1.0), ("30/49", "2", 2.0), ("21/37", "2.6316", 2.63157894737)]
    {
        agrees(assessed(count, "--grid 101", "grid/likelihood_sum"), printed, sum);
    }
    agrees(in_range("40/99", "--grid 1001 --range 0.4..0.4"), "0.00812", 0.00812191449961);
    let largest = |count, flags| {
        let rows = answer(count, flags).grid.unwrap().rows;
        rows.into_iter().max_by(|a, b| a.posterior.total_cmp(&b.posterior)).unwrap()
    };
    agrees(largest("40/99", "--grid 1001").likelihood, "0.0815", 0.0814927393396);
    agrees(largest("40/99", "--grid 1001").posterior, "0.00815", 0.00814927393396);
    agrees(largest("60/99", "--grid 101").posterior, "0.0816", 0.081574327694);
    agrees(in_range("40/99", "--grid 1001 --range 0.3..0.5"), "0.960", 0.960065027334);
    agrees(in_range("40/99", "--grid 1001 --range 0.295..0.505"), "0.969", 0.969005632311);
    agrees(in_range("60/99", "--grid 101 --range 0.5..0.7"), "0.971", 0.970688129422);
    agrees(in_range("60/99", "--grid 101 --range 0.495..0.705"), "0.971", 0.970688129422);
}

#[test]
fn p_values_beside_posteriors_2019_sections_3_5_to_3_7() {
    for (count, null, printed, p) in [
        ("40/100", "--null 0.5", "0.0284", 0.0284439668205),
        ("90/100", "--null 0.8", "0.0057", 0.00569638095579),
        ("70/100", "--null 0.8", "0.0112", 0.011248978721),
        ("45/100", "--null 0.5", "0.1841", 0.184100808663),
        ("45/100", "--null 0.4", "0.1789", 0.178901632723),
        ("50/100", "--null 0.6", "0.0271", 0.027099197757),
    ] {
        agrees(assessed(count, null, "counts/p_one_sided"), printed, p);
    }
    for (count, p) in [("10/100", 0.0086280228644), ("30/100", 0.00862816152839)] {
        agrees(assessed(count, "--null 0.2", "counts/gaussian_p_one_sided"), "0.0086", p);
    }
    agrees(in_range("50/100", "--grid 101 --range ..0.4"), "0.0265", 0.0264794160803);
    assert_close(in_range("50/100", "--range ..0.4"), 0.0208966910047, 1e-10, "without a grid");
    agrees(in_range("45/100", "--grid 101 --range 0.5.."), "0.1852", 0.185160244202);
    agrees(in_range("45/100", "--grid 101 --range ..0.4"), "0.1752", 0.175199082686);
    differs(in_range("50/100", "--grid 101 --range 0.41..0.59"), "0.9458", 0.947041167839);
    let limits = answer("50/100", "").counts.unwrap().clopper_pearson[0];
    differs(100.0 * limits.low, "39.84", 39.8321129503);
    differs(100.0 * limits.high, "60.16", 60.1678870497);
}

#[test]
fn impeccable_reproducibility_2019_section_3_10() {
    let realistic = answer("50/100", "--impeccable 0.9").realistic.unwrap();
    agrees(realistic.events[0].low, "45", 45.0);
    agrees(realistic.events[0].high, "55", 55.0);
    differs(realistic.reliable_se.unwrap(), "0.05244", 0.0527046276695);
    let true_direction = answer("z = 1.96", "--impeccable 0.9")
        .realistic
        .unwrap()
        .probabilities
        .true_direction
        .unwrap();
    agrees(1.0 - true_direction.high, "0.0015", 0.00153819521174);
    agrees(1.0 - true_direction.low, "0.1685", 0.168527607467);
    differs(true_direction.low, "0.8135", 0.831472392533);
    agrees(
        assessed("P = 0.05", "--stricter-alpha 0.005", "implied_impeccable/impeccable"),
        "0.915",
        0.91529302162,
    );
}

#[test]
fn significance_again_2019_sections_4_7_and_4_8() {
    let conditional = |p| assessed(p, "", "models/conditional/significant");
    agrees(conditional("one-sided P = 0.025"), "0.5", 0.5);
    agrees(conditional("one-sided P = 0.0025"), "0.8015", 0.801521886986);
    agrees(
        assessed("50/100", "--grid 101 --null 0.45", "llewelyn/true_direction"),
        "0.819",
        0.818618808182,
    );
    let worst =
        |p| assessed(p, "--impeccable 0.9", "realistic/significant_by_model/conditional/low");
    differs(worst("one-sided P = 0.025"), "0.158", 0.158655253931);
    agrees(worst("one-sided P = 0.0025"), "0.439", 0.439226653552);
    differs(worst("one-sided P = 1e-06"), "0.9635", 0.963550325367);
}

#[test]
fn individuals_and_true_means_2025_sections_2_and_3() {
    let trial = "mean 2, SD 10, n 100";
    agrees(assessed(trial, "", "individuals/0/above"), "0.58", 0.579259709439);
    agrees(assessed(trial, "--known-sd", "llewelyn/true_direction"), "0.97725", 0.977249868052);
    for grid in ["", "--grid 1201"] {
        let area = |range| in_range(trial, &format!("--known-sd {grid} --range {range}"));
        agrees(area("0.."), "0.97725", 0.977249868052);
        agrees(area("..-0.01"), "0.02222", 0.0222155944294);
        agrees(area("-0.01..0"), "0.00053", 0.000534537518748);
        differs(area("0..3.96"), "0.9544", 0.952251972904);
        agrees(area("1..3"), "0.683", 0.682689492137);
        agrees(area("2.."), "0.5", 0.5);
    }
    agrees(assessed(trial, "--known-sd --grid 1201", "grid/prior"), "0.00083", 0.000833333333333);
}

#[test]
fn equations_1_to_9_of_2025() {
    let trial = "mean 1.96, SD 10, n 100";
    let significant = |result, flags| assessed(result, flags, "llewelyn/significant");
    agrees(assessed(trial, "--known-sd", "prediction/llewelyn_criterion"), "2.77", 2.7718076487);
    agrees(significant(trial, "--known-sd"), "0.283", 0.282972162262);
    agrees(significant(trial, "--known-sd --relative-size 2"), "0.360", 0.35956166641);
    agrees(significant(trial, "--known-sd --relative-size inf"), "0.5", 0.50001436809);
    agrees(significant("one-sided P = 0.0025", "--relative-size inf"), "0.8", 0.801521886986);
    agrees(significant("P = 0.028", ""), "0.342", 0.342280235731);
    let same_sign = |flags| assessed("one-sided P = 0.025", flags, "llewelyn/same_sign");
    agrees(same_sign(""), "0.917", 0.917111863552);
    agrees(same_sign("--relative-size inf"), "0.975", 0.975);
    agrees(significant("mean 1.96, SD 10, n 50", "--known-sd"), "0.164", 0.163551948442);
}

#[test]
fn table_1_of_2025() {
    for (p, printed, equation_5, printed_goodman, equation_14) in [
        (0.5, "0.069", 0.0690335245868, "0.18", 0.181683627983),
        (0.3, "0.110", 0.109893461013, "0.26", 0.256866939174),
        (0.1, "0.213", 0.21276128405, "0.41", 0.411839096416),
        (0.05, "0.283", 0.282963545831, "0.50", 0.5),
        (0.03, "0.335", 0.335243995762, "0.56", 0.559058181446),
        (0.01, "0.445", 0.444891965907, "0.67", 0.668393896356),
        (0.005, "0.510", 0.509936077419, "0.73", 0.725403150863),
        (0.001, "0.643", 0.643112084602, "0.83", 0.82660911809),
    ] {
        let models = answer(&format!("P = {p}"), "").models;
        agrees(models.llewelyn.significant, printed, equation_5);
        agrees(models.predictive.significant, printed_goodman, equation_14);
    }
}
