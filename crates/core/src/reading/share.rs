//! A prevalence, a sensitivity or another share, with its interval.

use repliq_math::{LogitNormal, Share};

use super::fit::Fit;
use super::interval::WorkingInterval;
use super::rounded::Rounded;
use crate::evidence::{Posterior, Quantity, Scale, Shape};
use crate::reported::{Estimate, Measure, Number};
use crate::{Error, Result};

/// The share as normal in its log odds, which keeps it within its range and follows the lopsided
/// intervals of Wilson and of Clopper and Pearson. `None` if it has no such reading.
pub(super) fn fit(estimate: &Estimate, null: Option<f64>) -> Option<Fit> {
    let (value, interval) = (estimate.value?, estimate.interval?);
    let in_percent = estimate.unit.as_deref() == Some("%");
    let whole = if in_percent || interval.high.value > 1.0 { 100.0 } else { 1.0 };
    if estimate.measure != Measure::Proportion || estimate.unit.is_some() && !in_percent {
        return None;
    }
    let convert = |number| log_odds(number, whole);
    let span =
        WorkingInterval::new(&interval, Some(value), None, &convert, &mut Vec::new()).ok()?;
    let mean = convert(value).ok()?;
    let facing = null.and_then(|null| span.se_facing(mean, Share::new(null / whole).logit()));
    let sd = facing.unwrap_or(span.se(mean));
    let quantity = Quantity {
        unit: estimate.unit.clone(),
        ..Quantity::new(Measure::Proportion, Scale::Linear)
    };
    let posterior = |mean, sd| Posterior {
        location: 0.0,
        scale: whole,
        shape: Shape::Share(LogitNormal { mean, sd }),
    };
    let se = sd.value * value.value * (1.0 - value.value / whole);
    Some(Fit {
        estimate: Some(value.value),
        se: Some(se),
        ..Fit::new(mean, sd, quantity, posterior)
    })
}

fn log_odds(number: Number, whole: f64) -> Result<Rounded> {
    let share = Rounded::checked(number)?.map(|value| value / whole);
    let (least, most) = (share.value / 2.0, f64::midpoint(share.value, 1.0));
    if least > 0.0 && most < 1.0 {
        Ok(share.map(|share| Share::new(share.clamp(least, most)).logit()))
    } else {
        Err(Error::impossible("a share of none or all has no log odds"))
    }
}
