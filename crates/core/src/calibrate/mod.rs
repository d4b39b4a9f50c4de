//! Scores forecasters against what real replications did.

mod report;
mod score;

use schemars::JsonSchema;
use serde::Serialize;

pub use report::{Calibration, ColumnsUsed, Group, LeftOut, TableRead};
use score::Case;
pub use score::{Bin, Figure, Scores};

use crate::forecast::{Adjustments, Model, RepeatZ};
use crate::track::{Fit, Pair, TrackRecord};
use crate::{Alpha, RelativeSize};

/// Every forecaster's scores on one set of pairs.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Scorecard {
    /// The number of pairs.
    pub pairs: usize,
    /// The number of clusters that they come from.
    pub clusters: usize,
    /// Was the repeat significant, the same way?
    pub significant: Question,
    /// Did the repeat point the same way?
    pub same_sign: Question,
}

/// Every forecaster's scores on one question.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Question {
    /// The share of pairs for which the answer was yes.
    pub observed: Figure,
    /// The forecasters that were asked for, and last `constant`, which always gives that share.
    pub models: Vec<Scores>,
}

impl Scorecard {
    /// Scores all the pairs. With none there is no scorecard.
    pub fn new(pairs: &[Pair], forecasters: &[Forecaster], alpha: Alpha) -> Option<Self> {
        Self::of_rows(pairs, (0..pairs.len()).collect(), forecasters, alpha)
    }

    /// A scorecard for each group, with the group's number, in rising order.
    pub fn by_group(
        pairs: &[Pair],
        forecasters: &[Forecaster],
        alpha: Alpha,
    ) -> Vec<(usize, Self)> {
        let mut rows: Vec<usize> = (0..pairs.len()).collect();
        rows.sort_by_key(|&row| pairs[row].group);
        let card = |rows: &[usize]| {
            Some((pairs[rows[0]].group, Self::of_rows(pairs, rows.to_vec(), forecasters, alpha)?))
        };
        rows.chunk_by(|&one, &other| pairs[one].group == pairs[other].group)
            .filter_map(card)
            .collect()
    }

    fn of_rows(
        pairs: &[Pair],
        mut rows: Vec<usize>,
        forecasters: &[Forecaster],
        alpha: Alpha,
    ) -> Option<Self> {
        rows.sort_by_key(|&row| pairs[row].cluster);
        let ask = |threshold: f64, chance: &dyn Fn(RepeatZ) -> f64| {
            let cases = |forecast: &dyn Fn(usize) -> f64| -> Vec<Case> {
                let case = |&row: &usize| Case {
                    forecast: forecast(row),
                    happened: pairs[row].repeat_z > threshold,
                    cluster: pairs[row].cluster,
                };
                rows.iter().map(case).collect()
            };
            let observed = score::observed(&cases(&|_| 0.0));
            let scored = forecasters.iter().map(|forecaster| {
                let forecast = |row| chance(forecaster.repeat_z(row, &pairs[row]));
                score::scores(forecaster.name(), &cases(&forecast))
            });
            let constant = score::scores("constant".into(), &cases(&|_| observed.value));
            Question { observed, models: scored.chain([constant]).collect() }
        };
        (!rows.is_empty()).then(|| Self {
            pairs: rows.len(),
            clusters: rows
                .chunk_by(|&one, &other| pairs[one].cluster == pairs[other].cluster)
                .count(),
            significant: ask(alpha.critical(), &|repeat| repeat.significant(alpha)),
            same_sign: ask(0.0, &|repeat| repeat.same_sign()),
        })
    }
}

impl Question {
    /// The scores of the forecaster with this name.
    pub fn model(&self, name: &str) -> Option<&Scores> {
        self.models.iter().find(|scores| scores.name == name)
    }
}

/// Something that forecasts a repeat.
#[derive(Debug, Clone, Copy)]
pub enum Forecaster<'a> {
    /// A published formula.
    Model(Model),
    /// Llewelyn (2025) Equation 5, which takes every repeat to be as large as its original.
    LlewelynSameSize,
    /// A track record as it stands.
    Record(&'a TrackRecord),
    /// A record fitted to these very pairs, each forecast by a fit that left it out.
    HeldOut(&'a Fit),
}

impl Forecaster<'_> {
    /// The formulas, and then the shipped track records.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let [llewelyn, others @ ..] = Model::ALL.map(Self::Model);
        let records = TrackRecord::shipped().map(Self::Record);
        [llewelyn, Self::LlewelynSameSize].into_iter().chain(others).chain(records)
    }

    /// Its name in a scorecard.
    pub fn name(self) -> String {
        match self {
            Self::Model(model) => model.name().into(),
            Self::LlewelynSameSize => "llewelyn_eq5".into(),
            Self::Record(record) if TrackRecord::shipped().contains(&record) => {
                format!("track_{}", record.summary().name)
            }
            Self::Record(_) => "track_file".into(),
            Self::HeldOut(_) => "fit_held_out".into(),
        }
    }

    fn repeat_z(self, row: usize, pair: &Pair) -> RepeatZ {
        let Pair { z, relative_size, .. } = *pair;
        match self {
            Self::Model(model) => model.repeat_z(z, relative_size, Adjustments::NONE),
            Self::LlewelynSameSize => {
                Model::Llewelyn.repeat_z(z, RelativeSize::SAME, Adjustments::NONE)
            }
            Self::Record(record) => record.repeat_z(z, relative_size),
            Self::HeldOut(fit) => fit.held_out[row].repeat_z(z, relative_size),
        }
    }
}
