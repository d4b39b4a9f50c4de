//! Parts a typed effect from the tests of other hypotheses that are printed beside it.

use repliq_core::reported::Span;

use crate::clause::{Clause, Hypothesis, Kind, Labelled};

/// The clauses without the labels of their P values. If they hold an effect, the tests of other
/// hypotheses are taken out too, and the place of the first is given.
pub(super) fn take_out(text: &str, clauses: &[Clause]) -> (Vec<Clause>, Option<Span>) {
    let has_effect = clauses.iter().any(|clause| {
        matches!(clause.kind, Kind::Value(_) | Kind::Count(_) | Kind::Interval(..) | Kind::Range(_))
    });
    let (mut kept, mut other, mut in_other_test) = (clauses.to_vec(), None, false);
    for (at, clause) in clauses.iter().enumerate() {
        let is_p = match clause.kind {
            Kind::P(..) => true,
            Kind::Test(_) => false,
            Kind::Df(_) if in_other_test => {
                kept[at].kind = Kind::Filler;
                continue;
            }
            kind => {
                in_other_test &= kind.is_punctuation();
                continue;
            }
        };
        let Labelled { hypothesis, clauses: label } = Labelled::new(text, clauses, at);
        let is_other = match hypothesis {
            Hypothesis::Effect => is_p && in_other_test,
            Hypothesis::Other | Hypothesis::Assumption => is_p,
            Hypothesis::Heterogeneity | Hypothesis::Unclear => true,
        };
        in_other_test = has_effect && is_other && !is_p;
        let names_effect =
            label.end < clauses.len() && matches!(clauses[label.end].kind, Kind::Value(_));
        for (place, word) in kept.iter_mut().enumerate().take(label.end).skip(label.start) {
            let dropped = match word.kind {
                Kind::Name(_) => place > at && !names_effect,
                Kind::Unknown | Kind::Versus => {
                    is_other || (place > at && matches!(clauses[at + 1].kind, Kind::Preposition))
                }
                _ => has_effect && is_other,
            };
            if dropped {
                word.kind = Kind::Filler;
            }
        }
        other = other.or((has_effect && is_other).then_some(clause.span));
    }
    (kept, other)
}
