//! One typed result, number or P value.
#![no_main]

use repliq::{AssessOptions, Error};
use repliq_fuzz::sound;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let check = |error: Error| {
        assert!(error.help.is_some(), "{error}");
        assert!(error.span.is_none_or(|span| text.get(span.start..span.end).is_some()), "{error}");
    };
    repliq_grammar::parse_number(text).map_or_else(check, |read| assert!(!read.value.is_nan()));
    repliq_grammar::parse_p(text).map_or_else(check, |p| assert!(!p.mantissa.value.is_nan()));
    repliq::assess(text, &AssessOptions::default()).map_or_else(check, |own| sound::answer(&own));
});
