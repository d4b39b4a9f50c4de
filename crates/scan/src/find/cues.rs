//! Turns of phrase around an estimate that say whether it compares anything.

use repliq_grammar::clause::{Kind, Name};

use super::DESIGN_REACH;
use super::context::{REACH, is_effect_noun};
use super::figures::Figures;
use super::sentence::{Sentence, is_one_of};

/// Words that compare, beside those that the grammar knows as the names of a rise or a fall.
#[rustfmt::skip]
const COMPARISONS: &[&str] = &[
    "greater", "less", "larger", "smaller", "longer", "shorter", "better", "worse", "faster", "slower",
    "earlier", "heavier", "lighter", "improvement*", "gain*", "loss", "reduc*", "increas*", "decreas*",
    "differ*", "chang*", "superior*", "favo*", "excess", "additional", "extra", "saving*", "interaction*",
    "exceeded", "outperform*", "prolong*", "enhanced", "halv*", "doubl*", "tripl*",
    "boost*", "cut", "elevated",
];

/// Words that compare only when they come before the estimate.
const LEADING_COMPARISONS: &[&str] = &[
    "improv*",
    "lost",
    "benefit*",
    "associated",
    "likely",
    "effect*",
    "predict*",
    "than",
    "relationship*",
    "association*",
];

/// Words that compare only when they follow an estimate and its unit.
const TRAILING_COMPARISONS: &[&str] = &["further", "farther", "sooner", "drop", "fall", "rise"];

/// Nouns whose value is a change.
#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "improvement*", "gain*", "reduction*", "decline", "declines", "increase", "increases", "decrease",
    "decreases", "increment*", "decrement*", "rise", "gap", "advantage", "saving*", "additional",
    "excess", "effect", "effects", "shift", "contrast", "Δ*", "∆*",
];

/// Words for a change that the grammar knows as neither a rise nor a fall.
#[rustfmt::skip]
const OTHER_CHANGES: &[&str] = &[
    "improved", "improves", "better", "worse*", "longer", "gained", "grew", "changed", "differed",
    "prolonged", "extended", "enhanced", "exceeded",
];

/// Words that deny an effect.
#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "no", "not", "neither", "nor", "without", "similar", "comparable", "unchanged", "unaltered", "little",
    "unaffected",
];

