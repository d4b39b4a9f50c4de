//! The published models of a repeat.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Component, RepeatZ};
use crate::{Error, RelativeSize, Result};

/// Weights and SDs of the zero-mean normal mixture that van Zwet, Schwab and Senn (2021) fitted to
/// the signal-to-noise ratios of trials in the Cochrane database.
const COCHRANE_MIXTURE: [(f64, f64); 4] = [(0.32, 0.61), (0.31, 1.42), (0.30, 2.16), (0.07, 5.64)];

/// A rule that forecasts a repeat from the original's z.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Model {
    /// Φ(z/w − k), Llewelyn (2025) Equation 1. It measures the repeat's estimate against the
    /// uncertainty of both studies, which is stricter than the repeat's own test.
    Llewelyn,
    /// Φ((z√c − k)/√(1 + c)): the repeat's own test under a flat prior (Goodman 1992).
    Predictive,
    /// Φ(z√c − k): classical power, taking the estimate for the truth.
    Conditional,
    /// Shrinks the estimate by max(0, 1 − (1 + h)/z²) (Pawel and Held 2020).
    EmpiricalBayes,
    /// A prior fitted to trials in the Cochrane database (van Zwet, Schwab and Senn 2021).
    CochranePrior,
}

impl Model {
    /// Every model, in the order that answers list them.
    pub const ALL: [Self; 5] = [
        Self::Llewelyn,
        Self::Predictive,
        Self::Conditional,
        Self::EmpiricalBayes,
        Self::CochranePrior,
    ];

    /// Its name in JSON and in column headers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Llewelyn => "llewelyn",
            Self::Predictive => "predictive",
            Self::Conditional => "conditional",
            Self::EmpiricalBayes => "empirical_bayes",
            Self::CochranePrior => "cochrane_prior",
        }
    }

    /// The distribution of the repeat's z, given the original's `z` in its own direction.
    ///
    /// ```
    /// use repliq_core::forecast::{Adjustments, Model};
    /// use repliq_core::{Alpha, RelativeSize};
    ///
    /// let repeat = Model::Llewelyn.repeat_z(1.959964, RelativeSize::SAME, Adjustments::NONE);
    /// assert!((repeat.significant(Alpha::default()) - 0.283).abs() < 0.0005);
    /// ```
    pub fn repeat_z(self, z: f64, size: RelativeSize, adjustments: Adjustments) -> RepeatZ {
        match (self.belief(z, adjustments), self) {
            (Some(belief), _) => RepeatZ::mixture([belief.component(1.0, size)]),
            (None, Self::CochranePrior) => cochrane_prior(z, size),
            (None, _) => {
                RepeatZ::mixture([Component { weight: 1.0, mean: z / size.widening(), sd: 1.0 }])
            }
        }
    }

    /// What the model believes of the true effect in the repeat, where that is one normal curve
    /// and the repeat is judged by its own test.
    pub fn belief(self, z: f64, adjustments: Adjustments) -> Option<Belief> {
        let Adjustments { heterogeneity, shrinkage } = adjustments;
        let (kept, variance) = match self {
            Self::Conditional => (1.0 - shrinkage, 0.0),
            Self::Predictive => (1.0 - shrinkage, 1.0 + 2.0 * heterogeneity),
            Self::EmpiricalBayes => {
                let kept = (1.0 - (1.0 + heterogeneity) / (z * z)).max(0.0);
                (kept, kept * (1.0 + heterogeneity) + heterogeneity)
            }
            Self::Llewelyn | Self::CochranePrior => return None,
        };
        Some(Belief { mean: kept * z, variance })
    }
}

/// A normal belief about the true effect in the repeat, in units of the original's standard error.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Belief {
    /// Its mean.
    pub mean: f64,
    /// Its variance.
    pub variance: f64,
}

impl Belief {
    /// The repeat's z under this belief.
    pub fn component(self, weight: f64, size: RelativeSize) -> Component {
        let c = size.finite();
        Component { weight, mean: self.mean * c.sqrt(), sd: (1.0 + c * self.variance).sqrt() }
    }
}

fn cochrane_prior(z: f64, size: RelativeSize) -> RepeatZ {
    // Weights are taken relative to the widest component, so they cannot all underflow.
    let widest = 1.0 + COCHRANE_MIXTURE[3].1.powi(2);
    RepeatZ::mixture(COCHRANE_MIXTURE.map(|(weight, sd)| {
        let marginal = 1.0 + sd * sd;
        let fit = (-0.5 * z * z * (1.0 / marginal - 1.0 / widest)).exp() / marginal.sqrt();
        let kept = sd * sd / marginal;
        Belief { mean: kept * z, variance: kept }.component(weight * fit, size)
    }))
}

/// Allowances that the textbook models can make.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, JsonSchema)]
pub struct Adjustments {
    /// The variance between studies over the original's variance, τ²/v₁. It enters `predictive`
    /// and `empirical_bayes`.
    heterogeneity: f64,
    /// The share of the estimate that is written off. It enters `predictive` and `conditional`.
    shrinkage: f64,
}

impl Adjustments {
    /// No heterogeneity and no shrinkage.
    pub const NONE: Self = Self { heterogeneity: 0.0, shrinkage: 0.0 };
    const MOST_HETEROGENEITY: f64 = 1e30;

    /// Checks a relative heterogeneity (0 or more) and a shrinkage (from 0 to below 1).
    pub fn new(heterogeneity: f64, shrinkage: f64) -> Result<Self> {
        if !(0.0..=Self::MOST_HETEROGENEITY).contains(&heterogeneity) {
            let cause = format!("heterogeneity must lie from 0 to 1e30, not {heterogeneity:?}");
            let help = "use 0.5 if true effects vary by half the original's variance";
            return Err(Error::impossible(cause).help(help).field("heterogeneity"));
        }
        if !(0.0..1.0).contains(&shrinkage) {
            let cause = format!("shrinkage must be at least 0 and below 1, not {shrinkage:?}");
            let help = "use 0.25 to write off a quarter of the estimate";
            return Err(Error::impossible(cause).help(help).field("shrinkage"));
        }
        Ok(Self { heterogeneity, shrinkage })
    }

    /// τ²/v₁.
    pub fn heterogeneity(self) -> f64 {
        self.heterogeneity
    }

    /// The share of the estimate that is written off.
    pub fn shrinkage(self) -> f64 {
        self.shrinkage
    }
}

/// One value for each [`Model`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct PerModel<T> {
    /// Llewelyn (2025) Equation 1.
    pub llewelyn: T,
    /// The repeat's own test under a flat prior.
    pub predictive: T,
    /// Classical power at the observed effect.
    pub conditional: T,
    /// Empirical Bayes shrinkage.
    pub empirical_bayes: T,
    /// The prior fitted to Cochrane trials.
    pub cochrane_prior: T,
}

impl<T> PerModel<T> {
    /// Asks `value` for each model.
    pub fn from_fn(value: impl FnMut(Model) -> T) -> Self {
        let [llewelyn, predictive, conditional, empirical_bayes, cochrane_prior] =
            Model::ALL.map(value);
        Self { llewelyn, predictive, conditional, empirical_bayes, cochrane_prior }
    }
}

impl<T> std::ops::Index<Model> for PerModel<T> {
    type Output = T;

    fn index(&self, model: Model) -> &T {
        match model {
            Model::Llewelyn => &self.llewelyn,
            Model::Predictive => &self.predictive,
            Model::Conditional => &self.conditional,
            Model::EmpiricalBayes => &self.empirical_bayes,
            Model::CochranePrior => &self.cochrane_prior,
        }
    }
}
