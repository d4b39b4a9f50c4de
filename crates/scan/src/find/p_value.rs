//! P values in prose: thresholds, lists, and tests of something other than the estimate beside them.

use std::ops::Range;

use repliq_core::reported::{PValue, Relation};
use repliq_grammar::clause::{Hypothesis, Kind, Labelled};

use super::sentence::Sentence;

/// Verbs that declare a threshold: `was considered significant`, `significance was set at`.
#[rustfmt::skip]
const DECLARES: &[&str] = &[
    "consider*", "regarded", "deemed", "accepted", "taken", "defined", "set", "chosen", "judged", "assumed",
    "declared", "used", "adopted", "required", "established", "denot*", "indicat*", "interpreted",
    "determined", "as", "being",
];

/// How the words start that say what was done with the data.
#[rustfmt::skip]
const PROCEDURES: &[&str] = &[
    "used", "performed", "analy*", "tested", "computed", "calculated", "applied", "conducted", "employed",
    "compared", "evaluated", "assessed", "submitted", "subjected", "carried", "adopted", "set",
];

/// Words that tell of a finding, beside those that compare.
#[rustfmt::skip]
const FINDINGS: &[&str] = &[
    "significantly", "show*", "reveal*", "found", "observed", "demonstrat*", "indicated", "confirm*",
    "better", "worse", "greater", "less", "longer", "superior", "improved",
    "similar", "associated", "correlated", "no", "not", "only",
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
                    && (self.before(open, 1).any(|at| self.is_level(at))
                        || self.restates_level(open, p));
                named || self.is_declared_after(at + 1, 2)
            }
            None => {
                self.is_declared_after(at, 6) || self.is_declared_before(at) || self.selects(at)
            }
        };
        let is_level =
            usual && p.exponent == 0 && p.relation != Relation::Above && p.mantissa.value >= 0.01;
        worded
            || self.is_legend(at)
            || (usual && p.mantissa.value <= 0.05 && self.is_of_design(at))
            || (is_level && self.is_of_methods(at))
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
        // `with the significant level`, but not `rose to a significant level`.
        let is_chosen = || {
            self.before(at, 1).any(|at| self.says(at, &["significant"]))
                && self.before(at, 3).any(|at| self.says(at, &["with"]))
                && self.says(at, &["level"])
        };
        self.says(at, &["level*"])
            && (is_chosen()
                || self
                    .before(at, 1)
                    .chain(self.after(at, 3))
                    .any(|at| self.says(at, &["significance"])))
    }

    /// `a significance level of 5% (P < 0.05)`.
    fn restates_level(&self, open: usize, p: PValue) -> bool {
        let percent =
            self.before(open, 1).find_map(|at| self.value(at)).filter(|value| value.percent);
        percent.is_some_and(|percent| percent.number.value / 100.0 == p.mantissa.value)
            && self.before(open, 7).any(|at| self.is_level(at))
    }

    fn is_declared_after(&self, at: usize, reach: usize) -> bool {
        let after = || self.phrase(self.after(at, 9));
        // `with P < 0.05 indicating significance`, but not `P < 0.05, indicating a significant fall`.
        let is_aside = self.before(at, 3).any(|at| self.says(at, &["with"]));
        let declares =
            |at| self.says(at, DECLARES) && (is_aside || !self.spelled(at).ends_with("ing"));
        // `P < 0.05 was significant`, as a sentence's subject.
        let is_subject = self.before(at, 2).all(|at| self.says(at, &["a", "the"]))
            && self.says(at + 1, &["was", "is", "were"]);
        (is_subject || after().take(reach).any(declares))
            && after().any(|at| self.says(at, &["significan*"]))
    }

    fn is_declared_before(&self, at: usize) -> bool {
        let before = || self.phrase(self.before(at, 9));
        let declared = before()
            .any(|at| self.says(at, DECLARES) && !self.says(at, &["as", "being"]))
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
        // One that has a bracket to itself reports a result: `fell (*P < 0.05 vs control)`.
        let is_reported = || {
            self.before(at, 8).any(|at| matches!(self.kind(at), Some(Kind::Open)))
                && !self
                    .before(at, 2)
                    .chain(self.after(at, 2))
                    .any(|at| matches!(self.kind(at), Some(Kind::P(..))))
        };
        stars(before) > 0
            && !is_reported()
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

    /// Whether its sentence says what was done, and nothing of what was found: `ANOVA was used (P < 0.05)`.
    fn is_of_methods(&self, at: usize) -> bool {
        let is_procedure = |at: usize| {
            matches!(self.kind(at), Some(Kind::Equals))
                && self.says(at, &["was", "were"])
                && self.after(at, 2).any(|at| self.says(at, PROCEDURES))
        };
        let is_finding = |place: usize| match self.kind(place) {
            Some(Kind::Name(name)) => {
                name.is_direction() && !self.spelled(place).ends_with(['n', 's'])
            }
            Some(Kind::Value(value)) => value.number.rounding < 0.5 && value.unit.is_some(),
            Some(Kind::P(..)) => place != at,
            Some(Kind::Spread(..) | Kind::Interval(..) | Kind::Test(_)) => true,
            _ => self.says(place, FINDINGS) || self.says(place + 1, &["than"]),
        };
        self.before(at, 50).any(is_procedure)
            && !self.before(at, 70).chain(self.after(at, 30)).any(is_finding)
    }

    /// What the P value or the statistic at `at` tests.
    pub(super) fn hypothesis(&self, at: usize) -> Hypothesis {
        Labelled::new(self.text, self.clauses, at).hypothesis
    }

    /// Whether heterogeneity here is between studies, and not between the subgroups of one.
    pub(super) fn is_of_pooling(&self) -> bool {
        self.clauses.iter().any(|clause| matches!(clause.kind, Kind::Heterogeneity))
            || self.follows_talk_of(&["eta-analy", "etaanaly", "ooled", "andom-effect", "ochrane"])
            || (0..self.clauses.len()).any(|at| self.says(at, &["studies", "trials"]))
    }

    /// Whether a P value is significant, which the test of an I² below 15% just before it cannot be.
    pub(super) fn is_too_small_for_its_index(&self, at: usize, p: PValue) -> bool {
        let index =
            self.before(at, 4).find(|&at| matches!(self.kind(at), Some(Kind::Heterogeneity)));
        let percent = index.and_then(|at| self.spelled(at).strip_suffix('%')?.rsplit('=').next());
        percent.and_then(|percent| percent.trim().parse().ok()).is_some_and(|i2: f64| i2 < 15.0)
            && p.relation != Relation::Above
            && (p.exponent < 0 || p.mantissa.value <= 0.05)
    }

    /// The further P values of `P = 0.01, 0.02 and < 0.001, respectively`, each with its clauses.
    pub(super) fn listed_after(&self, at: usize, first: PValue) -> Vec<(Range<usize>, PValue)> {
        let (mut listed, mut last, mut relation) = (Vec::new(), at, first.relation);
        loop {
            // The label in `P = 0.03 for pain and 0.01 for sleep`.
            let label = self
                .after(last, 6)
                .take_while(|&at| self.is_word(at) && !matches!(self.kind(at), Some(Kind::And)))
                .count();
            let label = if self.says(last + 1, &["for"]) { label } else { 0 };
            let joints = self
                .after(last + label, 2)
                .take_while(|&at| {
                    matches!(self.kind(at), Some(Kind::Comma | Kind::And | Kind::Semicolon))
                })
                .count();
            let start = last + label + 1 + joints;
            let (place, own) = match self.kind(start) {
                Some(&Kind::Bound(bound)) => (start + 1, Some(bound)),
                Some(Kind::Equals) if self.spelled(start) == "=" => {
                    (start + 1, Some(Relation::Equal))
                }
                _ => (start, None),
            };
            let value = self.value(place).filter(|value| {
                joints > 0
                    && (label == 0 || self.says(place + 1, &["for"]))
                    && value.unit.is_none()
                    && value.number.rounding < 0.5
            });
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
