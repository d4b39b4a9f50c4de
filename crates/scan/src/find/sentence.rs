//! A sentence's clauses, and ways to look around one of them.

use std::ops::Range;

use repliq_core::reported::Span;
use repliq_grammar::clause::{Clause, Kind, Name, Quantity};

pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub span: Span,
    pub clauses: &'a [Clause],
}

/// Whether a word is one of these, in any letter case. One that ends in `*` is a stem.
#[inline]
pub(super) fn is_one_of(spelled: &str, words: &[&str]) -> bool {
    let spelled = spelled.as_bytes();
    words.iter().any(|word| match word.as_bytes() {
        [stem @ .., b'*'] => {
            spelled.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
        }
        word => spelled.eq_ignore_ascii_case(word),
    })
}

impl Sentence<'_> {
    #[inline]
    pub fn kind(&self, at: usize) -> Option<&Kind> {
        self.clauses.get(at).map(|clause| &clause.kind)
    }

    pub fn spelled(&self, at: usize) -> &str {
        self.clauses.get(at).map_or("", |clause| &self.text[clause.span.start..clause.span.end])
    }

    #[inline]
    pub fn name(&self, at: usize) -> Option<Name> {
        match self.kind(at)? {
            Kind::Name(name) => Some(*name),
            _ => None,
        }
    }

    #[inline]
    pub fn value(&self, at: usize) -> Option<Quantity> {
        match self.kind(at)? {
            Kind::Value(value) => Some(*value),
            _ => None,
        }
    }

    /// Whether a clause is one of these words.
    #[inline]
    pub fn says(&self, at: usize, words: &[&str]) -> bool {
        is_one_of(self.spelled(at), words)
    }

    /// The places of up to `reach` clauses before one, nearest first.
    pub fn before(&self, at: usize, reach: usize) -> std::iter::Rev<Range<usize>> {
        (at.saturating_sub(reach)..at).rev()
    }

    /// The places of up to `reach` clauses after one.
    pub fn after(&self, at: usize, reach: usize) -> Range<usize> {
        at + 1..(at + 1 + reach).min(self.clauses.len())
    }

    pub fn is_punctuation(&self, at: usize) -> bool {
        self.kind(at).is_some_and(Kind::is_punctuation)
    }

    pub fn is_hyphen(&self, at: usize) -> bool {
        matches!(self.spelled(at), "-" | "‐" | "‑")
    }

    pub fn unit_at(&self, span: Span) -> &str {
        repliq_grammar::clause::unit_name(self.text, span)
    }

    /// Whether a clause is a word, and no figure or punctuation.
    pub fn is_word(&self, at: usize) -> bool {
        use Kind::*;
        matches!(
            self.kind(at),
            Some(Name(_) | Unknown | Filler | Preposition | And | Equals | Verdict | SpreadName(_))
        )
    }

    /// The span of some clauses, with the brackets that they open closed again.
    pub fn span_of(&self, clauses: Range<usize>) -> Span {
        let (mut open, mut unopened) = (0usize, 0usize);
        for clause in &self.clauses[clauses.clone()] {
            match clause.kind {
                Kind::Open => open += 1,
                Kind::Close if open > 0 => open -= 1,
                Kind::Close => unopened += 1,
                _ => {}
            }
        }
        let opening = self
            .before(clauses.start, unopened)
            .take_while(|&at| matches!(self.kind(at), Some(Kind::Open)));
        let closing = self
            .after(clauses.end - 1, open)
            .take_while(|&at| matches!(self.kind(at), Some(Kind::Close)));
        let (first, last) =
            (opening.last().unwrap_or(clauses.start), closing.last().unwrap_or(clauses.end - 1));
        Span { start: self.clauses[first].span.start, end: self.clauses[last].span.end }
    }
}
