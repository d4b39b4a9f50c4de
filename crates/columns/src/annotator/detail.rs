//! The answers that need more of a row than its z. Each row is read as a single result is.

use repliq_core::assess::{Probabilities, Questions, assess};
use repliq_core::reading::Reading;
use repliq_core::{Error, Repeat, Result};
use repliq_sheets::Block;

use super::outcome::Outcome;
use super::{Annotator, Narrowed};
use crate::columns::Strength;
use crate::output::{Kind, Probability};
use crate::source::Row;

impl Annotator {
    fn is_detail(&self, kind: Kind) -> bool {
        match kind {
            Kind::Llewelyn(_) => self.question(kind).is_none(),
            kind => {
                matches!(
                    kind,
                    Kind::Realistic { .. }
                        | Kind::Interval { .. }
                        | Kind::SampleSize(_)
                        | Kind::Z
                        | Kind::P
                )
            }
        }
    }

    /// Fills in those columns of `numbers`, and marks the rows for which that fails.
    pub(super) fn add_details(&self, block: &Block, rows: &mut Narrowed, numbers: &mut [Vec<f64>]) {
        let kinds = self.request.outputs.iter().map(|output| output.0);
        let mut wanted: Vec<_> =
            kinds.zip(numbers).filter(|(kind, _)| self.is_detail(*kind)).collect();
        if wanted.is_empty() {
            return;
        }
        let mut earlier = std::mem::take(&mut rows.special).into_iter().peekable();
        for index in 0..block.len() {
            let special = earlier.next_if(|row| row.0 == index).map(|row| row.1);
            let was_special = special.is_some();
            let strength = match special {
                None => Strength::plain(0, rows.z[index]),
                Some(Outcome::Answered(strength, _)) => strength,
                Some(unanswered) => {
                    rows.special.push((index, unanswered));
                    continue;
                }
            };
            let shortfall =
                self.fill_row(self.row(block, index), strength.source, &mut wanted).err();
            if shortfall.is_some() || was_special {
                rows.special.push((index, Outcome::Answered(strength, shortfall)));
            }
        }
    }

    /// Fills in all that it can, and gives the first reason why it could not do more.
    fn fill_row(
        &self,
        row: Row<'_>,
        source: usize,
        wanted: &mut [(Kind, &mut Vec<f64>)],
    ) -> Result<()> {
        let reading = self.columns.read(source, row)?;
        let repeat =
            Repeat { relative_size: self.relative_size(row)?, ..self.request.questions.repeat };
        let mut detail = Detail { annotator: self, reading, repeat, answer: None };
        let mut outcome = Ok(());
        for (kind, column) in wanted {
            match detail.value(*kind) {
                Ok(value) => column[row.index] = value.unwrap_or(f64::NAN),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }
}

struct Detail<'a> {
    annotator: &'a Annotator,
    reading: Reading,
    repeat: Repeat,
    /// The whole answer, which is worked out only if it is needed.
    answer: Option<Result<repliq_core::assess::Answer>>,
}

impl Detail<'_> {
    fn value(&mut self, kind: Kind) -> Result<Option<f64>> {
        let (evidence, request) = (&self.reading.evidence, &self.annotator.request);
        let exact_range = request
            .questions
            .range
            .filter(|range| range.low != range.high && request.questions.grid.is_none());
        match (kind, exact_range) {
            (Kind::Z, _) => Ok(Some(evidence.z())),
            (Kind::P, _) => Ok(Some(evidence.p())),
            (Kind::Llewelyn(Probability::InRange), Some(range)) => {
                evidence.probability(range).map(Some)
            }
            (Kind::Interval { high }, _) => {
                evidence.scale_for("interval")?;
                let limits = evidence.interval(request.questions.coverage.deviate());
                Ok(limits.map(|limits| if high { limits.high } else { limits.low }))
            }
            (Kind::SampleSize(by), _) => {
                let size = evidence
                    .size()
                    .ok_or_else(|| Error::incomplete("a sample size needs the original's n"))?;
                let multiple =
                    request.aim.relative_size(self.annotator.forecaster(by), evidence.z());
                Ok(multiple.map(|multiple| (multiple * size).ceil()))
            }
            _ => self.assessed(kind),
        }
    }

    fn assessed(&mut self, kind: Kind) -> Result<Option<f64>> {
        let questions =
            || Questions { repeat: self.repeat, ..self.annotator.request.questions.clone() };
        let answer = self.answer.get_or_insert_with(|| assess(self.reading.clone(), &questions()));
        let answer = answer.as_ref().map_err(Error::clone)?;
        Ok(match (kind, &answer.realistic) {
            (Kind::Llewelyn(of), _) => pick(&answer.llewelyn, of),
            (Kind::Realistic { of, high }, Some(realistic)) => pick(&realistic.probabilities, of)
                .map(|limits| if high { limits.high } else { limits.low }),
            _ => None,
        })
    }
}

fn pick<T: Copy>(probabilities: &Probabilities<T>, of: Probability) -> Option<T> {
    match of {
        Probability::TrueDirection => probabilities.true_direction,
        Probability::SameSign => probabilities.same_sign,
        Probability::Significant => Some(probabilities.significant),
        Probability::InRange => probabilities.in_range,
    }
}
