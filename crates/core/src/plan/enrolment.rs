//! From a size to whole subjects in groups, and back.
//!
//! A study grows in steps: one subject, one event, or one subject in the smaller of two groups.

use schemars::JsonSchema;
use serde::Serialize;

use super::whole::{self, round_down, round_up};
use super::{Design, Method, Study};
use crate::{Error, Result};

/// The most subjects, or events, that a first study can have.
pub const MOST_SUBJECTS: f64 = 1e12;
/// The exact search for two proportions tries every size near its answer.
const MOST_ENUMERATED: f64 = 30_000.0;

/// Who takes part in a study.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Enrolment {
    /// The subjects to enrol in all. Null for times to an event, unless an event rate is given.
    pub total: Option<u64>,
    /// The treated subjects and the controls among them.
    pub groups: Option<[u64; 2]>,
    /// The subjects who are left after drop-out.
    pub analysed: Option<u64>,
    /// The events to wait for.
    pub events: Option<u64>,
}

/// The subjects or events in the analysis: treated and controls, or one group and 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Groups(pub [f64; 2]);

impl Groups {
    pub fn total(self) -> f64 {
        self.0[0] + self.0[1]
    }

    fn map(self, f: impl FnMut(f64) -> f64) -> Self {
        Self(self.0.map(f))
    }
}

impl Study {
    /// The fewest steps that leave something to test.
    pub(super) fn fewest_steps(&self) -> f64 {
        match self.design {
            Design::Correlation => 4.0,
            design if design.has_sd() && self.method == Method::Exact => 2.0,
            _ => 1.0,
        }
    }

    /// The groups after so many `steps`, with nothing rounded.
    pub(super) fn shares(&self, steps: f64) -> Groups {
        let step = self.step();
        let steps = if self.design == Design::Survival { steps / step.total() } else { steps };
        step.map(|share| share * steps)
    }

    /// The groups after so many whole `steps`. Events fall as they will, so they are not rounded.
    pub(super) fn groups(&self, steps: f64) -> Groups {
        let shares = self.shares(steps);
        if self.design == Design::Survival { shares } else { shares.map(round_up) }
    }

    /// The groups that come closest to the allocation with `size` in all.
    pub(super) fn split(&self, size: f64) -> Groups {
        if self.design == Design::Survival {
            return self.shares(size);
        }
        let step = self.step();
        let fewer = (size / step.total()).round();
        Groups(if step.0[0] == 1.0 { [fewer, size - fewer] } else { [size - fewer, fewer] })
    }

    /// Who must be enrolled to leave these groups for the analysis.
    pub(super) fn enrol(&self, analysed: Groups) -> Enrolment {
        let events = (self.design == Design::Survival).then(|| analysed.total().round() as u64);
        let subjects = match events {
            Some(_) => self.event_rate.map(|rate| analysed.map(|events| round_up(events / rate))),
            None => Some(analysed),
        };
        let enrolled = subjects.map(|groups| groups.map(|n| round_up(n / (1.0 - self.dropout))));
        self.enrolment(enrolled, subjects, events)
    }

    /// Who takes part, and what is left to analyse, with `size` subjects enrolled or events seen.
    pub(super) fn of_size(&self, size: f64) -> Result<(Enrolment, Groups)> {
        let enrolled = self.split(size);
        if self.design == Design::Survival {
            self.check_size(size, 1.0, "size")?;
            return Ok((self.enrol(enrolled), enrolled));
        }
        let analysed = self.check_size(size, 1.0 - self.dropout, "size")?;
        Ok((self.enrolment(Some(enrolled), Some(analysed), None), analysed))
    }

    /// Checks that a study of `size`, of which the share `kept` is analysed, can be tested.
    pub(super) fn check_size(&self, size: f64, kept: f64, field: &'static str) -> Result<Groups> {
        whole::check(size, 1.0, field)?;
        self.check_limit(size).map_err(|error| error.field(field))?;
        let analysed = self.split(size).map(|n| round_down(n * kept));
        let fewest = self.fewest_steps();
        let (smallest, needed) = if self.design.has_two_groups() {
            (analysed.0[0].min(analysed.0[1]), "in each group")
        } else {
            (analysed.total(), "in all")
        };
        if smallest >= fewest || self.design == Design::Survival {
            return Ok(analysed);
        }
        let cause = format!("a {field} of {size} is too few: the analysis needs {fewest} {needed}");
        let help = format!("count all the subjects, or the events, as in --{field} 100");
        Err(Error::impossible(cause).help(help).field(field))
    }

    /// The most subjects or events that the method can handle.
    pub(super) fn limit(&self) -> f64 {
        let enumerated = (self.design, self.method) == (Design::TwoProportions, Method::Exact);
        if enumerated { MOST_ENUMERATED } else { MOST_SUBJECTS }
    }

    pub(super) fn check_limit(&self, size: f64) -> Result<()> {
        let (cause, help) = match self.limit() {
            limit if size <= limit && size / self.event_rate.unwrap_or(1.0) <= limit => {
                return Ok(());
            }
            MOST_ENUMERATED => (
                "the exact method for two proportions stops at 30,000 subjects",
                "use --method normal, which agrees closely at such sizes",
            ),
            _ => ("the study would need more than 1e12 subjects", "check the effect and its units"),
        };
        Err(Error::too_large(cause).help(help))
    }

    /// The groups with one subject in the smaller.
    fn step(&self) -> Groups {
        Groups(match self.allocation {
            Some(ratio) if ratio > 1.0 => [ratio, 1.0],
            Some(ratio) => [1.0, ratio.recip()],
            None => [1.0, 0.0],
        })
    }

    fn enrolment(
        &self,
        enrolled: Option<Groups>,
        analysed: Option<Groups>,
        events: Option<u64>,
    ) -> Enrolment {
        let total = |groups: Groups| groups.total() as u64;
        let groups = enrolled.filter(|_| self.design.has_two_groups());
        let groups = groups.map(|groups| groups.0.map(|n| n as u64));
        Enrolment { total: enrolled.map(total), groups, analysed: analysed.map(total), events }
    }
}
