//! Turns of phrase around an estimate that say whether it compares anything.

use repliq_core::reported::Number;
use repliq_grammar::clause::{Kind, Name};

use super::figures::Figures;
use super::meaning::REACH;
use super::sentence::Sentence;

/// Words that compare, beside those that the grammar knows as the names of a rise or a fall.
#[rustfmt::skip]
const COMPARISONS: &[&str] = &[
    "greater", "less", "larger", "smaller", "longer", "shorter", "better", "worse", "faster", "slower",
    "earlier", "heavier", "lighter", "improvement*", "gain*", "loss", "reduc*", "increas*", "decreas*",
    "differ*", "chang*", "superior*", "favo*", "excess", "additional", "extra", "saving*", "interaction*",
    "exceeded", "outperform*", "prolong*", "enhanced", "halv*", "doubl*", "tripl*",
    "boost*", "cut",
];

/// Words that compare only when they come before the estimate.
const LEADING_COMPARISONS: &[&str] =
    &["improv*", "lost", "benefit*", "associated", "likely", "effect*", "predict*"];

/// Words that compare only when they follow the estimate.
const TRAILING_COMPARISONS: &[&str] = &["further", "farther", "sooner"];

/// Nouns whose value is a change.
#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "improvement*", "gain*", "loss", "reduction*", "decline", "increase", "decrease", "gap", "advantage",
    "effect", "effects", "shift", "contrast", "Δ*", "∆*",
];

/// Words for a change that the grammar knows as neither a rise nor a fall.
#[rustfmt::skip]
const OTHER_CHANGES: &[&str] = &[
    "improved", "improves", "better", "worse*", "longer", "gained", "grew", "changed", "differed",
    "prolonged", "extended", "enhanced", "exceeded",
];

/// Words that deny an effect.
const DENIALS: &[&str] = &[
    "no",
    "not",
    "neither",
    "nor",
    "without",
    "similar",
    "comparable",
    "unchanged",
    "unaltered",
    "little",
    "unaffected",
];

