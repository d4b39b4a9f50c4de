//! The choice between a row's sources, and the strength of the one that is chosen.

use repliq_core::Result;
use repliq_core::evidence::{Bound, Direction};
use repliq_core::reading::Reading;
use repliq_math::{Distribution, Student};
use repliq_sheets::Block;

use crate::form::Form;
use crate::quick::Quick;
use crate::source::Row;
use crate::{Columns, Role, Source};

/// Two sources whose z differ by less than this share of 1 + z are taken to say the same.
const NEGLIGIBLE: f64 = 1e-3;
/// The notes of a single answer that a row's status repeats.
const REMARKS: [&str; 7] = [
    "p_disagrees",
    "statistic_disagrees",
    "no_direction",
    "lopsided_interval",
    "measure_inferred",
    "null_assumed",
    "against_prediction",
];

/// The strength of one row's result.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Strength {
    pub source: usize,
    pub z: f64,
    pub bound: Option<Bound>,
    pub directed: bool,
    pub remark: Option<&'static str>,
    /// How far rounding could move z, if the row has been read in full.
    slack: Option<f64>,
}

/// Each source's z for the rows of a block, where that is worked out beforehand.
pub(crate) type Deviates = Vec<Option<Vec<f64>>>;

impl Columns {
    /// Works out the first source, and those that it is checked against, for a whole block.
    pub(crate) fn deviates(&self, block: &Block) -> Deviates {
        let of = |(at, (source, quick)): (usize, &(Source, Option<Quick>))| {
            let quick = quick.as_ref().filter(|_| at == 0 || source.form.is_test())?;
            Some(quick.deviates(block, self.decimal))
        };
        self.sources.iter().enumerate().map(of).collect()
    }

    /// The first source's z for each row, with NaN where it has none or another source differs.
    pub(crate) fn undisputed(deviates: &Deviates, rows: usize) -> Vec<f64> {
        let mut z = deviates[0].clone().unwrap_or_else(|| vec![f64::NAN; rows]);
        for others in deviates[1..].iter().flatten() {
            for (z, &other) in z.iter_mut().zip(others) {
                *z = if differ(*z, other) { f64::NAN } else { *z };
            }
        }
        z
    }

    /// Takes the first source that a row can fill, unless a later test or P value is better.
    pub(crate) fn strength(&self, row: Row<'_>, deviates: &Deviates) -> Result<Option<Strength>> {
        let (mut best, mut refusal): (Option<Strength>, _) = (None, None);
        let mut is_disputed = false;
        for (at, (source, quick)) in self.sources.iter().enumerate() {
            let settled = best.filter(|best| best.bound.is_none());
            if settled.is_some() && !source.form.is_test() {
                continue;
            }
            let z = match deviates.get(at) {
                Some(Some(deviates)) => deviates[row.index],
                _ => quick.as_ref().map_or(f64::NAN, |quick| quick.deviate(row)),
            };
            let plain = Strength::plain(at, z);
            match settled {
                Some(first) => best = Some(self.better(row, first, plain)),
                None if !z.is_nan() => best = Some(plain),
                None if source.is_filled(row) && source.is_contradicted(row) => {
                    (refusal, is_disputed) = (Some(source.contradiction()), true);
                }
                None if source.is_filled(row) => match self.read(at, row) {
                    Ok(reading) if best.is_none() || reading.evidence.bound().is_none() => {
                        best = Some(Strength::of(at, &reading));
                    }
                    Ok(_) => {}
                    Err(error) => refusal = refusal.or(best.is_none().then_some(error)),
                },
                None => {}
            }
        }
        match (best, refusal) {
            (None, Some(error)) => Err(error),
            (Some(best), Some(_)) => {
                let remark = if is_disputed { "se_disagrees" } else { "source_skipped" };
                Ok(Some(Strength { remark: best.remark.or(Some(remark)), ..best }))
            }
            (Some(best), None)
                if self.terms.is_some_and(|at| row.decimal.plain(row.cell(at)) > 1.0) =>
            {
                Ok(Some(Strength { directed: false, remark: Some("no_direction"), ..best }))
            }
            (Some(best), None) if self.lacks_df => {
                Ok(Some(Strength { remark: best.remark.or(Some("no_df")), ..best }))
            }
            (best, None) => Ok(best),
        }
    }

    /// Whether an estimate and SE with no degrees of freedom give this `z` as a t on three or more.
    fn could_be_student(&self, estimate: Strength, z: f64) -> bool {
        let source = &self.sources[estimate.source].0;
        source.form == Form::WithError
            && source.column(Role::Df).is_none()
            && !source.measure.is_ratio()
            && !self.interpretation.known_sd
            && (Student { df: 3.0 }.deviate(estimate.z)..estimate.z).contains(&z)
    }

    /// Weighs a test or a P value against an earlier source, given how each was rounded.
    fn better(&self, row: Row<'_>, first: Strength, later: Strength) -> Strength {
        let form = self.sources[first.source].0.form;
        let is_estimate = matches!(form, Form::WithError | Form::WithLimits);
        if !differ(first.z, later.z) || !(is_estimate || form.is_test()) {
            return first;
        }
        let slack = |of: Strength| {
            let quick = || Some(self.sources[of.source].1.as_ref()?.slack(row, of.z));
            of.slack.or_else(quick).unwrap_or(0.0)
        };
        let (gap, fine) = ((first.z - later.z).abs(), slack(later));
        if gap <= fine {
            return first;
        }
        let (coarse, is_p) = (slack(first), self.sources[later.source].0.form == Form::Probability);
        let later = Strength { directed: first.directed, ..later };
        if gap <= coarse + fine {
            if fine < coarse { later } else { first }
        } else if is_estimate && self.p_is_computed {
            later
        } else if is_p && self.could_be_student(first, later.z) {
            Strength { remark: Some("t_assumed"), ..later }
        } else {
            Strength { remark: Some(REMARKS[usize::from(!is_p)]), ..first }
        }
    }
}

impl Strength {
    pub fn plain(source: usize, z: f64) -> Self {
        Self { source, z, bound: None, directed: true, remark: None, slack: None }
    }

    fn of(source: usize, reading: &Reading) -> Self {
        let (evidence, z) = (&reading.evidence, reading.evidence.z().abs());
        let remark =
            REMARKS.into_iter().find(|&code| reading.notes.iter().any(|note| note.code == code));
        let slack = reading.z_limits().map_or(0.0, |limits| (limits.high - z).max(z - limits.low));
        let directed = evidence.direction() != Direction::Undefined;
        Self { source, z, bound: evidence.bound(), directed, remark, slack: Some(slack) }
    }
}

/// False if either is NaN.
#[inline]
fn differ(z: f64, other: f64) -> bool {
    (z - other).abs() > NEGLIGIBLE * (1.0 + z)
}
