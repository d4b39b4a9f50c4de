//! The answers that need more of a row than its z. Each is put to the row's evidence.

use repliq_core::assess::{Probabilities, Questions, Realistic, assess};
use repliq_core::evidence::{Evidence, Limits};
use repliq_core::reading::Reading;
use repliq_core::{Error, Repeat, Result};
use repliq_sheets::Block;

use super::outcome::Outcome;
use super::{Annotator, Narrowed};
use crate::output::{Kind, Probability};
use crate::source::Row;
use crate::strength::Strength;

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
        let questions = &self.request.questions;
        let is_light = questions.grid.is_none()
            && questions.range.is_none_or(|range| range.low != range.high)
            && !wanted.iter().any(|(kind, _)| matches!(kind, Kind::SampleSize(_)));
        let needs_only_z = questions.range.is_none()
            && wanted.iter().all(|(kind, _)| matches!(kind, Kind::Realistic { .. }));
        let quick = self.columns.sources[0].1.as_ref();
        let quick = quick.and_then(|quick| quick.evidence(block, self.columns.decimal));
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
            let evidence = match &quick {
                _ if was_special || !is_light => None,
                Some(evidence) => evidence(index),
                None => needs_only_z.then(|| Evidence::normal(strength.z, 1.0).ok()).flatten(),
            };
            let row = self.row(block, index);
            let shortfall = self.fill_row(row, strength.source, evidence, &mut wanted).err();
            if shortfall.is_some() || was_special {
                rows.special.push((index, Outcome::Answered(strength, shortfall)));
            }
        }
    }

    /// Fills in all that it can, and gives the first reason why it could not do more. The row is
    /// read in full unless its `evidence` is given.
    fn fill_row(
        &self,
        row: Row<'_>,
        source: usize,
        evidence: Option<Evidence>,
        wanted: &mut [(Kind, &mut Vec<f64>)],
    ) -> Result<()> {
        let evidence = match evidence {
            Some(evidence) => evidence,
            None => self.columns.read(source, row)?.evidence,
        };
        let repeat =
            Repeat { relative_size: self.relative_size(row)?, ..self.request.questions.repeat };
        let mut detail = Detail { annotator: self, evidence: &evidence, repeat, realistic: None };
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
    evidence: &'a Evidence,
    repeat: Repeat,
    /// These are worked out together, when the first is needed.
    realistic: Option<Probabilities<Limits>>,
}

impl Detail<'_> {
    fn value(&mut self, kind: Kind) -> Result<Option<f64>> {
        let (evidence, request) = (self.evidence, &self.annotator.request);
        let Questions { range, grid, impeccable, coverage, .. } = request.questions;
        let end = |limits: Limits, high| if high { limits.high } else { limits.low };
        match (kind, range.filter(|range| range.low != range.high && grid.is_none())) {
            (Kind::Z, _) => Ok(Some(evidence.z())),
            (Kind::P, _) => Ok(Some(evidence.p())),
            (Kind::Llewelyn(Probability::InRange), Some(range)) => {
                evidence.probability(range).map(Some)
            }
            (Kind::Llewelyn(of), _) => {
                let reading = Reading::exact(evidence.clone(), String::new());
                Ok(pick(&assess(reading, &request.questions)?.llewelyn, of))
            }
            (Kind::Realistic { of, high }, _) => {
                if let (None, Some(impeccable)) = (&self.realistic, impeccable) {
                    let range = range.map(|range| evidence.working_range(range)).transpose()?;
                    self.realistic =
                        Some(Realistic::limits(evidence, impeccable, range, self.repeat)?.1);
                }
                let limits = self.realistic.as_ref().and_then(|realistic| pick(realistic, of));
                Ok(limits.map(|limits| end(limits, high)))
            }
            (Kind::Interval { high }, _) => {
                evidence.scale_for("interval")?;
                Ok(evidence.interval(coverage.deviate()).map(|limits| end(limits, high)))
            }
            (Kind::SampleSize(by), _) => {
                let size = evidence
                    .size()
                    .ok_or_else(|| Error::incomplete("a sample size needs the original's n"))?;
                let multiple =
                    request.aim.relative_size(self.annotator.forecaster(by), evidence.z());
                Ok(multiple.map(|multiple| (multiple * size).ceil()))
            }
            _ => Ok(None),
        }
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
