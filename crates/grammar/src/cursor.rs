//! A place in the tokens, with the small steps that every rule is made of.

use repliq_core::reported::{Relation, Span};

use crate::number::Style;
use crate::token::{Tok, Token};
use crate::word::Word;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub text: &'a str,
    tokens: &'a [Token],
    pub at: usize,
    /// Whether the text is running prose, in which `or` is a conjunction.
    pub prose: bool,
    pub style: Style,
    /// A number that has been read although its comma could mean two things.
    pub doubt: Option<Span>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, tokens: &'a [Token], prose: bool) -> Self {
        Self { text, tokens, at: 0, prose, style: Style::of(text, tokens), doubt: None }
    }

    #[inline]
    pub fn peek(&self) -> Tok {
        self.ahead(0)
    }

    #[inline]
    pub fn ahead(&self, by: usize) -> Tok {
        self.tokens.get(self.at + by).map_or(Tok::End, |token| token.kind)
    }

    pub fn behind(&self) -> Tok {
        self.at.checked_sub(1).map_or(Tok::End, |last| self.tokens[last].kind)
    }

    /// The text of a coming token.
    #[inline]
    pub fn spelled(&self, by: usize) -> &'a str {
        self.tokens.get(self.at + by).map_or("", |t| &self.text[t.span.start..t.span.end])
    }

    /// What stands between a coming token and the one before it.
    pub fn gap(&self, by: usize) -> &'a str {
        match (self.at + by).checked_sub(1).and_then(|last| self.tokens.get(last..last + 2)) {
            Some([before, token]) => &self.text[before.span.end..token.span.start],
            _ => " ",
        }
    }

    /// Whether a coming token touches the one before it.
    pub fn glued(&self, by: usize) -> bool {
        self.gap(by).is_empty()
    }

    pub fn span_of(&self, at: usize) -> Span {
        self.tokens[at].span
    }

    /// The span of the tokens taken since `from`, of which there is at least one.
    #[inline]
    pub fn since(&self, from: usize) -> Span {
        Span { start: self.tokens[from].span.start, end: self.tokens[self.at - 1].span.end }
    }

    #[inline]
    pub fn eat(&mut self, kind: Tok) -> bool {
        self.eat_if(|next| next == kind)
    }

    #[inline]
    pub fn eat_if(&mut self, wanted: impl Fn(Tok) -> bool) -> bool {
        let found = self.peek() != Tok::End && wanted(self.peek());
        self.at += usize::from(found);
        found
    }

    /// Takes a word, and a hyphen before it.
    #[inline]
    pub fn word(&mut self, word: Word) -> bool {
        let hyphen = usize::from(self.peek() == Tok::Dash);
        let found = self.ahead(hyphen) == Tok::Word(word);
        self.at += if found { hyphen + 1 } else { 0 };
        found
    }

    /// Takes a token that is spelled so, in any letter case.
    #[inline]
    pub fn literal(&mut self, spelling: &str) -> bool {
        let found = self.spelled(0).eq_ignore_ascii_case(spelling);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn expect(&mut self, kind: Tok) -> Option<()> {
        self.eat(kind).then_some(())
    }

    /// Runs a rule, and steps back if it fails.
    #[inline]
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, doubt) = (self.at, self.doubt);
        let found = rule(self);
        if found.is_none() {
            (self.at, self.doubt) = (at, doubt);
        }
        found
    }

    /// Takes these tokens if all of them come next.
    pub fn all(&mut self, kinds: &[Tok]) -> bool {
        self.attempt(|c| kinds.iter().try_for_each(|&kind| c.expect(kind))).is_some()
    }

    /// `=`, `<`, `<=`, `= <`, `less than`, and the like. A bound outweighs an equals sign beside it.
    pub fn relation(&mut self) -> Option<Relation> {
        let mut found = None;
        for _ in 0..3 {
            let relation = match self.peek() {
                Tok::Relation(relation) => relation,
                Tok::Word(Word::Less) => Relation::Below,
                Tok::Word(Word::Greater) => Relation::Above,
                Tok::Word(Word::Is | Word::Of) | Tok::Colon | Tok::Tilde => Relation::Equal,
                _ => break,
            };
            match found {
                None | Some(Relation::Equal) => found = Some(relation),
                Some(bound) if relation == Relation::Equal || relation == bound => {}
                Some(_) => break,
            }
            self.at += 1;
            self.word(Word::Than);
            // MEDLINE spells ≤ as `< or =`.
            if self.spelled(0) == "or" && self.ahead(1) == Tok::Relation(Relation::Equal) {
                self.at += 1;
            }
        }
        found
    }

    /// What may stand between a label and its exact value: `=`, `:`, `,`, `of`, `was`, or nothing.
    pub fn equals(&mut self) {
        for _ in 0..2 {
            self.eat_if(|next| {
                matches!(next, Tok::Relation(Relation::Equal) | Tok::Colon | Tok::Comma)
                    || matches!(next, Tok::Word(Word::Is | Word::Of))
            });
        }
    }

    /// The 2 of `χ2`, `χ²`, `χ^2` or `chi-squared`.
    pub fn squared(&mut self) -> bool {
        self.eat(Tok::Raised(2))
            || self.word(Word::Square)
            || self
                .attempt(|c| {
                    let braced = c.eat(Tok::Caret) && c.eat(Tok::Open);
                    let found = c.literal("2") && (!braced || c.eat(Tok::Close));
                    c.eat(Tok::Caret);
                    found.then_some(())
                })
                .is_some()
    }
}
