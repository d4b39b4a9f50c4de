//! The papers' discretised distributions (Llewelyn 2019, sections 2.3 to 2.5; 2025, section 3.1).

use repliq_math::{Beta, Binomial, Distribution};
use schemars::JsonSchema;
use serde::Serialize;

use crate::evidence::{Evidence, Posterior, Scale, Shape, WorkingRange};
use crate::{Error, Note, Result};

/// The most points that a grid may have.
pub const MOST_GRID_POINTS: usize = 1_000_001;
/// The 2025 paper's bins run from −4 to 8 about an estimate of 2 with a standard error of 1.
const REACH_IN_STANDARD_ERRORS: f64 = 6.0;

/// Probability masses on equally spaced true values.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Grid {
    /// The number of points, both ends included.
    pub points: usize,
    /// The uniform prior probability of each space between two points.
    pub prior: f64,
    /// The sum of the likelihoods, which normalises them.
    pub likelihood_sum: f64,
    /// A row for each point of a proportion, or for each bin of any other result.
    pub rows: Vec<GridRow>,
}

/// One point or bin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct GridRow {
    /// The point, or the bin's lower edge, in the user's units.
    pub value: f64,
    /// The bin's upper edge. The first and last bins also take the tails beyond them.
    pub up_to: Option<f64>,
    /// The probability of the result, were this the true value.
    pub likelihood: f64,
    /// The probability that this is the true value.
    pub posterior: f64,
    /// The point, or the bin's middle, on the working scale.
    #[serde(skip)]
    pub position: f64,
}

impl Grid {
    pub(super) fn new(evidence: &Evidence, points: usize) -> Result<Self> {
        let refuse =
            |error: Error| Err(error.help("for example: 50/100 on a grid of 101").field("grid"));
        if !(3..=MOST_GRID_POINTS).contains(&points) {
            return refuse(Error::impossible(format!(
                "a grid has 3 to {MOST_GRID_POINTS} points, not {points}"
            )));
        }
        let (scale, posterior) = (evidence.scale_for("grid")?, evidence.posterior());
        let rows = match posterior.shape {
            Shape::Proportion(chance) => proportions(chance, points),
            Shape::Normal | Shape::Student(_) => bins(posterior, scale, points),
            Shape::Product(_) | Shape::Share(_) => heights(posterior, scale, points),
            _ => {
                return refuse(Error::incomplete(
                    "the papers' grid is for one count, a mean or an estimate",
                ));
            }
        };
        if rows.iter().any(|row| row.posterior.is_nan()) {
            return refuse(Error::impossible("no point of so coarse a grid has any probability"));
        }
        let likelihood_sum = rows.iter().map(|row| row.likelihood).sum();
        Ok(Self { points, prior: 1.0 / (points - 1) as f64, likelihood_sum, rows })
    }

    /// A note if the points are too far apart to follow the posterior.
    pub(super) fn coarseness(&self, evidence: &Evidence) -> Option<Note> {
        let message = "The grid's steps are wider than the uncertainty in this result, so its sums \
                       can be far from the exact answers. Use more points, or no grid.";
        let spread = evidence.posterior().centre_and_spread().1;
        (self.spacing() > spread).then(|| Note::new("coarse_grid", message))
    }

    /// The rows in `range`, both ends included; or else those on the result's side of the null, which
    /// itself counts against replication.
    pub fn counted(
        &self,
        evidence: &Evidence,
        range: Option<WorkingRange>,
    ) -> impl Iterator<Item = &GridRow> {
        // This keeps a point from falling in or out by a rounding error.
        let slack = 1e-9 * self.spacing();
        let (null, sign) = (evidence.working_null(), evidence.direction().tail().sign());
        self.rows.iter().filter(move |GridRow { position, .. }| match range {
            Some(range) => (range.low - slack..=range.high + slack).contains(position),
            None => sign * (position - null) > slack,
        })
    }

    /// The sum of the rows that are [`counted`](Self::counted).
    pub(super) fn sum(&self, evidence: &Evidence, range: Option<WorkingRange>) -> f64 {
        self.counted(evidence, range).fold(0.0, |sum, row| sum + row.posterior).min(1.0)
    }

    /// The distance between rows, on the working scale.
    pub fn spacing(&self) -> f64 {
        self.rows[1].position - self.rows[0].position
    }
}

fn proportions(chance: Beta, points: usize) -> Vec<GridRow> {
    let (events, total) = chance.events_and_total();
    at_points((0.0, 1.0), Scale::Linear, points, |p| Binomial { total, p }.ln_mass(events))
}

/// A product has no likelihood of its own, so its density times the grid's step stands for one.
fn heights(posterior: &Posterior, scale: Scale, points: usize) -> Vec<GridRow> {
    let (centre, spread) = posterior.centre_and_spread();
    let reach = REACH_IN_STANDARD_ERRORS * spread;
    let (low, high) = posterior.support().unwrap_or((centre - reach, centre + reach));
    let ln_step = ((high - low) / (points - 1) as f64).ln();
    at_points((low, high), scale, points, |x| posterior.ln_density(x) + ln_step)
}

fn at_points(
    (low, high): (f64, f64),
    scale: Scale,
    points: usize,
    ln_likelihood: impl Fn(f64) -> f64,
) -> Vec<GridRow> {
    let positions = (0..points).map(|i| low + (high - low) * i as f64 / (points - 1) as f64);
    let ln_likelihoods: Vec<f64> = positions.clone().map(ln_likelihood).collect();
    // On a coarse grid every likelihood of a large study can underflow, but their ratios do not.
    let largest = ln_likelihoods.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let relative_sum: f64 = ln_likelihoods.iter().map(|ln| (ln - largest).exp()).sum();
    let row = |(position, ln): (f64, &f64)| {
        let (value, posterior) = (scale.to_user(position), (ln - largest).exp() / relative_sum);
        GridRow { value, up_to: None, likelihood: ln.exp().min(1.0), posterior, position }
    };
    positions.zip(&ln_likelihoods).map(row).collect()
}

fn bins(posterior: &Posterior, scale: Scale, points: usize) -> Vec<GridRow> {
    let last = points - 1;
    let standard = Posterior::from(posterior.shape.clone());
    let edge = |i: usize| REACH_IN_STANDARD_ERRORS * (2.0 * i as f64 - last as f64) / last as f64;
    let working = |standard: f64| posterior.location + posterior.scale * standard;
    let row = |i: usize| {
        let low = if i == 0 { f64::NEG_INFINITY } else { edge(i) };
        let high = if i + 1 == last { f64::INFINITY } else { edge(i + 1) };
        let mass = standard.between(low, high, high - low);
        let [value, up_to] = [i, i + 1].map(|i| scale.to_user(working(edge(i))));
        let position = working(f64::midpoint(edge(i), edge(i + 1)));
        GridRow { value, up_to: Some(up_to), likelihood: mass, posterior: mass, position }
    };
    (0..last).map(row).collect()
}
