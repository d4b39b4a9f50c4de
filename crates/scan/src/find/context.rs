//! An estimate among the names, tests and earlier estimates that bear on it.

use repliq_core::reading::Scales;
use repliq_core::reported::{Measure, PValue, Relation, Reported};
use repliq_grammar::clause::{Kind, Name};

use super::Carried;
use super::figures::Figures;
use super::meaning::Meaning;
use super::sentence::Sentence;

/// How many clauses back a word may stand and still say what an estimate is.
pub(super) const REACH: usize = 70;

/// The last estimate in the sentence, which those after it may take their meaning from.
#[derive(Clone, Copy)]
pub(super) struct Previous {
    pub meaning: Meaning,
    pub percent: bool,
    /// Whether it was read, and as no ratio.
    pub linear: bool,
    /// Whether it was read as a ratio.
    pub ratio: bool,
    /// Whether it had a test of its own.
    pub tested: bool,
    pub end: usize,
}

pub(super) fn is_group_noun(name: &Name) -> bool {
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
    /// Whether unlabelled limits are a confidence interval, and not a range or quartiles.
    pub fn is_confidence_interval(&self) -> bool {
        let Self { sentence, figures, carried, .. } = *self;
        let legend =
            sentence.before(figures.clauses.end, REACH).find_map(|at| match sentence.kind(at)? {
                Kind::Interval(..) | Kind::IntervalName(_) => Some(true),
                Kind::RangeName => Some(false),
                Kind::Name(name) if name.is_median() && at >= figures.clauses.start => Some(false),
                _ => None,
            });
        // Quartiles of a measurement are often centred as a ratio is.
        let is_skewed = sentence.has_own_unit(figures)
            && !sentence.is_percent(figures)
            && figures.shape().settled() == Some(true);
        let (centred, ever_named) =
            (figures.is_centred() && !is_skewed, carried.first_level.is_some());
        let whole = figures.number().is_some_and(|value| value.rounding >= 0.5);
        let named = |wanted: fn(&Name) -> bool| {
            sentence.names_before(figures.at, 0).any(|name| wanted(&name))
        };
        let bracketed = sentence.spelled(figures.clauses.end - 1).starts_with(['(', '[']);
        let is_contrast = |name: Name| {
            name.is_abbreviation() || sentence.spelled(figures.clauses.start).contains("ifference")
        };
        match (figures.name.filter(Name::is_effect), legend) {
            (None, None)
                if bracketed
                    && !whole
                    && self.is_listed()
                    && self.previous.is_some_and(|previous| previous.ratio)
                    && !sentence.has_own_unit(figures) =>
            {
                true
            }
            (_, None) if figures.value.is_some_and(|value| value.fold) => centred,
            (Some(name), _) if name.is_ratio() => {
                legend == Some(true)
                    || centred
                    || (legend.is_none() && !whole && !name.is_bare_ratio())
            }
            (Some(name), Some(false)) => centred && ever_named && is_contrast(name),
            (_, Some(legend)) => {
                legend && (centred || bracketed || !whole) && (bracketed || !self.is_at_a_limit())
            }
            (Some(name), None) => {
                centred && (ever_named || carried.intervals || !name.is_direction())
            }
            (None, None) if named(Name::is_median) || (whole && !sentence.is_percent(figures)) => {
                false
            }
            (None, None) => {
                let follows_effect = self
                    .previous
                    .is_some_and(|previous| matches!(previous.meaning, Meaning::Effect(_)));
                let shown = self.implies_its_p()
                    || self.is_placed_as_an_effect()
                    || (ever_named && (self.is_signed() || self.could_be_carried_ratio()));
                let named_ratio = named(|name| name.is_ratio() && !name.is_bare_ratio());
                (centred
                    && (carried.intervals
                        || named(Name::is_ratio)
                        || follows_effect
                        || (shown && !sentence.is_paired(figures))))
                    || (named_ratio
                        && bracketed
                        && !sentence.is_paired(figures)
                        && self.noun(is_group_noun).is_none()
                        && !sentence.has_own_unit(figures))
            }
        }
    }

    /// Whether the words lead to an effect just here: `likelier (2.0; 1.3–3.2)`,
    /// `22% v 23%; 0.94, 0.78 to 1.14`, `the mean difference at a year was 2.1 (0.3 to 3.9)`.
    fn is_placed_as_an_effect(&self) -> bool {
        let Self { sentence, figures, .. } = *self;
        if sentence.is_set_apart(figures) {
            (self.is_ratio_shaped() && (self.is_tested() || self.speaks_of_chance()))
                || (sentence.follows_groups(figures) && sentence.says(figures.at - 1, &[";"]))
        } else {
            let is_contrast =
                |at| sentence.name(at).is_some() && sentence.spelled(at).contains("ifference");
            sentence.before(figures.at, 1).any(|at| sentence.says(at, &["was", "were"]))
                && sentence.before(figures.at, 20).any(is_contrast)
                && !sentence.is_of_one_arm(figures)
        }
    }

    fn is_at_a_limit(&self) -> bool {
        let ends = self.figures.number().zip(self.figures.limits);
        ends.is_some_and(|(value, limits)| {
            [limits.low.value, limits.high.value].contains(&value.value)
        })
    }

    /// Whether only the marks of a list part it from the last estimate.
    pub fn is_listed(&self) -> bool {
        let Self { sentence, figures, .. } = *self;
        self.previous.is_some_and(|previous| {
            (previous.end..figures.at).all(|at| {
                matches!(sentence.kind(at), Some(Kind::Close | Kind::Comma | Kind::And))
                    || sentence.says(at, &["/", "&"])
            })
        })
    }

    pub fn floor(&self) -> usize {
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

    /// Whether the numbers could be of the measure that a name further off gives.
    pub fn suits(&self, name: &Name) -> bool {
        let Self { sentence, figures, .. } = *self;
        match name.measure(false) {
            _ if name.is_ratio() => {
                let is_count =
                    figures.number().is_some_and(|n| n.rounding >= 0.5 && n.value >= 10.0);
                let is_plain = !sentence.has_own_unit(figures) && (figures.labelled || !is_count);
                !self.is_signed() && (is_plain || sentence.is_percent_ratio(figures))
            }
            _ if name.is_complement() && !name.is_open_abbreviation() => {
                sentence.is_percent(figures)
            }
            Measure::Correlation => figures.number().is_some_and(|r| r.value.abs() <= 1.0),
            _ => true,
        }
    }

    pub fn is_called_a_groups(&self) -> bool {
        self.figures.name.as_ref().is_some_and(is_group_noun)
    }

    /// Whether a limit is below 0, or the value has a plus sign.
    pub fn is_signed(&self) -> bool {
        let Self { sentence, figures, .. } = *self;
        figures.limits.is_some_and(|limits| limits.sorted().0.value < 0.0)
            || sentence.has_plus(figures)
    }

    /// Whether it has a test that could be its own: a P value within 10,000 times what it implies.
    pub fn is_tested(&self) -> bool {
        let is_plausible = |p: PValue| {
            let least =
                PValue { relation: Relation::Above, exponent: p.exponent.saturating_sub(4), ..p };
            p.relation == Relation::Below || p.mantissa.value == 0.0 || self.scales_by(&least).any()
        };
        self.tests.test.is_some() || self.tests.p.is_some_and(is_plausible)
    }

    /// Whether the words deny an effect, and yet the interval lies far from both 0 and 1.
    pub fn belies_a_denial(&self) -> bool {
        self.figures.interval().is_some_and(|i| i.low.value - 1.0 > i.high.value - i.low.value)
            && self.sentence.is_denied(self.figures)
    }

    pub fn implies_its_p(&self) -> bool {
        let is_exact = |p: &PValue| p.relation == Relation::Equal && p.mantissa.value > 0.0;
        let scales = self.tests.p.filter(is_exact).map(|p| self.scales_by(&p)).unwrap_or_default();
        let Self { sentence, figures, .. } = *self;
        scales.linear
            || (scales.ratio && (sentence.is_percent(figures) || !sentence.has_own_unit(figures)))
    }

    pub fn scales_by(&self, p: &PValue) -> Scales {
        self.figures.interval().map(|interval| Scales::by_p(p, interval)).unwrap_or_default()
    }

    pub fn is_compared(&self) -> bool {
        self.sentence.before(self.figures.at, REACH).any(|at| self.sentence.compares(at))
    }

    /// Whether the words before it speak of a risk, odds or how likely something was.
    pub fn speaks_of_chance(&self) -> bool {
        let Self { sentence, figures, .. } = *self;
        sentence.before(figures.at, REACH).chain(sentence.after(figures.clauses.end, 3)).any(|at| {
            sentence.name(at).is_some_and(|name| name.is_chance() && !is_effect_noun(&name))
                || sentence.says(at, &["likel*", "chance*"])
        })
    }

    /// Whether it is centred only as a ratio is, and is too large to be a share and too small to be a titre.
    pub fn is_ratio_shaped(&self) -> bool {
        let Self { sentence, figures, .. } = *self;
        figures.number().is_some_and(|value| (0.4..10.0).contains(&value.value))
            && !sentence.has_own_unit(figures)
            && figures.shape().settled() == Some(true)
    }

    /// Whether the text has named a ratio, and this could be another.
    pub fn could_be_carried_ratio(&self) -> bool {
        let Self { sentence, figures, .. } = *self;
        let near_one = figures.interval().is_some_and(|i| {
            let is_no_share = i.high.value > 1.0
                || (i.high.value > 0.5
                    && sentence.is_set_apart(figures)
                    && self.noun(is_group_noun).is_none());
            is_no_share && i.low.value < 2.0
        });
        self.carried.ratio
            && (self.is_ratio_shaped()
                || (near_one && !sentence.has_own_unit(figures) && figures.shape().ratio))
    }
}
