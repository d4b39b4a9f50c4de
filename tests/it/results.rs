//! Results that trip up other tools, and results that must be refused.

use repliq::core::evidence::{Bound, Direction, Scale};
use repliq::reported::Measure;
use repliq::{Answer, ErrorCode, Source};
use repliq_sheets::{Hints, Table};

use crate::support::{answer, assert_close, options, shared_file};

fn codes(answer: &Answer) -> Vec<&str> {
    answer
        .notes
        .iter()
        .map(|note| note.code)
        .filter(|code| *code != "outside_track_record")
        .collect()
}

#[test]
fn each_kind_of_result_has_its_own_z() {
    for (result, z) in [
        ("HR 0.80 (95% CI 0.65 to 0.98)", -2.1304),
        ("t(28) = 2.2; p = .036", 2.0944),
        ("F(1, 28) = 4,84, p = 0,036", 2.0944),
        ("χ²(1) = 4", 2.0),
        ("P = 1e-400", 42.826406),
        ("one-sided P = 0.975", 1.959964),
        ("z = -1.959964", -1.959964),
        ("OR 0.5, SE 0.25", -2.7726),
        ("HR 0.8, P = 0.05", -1.959964),
        ("HR 0.80 (90% CI 0.64 to 1.00)", -1.644854),
        ("2.54 mmHg [-1.45 to 6.54]", 1.2461),
        ("b = 0.5, SE = 0.21, t(98) = 2.47", 2.4266),
        ("OR 1.00 (95% CI 1.00 to 1.01), P = 0.30", 1.036433),
        ("HR 0.99 (95% CI 0.98 to 1.00), P = 0.003", -2.967738),
        ("OR = 2.1, SE = 0.63, z = 2.47", 2.47),
        ("OR 0.03 (95% CI 0.00 to 0.25)", -3.2414),
    ] {
        assert_close(answer(result, "").read.z, z, 5e-5, result);
    }
}

#[test]
fn p_values_are_those_of_the_usual_tests() {
    // The last three are R's cor.test and t.test on data with these summaries.
    for (result, p) in [
        ("t(28) = 2.2", 0.036225),
        ("one-tailed t(30) = 1.90, p < .04", 2.0 * 0.033541),
        ("ρ(30) = .40, p = .023", 0.023308),
        ("d = 0.5, n1 = 20, n2 = 22", 0.113447),
        ("mean 5.1, SD 2, n 30 vs mean 4, SD 2.2, n 28", 0.051853),
    ] {
        assert_close(answer(result, "").read.p, p, 5e-5, result);
    }
    assert_close(answer("z = 10.1, p = 5.5 × 10−24", "").read.p, 5.5e-24, 0.01, "a power of ten");
    assert_close(answer("P = 1e-400", "").read.log10_p, -400.0, 1e-14, "below the smallest float");
    assert_eq!(answer("P = 0.03", "").read.p, 0.03);
}

