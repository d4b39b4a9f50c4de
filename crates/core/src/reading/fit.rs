//! A posterior made from one part of a result, before it is set against a null.

use repliq_math::Distribution;

use super::rounded::Rounded;
use super::statistic::Distance;
use crate::evidence::{Limits, Posterior, Quantity};

/// A posterior with what else its source tells.
#[derive(Debug, Clone)]
pub(super) struct Fit {
    pub posterior: Posterior,
    /// The posteriors at the extremes of rounding.
    pub corners: Vec<Posterior>,
    pub quantity: Quantity,
    pub estimate: Option<f64>,
    pub se: Option<f64>,
    pub size: Option<f64>,
}

impl Fit {
    /// The posterior that `make` gives for two rounded numbers.
    pub fn new(
        a: Rounded,
        b: Rounded,
        quantity: Quantity,
        make: impl Fn(f64, f64) -> Posterior,
    ) -> Self {
        let mut corners = a.corners(b).to_vec();
        corners.dedup();
        corners.retain(|&corner| corner != (a.value, b.value));
        let corners = corners.into_iter().map(|(a, b)| make(a, b)).collect();
        Self {
            posterior: make(a.value, b.value),
            corners,
            quantity,
            estimate: None,
            se: None,
            size: None,
        }
    }

    /// An estimate and its standard error, both on the working scale.
    pub fn around(estimate: Rounded, se: Rounded, df: Option<f64>, quantity: Quantity) -> Self {
        Self::new(estimate, se, quantity, |estimate, se| Posterior::around(estimate, se, df))
            .summarised()
    }

    /// A distance from the null, on the side of `sign`, whose size in the user's units is unknown.
    pub fn without_units(distance: &Distance, sign: f64, quantity: Quantity) -> Self {
        let (signed, quantity) =
            (distance.magnitude.map(|x| sign * x), Quantity { scale: None, ..quantity });
        Self::around(signed, Rounded::exact(1.0), distance.df, quantity)
    }

    /// Takes the posterior's location and scale as the estimate and its standard error.
    pub fn summarised(self) -> Self {
        let scale = self.quantity.scale;
        let estimate = scale.map(|scale| scale.to_user(self.posterior.location));
        Self { estimate, se: scale.map(|_| self.posterior.scale), ..self }
    }

    /// The |z| that it could have against `null` on the working scale, given its rounding.
    pub fn strength(&self, null: f64) -> Rounded {
        let value = self.posterior.deviate(null);
        let deviates = self.corners.iter().map(|corner| corner.deviate(null));
        let limits = Limits::spanning(deviates.chain([value]));
        Rounded { low: limits.low, value, high: limits.high }.abs()
    }
}
