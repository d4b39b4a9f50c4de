//! Test statistics, their degrees of freedom, and the figures printed beside them.

use repliq_core::reported::{Number, Relation, Statistic, Test};

use super::Kind;
use crate::cursor::Cursor;
use crate::number::{Role, Style};
use crate::token::Tok;
use crate::word::{Word, part};

/// Which statistic a symbol names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// z.
    Z,
    /// t.
    T,
    /// F.
    F,
    /// χ², or a statistic that is referred to it, such as Q or H.
    ChiSquare,
}

/// One or two degrees of freedom.
#[derive(Debug, Clone, Copy)]
pub struct Df(pub Number, pub Option<Number>);

/// A test statistic, whose degrees of freedom may be printed elsewhere or not at all.
#[derive(Debug, Clone, Copy)]
pub struct Printed {
    /// Which statistic it is.
    pub family: Family,
    /// Its degrees of freedom.
    pub df: Option<Df>,
    /// The `N = 90` of `χ²(1, N = 90)`.
    pub size: Option<Number>,
    /// Whether the number is its value or a bound.
    pub relation: Relation,
    /// The number.
    pub value: Number,
}

impl Printed {
    /// The test, if it has the degrees of freedom that it needs.
    pub fn test(&self) -> Option<Test> {
        let statistic = match (self.family, self.df) {
            (Family::Z, _) => Statistic::Z,
            (Family::T, Some(Df(df, None))) => Statistic::T(df),
            // Some authors give a t the two degrees of freedom of the F that is its square.
            (Family::T, Some(Df(one, Some(df)))) if one.value == 1.0 => Statistic::T(df),
            (Family::F, Some(Df(numerator, Some(denominator)))) => {
                Statistic::F(numerator, denominator)
            }
            (Family::ChiSquare, Some(Df(df, None))) => Statistic::ChiSquare(df),
            _ => return None,
        };
        Some(Test { statistic, value: self.value, relation: self.relation })
    }
}