#[test]
fn notes_say_what_was_assumed_or_disagrees() {
    for (result, expected) in [
        ("t(28) = 2.2; p = .036", &[][..]),
        ("z = 10.1, p = 5.5 × 10−24", &[]),
        ("one-tailed t(30) = 1.90, p < .04", &[]),
        ("t(28) = 2.2, p = .040", &[]),
        ("15/100 vs 28/100, P = 0.038", &[]),
        ("t(28) = 2.2, p = .041", &["p_disagrees"]),
        ("t(28) = 2.2, p < .03", &["p_disagrees"]),
        ("t(28) = 2.2, p > .05", &["p_disagrees"]),
        ("15/100 vs 28/100, P = 0.001", &["p_disagrees"]),
        ("HR 0.74 (95% CI 0.50 to 1.10), P = 0.04", &["p_disagrees"]),
        ("b = 0.50, SE = 0.20, t(98) = 4.1", &["statistic_disagrees"]),
        ("t(28) = 2.2, p = -.04", &["p_impossible"]),
        ("P = 0.000", &["p_rounded_to_zero"]),
        ("F(2, 92) = 3.13", &["no_direction"]),
        ("ρ(30) = .40, p = .023", &["rank_correlation"]),
        ("2.54 mmHg [-1.45 to 6.54]", &["level_assumed"]),
        ("reduced by 24% (95% CI: 0 to 42%)", &["percent_as_ratio"]),
        ("0.80 (95% CI 0.65 to 0.98)", &["measure_inferred"]),
        ("difference 2.0 (95% CI 1.5 to 9.0)", &["lopsided_interval"]),
        ("HR 0.99 (95% CI 0.98 to 1.00), P = 0.003", &["rounded_too_far"]),
        ("t(28) = -2.2, d = 0.80", &["signs_differ"]),
        ("50/100", &["null_assumed"]),
        ("0/10 vs 0/12", &["side_not_observed"]),
    ] {
        assert_eq!(codes(&answer(result, "")), expected, "{result}");
    }
    let disagreeing = answer("HR 0.74 (95% CI 0.50 to 1.10), P = 0.04", "");
    assert_close(disagreeing.read.p, 0.134, 0.005, "the interval is used");
    assert!(disagreeing.notes[0].message.contains("The answers use the interval"));
    assert!(answer("t(30) = 1.90, p = .034", "").notes[0].message.contains("if it were one-sided"));
    assert!(codes(&answer("RR 1.05 (95% CI 0.88 to 1.25), P = 0.017", "--null 1.3")).is_empty());
}

#[test]
fn notes_say_where_the_papers_rules_mislead() {
    assert_eq!(codes(&answer("500/100000", "--null 0.009 --grid 101")), ["coarse_grid"]);
    let doubtful = answer("z = 12", "--impeccable 1%");
    assert_eq!(codes(&doubtful), ["realistic_rule"]);
    assert!(doubtful.notes.iter().any(|note| note.message.ends_with("at least 0.01.")));
    assert!(codes(&answer("z = 1.96", "--impeccable 0.9")).is_empty());
}

#[test]
fn a_bound_stays_a_bound() {
    let strong = answer("P < 0.001", "");
    assert_eq!((strong.read.bound, strong.rounding), (Some(Bound::AtLeast), None));
    assert_close(strong.read.z, 3.2905, 1e-5, "z");
    assert_close(strong.llewelyn.significant, 0.6431, 1e-4, "significant");
    let zero = answer("P = 0.000", "").read;
    assert_eq!((zero.bound, zero.p), (Some(Bound::AtLeast), 0.0005));
    for (result, bound) in [
        ("P > 0.05", Some(Bound::AtMost)),
        ("F(1, 28) < 1", Some(Bound::AtMost)),
        ("t(28) < -3", Some(Bound::AtLeast)),
        ("HR 0.7, P < 0.001", Some(Bound::AtLeast)),
        ("HR 1.01 (95% CI 1.00 to 1.02), P < 0.001", Some(Bound::AtLeast)),
        ("HR 1.02 (95% CI 1.01 to 1.03), P < 0.001", None),
        ("t(28) = 5.1, P < 0.001", None),
    ] {
        assert_eq!(answer(result, "").read.bound, bound, "{result}");
    }
}

#[test]
fn rounding_is_carried_to_the_answers() {
    let rounding = answer("t(28) = 2.2; p = .036", "").rounding.unwrap();
    assert_close(rounding.p.low, 0.032493, 2e-5, "least P");
    assert_close(rounding.p.high, 0.040338, 2e-5, "most P");
    let [from, to] =
        ["t(28) = 2.15", "t(28) = 2.25"].map(|end| answer(end, "").llewelyn.significant);
    assert_close(rounding.probabilities.significant.low, from, 1e-12, "least");
    assert_close(rounding.probabilities.significant.high, to, 1e-12, "most");
}

