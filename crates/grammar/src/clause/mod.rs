//! Clauses: the smallest stretches of text that mean something, such as `P < 0.05` or `n = 30`.
//!
//! A typed result and a sentence of a paper are made of the same clauses. They differ only in
//! how the clauses are joined into results.

mod hypothesis;
mod interval;
mod limits;
mod name;
mod naming;
mod p_value;
mod quantity;
mod rejoin;
mod statistic;

use std::ops::Range;

use repliq_core::reported::{Count, Number, PValue, Relation, Sides, Span};

pub use hypothesis::{Hypothesis, Labelled};
pub use limits::Limits;
pub use name::Name;
pub use quantity::{Quantity, SizeOf, Spread, unit_name};
pub use statistic::{Df, Family, Printed};

use crate::cursor::Cursor;
use crate::token::{self, Tok, Token};
use crate::word::Word;

/// A clause and its place.
#[derive(Debug, Clone, Copy)]
pub struct Clause {
    /// What it says.
    pub kind: Kind,
    /// Where it stands.
    pub span: Span,
}

/// What a clause says.
#[derive(Debug, Clone, Copy)]
pub enum Kind {
    /// `P < 0.05`, with its sides if they stand within it.
    P(PValue, Option<Sides>),
    /// `q = 0.04`, `Bonferroni-corrected P = 0.04`.
    AdjustedP(PValue),
    /// `p-rep = .92`.
    Prep,
    /// `ns`, `not significant`, `significant`.
    Verdict,
    /// `one-tailed`.
    Sides(Sides),
    /// `t(28) = 2.2`.
    Test(Printed),
    /// `df = 28`.
    Df(Df),
    /// `n = 30`.
    Size(Number, SizeOf),
    /// `n = 20 and 22`.
    Sizes(Number, Number),
    /// `adjusted hazard ratio`, `r(28)`.
    Name(Name),
    /// A number with no label of its own.
    Value(Quantity),
    /// `95% CI 1 to 2`: the limits, and the level if it is stated.
    Interval(Limits, Option<Number>),
    /// `95% CI` with no limits after it.
    IntervalName(Option<Number>),
    /// `1 to 2` or `(1, 2)` with no label.
    Range(Limits),
    /// `SD 2`, `SE = 0.5`, `± 2`.
    Spread(Spread, Number),
    /// `SD` with no number after it, as in `mean ± SD`.
    SpreadName(Spread),
    /// `IQR`, `range`: the limits that follow are no confidence interval.
    RangeName,
    /// `15/100`.
    Count(Count),
    /// `vs`.
    Versus,
    /// `η² = .15`, and other figures that add nothing to a test.
    Aside,
    /// `I² = 45%`, `τ² = 0.02`.
    Heterogeneity,
    /// A number such as `1,234`, whose comma could mean two things.
    Doubtful,
    /// `<` or `>` outside any clause.
    Bound(Relation),
    /// `=`, `was`.
    Equals,
    /// `and`.
    And,
    /// `for`, `in`, `of`: a word that opens a label.
    Preposition,
    /// A word that changes nothing.
    Filler,
    /// Any other word or sign.
    Unknown,
    /// An opening bracket.
    Open,
    /// A closing bracket.
    Close,
    /// A comma, a dash or a full stop.
    Comma,
    /// A semicolon.
    Semicolon,
    /// A colon.
    Colon,
}

impl Kind {
    /// Whether it is a bracket or a separator.
    pub fn is_punctuation(&self) -> bool {
        matches!(self, Self::Open | Self::Close | Self::Comma | Self::Semicolon | Self::Colon)
    }
}

/// Splits text into clauses, in time linear in its length. It keeps its buffers between calls.
#[derive(Debug, Default)]
pub struct Reader {
    prose: bool,
    tokens: Vec<Token>,
    clauses: Vec<Clause>,
}

impl Reader {
    /// For text that is known to be a result.
    pub fn typed() -> Self {
        Self::default()
    }

    /// For running prose, where an abbreviation needs its capitals and a symbol its equals sign.
    pub fn prose() -> Self {
        Self { prose: true, ..Self::default() }
    }

