//! Options as people type them, in the same typography as results.

mod flag;
mod prior;
pub(crate) mod record;

use repliq_core::evidence::Range;
use repliq_core::pool::Estimator;
use repliq_core::reported::Contrast;
use repliq_core::{Error, ErrorCode, Result};
use repliq_grammar::parse_number;

pub(crate) use self::flag::Flag;
pub use self::prior::prior;
pub use self::record::track;

/// A number, or `inf`.
pub fn number(text: &str) -> Result<f64> {
    match text.trim().to_lowercase().as_str() {
        "inf" | "+inf" | "infinity" | "∞" => Ok(f64::INFINITY),
        "-inf" | "-infinity" | "-∞" | "−∞" => Ok(f64::NEG_INFINITY),
        _ => Ok(parse_number(text).map_err(|error| in_doubt(text, error))?.value),
    }
}

/// A better refusal for `10%`, which is 0.1 of a proportion but 10 of a result that is in per cent.
fn in_doubt(text: &str, error: Error) -> Error {
    let percent = text.trim().strip_suffix('%').map(str::trim_end);
    let Some((percent, share)) = percent.and_then(|percent| Some((percent, share(text).ok()?)))
    else {
        return error;
    };
    Error::ambiguous(format!("`{}` could be {share} or {percent}", text.trim()))
        .help(format!("write {share} for a proportion, or {percent} if the effect is in per cent"))
}

/// A number of subjects or events, in which a comma can only mark thousands: `2,400`.
pub fn count(text: &str) -> Result<f64> {
    number(text).or_else(|error| match error.code {
        ErrorCode::Ambiguous if !text.contains('%') => number(&text.replace(',', "")),
        _ => Err(error),
    })
}

/// A number of per cent, with or without the sign.
pub fn percent(text: &str) -> Result<f64> {
    number(text.trim().trim_end_matches('%'))
}

/// A number, or a list of them parted by spaces or semicolons: `21, 24, 27`.
pub fn numbers(text: &str) -> Result<Vec<f64>> {
    let words = text.split([' ', '\t', '\r', '\n', ';']).map(|word| word.trim_end_matches(','));
    // Where semicolons part the numbers, a comma can only belong to one.
    let read = if text.contains(';') { number } else { listed_number };
    words.filter(|word| !word.is_empty()).map(read).collect()
}

/// A number where a list could stand, so that `24,31` might be one number or two.
fn listed_number(text: &str) -> Result<f64> {
    if text.contains(',') && !text.trim().trim_start_matches(['-', '−']).starts_with("0,") {
        let cause = format!("the comma in {text} could part two numbers or belong to one");
        let help = format!(
            "write {} for a list, or one number with a decimal point",
            text.replace(',', " ")
        );
        return Err(Error::ambiguous(cause).help(help));
    }
    number(text)
}

/// A share, as a number or in per cent: `0.1` or `10%`.
pub fn share(text: &str) -> Result<f64> {
    match text.trim().strip_suffix('%') {
        // Going through text keeps 2.9% from becoming 0.028999999999999998.
        Some(percent) => number(&format!("{:.14e}", parse_number(percent)?.value / 100.0)),
        None => number(text),
    }
}

/// A number, or two with a colon between them: `1.5` or `3:2`.
pub fn ratio(text: &str) -> Result<f64> {
    let (first, second) = text.split_once(':').unwrap_or((text, "1"));
    Ok(number(first)? / number(second)?)
}

/// `LO..HI`, with either end left out.
pub fn range(text: &str) -> Result<Range> {
    let help = "write LO..HI, leaving out an open end: 0.8..1.25, ..0.9 or 0.5..";
    let Some((low, high)) = text.split_once("..").filter(|_| !text.contains("...")) else {
        return Err(Error::unreadable("a range has exactly two dots between its ends").help(help));
    };
    let end = |text: &str| (!text.trim().is_empty()).then(|| number(text)).transpose();
    match (end(low), end(high)) {
        (Ok(None), Ok(None)) => Err(Error::incomplete("a range needs at least one end").help(help)),
        (Ok(low), Ok(high)) => Ok(Range { low, high }),
        (Err(error), _) | (_, Err(error)) if error.code == ErrorCode::Ambiguous => Err(error),
        (Err(error), _) | (_, Err(error)) => Err(error.help(help)),
    }
}

/// How two groups are compared, by its name or its initials.
pub fn contrast(text: &str) -> Result<Contrast> {
    match text.to_lowercase().replace(['_', ' '], "-").as_str() {
        "difference" | "risk-difference" | "rd" | "mean-difference" | "md" => {
            Ok(Contrast::Difference)
        }
        "risk-ratio" | "relative-risk" | "rr" => Ok(Contrast::RiskRatio),
        "odds-ratio" | "or" => Ok(Contrast::OddsRatio),
        "standardised" | "standardized" | "smd" => Ok(Contrast::Standardised),
        _ => Err(Error::unreadable(format!("there is no contrast called {text}"))
            .help("use difference, risk-ratio, odds-ratio or standardised")),
    }
}

/// How the variance between studies is estimated, by its name or its initials.
pub fn estimator(text: &str) -> Result<Estimator> {
    match repliq_sheets::key(text).as_str() {
        "reml" => Ok(Estimator::Reml),
        "dl" | "dersimonianlaird" => Ok(Estimator::DersimonianLaird),
        _ => Err(Error::unreadable(format!("there is no estimator called {text}"))
            .help("use reml or dl")),
    }
}
