//! What a result says of the true value. Every input narrows to an [`Evidence`], and every answer
//! is a question put to one.

mod likelihoods;
mod percent;
mod posterior;
mod product;
mod quantity;
mod range;
mod weights;
mod working_range;

use std::f64::consts::LN_2;

use repliq_math::{Distribution, Tail, normal};
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use likelihoods::Likelihoods;
pub(crate) use percent::{Percent, check_is_no_fraction};
pub use posterior::{Posterior, Shape};
pub use product::Product;
pub use quantity::{Quantity, Scale};
pub use range::{Limits, Range};
pub use weights::MOST_WEIGHTS;
pub(crate) use weights::Weights;
pub use working_range::WorkingRange;

use crate::figures::plain;
use crate::{Error, Result};

/// The largest z, and the largest test statistic, that is answered.
pub const LARGEST_Z: f64 = 1e15;

/// Which side of the null a result lies on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Above it.
    Above,
    /// Below it.
    Below,
    /// The result has a direction, but what was given does not show it.
    Unknown,
    /// The test compares several things at once, so it has no direction.
    Undefined,
}

impl Direction {
    /// The direction of a signed distance from the null.
    pub fn of(distance: f64) -> Self {
        if distance < 0.0 { Self::Below } else { Self::Above }
    }

    /// The side of the null that counts as the result's own.
    pub fn tail(self) -> Tail {
        if self == Self::Below { Tail::Lower } else { Tail::Upper }
    }
}

/// How the probabilities relate to the true ones, when only a bound such as `P < 0.001` is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// The result is at least this strong.
    AtLeast,
    /// The result is at most this strong.
    AtMost,
}

/// The flat-prior distribution of the true value, with its scale, null and direction.
///
/// ```
/// use repliq_core::evidence::Evidence;
///
/// let evidence = Evidence::normal(2.0, 1.0)?;
/// assert!((evidence.probability((1.0..3.0).into())? - 0.683).abs() < 0.0005);
/// # Ok::<(), repliq_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Evidence {
    pub(crate) posterior: Posterior,
    pub(crate) quantity: Quantity,
    pub(crate) null: f64,
    pub(crate) direction: Direction,
    pub(crate) bound: Option<Bound>,
    pub(crate) z: f64,
    /// The P value as it was given, which a round trip through z would blur in its last digit.
    pub(crate) given_p: Option<f64>,
    pub(crate) estimate: Option<f64>,
    pub(crate) se: Option<f64>,
    pub(crate) size: Option<f64>,
    /// How it was printed, if it is a ratio that was given in per cent.
    pub(crate) percent: Option<Percent>,
}

impl Evidence {
    /// A posterior on the quantity's scale, tested against `null` in the user's units. Without a
    /// scale, the posterior is in standard errors from the null.
    pub fn new(posterior: Posterior, quantity: Quantity, null: f64) -> Result<Self> {
        let (least, most) = limits(&posterior, quantity.scale.unwrap_or(Scale::Linear));
        if !(null > least && null < most) {
            let (null, least, most) = (plain(null), plain(least), plain(most));
            let cause =
                format!("the null must lie strictly between {least} and {most}, not {null}");
            let help = "use the result's own units: 1.3 for a ratio, 0.4 for a proportion";
            return Err(Error::impossible(cause).help(help).field("null"));
        }
        let working_null = quantity.scale.map_or(0.0, |scale| scale.to_working(null));
        let z = 0.0 - posterior.deviate(working_null);
        // Student's heavy tails keep z small however far out the estimate is.
        let errors = match posterior.shape {
            Shape::Student(_) => (posterior.location - working_null) / posterior.scale,
            _ => z,
        };
        if z.is_nan() || errors.abs() > LARGEST_Z {
            let cause = "the result lies more than 1e15 standard errors from the null";
            return Err(Error::too_large(cause).help("check the standard error: estimate 2, SE 1"));
        }
        // Rounding error must not choose a side for counts that balance exactly, such as 50 of 100.
        let z = if z.abs() < 1e-12 && !posterior.shape.arms().is_empty() { 0.0 } else { z };
        let direction = Direction::of(z);
        let (bound, given_p, estimate, se, size) = (None, None, None, None, None);
        Ok(Self {
            posterior,
            quantity,
            null,
            direction,
            bound,
            z,
            given_p,
            estimate,
            se,
            size,
            percent: None,
        })
    }

    /// A difference with a known standard error, tested against 0.
    pub fn normal(estimate: f64, se: f64) -> Result<Self> {
        if !(se > 0.0 && se.is_finite() && estimate.is_finite()) {
            let cause = "an estimate must be finite, and its standard error above 0";
            return Err(Error::impossible(cause).help("for example: estimate 2, SE 1"));
        }
        let quantity = Quantity { scale: Some(Scale::Linear), ..Quantity::default() };
        let evidence = Self::new(Posterior::around(estimate, se, None), quantity, 0.0)?;
        Ok(evidence.with_summary(Some(estimate), Some(se)))
    }

