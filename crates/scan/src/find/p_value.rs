//! P values in prose: thresholds, lists, and tests of something other than the estimate beside them.

use std::ops::Range;

use repliq_core::reported::{PValue, Relation};
use repliq_grammar::clause::{Hypothesis, Kind, Labelled};

use super::sentence::Sentence;

/// Verbs that declare a threshold: `was considered significant`, `significance was set at`.
const DECLARES: &[&str] = &[
    "consider*",
    "regarded",
    "deemed",
    "accepted",
    "taken",
    "defined",
    "set",
    "chosen",
    "judged",
    "assumed",
    "declared",
    "used",
    "adopted",
    "required",
    "established",
    "denot*",
    "indicat*",
    "interpreted",
    "determined",
];

/// Words that make the P value after them a threshold.
const CRITERIA: &[&str] =
    &["alpha", "α", "threshold*", "cutoff*", "criterion", "criteria", "power", "if", "will"];

/// Words of a study's plan.
const PLANS: &[&str] = &["power*", "sample", "needed", "required", "designed"];

impl Sentence<'_> {
    /// Whether the P value at `at` is a level that was chosen, and no result.
    pub(super) fn is_threshold(&self, at: usize, p: PValue) -> bool {
        let usual =
            p.exponent != 0 || [0.05, 0.01, 0.1, 0.025, 0.2, 0.25].contains(&p.mantissa.value);
        if p.relation == Relation::Equal && !usual {
            return false;
        }
        let worded = match self.before(at, 2).find(|&at| matches!(self.kind(at), Some(Kind::Open)))
        {
            // `a significance level (P < 0.05)`, `(P < 0.05) was considered significant`.
            Some(open) => {
                let named = p.relation == Relation::Below
                    && self.before(open, 1).any(|at| self.is_level(at));
                named || self.is_declared_after(at + 1, 2)
            }
            None => {
                self.is_declared_after(at, 6) || self.is_declared_before(at) || self.selects(at)
            }
        };
        worded || self.is_legend(at) || (usual && p.mantissa.value <= 0.05 && self.is_of_design(at))
    }

    /// Those of some places that lie in the same phrase as the first.
    fn phrase(&self, places: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
        use Kind::*;
        places.take_while(|&at| {
            !matches!(
                self.kind(at),
                Some(Open | Close | Semicolon | P(..) | Interval(..) | Test(_))
            )
        })
    }

    /// `significance level`, `level of significance`.
    fn is_level(&self, at: usize) -> bool {
        self.says(at, &["level*"])
            && self
                .before(at, 1)
                .chain(self.after(at, 3))
                .any(|at| self.says(at, &["significance"]))
    }

    fn is_declared_after(&self, at: usize, reach: usize) -> bool {
        let after = || self.phrase(self.after(at, 9));
        after().take(reach).any(|at| self.says(at, DECLARES) && !self.spelled(at).ends_with("ing"))
            && after().any(|at| self.says(at, &["significan*"]))
    }

    fn is_declared_before(&self, at: usize) -> bool {
        let before = || self.phrase(self.before(at, 9));
        let declared = before().any(|at| self.says(at, DECLARES))
            && before().any(|at| self.says(at, &["significan*"]));
        // A pain threshold or a muscle's power is an outcome, and a verb or a comma follows it.
        let mut unbroken = before()
            .take(5)
            .take_while(|&at| !matches!(self.kind(at), Some(Kind::Comma | Kind::Name(_))));
        declared || unbroken.any(|at| self.is_level(at) || self.says(at, CRITERIA))
    }

    /// `variables with P < 0.2 were entered into the model`.
    fn selects(&self, at: usize) -> bool {
        self.before(at, 2).any(|at| self.says(at, &["with", "achieving", "having", "at"]))
            && self.phrase(self.after(at, 12)).any(|at| {
                self.says(at, &["entered", "retained", "included", "selected", "removed"])
            })
    }

    /// Whether the P value explains the stars of a table: `* P < 0.05`.
    fn is_legend(&self, at: usize) -> bool {
        let span = self.clauses[at].span;
        let stars = |text: &str| {
            text.chars().rev().take_while(|c| matches!(c, '*' | '†' | '‡' | '∗')).count()
        };
        let before = self.text[self.span.start..span.start].trim_end_matches(' ');
        // The stars of `*p* < .05` are emphasis, and those of `2.2*, p < .05` belong to the number.
        let emphasis = self.spelled(at).contains('*') || self.text[span.end..].starts_with('*');
        stars(before) > 0
            && !emphasis
            && !before
                .trim_end_matches(['*', '†', '‡', '∗'])
                .ends_with(|c: char| c.is_alphanumeric())
    }

    /// Whether the words around `at` say what the study was built to find: `90% power to detect`.
    fn is_of_design(&self, at: usize) -> bool {
        let near = || self.before(at, 40).chain(self.after(at, 30));
        let aims = |at| {
            self.says(at, &["to"])
                && (self.says(at + 1, &["detect"])
                    || (self.says(at + 1, &["show", "demonstrate"])
                        && self.before(at, 2).any(|at| self.says(at, PLANS))))
        };
        near().any(aims) && near().any(|at| self.says(at, PLANS))
    }

    /// What the P value or the statistic at `at` tests.
    pub(super) fn hypothesis(&self, at: usize) -> Hypothesis {
        Labelled::new(self.text, self.clauses, at).hypothesis
    }

    /// The further P values of `P = 0.01, 0.02 and < 0.001, respectively`, each with its clauses.
    pub(super) fn listed_after(&self, at: usize, first: PValue) -> Vec<(Range<usize>, PValue)> {
        let (mut listed, mut last, mut relation) = (Vec::new(), at, first.relation);
        loop {
            let joints = self
                .after(last, 2)
                .take_while(|&at| {
                    matches!(self.kind(at), Some(Kind::Comma | Kind::And | Kind::Semicolon))
                })
                .count();
            let start = last + 1 + joints;
            let (place, own) = match self.kind(start) {
                Some(&Kind::Bound(bound)) => (start + 1, Some(bound)),
                Some(Kind::Equals) if self.spelled(start) == "=" => {
                    (start + 1, Some(Relation::Equal))
                }
                _ => (start, None),
            };
            let value = self
                .value(place)
                .filter(|value| joints > 0 && value.unit.is_none() && value.number.rounding < 0.5);
            let Some(mantissa) = value
                .map(|value| value.number)
                .filter(|number| (0.0..=1.0).contains(&number.value))
            else {
                break;
            };
            // After `P < 0.001`, a bare 0.034 is a value, but a bare 0.01 is another bound.
            let round = [0.05, 0.01, 0.005, 0.001, 0.0001].contains(&mantissa.value);
            relation =
                own.unwrap_or(if round && listed.is_empty() { relation } else { Relation::Equal });
            listed.push((start..place + 1, PValue { mantissa, exponent: 0, relation }));
            last = place;
        }
        let ended = matches!(self.kind(last + 1), None | Some(Kind::Close | Kind::Preposition))
            || last + 2 == self.clauses.len()
            || self.after(last, 2).any(|at| self.says(at, &["resp*"]));
        if ended { listed } else { Vec::new() }
    }
}
