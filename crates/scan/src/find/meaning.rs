//! Decides from the words around an estimate whether it is an effect, and what names it.

use repliq_core::reading::Scales;
use repliq_core::reported::{Interval, Measure, Relation, Reported};
use repliq_grammar::clause::{Kind, Name};

use super::Carried;
use super::figures::Figures;
use super::sentence::Sentence;

/// How many clauses back a word may stand and still say what an estimate is.
pub(super) const REACH: usize = 70;

/// What an estimate turns out to be.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// An effect. Where it has no name, its scale is still to be settled.
    Effect(Option<Name>),
    /// One group's own figure, or another that has no null.
    NoNull,
}

/// The last estimate in the sentence, which those after it may take their meaning from.
#[derive(Clone, Copy)]
pub(super) struct Previous {
    pub meaning: Meaning,
    pub percent: bool,
    /// Whether it was read, and as no ratio.
    pub linear: bool,
    pub end: usize,
}

fn is_group_noun(name: &Name) -> bool {
    !name.is_effect()
        && (name.is_median() || matches!(name.measure(true), Measure::Mean | Measure::Proportion))
}

/// A noun that can only name an effect.
pub(super) fn is_effect_noun(name: &Name) -> bool {
    name.is_complement()
        || (!name.is_direction() && name.is_effect() && name.measure(false) != Measure::Unnamed)
}

/// An estimate with limits, and what is known around it.
pub(super) struct Context<'a> {
    pub sentence: &'a Sentence<'a>,
    pub figures: &'a Figures,
    pub previous: Option<Previous>,
    pub carried: &'a Carried,
    /// The test and the P value that stand with it.
    pub tests: &'a Reported,
}