    /// The clauses of a stretch of text. Their spans count from the start of the whole text.
    pub fn read(&mut self, text: &str, range: Range<usize>) -> &[Clause] {
        self.tokens.clear();
        self.clauses.clear();
        self.tokens.reserve(range.len() / 2);
        token::lex(text, range, &mut self.tokens);
        self.clauses.reserve(self.tokens.len());
        let mut cursor = Cursor::new(text, &self.tokens, self.prose);
        while cursor.peek() != Tok::End {
            let from = cursor.at;
            let kind = cursor.clause().unwrap_or_else(|| cursor.single());
            self.clauses.push(match cursor.doubt.take() {
                Some(span) => Clause { kind: Kind::Doubtful, span },
                None => Clause { kind, span: cursor.since(from) },
            });
            rejoin::last(&mut self.clauses, &cursor);
        }
        &self.clauses
    }
}

impl Cursor<'_> {
    /// The first rule that matches here, of those that can start with the next token.
    fn clause(&mut self) -> Option<Kind> {
        macro_rules! first {
            ($($rule:ident),+) => { None$(.or_else(|| self.attempt(Self::$rule)))+ };
        }
        match self.peek() {
            // Most numbers end here, and can start nothing longer.
            Tok::Numeral { .. }
                if matches!(
                    self.ahead(1),
                    Tok::Close | Tok::Semicolon | Tok::PlusMinus | Tok::Stop | Tok::End
                ) =>
            {
                first!(value)
            }
            Tok::Numeral { .. } => {
                first!(
                    p_with_tails,
                    sides,
                    interval,
                    p_between,
                    df_after,
                    fraction,
                    size_after,
                    studies,
                    range,
                    value
                )
            }
            Tok::Dash | Tok::Plus | Tok::Currency => first!(range, value),
            Tok::Open => first!(bracketed_range),
            Tok::PlusMinus => first!(spread),
            Tok::Word(word) => match word {
                Word::P | Word::AdjustedP | Word::Prep => first!(p_value),
                Word::Name(_) => first!(p_value, aside, log_rank, name),
                Word::Letter(b'i') | Word::Tau => first!(heterogeneity),
                Word::Grade => first!(grade),
                // In prose, a z score is something that was measured.
                Word::Letter(b'z')
                    if self.prose && (1..3).any(|by| self.spelled(by).starts_with("score")) =>
                {
                    None
                }
                Word::Letter(_) => first!(statistic, p_value, aside, size, name),
                Word::Chi => first!(statistic),
                Word::Df | Word::Degrees => first!(df),
                Word::Ci | Word::Confidence => first!(interval),
                Word::Se | Word::Sd | Word::Standard => first!(spread),
                Word::Aside => first!(aside),
                Word::One | Word::Two => first!(sides),
                Word::NotSignificant | Word::Not | Word::Significant => first!(size, verdict),
                Word::Size => first!(size),
                Word::Exp => first!(exponentiated),
                _ => None,
            },
            _ => None,
        }
    }

    /// A token that starts no longer clause.
    fn single(&mut self) -> Kind {
        let (token, spelled) = (self.peek(), self.spelled(0));
        self.at += 1;
        match token {
            Tok::Open => Kind::Open,
            Tok::Close => Kind::Close,
            Tok::Comma | Tok::Stop | Tok::Dash => Kind::Comma,
            Tok::Semicolon => Kind::Semicolon,
            Tok::Colon => Kind::Colon,
            Tok::Relation(Relation::Equal) | Tok::Word(Word::Is) => Kind::Equals,
            Tok::Relation(bound) => Kind::Bound(bound),
            Tok::Word(Word::Letter(b'v')) if spelled == "v" => {
                self.all(&[Tok::Slash, Tok::Word(Word::Letter(b's'))]);
                Kind::Versus
            }
            Tok::Word(Word::Versus) => {
                let _ = self.eat(Tok::Stop) || self.word(Word::To) || self.literal("with");
                Kind::Versus
            }
            Tok::Word(Word::Spread) => Kind::RangeName,
            Tok::Word(Word::And) => Kind::And,
            Tok::Word(Word::Preposition | Word::Of | Word::Per) => Kind::Preposition,
            Tok::Word(
                Word::Filler | Word::Value | Word::Group | Word::Subjects | Word::Pairs | Word::Chi,
            )
            | Tok::Word(Word::Letter(b'a' | b't') | Word::Aside) => Kind::Filler,
            _ => Kind::Unknown,
        }
    }
}
