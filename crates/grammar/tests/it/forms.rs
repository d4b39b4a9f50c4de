//! Every form that is read, from the table in `forms.txt`.

use repliq_grammar::{parse, parse_number, parse_p};

use crate::show;

#[test]
fn each_form_gives_its_numbers() {
    let cases = include_str!("forms.txt").lines().filter_map(|line| line.split_once("  =>  "));
    let wrong: Vec<_> = cases
        .filter_map(|(text, expected)| {
            let read = parse(text).map_or_else(|error| error.message, |r| show::reported(&r));
            (read != expected).then(|| format!("{text}\n    read {read}\n    not  {expected}"))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_lone_number_keeps_its_rounding() {
    for (text, value, rounding) in [
        ("0.80", 0.8, 0.005),
        (" −0·5 ", -0.5, 0.05),
        ("+12", 12.0, 0.5),
        ("1,5", 1.5, 0.05),
        ("0,036", 0.036, 0.0005),
        ("1,234.5", 1234.5, 0.05),
        ("1.234,5", 1234.5, 0.05),
        ("1,234,567", 1234567.0, 0.5),
        ("12 345", 12345.0, 0.5),
        ("2.5e-3", 0.0025, 0.00005),
        ("2 × 10⁻³", 0.002, 0.0005),
        ("0.1234567890123456789", 0.123_456_789_012_345_68, 5e-20),
    ] {
        let number = parse_number(text).unwrap();
        assert_eq!(number.value, value, "{text}");
        assert!((number.rounding / rounding - 1.0).abs() < 1e-12, "{text}");
        assert_eq!(number.span.map(|span| &text[span.start..span.end]), Some(text.trim()));
    }
    for text in ["", "1,234", "1 2", "abc", "1e999", "1e-999", "5%", "1.2.3", "--1", "NaN"] {
        assert!(parse_number(text).is_err(), "{text}");
    }
}

#[test]
fn a_cell_of_p_values_needs_no_name() {
    for (text, expected) in [
        ("0.03", "p=0.03"),
        ("<0.001", "p<0.001"),
        ("≤ .05", "p<0.05"),
        (">0.1", "p>0.1"),
        ("1e-400", "p=1e-400"),
        ("0.03*", "p=0.03"),
        ("1,000", "p=1"),
        ("p < 0.05", "p<0.05"),
        ("(0.04)", "p=0.04"),
        ("0", "p=0"),
        ("<2.2E-16 ***", "p<2.2e-16"),
    ] {
        assert_eq!(show::p_value(&parse_p(text).unwrap()), expected, "{text}");
    }
    for text in
        ["", "NA", "ns", "X", "prep = .92", "\"not significant\"", "0.03 0.04", "q = .01", "***"]
    {
        assert!(parse_p(text).is_err_and(|error| error.help.is_some()), "{text}");
    }
}

#[test]
fn a_number_with_a_power_of_ten_keeps_its_last_digit() {
    for value in (1..200).map(|step| f64::from(step).sqrt() * -1.37e-11) {
        assert_eq!(parse_number(&format!("{value:e}")).unwrap().value, value);
    }
}
