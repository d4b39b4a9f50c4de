//! The published models of a repeat.

use repliq_math::lanes::Lanes;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Component, RepeatZ};
use crate::{Error, Result, Size};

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
    #[inline(always)]
    pub fn repeat_z<L: Lanes>(
        self,
        z: L,
        size: impl Size<L>,
        adjustments: Adjustments,
    ) -> RepeatZ<L> {
        let one = z.splat(1.0);
        match (self.belief(z, adjustments), self) {
            (Some(belief), _) => RepeatZ::mixture([belief.component(one, size)]),
            (None, Self::CochranePrior) => cochrane_prior(z, size),
            (None, _) => {
                RepeatZ::mixture([Component { weight: one, mean: z / size.widening(), sd: one }])
            }
        }
    }

    /// What the model believes of the true effect in the repeat, where that is one normal curve
    /// and the repeat is judged by its own test.
    #[inline(always)]
    pub fn belief<L: Lanes>(self, z: L, adjustments: Adjustments) -> Option<Belief<L>> {
        let Adjustments { heterogeneity, shrinkage } = adjustments;
        let (kept, variance) = match self {
            Self::Conditional => (z.splat(1.0 - shrinkage), z.splat(0.0)),
            Self::Predictive => (z.splat(1.0 - shrinkage), z.splat(1.0 + 2.0 * heterogeneity)),
            Self::EmpiricalBayes => {
                let kept = (z.splat(1.0) - z.splat(1.0 + heterogeneity) / (z * z)).at_least(0.0);
                (kept, kept * (1.0 + heterogeneity) + heterogeneity)
            }
            Self::Llewelyn | Self::CochranePrior => return None,
        };
        Some(Belief { mean: kept * z, variance })
    }
}

/// A normal belief about the true effect in the repeat, in units of the original's standard error.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Belief<L = f64> {
    /// Its mean.
    pub mean: L,
    /// Its variance.
    pub variance: L,
}

impl<L: Lanes> Belief<L> {
    /// The repeat's z under this belief.
    #[inline(always)]
    pub fn component(self, weight: L, size: impl Size<L>) -> Component<L> {
        let c = size.finite();
        Component { weight, mean: self.mean * c.sqrt(), sd: (c * self.variance + 1.0).sqrt() }
    }
}

#[inline(always)]
fn cochrane_prior<L: Lanes>(z: L, size: impl Size<L>) -> RepeatZ<L> {
    // Weights are taken relative to the widest component, so they cannot all underflow.
    let widest = 1.0 + COCHRANE_MIXTURE[3].1 * COCHRANE_MIXTURE[3].1;
    let mut parts = [Component { weight: z, mean: z, sd: z }; 4];
    for (part, (weight, sd)) in parts.iter_mut().zip(COCHRANE_MIXTURE) {
        let marginal = 1.0 + sd * sd;
        let fit = (z * (0.5 / widest - 0.5 / marginal) * z).exp() / marginal.sqrt();
        let kept = sd * sd / marginal;
        *part = Belief { mean: z * kept, variance: z.splat(kept) }.component(fit * weight, size);
    }
    RepeatZ::mixture(parts)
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
