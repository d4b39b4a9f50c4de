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
        mean_forecast: mean_forecast(cases),
        excess: mean(cases, |case| case.forecast - case.outcome()),
        reliability: reliability(cases),
    }
}

pub(super) fn observed(cases: &[Case]) -> Figure {
    mean(cases, Case::outcome)
}

fn reliability(cases: &[Case]) -> Vec<Bin> {
    let mut bins = vec![Vec::new(); BINS];
    cases.iter().for_each(|&case| bins[case.bin()].push(case));
    let bin = |(index, within): (usize, &Vec<Case>)| Bin {
        from: index as f64 / BINS as f64,
        to: (index + 1) as f64 / BINS as f64,
        pairs: within.len(),
        mean_forecast: mean_forecast(within),
        observed: observed(within),
    };
    bins.iter().enumerate().filter(|(_, within)| !within.is_empty()).map(bin).collect()
}

fn mean_forecast(cases: &[Case]) -> f64 {
    cases.iter().map(|case| case.forecast).sum::<f64>() / cases.len() as f64
}

fn mean(cases: &[Case], of: impl Fn(&Case) -> f64) -> Figure {
    let (values, count): (Vec<f64>, _) = (cases.iter().map(of).collect(), cases.len() as f64);
    let value = values.iter().sum::<f64>() / count;
    Figure { value, se: clustered_se(cases, values.iter().map(|each| (each - value) / count)) }
}

/// The sandwich standard error, from each case's influence on a figure, with the factor G/(G − 1)
/// for G clusters.
fn clustered_se(cases: &[Case], mut influences: impl Iterator<Item = f64>) -> Option<f64> {
    let (clusters, squares) = cases
        .chunk_by(|one, other| one.cluster == other.cluster)
        .map(|cluster| influences.by_ref().take(cluster.len()).sum::<f64>())
        .fold((0.0, 0.0), |(clusters, squares), total| (clusters + 1.0, squares + total * total));
    (clusters > 1.0).then(|| f64::sqrt(squares * clusters / (clusters - 1.0)))
}

/// DeLong's method. A case's placement is the share of the cases with the other outcome that the
/// forecasts put on the right side of it, and the AUC is the mean placement of either outcome.
fn auc(cases: &[Case]) -> Option<Figure> {
    let successes = cases.iter().filter(|case| case.happened).count() as f64;
    let failures = cases.len() as f64 - successes;
    if successes == 0.0 || failures == 0.0 {
        return None;
    }
    // Floats that are not negative sort as their bits do.
    let mut order: Vec<(u64, usize)> =
        cases.iter().map(|case| case.forecast.to_bits()).zip(0..).collect();
    order.sort_unstable_by_key(|&(forecast, _)| forecast);
    let mut placements = vec![0.0; cases.len()];
    let (mut failures_below, mut successes_above, mut value) = (0.0, successes, 0.0);
    for tied in order.chunk_by(|one, other| one.0 == other.0) {
        let tied_successes = tied.iter().filter(|&&(_, at)| cases[at].happened).count() as f64;
        let tied_failures = tied.len() as f64 - tied_successes;
        let of_a_success = (failures_below + tied_failures / 2.0) / failures;
        let of_a_failure = (successes_above - tied_successes / 2.0) / successes;
        for &(_, at) in tied {
            placements[at] = if cases[at].happened { of_a_success } else { of_a_failure };
        }
        value += of_a_success * tied_successes / successes;
        failures_below += tied_failures;
        successes_above -= tied_successes;
    }
    let influence = |(case, placement): (&Case, f64)| {
        (placement - value) / if case.happened { successes } else { failures }
    };
    Some(Figure { value, se: clustered_se(cases, cases.iter().zip(placements).map(influence)) })
}