impl Sentence<'_> {
    /// The name that a word of comparison is, or stands for.
    pub(super) fn comparison(&self, at: usize) -> Option<Name> {
        self.name(at)
            .or(self
                .says(at, &["less", "smaller", "lighter", "sooner", "earlier", "below"])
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
        let Some((value, limits)) = figures.number().zip(figures.limits) else { return false };
        if let Some(unit) = self.unit(figures) {
            return unit == "pp" || unit.starts_with("percentage");
        }
        let (shape, (low, high)) = (figures.shape(), limits.sorted());
        let spans_one = low.value < 1.0 && high.value > 1.0;
        (shape.ratio && high.value > 1.0 && value.value < 5.0 && self.is_initialled(figures))
            || (shape.ratio && spans_one && self.is_denied(figures))
    }

    /// Whether its label is an unknown abbreviation that may end in "ratio": `WR 1.28`.
    fn is_initialled(&self, figures: &Figures) -> bool {
        let label = self
            .before(figures.at, 2)
            .find(|&at| !matches!(self.kind(at), Some(Kind::Equals | Kind::Colon | Kind::Comma)));
        label
            .map(|at| self.spelled(at))
            .is_some_and(|label| label.len() <= 4 && label.ends_with('R') && !label.ends_with("IR"))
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
            .take_while(|&at| !self.says(at, &["but", "whereas", "while", "although"]))
            .any(|at| {
                self.says(at, DENIALS)
                    || (matches!(self.kind(at), Some(Kind::Verdict)) && self.says(at, &["n*"]))
            })
    }

    /// The names before a clause and not before `floor`, nearest first.
    pub(super) fn names_before(&self, at: usize, floor: usize) -> impl Iterator<Item = Name> {
        self.before(at, REACH.min(at.saturating_sub(floor))).filter_map(|at| self.name(at))
    }

    pub(super) fn unit(&self, figures: &Figures) -> Option<&str> {
        let span = figures
            .value
            .and_then(|value| value.unit)
            .or(figures.limits.and_then(|limits| limits.unit))?;
        Some(repliq_grammar::clause::unit_name(self.text, span))
    }

    pub(super) fn is_percent(&self, figures: &Figures) -> bool {
        self.unit(figures) == Some("%")
    }

    pub(super) fn compares(&self, at: usize) -> bool {
        self.is_comparative(at) || self.says(at, LEADING_COMPARISONS)
    }

    fn is_comparative(&self, at: usize) -> bool {
        self.name(at).is_some_and(|name| name.is_direction()) || self.says(at, COMPARISONS)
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

    /// `the mean improvement was 12.9`, `a greater decline of 1.06`.
    pub(super) fn states_a_change(&self, figures: &Figures) -> bool {
        let stated = self
            .before(figures.at, 1)
            .any(|at| matches!(self.kind(at), Some(Kind::Equals | Kind::Preposition)));
        // A noun before another result's test is that result's.
        let untested = |&at: &usize| !matches!(self.kind(at), Some(Kind::P(..) | Kind::Spread(..)));
        stated
            && self.before(figures.at, 20).take_while(untested).any(|at| {
                self.says(at, CHANGES)
                    || (self.says(at, &["benefit"]) && self.says(at + 1, &["of", "was"]))
            })
    }

    /// Whether a bracket or a semicolon, and at most one label, set the estimate apart from the running text.
    pub(super) fn is_set_apart(&self, figures: &Figures) -> bool {
        let opens = |at| matches!(self.kind(at), Some(Kind::Open | Kind::Semicolon));
        let mut before = self.before(figures.clauses.start, 3);
        match (before.next(), before.next(), before.next()) {
            (Some(at), ..) if opens(at) => true,
            (Some(sign), Some(_), Some(at)) => {
                matches!(self.kind(sign), Some(Kind::Equals | Kind::Colon)) && opens(at)
            }
            _ => false,
        }
    }

    /// Whether it is one of two figures that are compared.
    pub(super) fn is_paired(&self, figures: &Figures) -> bool {
        self.follows_versus(figures.at, 0)
            || self.precedes_versus(figures.clauses.end - 1)
            || self.precedes_than(figures)
    }

    /// The first of `faster (650 ms, 95% CI …) than new ones (700 ms, 95% CI …)`.
    fn precedes_than(&self, figures: &Figures) -> bool {
        let than = figures.clauses.end + 1;
        self.says(than, &["than"])
            && self.is_set_apart(figures)
            && self.after(than, 6).find(|&at| !self.is_word(at)).is_some_and(|open| {
                matches!(self.kind(open), Some(Kind::Open)) && self.value(open + 1).is_some()
            })
    }

    /// Whether the interval is called that of a difference, or is centred on the gap between two values before it.
    pub(super) fn is_difference(&self, figures: &Figures) -> bool {
        let Some(limits) = figures.limits else { return false };
        let middle =
            Number { value: f64::midpoint(limits.low.value, limits.high.value), ..limits.low };
        let (gap, percent) = (figures.number().unwrap_or(middle), self.is_percent(figures));
        let values = self
            .before(figures.at, 24)
            .filter_map(|at| self.value(at))
            .filter(|value| value.percent || (!percent && value.number.rounding < 0.5));
        let mut values = values.map(|value| value.number);
        let matches = values.next().zip(values.next()).is_some_and(|(a, b)| {
            ((a.value - b.value).abs() - gap.value.abs()).abs()
                <= a.rounding.min(b.rounding) + gap.rounding
        });
        self.is_called_a_difference(figures)
            || (matches && figures.value.is_none_or(|_| self.is_set_apart(figures)))
    }

    /// `95% CI for the difference, 1 to 13`.
    pub(super) fn is_called_a_difference(&self, figures: &Figures) -> bool {
        self.spelled(figures.clauses.end - 1).contains("ifference")
    }

    /// The word that ends `2 days (95% CI 1 to 3) longer`, or `16% (…) and 5% (…) proportional reductions`.
    pub(super) fn comparison_after(&self, figures: &Figures) -> Option<usize> {
        use Kind::*;
        let last = figures.clauses.end - 1;
        let is_figure = |&at: &usize| {
            self.is_punctuation(at)
                || matches!(self.kind(at), Some(Value(_) | Interval(..) | Range(_) | P(..) | And))
        };
        let next = self
            .after(last, 16)
            .find(|at| !is_figure(at))
            .filter(|&at| matches!(self.kind(at - 1), Some(Close | Range(_))));
        // After a bracket that holds the value as well, the sentence goes on to other things.
        let words =
            next.filter(|_| !self.is_set_apart(figures)).into_iter().flat_map(|at| at..at + 3);
        let words = words.take_while(|&at| matches!(self.kind(at), Some(Unknown | Name(_))));
        (figures.at + 1..last).chain(words).find(|&at| {
            // `12% above the limit` is a share, and `4 points above the controls` a difference.
            let placed = self.says(at, &["above", "below", "later"])
                && self.unit(figures).is_some_and(|unit| unit != "%");
            self.is_word(at)
                && (self.is_comparative(at) || self.says(at, TRAILING_COMPARISONS) || placed)
                && !self.is_verb_of_share(at, figures.at)
        })
    }

    /// Whether the words after an estimate tie it to one arm: `12 (95% CI 8 to 17) in the control group`.
    pub(super) fn is_of_one_arm(&self, figures: &Figures) -> bool {
        let words = self
            .after(figures.clauses.end - 1, 8)
            .skip_while(|&at| matches!(self.kind(at), Some(Kind::Close)));
        let mut words =
            words.take_while(|&at| self.is_word(at) || matches!(self.kind(at), Some(Kind::Comma)));
        words.next().is_some_and(|at| self.says(at, &["in", "for", "with", "among"]))
            && words.any(|at| self.says(at, &["group*", "arm*", "control*", "placebo"]))
    }
}
