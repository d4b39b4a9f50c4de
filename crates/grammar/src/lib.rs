//! Reads statistical results as journals print them and people type them.
//!
//! Text becomes tokens, tokens become [`clause`]s such as `P < 0.05` or `95% CI 1 to 2`, and the
//! clauses of one result become a [`Reported`]. The grammar only reads: whether the numbers are
//! possible, and what they imply, is for `repliq_core` to say.
//!
//! ```
//! use repliq_core::reported::Relation;
//!
//! let result = repliq_grammar::parse("t(28) = −2·20, P < ·05")?;
//! assert_eq!(result.test.unwrap().value.value, -2.2);
//! assert_eq!(result.p.unwrap().relation, Relation::Below);
//! # Ok::<(), repliq_core::Error>(())
//! ```

mod assemble;
pub mod clause;
mod cursor;
mod number;
mod token;
mod word;

use repliq_core::reported::{Number, PValue, Reported, Span};
use repliq_core::{Error, Result};

use clause::{Kind, Reader};
use cursor::Cursor;
use number::Role;
use token::Tok;

/// The longest text that is read as one result, in bytes.
pub const MAX_LENGTH: usize = 2000;

/// Reads one whole result, such as `HR 0.80 (95% CI 0.65 to 0.98)`.
///
/// # Errors
/// Refuses text that it cannot read or that could mean two things, with the place and a form that works.
pub fn parse(text: &str) -> Result<Reported> {
    check_length(text)?;
    let mut reader = Reader::typed();
    let clauses = reader.read(text, 0..text.len());
    assemble::result(text, clauses)
}

/// Reads one number in any typography: `−0·5`, `1,5`, `12 345`, `2 × 10⁻³`.
///
/// # Errors
/// Refuses anything else, and a number such as `1,234`, whose comma could mean two things.
pub fn parse_number(text: &str) -> Result<Number> {
    check_length(text)?;
    let tokens = token::all(text);
    let mut cursor = Cursor::new(text, &tokens, false);
    let number = cursor.number(Role::Lone).filter(|_| cursor.peek() == Tok::End);
    match (number, cursor.doubt) {
        (Some(_), Some(span)) => Err(assemble::doubtful_comma(text, span)),
        (Some(number), None) => Ok(number),
        (None, _) => Err(Error::unreadable(format!("`{}` is not a number", text.trim()))
            .help("write a number such as `0.5`, `-12` or `1e-3`")
            .at(whole(text))),
    }
}

/// Reads a cell of a column of P values: `0.03`, `<.001`, `1e-400`, `0.03*`, `P = 0.03`.
///
/// # Errors
/// Refuses anything else, such as `ns`, or a cell that says more than a P value.
pub fn parse_p(text: &str) -> Result<PValue> {
    check_length(text)?;
    let tokens = token::all(text);
    let mut cursor = Cursor::new(text, &tokens, false);
    if let Some(p) = cursor.p_cell() {
        return Ok(p);
    }
    let mut reader = Reader::typed();
    let clauses = reader.read(text, 0..text.len());
    let mut content = clauses.iter().filter(|clause| !clause.kind.is_punctuation());
    let refusal = match (content.next(), content.next()) {
        (Some(only), None) => match only.kind {
            Kind::P(p, None) => return Ok(p),
            _ => assemble::not_a_p_value(only),
        },
        _ => None,
    };
    Err(refusal.unwrap_or_else(|| {
        Error::unreadable(format!("`{}` is not a P value", text.trim()))
            .help("write a P value such as `0.03`, `<0.001` or `2e-8`")
            .at(whole(text))
    }))
}

fn check_length(text: &str) -> Result<()> {
    if text.len() > MAX_LENGTH {
        let span = Span { start: text.floor_char_boundary(MAX_LENGTH), end: text.len() };
        return Err(Error::too_large(format!("one result may be at most {MAX_LENGTH} bytes long"))
            .help("give one result, such as `t(28) = 2.2`, or use `repliq scan` for a document")
            .at(span));
    }
    if text.trim().is_empty() {
        return Err(Error::incomplete("the text is empty")
            .help("give a value, or a result such as `P = 0.03`")
            .at(Span { start: 0, end: text.len() }));
    }
    Ok(())
}

/// The span of the text without the space around it.
fn whole(text: &str) -> Span {
    let start = text.len() - text.trim_start().len();
    Span { start, end: start + text.trim().len() }
}
