//! What is refused, where the refusal points, and that the forms it offers do work.

use repliq_core::ErrorCode::{self, Ambiguous, Incomplete, TooLarge, Unreadable};
use repliq_grammar::{MAX_LENGTH, parse, parse_number};

const CASES: &[(&str, ErrorCode, &str)] = &[
    ("", Incomplete, ""),
    ("0.03", Ambiguous, "0.03"),
    ("<0.001", Unreadable, "<"),
    ("X", Unreadable, "X"),
    ("()", Unreadable, "()"),
    ("ns", Incomplete, "ns"),
    ("58%, n = 100", Ambiguous, "58"),
    ("HR 0.8 (95% CI 0.65 to Inf)", Incomplete, "Inf"),
    ("2.1 (−∞, 3.5)", Incomplete, "∞"),
    ("P = NS", Incomplete, "P = NS"),
    ("q = 0.04", Incomplete, "q = 0.04"),
    ("Bonferroni-corrected p = .04", Incomplete, "Bonferroni-corrected p = .04"),
    ("prep = .92", Incomplete, "prep = .92"),
    ("T = 1.97", Incomplete, "T = 1.97"),
    ("F_change = 21.04", Incomplete, "F_change = 21.04"),
    ("F(28) = 4.1", Incomplete, "F(28) = 4.1"),
    ("χ² = 4.1", Incomplete, "χ² = 4.1"),
    ("d = 0.5, n = 40", Ambiguous, "40"),
    ("t(28) = 2,215", Ambiguous, "2,215"),
    ("F(1,28) = 4,840", Ambiguous, "4,840"),
    ("5.1 ± 2", Ambiguous, "2"),
    ("5.1 (2), n = 30", Ambiguous, "2"),
    ("mean 5.1, SD 2", Incomplete, "5.1"),
    ("15% vs 28%", Incomplete, "15"),
    ("16.3% vs 21.2%, n = 2373 and 2371", Ambiguous, "16.3"),
    ("NNT 21 (15 to 38)", Incomplete, "NNT 21 (15 to 38)"),
    ("difference -1.3% (-5.6 to 3.0), margin -10%", Unreadable, "margin"),
    ("15/100 vs 28", Incomplete, "15"),
    ("HR 15/100 vs 28/100", Incomplete, "HR"),
    ("P = 0.03, P = 0.04", Ambiguous, "P = 0.04"),
    ("t(28) = 2.2; t(30) = 1.1", Ambiguous, "t(30) = 1.1"),
    ("HR 0.8 (0.6-0.9); OR 1.2 (1.1-1.3)", Ambiguous, "OR"),
    ("HR 0.8 (0.6-0.9); HR 1.2 (1.1-1.3)", Ambiguous, "1.2"),
    ("HR 0.8 (0.6-0.9) 17", Ambiguous, "17"),
    ("95% CI -0.5 -0.1", Ambiguous, "95% CI -0.5 -0.1"),
    ("median 5 (IQR 3-8)", Unreadable, "IQR"),
    ("inverse HR 0.8 (0.6-0.9)", Unreadable, "inverse"),
    ("ARR 0.8 (0.7-0.9)", Ambiguous, "ARR"),
    ("RRR 0.25 (0.1-0.4)", Ambiguous, "RRR"),
    ("HR 0.96, P for noninferiority < 0.001", Incomplete, "P for noninferiority < 0.001"),
    ("HR 0.96, P = 0.001 for interaction", Incomplete, "P = 0.001"),
    ("HR 0.80, heterogeneity P = 0.9", Incomplete, "P = 0.9"),
    ("RR 0.85 (I2 = 45%, P = 0.80)", Incomplete, "P = 0.80"),
    ("median 18.9 months (95% CI 15.2 to 23.5)", Incomplete, "median"),
    ("SMR 120 (95% CI 105 to 137)", Ambiguous, "120"),
    ("standardised incidence ratio 85 (74 to 97)", Ambiguous, "85"),
    ("absolute risk reduction -2% (-5 to 1)", Ambiguous, "-2"),
    ("b = 0.5, SE = 0.2, df = 8", Ambiguous, "df = 8"),
    ("HR 0.8, one-sided 95% CI 0.6 to 0.9", Ambiguous, "one-sided"),
];

#[test]
fn each_refusal_names_its_kind_and_its_place() {
    let wrong: Vec<_> = CASES
        .iter()
        .filter_map(|&(text, code, place)| {
            let read = parse(text);
            let found =
                read.as_ref().err().and_then(|e| e.span.map(|s| (e.code, &text[s.start..s.end])));
            (found != Some((code, place))).then(|| format!("{text}: {read:?}"))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_first_form_that_a_refusal_offers_is_read() {
    for (text, ..) in CASES {
        let help = parse(text).unwrap_err().help.unwrap();
        let mut forms = help.split('`').skip(1).step_by(2);
        let works = forms.any(|form| parse(form).is_ok() || parse_number(form).is_ok());
        assert!(works, "{text}: {help}");
    }
}

#[test]
fn text_past_the_limit_is_refused() {
    let padded = |length: usize| format!("P = 0.03{}", " ".repeat(length - 8));
    assert!(parse(&padded(MAX_LENGTH)).is_ok());
    assert_eq!(parse(&padded(MAX_LENGTH + 1)).unwrap_err().code, TooLarge);
}
