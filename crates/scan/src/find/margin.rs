//! The margin of non-inferiority that a sentence states for its one estimate.

use repliq_core::reported::{Effect, Estimate, Measure, Span};
use repliq_grammar::clause::Quantity;

use super::sentence::Sentence;
use super::{Caution, Finding, Reading};

impl Sentence<'_> {
    /// Gives the margin to the sentence's estimate, if it has only one and the margin's side is plain.
    pub(super) fn apply_margin(&self, findings: &mut [Finding]) {
        let mut estimates = findings.iter_mut().filter_map(|finding| match &finding.reading {
            Reading::Result(result) => match &result.effect {
                Some(Effect::Estimate(estimate)) => {
                    Some((estimate, finding.span, &mut finding.cautions))
                }
                _ => None,
            },
            _ => None,
        });
        if let (Some((estimate, span, cautions)), None) = (estimates.next(), estimates.next()) {
            cautions.extend(self.margin_of(estimate, span).map(Caution::Margin));
        }
    }

    fn margin_of(&self, estimate: &Estimate, span: Span) -> Option<f64> {
        let (interval, text) = (estimate.interval?, &self.text[self.span.start..self.span.end]);
        (text.contains("margin") && text.contains("nferior")).then_some(())?;
        let Quantity { number, unit, .. } = self.stated_margin(span)?;
        let margin = number.value;
        if estimate.measure.is_ratio() {
            let is_plain = unit.is_none() && estimate.unit.is_none();
            return (is_plain && (0.3..3.5).contains(&margin) && margin != 1.0).then_some(margin);
        }
        use Measure::{Difference, MeanDifference, RiskDifference};
        // A word may have given the estimate its sign, and then the margin's could be either.
        let printed = estimate.value?.span.map(|span| &self.text[span.start..span.end])?;
        let is_as_printed =
            estimate.value?.value >= 0.0 || !printed.starts_with(|c: char| c.is_ascii_digit());
        let widths = margin.abs() / (interval.high.value - interval.low.value);
        let fits = matches!(estimate.measure, Difference | MeanDifference | RiskDifference)
            && is_as_printed
            && (0.1..5.0).contains(&widths);
        fits.then_some(())?;
        (margin < 0.0 || text.contains("upper")).then_some(margin)
    }

    /// `margin of −10 points`, `the 1.3 noninferiority margin`, unless a conjunction parts it from the
    /// result at `span`, which may then be of another outcome.
    fn stated_margin(&self, span: Span) -> Option<Quantity> {
        let word = (0..self.clauses.len()).find(|&at| self.says(at, &["margin"]))?;
        let result = self.clauses.partition_point(|clause| clause.span.start < span.start);
        let mut between = word.min(result)..word.max(result);
        let is_outside = |at: usize| !(span.start..span.end).contains(&self.clauses[at].span.start);
        (!between.any(|at| {
            is_outside(at)
                && self.says(at, &["and", "but", "whereas", "while", "although", "with", ";"])
        }))
        .then_some(())?;
        let links = |at: usize| self.says(at, &["of", "was", "=", ":", ",", "("]);
        let after = self.after(word, 2).find(|&at| !links(at));
        let before = self.before(word, 7).find(|&at| !self.is_word(at) && !self.is_hyphen(at));
        after.and_then(|at| self.value(at)).or(before.and_then(|at| self.value(at)))
    }
}