impl Sentence<'_> {
    /// The name that a word of comparison is, or stands for.
    pub(super) fn comparison(&self, at: usize) -> Option<Name> {
        self.name(at)
            .or(self
                .says(
                    at,
                    &["less", "smaller", "lighter", "sooner", "earlier", "below", "drop", "fall"],
                )
                .then_some(Name::FALL))
            .or(self.says(at, &["greater", "larger", "above"]).then_some(Name::RISE))
    }

    /// Whether the word at `at` is what a share of people did: `12% dropped out`, but not `a 12% reduced dose`.
    pub(super) fn is_verb_of_share(&self, at: usize, value_at: usize) -> bool {
        (self.spelled(at).ends_with("ed") || self.says(at, &["fell", "rose"]))
            && !self.before(value_at, 1).any(|at| self.says(at, &["a", "an", "with", "had"]))
    }

    /// Whether figures with no known name can hardly be one group's own.
    pub(super) fn looks_like_a_contrast(&self, figures: &Figures) -> bool {
        let Some(limits) = figures.value.and(figures.limits) else { return false };
        if let Some(unit) = self.unit(figures) {
            return unit == "pp" || unit.starts_with("percentage");
        }
        let (shape, (low, high)) = (figures.shape(), limits.sorted());
        let spans_one = low.value < 1.0 && high.value > 1.0;
        self.is_initialled(figures) || (shape.ratio && spans_one && self.is_denied(figures))
    }

    /// Whether it has a ratio's shape, and an unknown abbreviation that may hold one: `SRR`, `ORcts`.
    pub(super) fn is_initialled(&self, figures: &Figures) -> bool {
        let Some((value, interval)) = figures.number().zip(figures.interval()) else {
            return false;
        };
        let label = self.before(figures.at, 3).find(|&at| {
            !matches!(self.kind(at), Some(Kind::Equals | Kind::Colon | Kind::Comma | Kind::Close))
        });
        let label = label.map_or("", |at| self.spelled(at));
        let names_ratio = ["OR", "HR", "RR"].iter().any(|ratio| label.contains(ratio))
            || (label.len() <= 4 && label.ends_with('R') && !label.ends_with("IR"));
        let shape = figures.shape();
        let is_no_share = interval.high.value > 1.0 || (!shape.linear && value.value > 0.4);
        names_ratio && shape.ratio && is_no_share && value.value < 5.0
    }

    /// `was associated with a wait of 30 hours`.
    pub(super) fn is_associated(&self, figures: &Figures) -> bool {
        let mut words =
            self.before(figures.at, 12).take_while(|&at| self.is_word(at) || self.is_hyphen(at));
        words.any(|at| self.says(at, &["associated"]))
    }

    /// Whether the text just before the sentence's end holds one of these parts of words.
    pub(super) fn follows_talk_of(&self, words: &[&str]) -> bool {
        let near =
            &self.text[self.text.floor_char_boundary(self.span.end.saturating_sub(DESIGN_REACH))
                ..self.span.end];
        words.iter().any(|word| near.contains(word))
    }

    /// `lost 3 kg`.
    pub(super) fn is_lost(&self, figures: &Figures) -> bool {
        self.before(figures.at, 1).any(|at| self.says(at, &["lost"]))
    }

    /// Whether it could be a ratio in per cent, as in bioequivalence, and not `RR` for a response rate.
    pub(super) fn is_percent_ratio(&self, figures: &Figures) -> bool {
        let at_90 = figures.level.is_some_and(|level| level.value == 90.0);
        self.is_percent(figures)
            && figures.limits.is_some_and(|limits| {
                limits.high.value > 100.0 || (at_90 && limits.low.value > 60.0)
            })
    }

    /// `the risk relative to placebo was 0.55`.
    pub(super) fn is_relative(&self, figures: &Figures) -> bool {
        self.before(figures.at, 8)
            .take_while(|&at| self.value(at).is_none())
            .any(|at| matches!(self.kind(at), Some(Kind::Versus)) || self.says(at, &["relative"]))
    }

    pub(super) fn is_other_change(&self, at: usize) -> bool {
        self.says(at, OTHER_CHANGES)
    }

    /// Whether the words that lead up to an estimate say that there was no effect.
    pub(super) fn is_denied(&self, figures: &Figures) -> bool {
        let reach = if figures.name.is_some() { 2 } else { REACH };
        self.before(figures.clauses.start, reach)
            .take_while(|&at| {
                !self.says(at, &["but", "whereas", "while", "although", "except", "however"])
            })
            .any(|at| {
                self.says(at, DENIALS)
                    || (matches!(self.kind(at), Some(Kind::Verdict)) && self.says(at, &["n*"]))
            })
    }

    /// The names before a clause, nearest first, back to `floor` or to `), and the`.
    pub(super) fn names_before(&self, at: usize, floor: usize) -> impl Iterator<Item = Name> {
        let starts_anew = |at: usize| {
            matches!(self.kind(at), Some(Kind::Close))
                && matches!(self.kind(at + 2), Some(Kind::And))
                && self.says(at + 3, &["the"])
        };
        self.before(at, REACH.min(at.saturating_sub(floor)))
            .take_while(move |&at| !starts_anew(at))
            .filter_map(|at| {
                self.name(at).filter(|_| !self.is_measurement(at) && !self.is_trimming(at))
            })
    }

    /// Whether a name is of what was measured, and no contrast: `the difference in waist-to-hip ratio`,
    /// `the change in HR`, `the duration of effect`.
    pub(super) fn is_measurement(&self, at: usize) -> bool {
        let reach = match self.name(at) {
            Some(name) if name.is_bare_ratio() => 8,
            Some(name)
                if name.is_abbreviation() && (name.is_ratio() || name.is_open_abbreviation()) =>
            {
                2
            }
            _ => return self.is_timed(at),
        };
        self.before(at, reach).take_while(|&at| self.value(at).is_none()).any(|at| {
            let is_change =
                |name: Name| is_effect_noun(&name) || (reach > 2 && name.is_direction());
            self.name(at).is_some_and(|name| !name.is_ratio() && is_change(name))
                && (self.says(at + 1, &["in"]) || (reach == 2 && self.says(at + 1, &["of"])))
        })
    }

    /// Whether a noun only says what was timed: `duration of benefit`, `time to improvement`.
    fn is_timed(&self, at: usize) -> bool {
        let mut words = self.before(at, 4).skip_while(|&at| {
            self.says(at, &["the", "treatment", "clinical", "analgesic", "peak", "maxim*"])
        });
        words.next().zip(words.next()).is_some_and(|(link, noun)| {
            (self.says(link, &["of"]) && self.says(noun, &["duration*", "onset"]))
                || (self.says(link, &["to"]) && self.says(noun, &["time", "times"]))
        }) && !self.name(at).is_some_and(|name| name.is_abbreviation() || name.is_ratio())
    }

    /// Whether a name is that of an effect size which is printed beside another result: `d = 0.4`.
    fn is_trimming(&self, at: usize) -> bool {
        self.spelled(at).len() == 1
            && self.value(at + 2).is_some()
            && !self.after(at + 2, 2).any(|at| self.is_limits(at))
    }

    pub(super) fn compares(&self, at: usize) -> bool {
        self.is_comparative(at)
            || self.says(at, LEADING_COMPARISONS)
            || self.name(at).is_some_and(|name| is_effect_noun(&name))
    }

    pub(super) fn is_comparative(&self, at: usize) -> bool {
        self.name(at).is_some_and(|name| name.is_direction())
            || self.says(at, COMPARISONS)
            || (self.says(at + 1, &["than"])
                && self.spelled(at).ends_with("er")
                && !self.says(at, &["other", "rather"]))
    }

    /// `by 3`, `by an average of 3`, `lost 3`.
    pub(super) fn follows_by(&self, figures: &Figures) -> bool {
        let hedged = |at| {
            at == figures.at
                || self.says(at, &["a", "an", "about", "approximately", "only", "mean", "average"])
        };
        let mut words = self.before(figures.at, 4).take_while(|&at| self.is_word(at));
        words.any(|at| {
            self.says(at, &["by", "lost", "gained", "prevent*", "avert*", "saved"])
                && hedged(at + 1)
        })
    }

    pub(super) fn is_number_needed(&self, figures: &Figures, floor: usize) -> bool {
        let mut near = self.before(figures.at, 20).take_while(|&at| {
            at >= floor
                && !self.name(at).is_some_and(|name| name.is_effect() && !name.is_direction())
        });
        !self.is_set_apart(figures)
            && near.any(|at| {
                self.says(at, &["nnt*", "nnh*"])
                    || (self.says(at, &["number*"]) && self.says(at + 1, &["needed"]))
            })
    }

    /// The noun in `the mean improvement was 12.9` or `a greater decline of 1.06`.
    pub(super) fn stated_change(&self, figures: &Figures) -> Option<usize> {
        let stated = self.before(figures.at, 1).any(|at| {
            matches!(self.kind(at), Some(Kind::Equals | Kind::Preposition))
                && !self.says(at, &["from", "in"])
        });
        // A noun before another result's test is that result's.
        let untested = |&at: &usize| !matches!(self.kind(at), Some(Kind::P(..) | Kind::Spread(..)));
        self.before(figures.at, if stated { 20 } else { 1 }).take_while(untested).find(|&at| {
            let last_word = self.spelled(at).rsplit(' ').next().unwrap_or_default();
            let follows = |words| self.before(at, 1).any(|at| self.says(at, words));
            (is_one_of(last_word, CHANGES)
                && !follows(&["side", "adverse"])
                && !self.is_timed(at)
                && !self.says(at + 1, &["from"]))
                || (self.says(at, &["loss"]) && follows(&["weight", "fat"]))
                || (self.says(at, &["benefit"])
                    && !self.is_timed(at)
                    && (self.says(at + 1, &["of", "was"]) || at + 1 == figures.at))
        })
    }

    /// The word that ends `2 days (95% CI 1 to 3) longer`, or `16% (…) and 5% (…) proportional reductions`.
    pub(super) fn comparison_after(&self, figures: &Figures) -> Option<usize> {
        use Kind::*;
        let last = figures.clauses.end - 1;
        let is_figure = |&at: &usize| {
            self.is_punctuation(at)
                || matches!(self.kind(at), Some(Value(_) | Interval(..) | Range(_) | P(..) | And))
                || (matches!(self.kind(at - 1), Some(And))
                    && self.is_word(at)
                    && self.value(at + 1).is_some())
        };
        let next = self
            .after(last, 16)
            .find(|at| !is_figure(at))
            .filter(|&at| matches!(self.kind(at - 1), Some(Close | Range(_))));
        // After a bracket that holds the value as well, the sentence goes on to other things.
        let words = next
            .filter(|&at| {
                self.end_of_bracket(figures.at, last).is_some()
                    && !self.is_set_apart(figures)
                    && !self.says(at, &["but", "whereas", "while"])
            })
            .into_iter()
            .flat_map(|at| at..at + 4);
        let words = words.take_while(|&at| {
            matches!(self.kind(at), Some(Unknown | Name(_))) || self.is_hyphen(at)
        });
        (figures.at + 1..last).chain(words).find(|&at| {
            // `12% above the limit` is a share, and `4 points above the controls` a difference.
            let placed = self.says(at, &["above", "below", "later"])
                && self.unit(figures).is_some_and(|unit| unit != "%");
            self.is_word(at)
                && (self.is_comparative(at)
                    || (self.unit(figures).is_some() && self.says(at, TRAILING_COMPARISONS))
                    || placed)
                && !self.is_verb_of_share(at, figures.at)
        })
    }
}
