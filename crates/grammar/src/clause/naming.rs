//! Reads the words and symbols that name a measure: `adjusted hazard ratio`, `aOR`, `Cohen's d`, `r(28)`.

use repliq_core::reported::Number;

use super::{Df, Family, Kind, Name};
use crate::cursor::Cursor;
use crate::token::Tok;
use crate::word::Word;
use crate::word::part::*;

/// The most words in one name.
const NAME_WORDS: usize = 6;

impl Cursor<'_> {
    /// The name of this test says nothing of logarithms.
    pub(super) fn log_rank(&mut self) -> Option<Kind> {
        self.expect(Tok::Word(Word::Name(LOG)))?;
        self.eat(Tok::Dash);
        self.literal("rank").then_some(Kind::Filler)
    }

    /// `Exp(B)`, `exp β`: the ratio that a coefficient is the logarithm of.
    pub(super) fn exponentiated(&mut self) -> Option<Kind> {
        self.expect(Tok::Word(Word::Exp))?;
        let bracketed = self.eat(Tok::Open);
        (self.word(Word::Letter(b'b')) || self.word(Word::Name(COEFFICIENT))).then_some(())?;
        (!bracketed || self.eat(Tok::Close)).then_some(Kind::Name(Name::RATIO))
    }

    pub(super) fn name(&mut self) -> Option<Kind> {
        let mut parts = 0;
        for _ in 0..NAME_WORDS {
            let Some(next) = self.attempt(|c| c.name_word(parts)) else { break };
            parts |= next;
        }
        let df = (parts & (SYMBOL | RANK) != 0).then(|| self.attempt(Self::name_df)).flatten();
        (parts != 0).then_some(Kind::Name(Name { parts, df }))
    }

    /// The next word of a name, of which `parts` have been read.
    fn name_word(&mut self, parts: u32) -> Option<u32> {
        if parts != 0 {
            self.eat(Tok::Dash);
        }
        let hyphenated = self.behind() == Tok::Dash;
        let labels_group = self.behind() == Tok::Word(Word::Group);
        let is_suffix = self.prose
            && self.glued(0)
            && matches!(self.behind(), Tok::Dash | Tok::Word(_) | Tok::Numeral { .. });
        let (Tok::Word(word), spelled) = (self.peek(), self.spelled(0)) else { return None };
        self.at += 1;
        let next = match word {
            // An age-standardised difference is no standardised mean difference.
            Word::Name(STANDARDISED) if hyphenated => PLAIN,
            Word::Name(EFFICACY) if spelled.eq_ignore_ascii_case("prevented") => {
                self.literal("fraction").then_some(EFFICACY)?
            }
            Word::Name(SHARE) if self.spelled(0).starts_with("analys") => return None,
            Word::Name(COEFFICIENT) if self.spelled(1) == "variation" => return None,
            // The β of `TNF-β` or `IL-1β`.
            Word::Name(COEFFICIENT) if is_suffix && !spelled.starts_with(['c', 's']) => {
                return None;
            }
            // `LR+`, `LR−`.
            Word::Name(next) if spelled == "LR" => {
                let signed = self.glued(0) && (self.eat(Tok::Plus) || self.eat(Tok::Dash));
                (signed || !self.prose).then_some(next)?
            }
            Word::Name(next) => self.cased(next, spelled)?,
            // The letter of `group B`.
            Word::Letter(_) if labels_group => return None,
            Word::Letter(letter) => self.symbol(letter, parts)?,
            Word::Unknown
                if parts & STANDARDISED != 0 && self.peek() == Tok::Word(Word::Name(RATIO)) =>
            {
                PLAIN
            }
            Word::Size if parts & ESTIMATE != 0 => ESTIMATE,
            Word::Fold if parts == 0 => RATIO,
            _ => return None,
        };

        // After a finished name, only its abbreviation's `adj` can belong to it.
        let finished =
            parts & (SHORT | SYMBOL) != 0 || (parts & RATIO != 0 && next & ESTIMATE == 0);
        let repeats = next & SHORT != 0 && parts & (DIFFERENCE | DOWN | UP) != 0;
        (!(finished || repeats) || next == ADJUSTED).then_some(next)
    }

    /// What an abbreviation means in the letter case that it has.
    fn cased(&self, parts: u32, spelled: &str) -> Option<u32> {
        let capitals = spelled.bytes().filter(u8::is_ascii_uppercase).count();
        let labelled = matches!(self.peek(), Tok::Relation(_));
        match spelled {
            "aRR" => Some(ADJUSTED | RISK | RATIO | SHORT),
            "aRD" => Some(ADJUSTED | RISK | DIFFERENCE | SHORT),
            "PR" => Some(RATIO | SHORT),
            "cor" => labelled.then_some(CORRELATION | SYMBOL),
            _ if self.prose && parts & (SHORT | SYMBOL) != 0 && capitals < 2 => {
                ((labelled && spelled != "or") || self.at_df()).then_some(parts)
            }
            _ => Some(parts),
        }
    }

    fn at_df(&self) -> bool {
        let mut ahead = *self;
        ahead.name_df().is_some()
    }

    fn name_df(&mut self) -> Option<Number> {
        let df = match self.attempt(|c| c.bracketed_df(Family::T)) {
            Some((Df(df, None), None)) => df,
            Some(_) => return None,
            None => self.glued(0).then(|| self.count()).flatten().filter(|df| df.value > 2.0)?,
        };
        matches!(self.peek(), Tok::Relation(_)).then_some(df)
    }

    /// A one-letter symbol, with the subscript that may follow it.
    fn symbol(&mut self, letter: u8, before: u32) -> Option<u32> {
        let mut subscript = |letter| self.eat(Tok::Word(Word::Letter(letter)));
        let parts = match letter {
            b'r' if subscript(b's') => CORRELATION | RANK,
            b'r' => CORRELATION,
            b'd' if subscript(b'z') => COHEN | PAIRED,
            b'd' => COHEN,
            b'g' => HEDGES,
            b'b' => COEFFICIENT,
            b'm' => MEAN,
            b'c' => {
                self.eat(Tok::Dash);
                return (self.literal("index") || self.literal("statistic")).then_some(INDEX);
            }
            _ => return None,
        };
        // The number of a group or a predictor: `M1 = 5`, `b2 = 0.3`.
        if matches!(letter, b'm' | b'b')
            && self.glued(0)
            && matches!(self.ahead(1), Tok::Relation(_))
        {
            self.eat(Tok::Numeral { whole: 1, decimals: 0 });
        }
        let opens_bracket = self.peek() == Tok::Colon
            && self.text[..self.span_of(self.at - 1).start].ends_with(['(', '[']);
        let labelled = matches!(self.peek(), Tok::Relation(_)) || opens_bracket || self.at_df();
        (labelled || before & parts != 0 || (!self.prose && !self.glued(0)))
            .then_some(parts | SYMBOL)
    }
}