    /// Adds the usual [`estimate`](Self::estimate) and its [`se`](Self::se), where they exist.
    #[must_use]
    pub fn with_summary(self, estimate: Option<f64>, se: Option<f64>) -> Self {
        let estimate = estimate.filter(|estimate| estimate.is_finite());
        Self { estimate, se: se.filter(|se| *se > 0.0 && se.is_finite()), ..self }
    }

    /// Adds the number of subjects.
    #[must_use]
    pub fn with_size(self, size: Option<f64>) -> Self {
        Self { size, ..self }
    }

    /// The distribution on the working scale.
    pub fn posterior(&self) -> &Posterior {
        &self.posterior
    }

    /// What is measured.
    pub fn quantity(&self) -> &Quantity {
        &self.quantity
    }

    /// The value that it is tested against, in the user's units.
    pub fn null(&self) -> f64 {
        self.null
    }

    /// The side of the null that most of the probability lies on.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether z is only a bound.
    pub fn bound(&self) -> Option<Bound> {
        self.bound
    }

    /// The normal deviate with the same tail beyond the null; negative if known to lie below it.
    pub fn z(&self) -> f64 {
        self.z
    }

    /// The two-sided P value of z. It is 0 below about 1e-308, where [`ln_p`](Self::ln_p) is not.
    pub fn p(&self) -> f64 {
        self.given_p.unwrap_or_else(|| 2.0 * normal::cdf(-self.z.abs()))
    }

    /// The logarithm of the two-sided P value.
    pub fn ln_p(&self) -> f64 {
        ln_two_sided_p(self.z)
    }

    /// The point estimate in the user's units.
    pub fn estimate(&self) -> Option<f64> {
        self.estimate
    }

    /// The usual large-sample standard error of the estimate, on the working scale.
    pub fn se(&self) -> Option<f64> {
        self.se
    }

    /// The number of subjects, where it is known.
    pub fn size(&self) -> Option<f64> {
        self.size
    }

    /// The working scale, or a refusal that names `field` if the result has no units.
    pub fn scale_for(&self, field: &'static str) -> Result<Scale> {
        self.quantity.scale.ok_or_else(|| no_units(field))
    }

    /// The probability that the true value lies in `range` (Llewelyn 2019, section 2.5).
    pub fn probability(&self, range: Range) -> Result<f64> {
        Ok(self.working_range(range)?.probability(&self.posterior))
    }

    /// The central interval that holds the true value with the probability 1 − 2Φ(−`deviate`), if
    /// the result has units and `deviate` is a number.
    pub fn interval(&self, deviate: f64) -> Option<Limits> {
        let scale = self.quantity.scale.filter(|_| !deviate.is_nan())?;
        // No float tells a wider interval's probability from this one's.
        let deviate = deviate.clamp(-37.0, 37.0);
        Some(Limits::spanning(
            [-deviate, deviate].map(|d| scale.to_user(self.posterior.quantile(d))),
        ))
    }

    /// `range` on the working scale.
    pub fn working_range(&self, range: Range) -> Result<WorkingRange> {
        for end in [range.low, range.high].into_iter().flatten() {
            self.percent.map(|percent| percent.check_is_ratio(end, "range")).transpose()?;
            check_is_no_fraction(&self.quantity, self.estimate, end, "range")?;
        }
        WorkingRange::new(range, self.scale_for("range")?, self.limits())
    }

    /// The result's own side of the null.
    pub(crate) fn own_side(&self) -> WorkingRange {
        WorkingRange::beyond(self.working_null(), self.direction.tail())
    }

    /// The least and the most that the true value can be, in the user's units.
    pub(crate) fn limits(&self) -> (f64, f64) {
        limits(&self.posterior, self.quantity.scale.unwrap_or(Scale::Linear))
    }

    /// The null on the working scale.
    pub fn working_null(&self) -> f64 {
        self.quantity.scale.map_or(0.0, |scale| scale.to_working(self.null))
    }

    /// The z that another `posterior` on this scale has in this result's direction.
    pub(crate) fn strength_of(&self, posterior: &Posterior) -> f64 {
        let z = -self.direction.tail().sign() * posterior.deviate(self.working_null());
        z.clamp(-LARGEST_Z, LARGEST_Z)
    }
}

/// The logarithm of the two-sided P value of a normal deviate.
pub fn ln_two_sided_p(z: f64) -> f64 {
    (LN_2 + normal::ln_cdf(-z.abs())).min(0.0)
}

/// The refusal of the option `field`, which needs units, for a result that has none.
pub(crate) fn no_units(field: &'static str) -> Error {
    Error::incomplete("this result does not say how large the effect is, so it has no units")
        .help("give the estimate with its interval or SE: HR 0.80 (95% CI 0.65 to 0.98)")
        .field(field)
}

fn limits(posterior: &Posterior, scale: Scale) -> (f64, f64) {
    posterior.support().unwrap_or(scale.limits())
}