#[test]
fn directions_are_kept_or_said_to_be_missing() {
    assert_close(answer("z = -1.959964", "").llewelyn.same_sign.unwrap(), 0.917112, 1e-6, "sign");
    for (result, direction) in [
        ("F(1, 28) = 4.84", Direction::Unknown),
        ("P = 0.03", Direction::Unknown),
        ("50/100", Direction::Above),
        ("7/31 vs 7/31", Direction::Above),
        ("HR 0.7, P < 0.001", Direction::Below),
        ("HR 0.7, z = 2.5", Direction::Below),
        ("F(2, 92) = 3.13", Direction::Undefined),
    ] {
        assert_eq!(answer(result, "").read.direction, direction, "{result}");
    }
    let several = answer("F(2, 92) = 3.13", "").llewelyn;
    assert_eq!((several.true_direction, several.same_sign), (None, None));
}

#[test]
fn ratios_are_told_from_differences() {
    for (result, scale, estimate) in [
        ("reduced by 24% (95% CI: 0 to 42%)", Scale::Log, 0.76),
        ("reduced by 20% (95% CI 15 to 25%)", Scale::Log, 0.8),
        ("reduced by 20.0% (95% CI 5.0 to 35.0%)", Scale::Linear, -20.0),
        ("geometric mean ratio 95.3% (90% CI 88.1% to 103.1%)", Scale::Log, 0.953),
        ("0.80 (95% CI 0.65 to 0.98)", Scale::Log, 0.8),
        ("0.27 (95% CI 0.17 to 0.37)", Scale::Linear, 0.27),
        ("1.05 (95% CI 1.01 to 1.09), P = 0.012", Scale::Log, 1.05),
    ] {
        let read = answer(result, "").read;
        assert_eq!((read.quantity.scale, read.estimate), (Some(scale), Some(estimate)), "{result}");
    }
    let with_unit = answer("2.54 mmHg [-1.45 to 6.54]", "").read.quantity;
    assert_eq!((with_unit.unit.as_deref(), with_unit.measure), (Some("mmHg"), Measure::Unnamed));
}

#[test]
fn empty_cells_get_exact_posteriors() {
    // P(Beta(1, 11) > Beta(a, b)) is B(a, b + 11)/B(a, b).
    let none = answer("0/10 vs 0/12", "");
    assert_eq!(none.read.estimate, Some(0.0));
    assert_close(none.llewelyn.true_direction.unwrap(), 13.0 / 24.0, 1e-13, "0/12");
    for contrast in ["rd", "rr", "or"] {
        let one = answer("0/10 vs 1/12", &format!("--contrast {contrast}"));
        assert_close(
            one.llewelyn.true_direction.unwrap(),
            1.0 - 12.0 * 13.0 / (23.0 * 24.0),
            1e-13,
            contrast,
        );
    }
}

#[test]
fn a_margin_replaces_the_null() {
    let non_inferior = answer("RR 1.05 (95% CI 0.88 to 1.25)", "--null 1.25 --range ..1.25");
    assert_eq!(non_inferior.read.direction, Direction::Below);
    assert_close(non_inferior.read.z, -1.947, 1e-3, "z");
    assert_close(
        non_inferior.llewelyn.in_range.unwrap(),
        non_inferior.llewelyn.true_direction.unwrap(),
        1e-14,
        "side",
    );
}

