//! What is found in sentences, from the table in `prose.txt`, and laws that hold for any text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use repliq_scan::{Caution, Reading, find};

use crate::show;

pub fn readings(text: &str) -> String {
    let shown = find(text).into_iter().map(|finding| match finding.reading {
        Reading::Result(result) => show::reported(&result),
        Reading::NoTest(_) => "no test".to_owned(),
        Reading::Unread(_) => "unread".to_owned(),
    });
    let shown: Vec<_> = shown.collect();
    if shown.is_empty() { "nothing".to_owned() } else { shown.join(" | ") }
}

#[test]
fn each_sentence_gives_its_results() {
    let lines: Vec<_> = include_str!("prose.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    let wrong: Vec<_> = lines
        .chunks(2)
        .filter_map(|case| {
            let (read, expected) = (readings(case[0]), case[1].trim());
            (read != expected).then(|| format!("{}\n    read {read}\n    not  {expected}", case[0]))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_line_break_within_a_result_changes_nothing() {
    let text = "Fewer died (hazard ratio 0.80, 95% confidence interval 0.65 to 0.98; P = 0.03).";
    for (at, _) in text.match_indices(' ') {
        let wrapped = format!("{}\r\n{}", &text[..at], &text[at + 1..]);
        assert_eq!(readings(&wrapped), readings(text), "{wrapped}");
    }
}

#[test]
fn non_inferiority_is_flagged_nearby_only() {
    let flagged = |text: &str| find(text)[0].cautions.contains(&Caution::NonInferiority);
    let result = "The difference was 1.2% (95% CI −2.0 to 4.4).";
    for design in ["A non-inferiority trial.", "It was Noninferior.", "We tested equivalence."] {
        assert!(flagged(&format!("{design} {result}")) && flagged(&format!("{result} {design}")));
        assert!(!flagged(&format!("{design}{} {result}", " More text.".repeat(400))));
    }
    assert!(!flagged(&format!("We imaged the inferior vena cava. {result}")));
}

#[test]
fn a_margin_is_taken_only_where_its_side_is_plain() {
    let margin = |text: &str| {
        find(text)[0].cautions.iter().find_map(|caution| match caution {
            Caution::Margin(margin) => Some(*margin),
            _ => None,
        })
    };
    let (cure, death) =
        ("difference, −1.3 points; 95% CI, −5.6 to 3.0", "HR 1.02, 95% CI 0.87 to 1.20");
    for (text, expected) in [
        (format!("Cure ({cure}) met the noninferiority margin of −10 points."), Some(-10.0)),
        (
            format!("The upper limit ({cure}) was under the 10-point non-inferiority margin."),
            Some(10.0),
        ),
        (format!("Death ({death}) met the noninferiority margin (1.3)."), Some(1.3)),
        (format!("Cure ({cure}) met the noninferiority margin of 10 points."), None),
        (
            format!("It was noninferior (margin 1.38) for stroke, and bleeding similar ({death})."),
            None,
        ),
        (format!("Both ({cure}; {death}) met the noninferiority margin of 1.3."), None),
        (format!("Death ({death}) was as common with a surgical margin of 1.5."), None),
    ] {
        assert_eq!(margin(&text), expected, "{text}");
    }
}

#[test]
fn a_sentence_of_any_length_keeps_its_results() {
    let text = "risk was lower (HR 0.80, 95% CI 0.65 to 0.98), ".repeat(1000);
    assert_eq!(
        find(&text).iter().filter(|finding| matches!(finding.reading, Reading::Result(_))).count(),
        1000
    );
}

const PIECES: &[&str] = &[
    "HR",
    "OR",
    "difference",
    "reduced by",
    "mean",
    "95% CI",
    "CI",
    "P",
    "p <",
    "P = 0.03",
    "t(28) = 2.2",
    "r =",
    "n =",
    "df",
    "0.8",
    "1.5",
    "−2",
    "12",
    "1,234",
    "%",
    "to",
    "–",
    "-",
    "(",
    ")",
    "[",
    "]",
    ",",
    ";",
    ".",
    ". A",
    " ",
    " ",
    "\n\n",
    "vs",
    "and",
    "SE",
    "one-sided",
    "IQR",
    "χ²",
    "é",
    "*",
    "(0.5, 2)",
    "0.8 (95% CI 0.6–1.1)",
    "significant",
    "respectively",
];

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn findings_are_in_order_and_within_their_sentences(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..30),
        joint in prop::sample::select(&["", " "][..]),
    ) {
        let (text, mut end) = (pieces.join(joint), 0);
        for finding in find(&text) {
            let (span, sentence) = (finding.span, finding.sentence);
            prop_assert!(end <= span.start && span.start < span.end);
            prop_assert!(sentence.start <= span.start && span.end <= sentence.end);
            prop_assert!(text.get(span.start..span.end).is_some() && text.get(sentence.start..sentence.end).is_some());
            end = span.end;
        }
    }
}
