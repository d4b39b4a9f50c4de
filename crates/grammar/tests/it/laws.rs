//! Laws that hold for any typography and for any text.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use repliq_core::reported::{Effect, Number, Statistic};
use repliq_grammar::{parse, parse_number, parse_p};

/// One way to typeset a result.
#[derive(Debug, Clone)]
struct Typography {
    space: &'static str,
    minus: &'static str,
    point: &'static str,
    range: &'static str,
    brackets: (&'static str, &'static str),
    leading_zero: bool,
    capitals: bool,
}

impl Typography {
    fn number(&self, hundredths: i32) -> String {
        let (whole, part) = (hundredths.abs() / 100, hundredths.abs() % 100);
        let shown = whole > 0 || self.leading_zero || self.point == ",";
        let whole = if shown { whole.to_string() } else { String::new() };
        format!("{}{whole}{}{part:02}", if hundredths < 0 { self.minus } else { "" }, self.point)
    }

    fn set(&self, text: &str) -> String {
        let text = text
            .replace(' ', self.space)
            .replace('(', self.brackets.0)
            .replace(')', self.brackets.1);
        if self.capitals { text.to_uppercase() } else { text }
    }
}

prop_compose! {
    fn typography()(
        space in select(&[" ", "  ", "\u{a0}", "\u{2009}", "\u{202f}", "\n"][..]),
        minus in select(&["-", "−", "–", "‐", "− "][..]),
        point in select(&[".", "·", ","][..]),
        range in select(&[" to ", "–", "-", " – ", ", ", "; ", "~"][..]),
        brackets in select(&[("(", ")"), ("[", "]"), ("{", "}"), ("（", "）")][..]),
        leading_zero: bool,
        capitals: bool,
    ) -> Typography {
        Typography { space, minus, point, range, brackets, leading_zero, capitals }
    }
}

/// Checks a number's value and rounding, and that its span reads as the same number.
fn check(text: &str, number: Number, hundredths: i32) -> Result<(), TestCaseError> {
    prop_assert_eq!(
        (number.value, number.rounding),
        (f64::from(hundredths) / 100.0, 0.005),
        "{}",
        text
    );
    let span = number.span.unwrap();
    prop_assert_eq!(parse_number(&text[span.start..span.end]).unwrap().value, number.value);
    Ok(())
}

const PIECES: &[&str] = &[
    "HR",
    "or",
    "d",
    "r",
    "t",
    "F",
    "χ",
    "²",
    "P",
    "mean",
    "SD",
    "SE",
    "n",
    "df",
    "CI",
    "95",
    "%",
    "per",
    "group",
    "vs",
    "to",
    "for",
    "of",
    "e",
    "×",
    "10",
    "^",
    "⁻⁸",
    "0",
    "1",
    "234",
    ".5",
    "0.03",
    ",",
    ";",
    ":",
    ".",
    "-",
    "−",
    "±",
    "=",
    "<",
    "(",
    ")",
    "/",
    " ",
    " ",
    "é",
    "~",
    "&lt;",
    "'s",
    "£",
    "99999999999999999999",
];

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_interval_reads_back_in_any_typography(style in typography(), value in -20_000..20_000, half in 1..5_000, p in 1..100) {
        let [estimate, low, high, printed] = [value, value - half, value + half, p].map(|x| style.number(x));
        let text = style.set(&format!("difference {estimate} (95% CI {low}{}{high}); p = {printed}", style.range));
        let result = parse(&text).map_err(|error| TestCaseError::fail(format!("{text}: {error}")))?;
        let Some(Effect::Estimate(estimate)) = result.effect else { panic!("{text}") };
        check(&text, estimate.value.unwrap(), value)?;
        check(&text, estimate.interval.unwrap().low, value - half)?;
        check(&text, estimate.interval.unwrap().high, value + half)?;
        check(&text, result.p.unwrap().mantissa, p)?;
    }

    #[test]
    fn a_statistic_reads_back_in_any_typography(style in typography(), first in 1..30, df in 2..5_000, value in 0..20_000_i32) {
        let text = style.set(&format!("t({df}) = {}", style.number(-value)));
        let test = parse(&text).unwrap().test.unwrap();
        prop_assert!(matches!(test.statistic, Statistic::T(read) if read.value == f64::from(df)), "{}", text);
        check(&text, test.value, -value)?;

        let comma = if style.capitals { "," } else { ", " };
        let text = style.set(&format!("F({first}{comma}{df}) = {}", style.number(value)));
        let test = parse(&text).unwrap().test.unwrap();
        let Statistic::F(numerator, denominator) = test.statistic else { panic!("{text}") };
        prop_assert_eq!((numerator.value, denominator.value), (f64::from(first), f64::from(df)), "{}", text);
        check(&text, test.value, value)?;
    }

    #[test]
    fn any_text_is_read_or_refused_with_a_place_and_a_form(
        text in prop_oneof![
            1 => prop::collection::vec(any::<char>(), 0..30).prop_map(String::from_iter),
            5 => prop::collection::vec(select(PIECES), 0..14).prop_map(|pieces| pieces.concat()),
            5 => prop::collection::vec(select(PIECES), 0..14).prop_map(|pieces| pieces.join(" ")),
        ],
    ) {
        for error in [parse(&text).err(), parse_number(&text).err(), parse_p(&text).err()].into_iter().flatten() {
            prop_assert!(error.help.is_some(), "{:?}", error);
            prop_assert!(error.span.is_some_and(|span| text.get(span.start..span.end).is_some()), "{:?}", error);
        }
    }
}
