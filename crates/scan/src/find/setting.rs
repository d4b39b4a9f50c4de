//! How an estimate stands among the other figures of its sentence: apart, in a pair, or after a count.

use repliq_core::reported::Number;
use repliq_grammar::clause::Kind;

use super::figures::Figures;
use super::sentence::Sentence;

impl Sentence<'_> {
    pub(super) fn unit(&self, figures: &Figures) -> Option<&str> {
        let span = figures
            .value
            .and_then(|value| value.unit)
            .or(figures.limits.and_then(|limits| limits.unit))?;
        Some(self.unit_at(span))
    }

    pub(super) fn is_percent(&self, figures: &Figures) -> bool {
        self.unit(figures) == Some("%")
    }

    /// Whether it has a unit that no ratio could have, as it could `per SD` or `per 10 mg`.
    pub(super) fn has_own_unit(&self, figures: &Figures) -> bool {
        self.unit(figures).is_some_and(|unit| !unit.starts_with("per ") || unit.contains("00"))
    }

    pub(super) fn has_plus(&self, figures: &Figures) -> bool {
        self.spelled(figures.at).starts_with('+')
            && self.before(figures.at, 1).all(|at| {
                !self.is_word(at) || self.clauses[at].span.end < self.clauses[figures.at].span.start
            })
    }

    /// Whether it is in per cent, and could be a part of a whole.
    pub(super) fn could_be_share(&self, figures: &Figures) -> bool {
        self.is_percent(figures)
            && figures.interval().is_some_and(|i| i.low.value >= 0.0 && i.high.value <= 100.0)
    }

    /// `86 (38%, 95% CI …)`, `45% (80/178; 95% CI …)`, `in 25% (95% CI …)`, `25% (95% CI …) of women`.
    pub(super) fn is_counted(&self, figures: &Figures) -> bool {
        let Figures { at, clauses, .. } = figures;
        let is_count = |at: usize| match self.kind(at) {
            Some(Kind::Value(value)) => {
                value.number.rounding >= 0.5 && value.unit.is_none() && !self.is_label(at)
            }
            kind => matches!(kind, Some(Kind::Count(_) | Kind::Size(..))),
        };
        let follows_count =
            *at >= 2 && matches!(self.kind(at - 1), Some(Kind::Open)) && is_count(at - 2);
        let next =
            self.after(clauses.end - 1, 2).find(|&at| !matches!(self.kind(at), Some(Kind::Close)));
        let is_part = |at| self.says(at, &["of"]);
        self.could_be_share(figures)
            && !self.follows_groups(figures)
            && (follows_count
                || (*at..clauses.end).any(|at| matches!(self.kind(at), Some(Kind::Count(_))))
                || self.before(*at, 1).any(|at| self.says(at, &["in"]))
                || is_part(at + 1)
                || next.is_some_and(is_part))
    }

    /// Whether a bracket or a semicolon, and at most one label, set the estimate apart from the running text.
    pub(super) fn is_set_apart(&self, figures: &Figures) -> bool {
        let opens = |at| matches!(self.kind(at), Some(Kind::Open | Kind::Semicolon));
        let mut before = self.before(figures.clauses.start, 3);
        match (before.next(), before.next(), before.next()) {
            (Some(at), ..) if opens(at) => true,
            (Some(sign), Some(_), Some(at)) => self.says(sign, &["=", ":", ","]) && opens(at),
            _ => false,
        }
    }

    /// Whether it is one of two figures that are compared.
    pub(super) fn is_paired(&self, figures: &Figures) -> bool {
        self.figure_before_versus(figures.at).is_some()
            || self.precedes_versus(figures.clauses.end - 1)
            || self.precedes_than(figures)
    }

    /// Whether it comes just after two figures that are compared: `48% vs 30%; 18%, 95% CI …`.
    pub(super) fn follows_groups(&self, figures: &Figures) -> bool {
        self.before(figures.at, 10).any(|at| matches!(self.kind(at), Some(Kind::Versus)))
            && !self.is_paired(figures)
    }

    /// The place of the figure that a value is compared with, if the value is the second of two.
    pub(super) fn figure_before_versus(&self, at: usize) -> Option<usize> {
        let labelled =
            self.before(at, 1).any(|at| matches!(self.spelled(at), ":" | "=" | ";" | ","));
        let joint = self
            .before(at - usize::from(labelled), 4)
            .find(|&at| !matches!(self.kind(at), Some(Kind::Unknown | Kind::Filler)))
            .filter(|&at| matches!(self.kind(at), Some(Kind::Versus)))?;
        // In `10 mg vs placebo: 1.5 (…)` the words name a contrast.
        let reach = if labelled && self.says(at - 1, &[";", ","]) { 2 } else { 8 };
        self.before(joint, reach)
            .find(|&at| self.is_limits(at) || (!labelled && self.value(at).is_some()))
    }

    /// Whether the figure that ends at `at` is the first of two that are compared.
    pub(super) fn precedes_versus(&self, at: usize) -> bool {
        use Kind::*;
        let joint = self
            .after(at, 9)
            .find(|&at| {
                !self.is_word(at) && !matches!(self.kind(at), Some(Close | Comma | Semicolon))
            })
            .filter(|&at| matches!(self.kind(at), Some(Versus)));
        joint.is_some_and(|joint| {
            self.value(joint + 1).is_some() || self.labels_a_figure(joint, joint <= at + 2)
        })
    }

    /// The first of `faster (650 ms, 95% CI …) than new ones (700 ms, 95% CI …)`.
    fn precedes_than(&self, figures: &Figures) -> bool {
        let than = figures.clauses.end + 1;
        self.says(than, &["than"]) && self.is_set_apart(figures) && self.labels_a_figure(than, true)
    }

    /// Whether the words after a clause lead straight to a value with limits. A comma or a
    /// semicolon may end them only if the clause `is_close` behind other limits.
    fn labels_a_figure(&self, at: usize, is_close: bool) -> bool {
        let next = self
            .after(at, 7)
            .find(|&at| !self.is_word(at) || self.name(at).is_some_and(|name| name.is_effect()));
        let value = next.map(|at| {
            at + usize::from(
                self.says(at, &["(", "[", ":"]) || (is_close && self.says(at, &[";", ","])),
            )
        });
        value.is_some_and(|at| {
            self.value(at).is_some() && self.after(at, 3).any(|at| self.is_limits(at))
        })
    }

    pub(super) fn is_limits(&self, at: usize) -> bool {
        matches!(self.kind(at), Some(Kind::Interval(..) | Kind::Range(_)))
    }

    /// Whether the next in its list has a limit below 0: `in A (4.8% [2.9 to 6.8]) and B (−3.1% […])`.
    pub(super) fn precedes_signed(&self, figures: &Figures) -> bool {
        let mut listed = false;
        for at in self.after(figures.clauses.end - 1, 16) {
            match self.clauses[at].kind {
                Kind::Interval(limits, _) | Kind::Range(limits) => {
                    let value = self.before(at, 2).find_map(|at| self.value(at));
                    return listed
                        && limits.sorted().0.value < 0.0
                        && value.is_some_and(|value| value.percent == self.is_percent(figures));
                }
                Kind::Name(name) if name.is_effect() => break,
                Kind::Versus | Kind::Equals => break,
                Kind::And => listed = true,
                _ => {}
            }
        }
        false
    }

    /// Whether the interval is called that of a difference, or is centred on the gap between two values before it.
    pub(super) fn is_difference(&self, figures: &Figures) -> bool {
        let Some(limits) = figures.limits else { return false };
        let middle =
            Number { value: f64::midpoint(limits.low.value, limits.high.value), ..limits.low };
        let (gap, percent) = (figures.number().unwrap_or(middle), self.is_percent(figures));
        let values = self
            .before(figures.at, 24)
            .filter_map(|at| Some((at, self.value(at)?)))
            .filter(|(_, value)| value.percent || (!percent && value.number.rounding < 0.5));
        let mut values = values.map(|(at, value)| (at, value.number));
        let matches = values.next().zip(values.next()).is_some_and(|((second, a), (first, b))| {
            (first..second)
                .any(|at| self.is_word(at) || matches!(self.kind(at), Some(Kind::Versus)))
                && ((a.value - b.value).abs() - gap.value.abs()).abs()
                    <= a.rounding.min(b.rounding) + gap.rounding
        });
        self.is_called_a_difference(figures)
            || (matches
                && figures
                    .value
                    .is_none_or(|_| self.is_set_apart(figures) || self.follows_groups(figures)))
    }

    /// `95% CI for the difference, 1 to 13`.
    pub(super) fn is_called_a_difference(&self, figures: &Figures) -> bool {
        self.spelled(figures.clauses.end - 1).contains("ifference")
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