impl Cursor<'_> {
    /// `t(28) = 2.2`, `F1,28 < 1`, `χ²(1, N = 90) = 4.1`, `z = 2`.
    pub(super) fn statistic(&mut self) -> Option<Kind> {
        let (family, needs_df) = self.family()?;
        self.word(Word::Value);
        self.word(Word::Name(part::DIFFERENCE));
        // F1 and F2 are the analyses by subjects and by items.
        if self.ahead(1) == Tok::Open && self.glued(0) && family != Family::ChiSquare {
            let _ = self.literal("1") || self.literal("2");
        }
        let (df, size) = self
            .attempt(|c| c.bracketed_df(family))
            .or_else(|| self.attempt(|c| c.subscript_df(family)))
            .unzip();
        let relation = self.relation();
        let spaced = !self.glued(0) || df.is_some();
        let value = self.number(Role::Value)?;
        let stated = relation.is_some() || (spaced && !self.prose);
        let fits = if df.is_some() { family != Family::Z || size.is_some() } else { !needs_df };
        let relation = relation.unwrap_or_default();
        (stated && fits)
            .then(|| Kind::Test(Printed { family, df, size: size.flatten(), relation, value }))
    }

    /// The statistic, and whether its symbol is so common a letter that only degrees of freedom mark it.
    fn family(&mut self) -> Option<(Family, bool)> {
        let Tok::Word(word) = self.peek() else { return None };
        self.at += 1;
        Some(match word {
            Word::Letter(b'z') => (Family::Z, false),
            Word::Letter(b't') => (Family::T, false),
            Word::Letter(b'f') => (Family::F, false),
            Word::Letter(b'q' | b'h') if self.peek() == Tok::Open => (Family::ChiSquare, true),
            Word::Letter(b'x') if self.squared() => (Family::ChiSquare, false),
            Word::Letter(b'g') if self.squared() => (Family::ChiSquare, true),
            // In `χ21` the square and the degrees of freedom have run together.
            Word::Chi
                if self.squared() || !matches!(self.peek(), Tok::Numeral { decimals: 0, .. }) =>
            {
                (Family::ChiSquare, false)
            }
            _ => return None,
        })
    }

    /// `(28)`, `(df = 1, 28)`, `(1, N = 90)`.
    pub(super) fn bracketed_df(&mut self, family: Family) -> Option<(Df, Option<Number>)> {
        self.expect(Tok::Open)?;
        let doubled = self.eat(Tok::Open);
        if self.word(Word::Df) {
            self.equals();
        }
        let df = self.df_numbers(family)?;
        self.word(Word::Df);
        let size = self.attempt(|c| {
            c.eat_if(|next| matches!(next, Tok::Comma | Tok::Semicolon));
            c.expect(Tok::Word(Word::Letter(b'n')))?;
            c.equals();
            c.count()
        });
        self.expect(Tok::Close)?;
        (!doubled || self.eat(Tok::Close)).then_some(match df {
            Df(df, Some(size)) if family == Family::ChiSquare => (Df(df, None), Some(size)),
            _ => (df, size),
        })
    }

    /// The `28` of `t28 = 2.2`.
    fn subscript_df(&mut self, family: Family) -> Option<(Df, Option<Number>)> {
        let df = self.df_numbers(family).filter(|_| family != Family::Z)?;
        // In prose, `T2` and `t1/2` are times.
        let is_time = family == Family::T && df.1.unwrap_or(df.0).value <= 5.0;
        (!(self.prose && is_time)).then_some(())?;
        matches!(self.peek(), Tok::Relation(_)).then_some((df, None))
    }

    fn df_numbers(&mut self, family: Family) -> Option<Df> {
        let pair = |c: &mut Self, role| {
            let first = c.number(role)?;
            c.eat_if(|next| {
                matches!(next, Tok::Comma | Tok::Semicolon | Tok::Slash | Tok::Word(Word::And))
            })
            .then_some(())?;
            Some(Df(first, Some(c.number(Role::Df)?)))
        };
        // `t(27,5)` is Welch's and `t(1,234)` is large, but `t(1,28)` is written like an F.
        let like_f = (self.spelled(0) == "1" || self.style == Style::Point)
            && !matches!(self.ahead(2), Tok::Numeral { whole: 3, .. });
        self.attempt(|c| pair(c, Role::Df))
            .or_else(|| {
                (family == Family::F || like_f).then(|| self.attempt(|c| pair(c, Role::Listed)))?
            })
            .or_else(|| Some(Df(self.number(Role::Df)?, None)))
    }

    fn df_name(&mut self) -> bool {
        self.word(Word::Df) || self.all(&[Word::Degrees, Word::Of, Word::Freedom].map(Tok::Word))
    }

    /// `df = 28`, `df = 1, 28`.
    pub(super) fn df(&mut self) -> Option<Kind> {
        self.df_name().then_some(())?;
        self.equals();
        let bracketed = self.eat(Tok::Open);
        let df = self
            .attempt(|c| c.df_numbers(Family::T).filter(|_| c.peek() != Tok::Percent))
            .or_else(|| Some(Df(self.number(Role::Df)?, None)))?;
        (!bracketed || self.eat(Tok::Close)).then_some(Kind::Df(df))
    }

    /// `28 df`, `1 and 28 degrees of freedom`.
    pub(super) fn df_after(&mut self) -> Option<Kind> {
        let first = self.number(Role::Df)?;
        let second = self.attempt(|c| c.word(Word::And).then(|| c.number(Role::Df))?);
        (self.df_name() && !matches!(self.peek(), Tok::Relation(_)))
            .then_some(Kind::Df(Df(first, second)))
    }

    /// `I² = 45%`, `I(2) 45%`, `τ² = 0.02`.
    pub(super) fn heterogeneity(&mut self) -> Option<Kind> {
        (self.word(Word::Letter(b'i')) || self.word(Word::Tau)).then_some(())?;
        let two = Tok::Numeral { whole: 1, decimals: 0 };
        (self.squared() || (self.spelled(1) == "2" && self.all(&[Tok::Open, two, Tok::Close])))
            .then_some(())?;
        self.word(Word::Value);
        self.eat(Tok::Comma);
        self.relation();
        self.number(Role::Fraction)?;
        self.eat(Tok::Percent);
        Some(Kind::Heterogeneity)
    }

    /// `12 trials`, `310 events`.
    pub(super) fn studies(&mut self) -> Option<Kind> {
        self.count().filter(|count| count.rounding == 0.5)?;
        let counted = self.eat(Tok::Word(Word::Studies)) || (!self.prose && self.literal("events"));
        counted.then_some(Kind::Filler)
    }

    /// `very low-certainty evidence`.
    pub(super) fn grade(&mut self) -> Option<Kind> {
        self.word(Word::Grade);
        self.word(Word::Grade);
        self.eat(Tok::Dash);
        (self.literal("certainty") || self.literal("quality")).then_some(())?;
        self.literal("evidence");
        Some(Kind::Filler)
    }

    /// `ηp² = .15`, `R² = .3`, `MSE = 12`, `BF10 = 3`, `U = 120`.
    pub(super) fn aside(&mut self) -> Option<Kind> {
        let _ = self.word(Word::Name(part::PARTIAL)) || self.word(Word::Name(part::ADJUSTED));
        let Tok::Word(word) = self.peek() else { return None };
        self.at += 1;
        match word {
            Word::Aside | Word::Letter(b'u' | b'w' | b'v' | b'k') => {}
            Word::Letter(b'r' | b'f') if self.squared() => {}
            _ => return None,
        }
        for _ in 0..3 {
            let subscript = self.glued(0) && matches!(self.spelled(0), "10" | "01" | "₁₀" | "₀₁");
            let _ = self.squared()
                || self.eat_if(|next| {
                    subscript || matches!(next, Tok::Word(Word::P | Word::Letter(b'g' | b'v')))
                })
                || self.word(Word::Name(part::PARTIAL));
        }
        self.relation()?;
        self.number(Role::Df)?;
        self.eat(Tok::Percent);
        Some(Kind::Aside)
    }
}
