//! The relative size at which a forecast reaches a target.

use repliq_math::{normal, solve};
use schemars::JsonSchema;
use serde::Serialize;

use crate::figures::plain;
use crate::forecast::{Belief, Forecaster, Model};
use crate::track::Parameters;
use crate::{Alpha, Error, RelativeSize, Result};

/// What a study should achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// To be significant, in the expected direction.
    #[default]
    Significant,
    /// To point in the expected direction.
    SameSign,
}

/// A goal, and the probability with which it should be met.
///
/// ```
/// use repliq_core::Alpha;
/// use repliq_core::forecast::Model;
/// use repliq_core::plan::{Aim, Goal};
///
/// let aim = Aim::new(Goal::Significant, Alpha::default(), 0.8)?;
/// let size = aim.relative_size(Model::Predictive.into(), 1.959964);
/// assert!(size.is_some_and(|size| (size - 3.746).abs() < 0.001));
/// assert_eq!(aim.relative_size(Model::Llewelyn.into(), 1.959964), None);
/// # Ok::<(), repliq_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Aim {
    /// What the study should achieve.
    goal: Goal,
    /// Its two-sided significance level.
    alpha: Alpha,
    /// The probability with which it should do so.
    target: f64,
    #[serde(skip)]
    deviate: f64,
}

impl Aim {
    /// The usual target.
    pub const USUAL_TARGET: f64 = 0.8;

    /// Checks that `target` is below 1, and above what chance alone gives.
    pub fn new(goal: Goal, alpha: Alpha, target: f64) -> Result<Self> {
        let aim = Self { goal, alpha, target, deviate: normal::quantile(target) };
        let (shown, floor) = (plain(target), plain(aim.floor()));
        let cause = if !(target > 0.0 && target < 1.0) {
            format!("the target must be a probability between 0 and 1, not {shown}")
        } else if target > aim.floor() {
            return Ok(aim);
        } else {
            let luck = match goal {
                Goal::Significant => "is significant in",
                Goal::SameSign => "points in",
            };
            format!(
                "a target of {shown} needs no study: even with no effect, a study of any size \
                 {luck} the expected direction with probability {floor}"
            )
        };
        Err(Error::impossible(cause).help("use 0.8 for an 80% chance").field("target"))
    }

    /// What the study should achieve.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The two-sided significance level.
    pub fn alpha(&self) -> Alpha {
        self.alpha
    }

    /// The probability with which the goal should be met.
    pub fn target(&self) -> f64 {
        self.target
    }

    /// The probability of meeting the goal by chance alone.
    pub fn floor(&self) -> f64 {
        match self.goal {
            Goal::Significant => self.alpha.get() / 2.0,
            Goal::SameSign => 0.5,
        }
    }

    /// The probability that a repeat of this `size` meets the goal. The sign of `z` is ignored.
    pub fn chance(&self, forecaster: Forecaster, z: f64, size: RelativeSize) -> f64 {
        let repeat_z = match forecaster {
            Forecaster::Model(model, allowed) => model.repeat_z(strength(z), size, allowed),
            Forecaster::Track(parameters) => parameters.repeat_z(z, size),
        };
        match self.goal {
            Goal::Significant => repeat_z.significant(self.alpha),
            Goal::SameSign => repeat_z.same_sign(),
        }
    }

    /// The probability that an unlimited repeat meets the goal, which no other size exceeds.
    pub fn ceiling(&self, forecaster: Forecaster, z: f64) -> f64 {
        self.chance(forecaster, z, RelativeSize::INFINITE)
    }

    /// The repeat's size, as a multiple of the original's, that reaches the target: `None` if no
    /// size does, or if `z` is NaN. The sign of `z` is ignored.
    ///
    /// Every forecast rises with the size. All but the Cochrane prior's are inverted in closed form.
    pub fn relative_size(&self, forecaster: Forecaster, z: f64) -> Option<f64> {
        let (z, threshold) = (strength(z), self.threshold());
        if z.is_nan() {
            return None;
        }
        match forecaster {
            // Φ(z/w − k) is the flat prior's chance of the same sign, moved by k.
            Forecaster::Model(Model::Llewelyn, _) => {
                size_under(Belief { mean: z, variance: 1.0 }, 0.0, self.deviate + threshold)
            }
            Forecaster::Model(model, allowed) => match model.belief(z, allowed) {
                Some(belief) => size_under(belief, threshold, self.deviate),
                None => self.search(forecaster, z),
            },
            Forecaster::Track(parameters) => {
                let (real, belief) = parameters.belief(z);
                let if_real = self.floor() + (self.target - self.floor()) / real;
                size_under(belief, threshold, normal::quantile(if_real.min(1.0)))
            }
        }
    }

    fn threshold(&self) -> f64 {
        if self.goal == Goal::Significant { self.alpha.critical() } else { 0.0 }
    }

    fn search(&self, forecaster: Forecaster, z: f64) -> Option<f64> {
        if self.ceiling(forecaster, z) <= self.target {
            return None;
        }
        let excess = |ln_size: f64| match RelativeSize::new(ln_size.exp()) {
            Ok(size) => self.chance(forecaster, z, size) - self.target,
            Err(_) => self.floor() - self.target,
        };
        let guess = 2.0 * ((self.threshold() + self.deviate.abs() + 0.1) / z.max(1.0)).ln();
        Some(solve::increasing_root(excess, guess, 1.0).exp()).filter(|size| size.is_finite())
    }
}

fn strength(z: f64) -> f64 {
    z.abs().clamp(0.0, Parameters::LARGEST_Z)
}

/// The c at which (mean·√c − k)/√(1 + variance·c) = q, which is a quadratic in √c.
fn size_under(Belief { mean, variance }: Belief, k: f64, q: f64) -> Option<f64> {
    let spread = q * variance.sqrt();
    let radical = (mean * mean + variance * (k - q) * (k + q)).sqrt();
    // Each form of the root adds terms of one sign.
    let root = if q < 0.0 {
        (k - q) * (k + q) / (mean * k - q * radical)
    } else {
        (mean * k + q * radical) / ((mean - spread) * (mean + spread))
    };
    // A target within rounding of the ceiling is the ceiling, which no size reaches.
    Some(root * root).filter(|size| mean - spread > 1e-14 * mean && size.is_finite())
}
