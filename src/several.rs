//! Reading several results that are to be set side by side.

use repliq_core::pool::read_together;
use repliq_core::reading::Reading;
use repliq_core::reported::{Reported, Span};
use repliq_core::{Error, Result};

use crate::AssessOptions;

/// One of several results: text, or a request's [`Input`](crate::request::Input).
pub trait AsResult {
    /// Reads it.
    fn to_reported(&self) -> Result<Reported>;

    /// How many bytes of text it has.
    fn text_len(&self) -> usize;

    /// What its study is called.
    fn label(&self) -> Option<String> {
        None
    }
}

impl<T: AsRef<str>> AsResult for T {
    fn to_reported(&self) -> Result<Reported> {
        repliq_grammar::parse(self.as_ref())
    }

    fn text_len(&self) -> usize {
        self.as_ref().len()
    }
}

/// Reads `results` on a shared scale. `blame` says which of them an error is about.
pub(crate) fn read(
    results: &[Reported],
    options: &AssessOptions,
    blame: impl Fn(usize, Error) -> Error,
) -> Result<Vec<Reading>> {
    read_together(results, options.prior_study(), &options.interpretation(), blame)
}

/// Parses and reads `texts`. A refusal starts with the `name` of the one at fault, and its span
/// counts through the texts as if they were joined end to end.
pub(crate) fn read_texts(
    texts: &[impl AsResult],
    options: &AssessOptions,
    name: impl Fn(usize) -> String,
) -> Result<Vec<Reading>> {
    let blame = |i: usize, error: Error| {
        let before: usize = texts[..i].iter().map(AsResult::text_len).sum();
        let span =
            error.span.map(|span| Span { start: before + span.start, end: before + span.end });
        within(&name(i), error).at(span)
    };
    let parse = |i: usize| texts[i].to_reported().map_err(|error| blame(i, error));
    read(&(0..texts.len()).map(parse).collect::<Result<Vec<_>>>()?, options, blame)
}

/// `error` with its `place` in front, and no span.
pub(crate) fn within(place: &str, error: Error) -> Error {
    Error { message: format!("{place}: {}", error.message), span: None, ..error }
}
