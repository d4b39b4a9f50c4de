//! Picks out the parts of results in a sentence: estimates, statistics and P values.

use std::ops::Range;

use repliq_core::reported::{PValue, Relation, Sides};
use repliq_grammar::clause::{Family, Hypothesis, Kind, Printed, Spread};

use super::Reading::{self, NoTest, Unread};
use super::figures::Figures;
use super::sentence::Sentence;

const CHECK: &str = "a check of an assumption";

/// A part of a result, with its clauses.
pub(super) struct Item {
    pub clauses: Range<usize>,
    pub part: Part,
}

pub(super) enum Part {
    Estimate(Figures),
    Test(Printed),
    /// A P value, and what it tests.
    P(PValue, Hypothesis),
    /// A P value that is one of a list, or stands for several, and so joins no estimate.
    LoneP(PValue),
    /// Something to list that is no result.
    Listed(Reading),
}

impl From<Figures> for Item {
    fn from(figures: Figures) -> Self {
        Self { clauses: figures.clauses.clone(), part: Part::Estimate(figures) }
    }
}

impl Sentence<'_> {
    /// Fills `items`, in order.
    pub(super) fn items(&self, items: &mut Vec<Item>) {
        items.clear();
        // No value before this clause is still free to be an interval's estimate.
        let mut floor = 0;
        for (at, clause) in self.clauses.iter().enumerate() {
            let alone = |part| Item { clauses: at..at + 1, part };
            if let Some(reading) = self.obstacle(at) {
                items.push(alone(Part::Listed(reading)));
                continue;
            }
            match clause.kind {
                Kind::Interval(..) | Kind::Range(_) => {
                    let Some(figures) = self.with_limits(at, floor) else { continue };
                    floor = at + 1;
                    // It replaces its bare value, and goes before any test that stands within it.
                    let place = items.partition_point(|item| item.clauses.end <= figures.at);
                    let bare = match items.get(place) {
                        Some(Item { part: Part::Estimate(bare), .. }) => bare.at == figures.at,
                        _ => false,
                    };
                    items.splice(place..place + usize::from(bare), [figures.into()]);
                }
                Kind::Value(_) => {
                    let floor = items.last().map_or(0, |item| item.clauses.end);
                    items.extend(self.without_limits(at, floor).map(Item::from));
                }
                Kind::Test(test) if self.is_statistic(at, &test) => {
                    items.push(alone(Part::Test(test)))
                }
                Kind::P(p, _) | Kind::AdjustedP(p) => {
                    let listed = self.listed_after(at, p);
                    let is_lone = !listed.is_empty()
                        || self.before(at, 1).any(|at| self.says(at, &["all", "both", "each"]));
                    items.push(alone(match self.hypothesis(at) {
                        Hypothesis::Assumption => Part::Listed(NoTest(CHECK)),
                        Hypothesis::Effect if is_lone => Part::LoneP(p),
                        hypothesis => Part::P(p, hypothesis),
                    }));
                    items.extend(
                        listed
                            .into_iter()
                            .map(|(clauses, p)| Item { clauses, part: Part::LoneP(p) }),
                    );
                }
                _ => {}
            }
        }
    }

    /// Why a clause that looks like part of a result cannot be one.
    fn obstacle(&self, at: usize) -> Option<Reading> {
        Some(match self.clauses[at].kind {
            Kind::Interval(..)
                if self
                    .before(at, 1)
                    .any(|at| matches!(self.kind(at), Some(Kind::Sides(Sides::One)))) =>
            {
                Unread("the interval is one-sided")
            }
            Kind::Interval(..) if self.follows_aside(at) => {
                NoTest("the interval of a figure that has no sign to repeat")
            }
            Kind::Interval(limits, _)
                if limits.high.rounding >= 0.5 && self.is_split_number(at) =>
            {
                Unread("a space splits a number")
            }
            Kind::IntervalName(level) if self.has_unread_limits(at, level.is_some()) => {
                Unread("the interval's two limits could not be read")
            }
            // A page or line number that has strayed into a statistic leaves two numbers in a row.
            Kind::Test(test)
                if test.df.is_some()
                    && test.value.rounding >= 0.5
                    && self.value(at + 1).is_some() =>
            {
                Unread("two numbers follow the statistic")
            }
            Kind::P(p, _) if p.exponent == 0 && p.mantissa.value > 1.0 => {
                Unread("a P value cannot be above 1")
            }
            Kind::P(..) | Kind::Test(_) if self.is_of_fit(at) => NoTest(CHECK),
            Kind::Spread(Spread::Se, _) if self.follows_unnamed_change(at) => {
                Unread("nothing names the estimate that has this standard error")
            }
            Kind::P(p, _) if self.is_threshold(at, p) => NoTest("a threshold of significance"),
            Kind::AdjustedP(_) if !self.is_only_called_adjusted(at) => {
                Unread("a P value adjusted for many tests does not give the result's own strength")
            }
            Kind::Unknown if self.is_broken_p(at) => Unread("the P value could not be read"),
            _ => return None,
        })
    }

    /// Whether a χ², or the P value after one, stands among the indices of a model's fit, or
    /// a test follows words on that fit.
    fn is_of_fit(&self, at: usize) -> bool {
        let is_chi_square = |at| matches!(self.kind(at), Some(Kind::Test(test)) if test.family == Family::ChiSquare);
        let names_fit = |at: usize| {
            self.says(at, &["fit"])
                && self.before(at, 4).any(|at| self.says(at, &["goodness", "model", "lack"]))
        };
        let is_compared = |at| self.is_comparative(at) || self.says(at, &["improv*", "than"]);
        let mut phrase = self.before(at, 8).take_while(|&at| {
            !matches!(
                self.kind(at),
                Some(Kind::Close | Kind::Semicolon | Kind::And | Kind::Interval(..))
            )
        });
        (phrase.any(names_fit) && !self.before(at, 16).any(is_compared))
            || (self.before(at + 1, 3).any(is_chi_square)
                && self
                    .after(at, 4)
                    .any(|at| self.says(at, &["cfi", "tli", "gfi", "nfi", "rmsea", "srmr"])))
    }

    /// Whether the SE at `at` is all that marks a result: `rose by 0.12 (SE 0.04)`, `was −0.35 (SE 0.10)`.
    fn follows_unnamed_change(&self, at: usize) -> bool {
        let value = self.before(at, 4).find_map(|at| Some((at, self.value(at)?.number.value)));
        let is_change = |(place, value): (usize, f64)| {
            (value < 0.0 || self.before(place, 1).any(|at| self.says(at, &["by"])))
                && self.without_limits(place, 0).is_none()
        };
        value.is_some_and(is_change)
            && !self.after(at, 4).any(|at| {
                self.is_limits(at) || matches!(self.kind(at), Some(Kind::P(..) | Kind::Test(_)))
            })
    }

    /// Tells a statistic from a time `t = 3`, a coordinate `z = 22` or a `z-score < −2`.
    fn is_statistic(&self, at: usize, test: &Printed) -> bool {
        let measured = test.value.rounding < 0.5 && test.relation == Relation::Equal;
        let unit_follows = matches!(self.kind(at + 1), Some(Kind::Unknown));
        test.df.is_some()
            || test.family == Family::ChiSquare
            || (measured && !unit_follows && !self.spelled(at).contains("core"))
    }

    /// In a trial, a P value that is just called adjusted is most often adjusted for covariates.
    fn is_only_called_adjusted(&self, at: usize) -> bool {
        let spelled = self.spelled(at).to_ascii_lowercase();
        spelled.contains("adjusted")
            && !["fdr", "fwe", "bonf", "holm", "q"].iter().any(|method| spelled.contains(method))
    }

    /// Whether a number follows the name of an interval, and no limits do.
    fn has_unread_limits(&self, at: usize, has_level: bool) -> bool {
        use Kind::*;
        let passes = |at: usize| {
            matches!(self.kind(at), Some(Comma | Colon | Open | Equals | Bound(_)))
                || self.says(at, &["upper", "lower", "bound*", "limit", "to", "∞"])
        };
        let first = self.after(at, 5).find(|&at| !passes(at));
        first.is_some_and(|first| {
            self.value(first).is_some_and(|value| has_level || value.number.rounding < 0.5)
                && !self.after(first, 3).any(|at| self.is_limits(at))
        })
    }

    /// Whether the interval at `at` is that of an η², a number needed to treat, or the like.
    fn follows_aside(&self, at: usize) -> bool {
        let last = self.before(at, 3).find(|&at| !self.is_punctuation(at));
        last.is_some_and(|at| {
            matches!(self.kind(at), Some(Kind::Aside | Kind::Heterogeneity))
                && !self.says(at, &["wald*"])
        })
    }

    /// Whether a space has split the number that ends this clause: `0. 03`.
    fn is_split_number(&self, at: usize) -> bool {
        let (clause, rest) =
            (self.spelled(at), &self.text[self.clauses[at].span.end..self.span.end]);
        let digit_after = |gap| {
            rest.strip_prefix(gap)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        clause.ends_with(|c: char| c.is_ascii_digit()) && [". ", " ."].into_iter().any(digit_after)
    }

    fn is_broken_p(&self, at: usize) -> bool {
        matches!(self.kind(at + 1), Some(Kind::Equals | Kind::Bound(_)))
            && self.says(at, &["p"])
            && !self.spelled(at + 1).starts_with(char::is_alphabetic)
    }
}