impl Context<'_> {
    /// The first of these rules that applies decides. They run from the surest to the least sure.
    pub fn meaning(&self) -> Meaning {
        self.named_beside()
            .or_else(|| self.without_value())
            .or_else(|| self.named_in_sentence())
            .or_else(|| self.inherited())
            .or_else(|| self.shown_by_numbers())
            .unwrap_or_else(|| self.suggested_by_words())
    }

    /// Whether unlabelled limits are a confidence interval, and not a range or quartiles.
    pub fn is_confidence_interval(&self) -> bool {
        let Self { sentence, figures, .. } = *self;
        let legend =
            sentence.before(figures.clauses.end, REACH).find_map(|at| match sentence.kind(at)? {
                Kind::Interval(..) | Kind::IntervalName(_) => Some(true),
                Kind::RangeName => Some(false),
                Kind::Name(name) if name.is_median() && at >= figures.clauses.start => Some(false),
                _ => None,
            });
        let centred = figures.shape().any();
        let named = |wanted: fn(&Name) -> bool| {
            sentence.names_before(figures.at, 0).any(|name| wanted(&name))
        };
        match (figures.name.filter(Name::is_effect), legend) {
            (Some(name), _) if name.is_ratio() => legend == Some(true) || centred,
            (_, Some(legend)) => legend,
            (Some(name), None) => centred && (self.carried.intervals || !name.is_direction()),
            (None, None) => {
                centred
                    && !named(Name::is_median)
                    && (named(Name::is_ratio) || self.carried.intervals)
            }
        }
    }

    /// `HR 0.8`, `1.5-fold`, `fell by 3`, `2 days (95% CI 1 to 3) longer`.
    fn named_beside(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        if sentence.is_lost(figures) {
            return Some(Meaning::Effect(Some(Name::FALL)));
        }
        let direct = figures
            .name
            .filter(|name| name.is_effect() && (!name.is_direction() || figures.value.is_some()));
        if direct.is_some() || figures.value.is_some_and(|value| value.fold) {
            return Some(Meaning::Effect(direct));
        }
        if sentence.follows_by(figures) {
            return Some(Meaning::Effect(self.verb()));
        }
        if sentence.is_number_needed(figures, self.floor()) {
            return Some(Meaning::NoNull);
        }
        let comparison =
            sentence.comparison_after(figures).filter(|_| self.noun(Name::is_ratio).is_none())?;
        Some(Meaning::Effect(sentence.comparison(comparison).or(self.noun(is_effect_noun))))
    }

    /// `85% vs 78% (95% CI 1 to 13)`.
    fn without_value(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        figures.value.is_none().then_some(())?;
        let near = |reach| sentence.before(figures.at, reach);
        // A name that has a value of its own is not this interval's.
        let free = |&at: &usize| {
            at >= self.floor() && sentence.after(at, 2).all(|at| sentence.value(at).is_none())
        };
        let noun = near(12)
            .filter(free)
            .filter_map(|at| sentence.name(at))
            .find(|name| is_effect_noun(name) && self.suits(name));
        let counted = near(4).any(|at| matches!(sentence.kind(at), Some(Kind::Count(_))));
        let contrasted = near(16).any(|at| matches!(sentence.kind(at), Some(Kind::Versus)));
        let effect = self.is_signed()
            || self.is_tested()
            || sentence.is_difference(figures)
            || (!counted && (contrasted || noun.is_some()));
        Some(if effect { Meaning::Effect(noun) } else { Meaning::NoNull })
    }

    /// `the hazard ratio for death was 0.8`.
    fn named_in_sentence(&self) -> Option<Meaning> {
        let ratio = self.noun(Name::is_ratio).filter(|_| !self.is_called_a_groups())?;
        Some(Meaning::Effect(Some(ratio)))
    }

    /// `HR 0.8 (…) in men and 0.7 (…) in women`, `45% (…) vs 30% (…)`.
    fn inherited(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        let previous = self.previous?;
        let listed = (previous.end..figures.at)
            .all(|at| matches!(sentence.kind(at), Some(Kind::Close | Kind::Comma | Kind::And)));
        let alike = listed || previous.percent == sentence.is_percent(figures);
        let renamed = self.noun(is_effect_noun).is_some();
        let holds = match previous.meaning {
            Meaning::Effect(name) => {
                let of_group =
                    !sentence.is_set_apart(figures) && self.noun(is_group_noun).is_some();
                let share =
                    figures.name.is_some_and(|name| name.is_abbreviation() && is_group_noun(&name));
                !renamed && !share && !of_group && name.is_none_or(|name| self.suits(&name))
            }
            Meaning::NoNull => {
                let contrast =
                    renamed || sentence.is_difference(figures) || self.could_be_carried_ratio();
                !self.is_signed()
                    && !self.implies_its_p()
                    && (sentence.is_paired(figures) || !contrast)
            }
        };
        (alike && holds).then_some(previous.meaning)
    }

    /// A limit below 0, a P value that the interval implies, or the gap between two figures before it.
    fn shown_by_numbers(&self) -> Option<Meaning> {
        let Self { sentence, figures, .. } = *self;
        if self.is_called_a_groups() && !self.is_compared() {
            return Some(Meaning::NoNull);
        }
        let agrees = !sentence.is_paired(figures)
            && (self.implies_its_p() || sentence.is_difference(figures));
        let verb = self.verb().filter(|_| self.is_signed() && sentence.is_percent(figures));
        (self.is_signed() || agrees).then(|| Meaning::Effect(self.noun(is_effect_noun).or(verb)))
    }

    fn suggested_by_words(&self) -> Meaning {
        let Self { sentence, figures, .. } = *self;
        let (noun, of_group) = (self.noun(is_effect_noun), self.noun(is_group_noun).is_some());
        let (paired, apart, tested) =
            (sentence.is_paired(figures), sentence.is_set_apart(figures), self.is_tested());
        let of_one_arm = paired || sentence.is_of_one_arm(figures);
        let after_groups = !paired
            && sentence
                .before(figures.at, 10)
                .any(|at| matches!(sentence.kind(at), Some(Kind::Versus)));
        let share = sentence.is_percent(figures)
            && figures.limits.is_some_and(|limits| limits.high.value <= 100.0);
        let effect = match noun {
            Some(noun) if noun.is_complement() => true,
            Some(_) if of_one_arm => !(apart || (of_group && share)),
            Some(_) => !(share && apart) || tested || after_groups,
            None if !share && sentence.states_a_change(figures) => true,
            None if of_one_arm => false,
            None if self.is_called_a_groups() => tested && apart,
            None if sentence.is_relative(figures)
                && sentence.unit(figures).is_none()
                && figures.shape().settled() == Some(true) =>
            {
                true
            }
            None if !of_group && sentence.looks_like_a_contrast(figures) => true,
            None if apart => {
                tested
                    || after_groups
                    || (self.is_compared() && !share)
                    || self.could_be_carried_ratio()
            }
            None => !of_group && (tested || self.could_be_carried_ratio()),
        };
        if effect { Meaning::Effect(noun) } else { Meaning::NoNull }
    }

    fn floor(&self) -> usize {
        self.previous.map_or(0, |previous| previous.end)
    }

    /// The nearest such name since the last estimate that the numbers could belong to.
    pub fn noun(&self, wanted: fn(&Name) -> bool) -> Option<Name> {
        self.sentence
            .names_before(self.figures.at, self.floor())
            .find(|name| wanted(name) && self.suits(name))
    }

    /// The last word for a rise or a fall, unless another verb of change has come since.
    pub fn verb(&self) -> Option<Name> {
        let Self { sentence, figures, .. } = *self;
        sentence
            .before(figures.at, REACH)
            .take_while(|&at| !sentence.is_other_change(at))
            .filter_map(|at| {
                sentence.name(at).or(sentence.says(at, &["cut"]).then_some(Name::FALL))
            })
            .find(Name::is_direction)
    }

    fn suits(&self, name: &Name) -> bool {
        let Self { sentence, figures, .. } = *self;
        match name.measure(false) {
            _ if name.is_ratio() => {
                !self.is_signed()
                    && (sentence.unit(figures).is_none() || sentence.is_percent_ratio(figures))
            }
            _ if name.is_complement() && !name.is_open_abbreviation() => {
                sentence.is_percent(figures)
            }
            Measure::Correlation => figures.number().is_some_and(|r| r.value.abs() <= 1.0),
            _ => true,
        }
    }

    fn is_called_a_groups(&self) -> bool {
        self.figures.name.as_ref().is_some_and(is_group_noun)
    }

    fn is_signed(&self) -> bool {
        self.figures.limits.is_some_and(|limits| limits.sorted().0.value < 0.0)
    }

    fn is_tested(&self) -> bool {
        self.tests.p.is_some() || self.tests.test.is_some()
    }

    fn is_compared(&self) -> bool {
        self.sentence.before(self.figures.at, REACH).any(|at| self.sentence.compares(at))
    }

    /// Whether the text has named a ratio, and this has a ratio's shape and is too large to be a share.
    fn could_be_carried_ratio(&self) -> bool {
        let near_one = self
            .figures
            .limits
            .is_some_and(|limits| limits.high.value > 1.0 && limits.low.value < 2.0);
        self.carried.ratio.is_some()
            && near_one
            && self.sentence.unit(self.figures).is_none()
            && self.figures.shape().ratio
    }

    fn implies_its_p(&self) -> bool {
        let exact =
            self.tests.p.filter(|p| p.relation == Relation::Equal && p.mantissa.value > 0.0);
        exact.zip(self.figures.limits).is_some_and(|(p, limits)| {
            let (low, high) = limits.sorted();
            Scales::by_p(&p, Interval { low, high, level: self.figures.level }).any()
        })
    }
}
