//! A prior as an imagined study, or as a table of weights.

use std::path::Path;

use repliq_core::assess::Prior;
use repliq_core::{Error, Result};
use repliq_sheets::{Hints, Source, Table};

const VALUE_NAMES: &[&str] = &["value", "true value", "proportion", "theta", "effect"];
const WEIGHT_NAMES: &[&str] =
    &["weight", "weights", "prior", "probability", "people", "population", "count"];
const FORM: &str = "give a result such as 9/12, or a file with the columns value and weight";

/// An imagined study as it would be printed, or a table of weights: its file, or its lines.
///
/// ```
/// let prior = Some(repliq::typed::prior("9/12")?);
/// let answer = repliq::assess("21/37", &repliq::AssessOptions { prior, ..Default::default() })?;
/// assert_eq!(answer.read.z, repliq::assess("30/49", &Default::default())?.read.z);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn prior(text: &str) -> Result<Prior> {
    let prior = match repliq_grammar::parse(text) {
        Ok(result) => Ok(Prior::Study { result: result.into(), known_sd: false }),
        Err(_) if text.trim().contains('\n') => weights(Source::bytes(text)),
        Err(_) if Path::new(text).exists() => Source::open(text).and_then(weights),
        Err(error) => {
            let message = format!("there is no such file, and as a result: {}", error.message);
            Err(Error { message, ..error }.help(FORM))
        }
    };
    prior.map_err(|error| error.at(None).field("prior"))
}

fn weights(source: Source) -> Result<Prior> {
    let table = Table::read(source, &Hints::columns(&[VALUE_NAMES, WEIGHT_NAMES].concat()))?;
    let columns =
        match (table.column(VALUE_NAMES)?, table.column(WEIGHT_NAMES)?, table.header().len()) {
            (Some(value), Some(weight), _) => (value, weight),
            (Some(value), None, 2) => (value, 1 - value),
            (None, Some(weight), 2) => (1 - weight, weight),
            (None, None, 2) => (0, 1),
            _ => {
                return Err(Error::incomplete("the table has no columns called value and weight")
                    .help(FORM));
            }
        };
    let rows = table.rows().map(|row| {
        let lacking = || {
            Error::incomplete(format!("line {} lacks its value or its weight", row.line()))
                .help(FORM)
        };
        row.number(columns.0)?.zip(row.number(columns.1)?).ok_or_else(lacking)
    });
    rows.collect::<Result<_>>().map(Prior::Weights)
}
