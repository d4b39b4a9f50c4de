//! The questions that "will it replicate?" can mean, as the rows of a table.

use repliq_core::assess::{Answer, Probabilities};

use crate::words;

/// A question that a probability answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Is the true value on the observed side?
    TrueDirection,
    /// Is it in the user's range?
    InRange,
    /// Will a repeat point the same way?
    SameSign,
    /// Will a repeat be significant, the same way?
    Significant,
}

impl Question {
    /// Every question, in the order that reports ask them.
    pub const ALL: [Self; 4] =
        [Self::TrueDirection, Self::SameSign, Self::Significant, Self::InRange];

    /// Its figure among `probabilities`, if it applies.
    pub fn of<T: Copy>(self, probabilities: &Probabilities<T>) -> Option<T> {
        match self {
            Self::TrueDirection => probabilities.true_direction,
            Self::InRange => probabilities.in_range,
            Self::SameSign => probabilities.same_sign,
            Self::Significant => Some(probabilities.significant),
        }
    }

    /// The statement whose probability is given, in the result's own terms.
    pub fn label(self, answer: &Answer) -> String {
        let (evidence, repeat) = (&answer.evidence, answer.repeat);
        let (measure, a_repeat) =
            (answer.read.quantity.measure.name(), words::a_repeat(answer.repeat_size()));
        match (self, words::side(evidence)) {
            (Self::TrueDirection, Some(side)) => format!("The true {measure} is {side}"),
            (Self::TrueDirection, None) => {
                format!("The true {measure} is in the observed direction")
            }
            (Self::InRange, _) => {
                let range = answer.range.map(|range| words::range(evidence, range));
                format!("The true {measure} is {}", range.unwrap_or_default())
            }
            (Self::SameSign, Some(side)) => format!("{a_repeat} also finds it {side}"),
            (Self::SameSign, None) => format!("{a_repeat} points the same way"),
            (Self::Significant, _) => {
                let was_significant =
                    answer.prior.is_none() && answer.read.z.abs() >= repeat.alpha.critical() - 1e-9;
                let how = if was_significant {
                    " again"
                } else if answer.llewelyn.same_sign.is_some() {
                    " that way"
                } else {
                    ""
                };
                format!("{a_repeat} is significant{how}{}", words::at_level(repeat.alpha))
            }
        }
    }
}
