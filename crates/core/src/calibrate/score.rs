//! How well one set of forecasts matches what happened.

use schemars::JsonSchema;
use serde::Serialize;

/// A forecast of certainty is moved this far inside (0, 1), or one miss would make the log loss
/// infinite.
const CERTAINTY_MARGIN: f64 = 1e-15;

const BINS: usize = 10;

/// One forecast and its outcome.
#[derive(Debug, Clone, Copy)]
pub(super) struct Case {
    pub(super) forecast: f64,
    pub(super) happened: bool,
    pub(super) cluster: usize,
}

/// A figure and its standard error.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Figure {
    /// The figure.
    pub value: f64,
    /// Its standard error, allowing for clusters. One cluster gives none.
    pub se: Option<f64>,
}

/// The scores of one forecaster on one question.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Scores {
    /// The forecaster.
    pub name: String,
    /// The mean squared difference between forecast and outcome. Lower is better.
    pub brier: Figure,
    /// The constant forecast's Brier score less this one's. Above zero beats the constant.
    pub gain: Figure,
    /// Minus the mean natural logarithm of the chance given to what happened. Lower is better.
    pub log_loss: Figure,
    /// The chance that a success had a higher forecast than a failure, ties counting half. There
    /// is none unless both occur.
    pub auc: Option<Figure>,
    /// The mean of the forecasts.
    pub mean_forecast: f64,
    /// The mean forecast less the observed rate.
    pub excess: Figure,
    /// Forecasts against outcomes, in those tenths of the scale that hold any forecast.
    pub reliability: Vec<Bin>,
}

/// The forecasts that fall in one tenth of the scale.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Bin {
    /// The lower edge, which is included.
    pub from: f64,
    /// The upper edge, which only the last bin includes.
    pub to: f64,
    /// How many forecasts fall here.
    pub pairs: usize,
    /// Their mean.
    pub mean_forecast: f64,
    /// The share of them that came true.
    pub observed: Figure,
}

impl Case {
    fn outcome(&self) -> f64 {
        self.happened.into()
    }

    fn squared_error(&self) -> f64 {
        (self.forecast - self.outcome()).powi(2)
    }

    fn log_loss(&self) -> f64 {
        let chance = if self.happened { self.forecast } else { 1.0 - self.forecast };
        chance.max(CERTAINTY_MARGIN).recip().ln()
    }

    fn bin(&self) -> usize {
        ((self.forecast * BINS as f64) as usize).min(BINS - 1)
    }
}

// Below, `cases` is never empty, and those of one cluster stand together.

pub(super) fn scores(name: String, cases: &[Case]) -> Scores {
    let rate = observed(cases).value;
    Scores {
        name,
        brier: mean(cases, Case::squared_error),
        gain: mean(cases, |case| (rate - case.outcome()).powi(2) - case.squared_error()),
        log_loss: mean(cases, Case::log_loss),
        auc: auc(cases),
        mean_forecast: mean(cases, |case| case.forecast).value,
        excess: mean(cases, |case| case.forecast - case.outcome()),
        reliability: (0..BINS).filter_map(|index| bin(cases, index)).collect(),
    }
}

pub(super) fn observed(cases: &[Case]) -> Figure {
    mean(cases, Case::outcome)
}

fn bin(cases: &[Case], index: usize) -> Option<Bin> {
    let within: Vec<Case> = cases.iter().filter(|case| case.bin() == index).copied().collect();
    (!within.is_empty()).then(|| Bin {
        from: index as f64 / BINS as f64,
        to: (index + 1) as f64 / BINS as f64,
        pairs: within.len(),
        mean_forecast: mean(&within, |case| case.forecast).value,
        observed: observed(&within),
    })
}

fn mean(cases: &[Case], of: impl Fn(&Case) -> f64) -> Figure {
    let count = cases.len() as f64;
    let value = cases.iter().map(&of).sum::<f64>() / count;
    Figure { value, se: clustered_se(cases, |case| (of(case) - value) / count) }
}

/// The sandwich standard error, from each case's influence on a figure, with the factor G/(G − 1)
/// for G clusters.
fn clustered_se(cases: &[Case], influence: impl Fn(&Case) -> f64) -> Option<f64> {
    let (clusters, squares) = cases
        .chunk_by(|one, other| one.cluster == other.cluster)
        .map(|cluster| cluster.iter().map(&influence).sum::<f64>())
        .fold((0.0, 0.0), |(clusters, squares), total| (clusters + 1.0, squares + total * total));
    (clusters > 1.0).then(|| f64::sqrt(squares * clusters / (clusters - 1.0)))
}

/// A case's influence is its placement among the cases of the other outcome (DeLong's method).
fn auc(cases: &[Case]) -> Option<Figure> {
    let sorted_forecasts = |happened: bool| {
        let alike = cases.iter().filter(|case| case.happened == happened);
        let mut forecasts: Vec<f64> = alike.map(|case| case.forecast).collect();
        forecasts.sort_unstable_by(f64::total_cmp);
        (!forecasts.is_empty()).then_some(forecasts)
    };
    let (successes, failures) = (sorted_forecasts(true)?, sorted_forecasts(false)?);
    let placements = successes.iter().map(|&forecast| share_below(&failures, forecast));
    let value = placements.sum::<f64>() / successes.len() as f64;
    let se = clustered_se(cases, |case| {
        if case.happened {
            (share_below(&failures, case.forecast) - value) / successes.len() as f64
        } else {
            (1.0 - share_below(&successes, case.forecast) - value) / failures.len() as f64
        }
    });
    Some(Figure { value, se })
}

fn share_below(sorted: &[f64], forecast: f64) -> f64 {
    let below = sorted.partition_point(|&other| other < forecast);
    let up_to = sorted.partition_point(|&other| other <= forecast);
    (below + up_to) as f64 / (2 * sorted.len()) as f64
}