#[test]
fn refusals_point_at_the_place_and_show_a_form_that_works() {
    for (result, code, place) in [
        ("0.03", ErrorCode::Ambiguous, "0.03"),
        ("1.05 (95% CI 1.01 to 1.09)", ErrorCode::Ambiguous, "1.05"),
        ("P = 1.3", ErrorCode::Impossible, "1.3"),
        ("P = 0", ErrorCode::Incomplete, "0"),
        ("HR 0.8", ErrorCode::Incomplete, "0.8"),
        ("HR 1.2 (95% CI 0.65 to 0.98)", ErrorCode::Impossible, "1.2"),
        ("HR 0.8 (95% CI 0.98 to 0.65)", ErrorCode::Impossible, "0.98"),
        ("HR 0.8 (95% CI -0.65 to 0.98)", ErrorCode::Impossible, "-0.65"),
        ("estimate 2, SE 0", ErrorCode::Impossible, "0"),
        ("mean 2, SD -10, n 100", ErrorCode::Impossible, "-10"),
        ("mean 2, SD 10, n 1", ErrorCode::Impossible, "1"),
        ("120/100", ErrorCode::Impossible, "120"),
        ("r = 1.2, n = 30", ErrorCode::Impossible, "1.2"),
        ("r = 0.2", ErrorCode::Incomplete, "0.2"),
        ("t(0) = 2", ErrorCode::Impossible, "0"),
        ("F(1, 28) = -4", ErrorCode::Impossible, "-4"),
        ("z = 1e16", ErrorCode::TooLarge, "1e16"),
    ] {
        let error = repliq::assess(result, &options("")).unwrap_err();
        let span = error.span.unwrap_or_else(|| panic!("{result}: {error}"));
        assert_eq!((error.code, &result[span.start..span.end]), (code, place), "{result}: {error}");
        assert!(error.help.is_some(), "{result}");
    }
}

#[test]
fn options_that_cannot_apply_are_refused_by_name() {
    for (result, flags, field) in [
        ("P = 0.03", "--range 0..1", "range"),
        ("F(2, 92) = 3.13", "--range 0..", "range"),
        ("50/100", "--range 40..60", "range"),
        ("50/100", "--range 0.6..0.4", "range"),
        ("50/100", "--range 0.4..0.4", "range"),
        ("HR 0.80 (0.65 to 0.98)", "--range -1..1", "range"),
        ("HR 0.80 (0.65 to 0.98)", "--null 0", "null"),
        ("t(28) = 2.2", "--null 1", "null"),
        ("VE 62% (95% CI 41 to 76)", "--null 30", "null"),
        ("VE 62% (95% CI 41 to 76)", "--range 50..", "range"),
        ("prevalence 12% (95% CI 10 to 14)", "", "null"),
        ("z = 2", "--relative-size -1", "relative_size"),
        ("z = 2", "--alpha 5", "alpha"),
        ("z = 2", "--interval 95", "interval"),
        ("z = 2", "--impeccable 90", "impeccable"),
        ("z = 2", "--stricter-alpha 0.1", "stricter_alpha"),
        ("z = 2", "--shrinkage 1", "shrinkage"),
        ("z = 2", "--heterogeneity -1", "heterogeneity"),
        ("z = 2", "--threshold 1", "threshold"),
        ("z = 2", "--contrast rr", "contrast"),
        ("50/100", "--grid 2000000", "grid"),
    ] {
        let error = repliq::assess(result, &options(flags)).unwrap_err();
        assert_eq!(error.field, Some(field), "{result} {flags}: {error}");
    }
}

#[test]
fn the_results_of_the_psychology_reproducibility_project() {
    let Some(path) = shared_file("files/rpp-master.xlsx") else { return };
    let names = ["Test.statistic.O", "Reported.P.value.O"];
    let table = Table::read(Source::open(path).unwrap(), &Hints::columns(&names)).unwrap();
    let counts = names.map(|name| {
        let column = table.column(&[name]).unwrap().unwrap();
        let read = |cell: &str| {
            let as_p = || repliq_grammar::parse_p(cell).map(Into::into);
            repliq::assess_reported(
                &if name == names[0] { repliq::parse(cell) } else { as_p() }?,
                &options(""),
            )
        };
        let cells: Vec<_> = table
            .rows()
            .map(|row| row.cell(column).to_text())
            .filter(|cell| !cell.trim().is_empty())
            .collect();
        let refused = cells
            .iter()
            .filter_map(|cell| read(cell).err().inspect(|error| println!("{cell}: {error}")))
            .count();
        (cells.len() - refused, refused)
    });
    // The refused cells lack a size, an SE or degrees of freedom, or hold a p-rep, a verdict, X or 0.
    assert_eq!(counts, [(136, 23), (128, 31)]);
}
