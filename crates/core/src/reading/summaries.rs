//! Posteriors from summaries of data: means, counts, correlations and standardised differences.

use repliq_math::{Beta, BetaContrast, Link, Noncentrality};

use super::fit::Fit;
use super::rounded::{Rounded, at_least, whole};
use crate::evidence::{Posterior, Quantity, Scale, Shape};
use crate::reported::{Contrast, Correlation, Count, Measure, Number, Sample, Standardised};
use crate::{Error, Result};

const MEAN_EXAMPLE: &str = "mean 1.96, SD 10, n 100";

/// One group's mean, its standard error and its size.
fn group(
    sample: &Sample,
    known_sd: bool,
    may_be_constant: bool,
) -> Result<(Rounded, Rounded, f64)> {
    let n = whole(sample.n, if known_sd { 1.0 } else { 2.0 }, "a group's size", MEAN_EXAMPLE)?;
    let sd = if may_be_constant && sample.sd.value == 0.0 {
        Rounded::checked(sample.sd)?.abs()
    } else {
        Rounded::positive(sample.sd, "a standard deviation", MEAN_EXAMPLE)?
    };
    Ok((Rounded::checked(sample.mean)?, sd.map(|sd| sd / n.sqrt()), n))
}

pub(super) fn mean(sample: &Sample, known_sd: bool) -> Result<Fit> {
    let (mean, se, n) = group(sample, known_sd, false)?;
    let quantity =
        Quantity { unit: sample.unit.clone(), ..Quantity::new(Measure::Mean, Scale::Linear) };
    Ok(Fit { size: Some(n), ..Fit::around(mean, se, (!known_sd).then_some(n - 1.0), quantity) })
}

/// The first mean minus the second, with Welch's degrees of freedom.
pub(super) fn two_means(first: &Sample, second: &Sample, known_sd: bool) -> Result<Fit> {
    if let (Some(a), Some(b)) = (&first.unit, &second.unit)
        && a.to_lowercase() != b.to_lowercase()
    {
        let cause = format!("the two means are in different units, {a} and {b}");
        return Err(Error::ambiguous(cause).help("give both in one unit").at(second.mean.span));
    }
    let (mean1, se1, n1) = group(first, known_sd, second.sd.value > 0.0)?;
    let (mean2, se2, n2) = group(second, known_sd, true)?;
    let se = se1.combine(se2, f64::hypot);
    let part = |own: Rounded, n: f64| (own.value / se.value).powi(4) / (n - 1.0);
    let df = (!known_sd).then(|| (part(se1, n1) + part(se2, n2)).recip());
    let unit = first.unit.clone().or_else(|| second.unit.clone());
    let quantity = Quantity { unit, ..Quantity::new(Measure::MeanDifference, Scale::Linear) };
    Ok(Fit {
        size: Some(n1 + n2),
        ..Fit::around(mean1.combine(mean2, |a, b| a - b), se, df, quantity)
    })
}

/// The first mean minus the second, over their pooled SD, less its bias in small samples.
pub(super) fn hedges_g(first: &Sample, second: &Sample) -> Result<Standardised> {
    let (mean1, se1, n1) = group(first, false, second.sd.value > 0.0)?;
    let (mean2, se2, n2) = group(second, false, true)?;
    let df = n1 + n2 - 2.0;
    let part = |se: f64, n: f64| se * (n * (n - 1.0) / df).sqrt();
    let sd = se1.combine(se2, |a, b| part(a, n1).hypot(part(b, n2)));
    let correction = Noncentrality::hedges_correction(df);
    let g = mean1.combine(mean2, |a, b| a - b).combine(sd, |gap, sd| correction * gap / sd);
    let value = Number { value: g.value, rounding: (g.high - g.low) / 2.0, span: first.mean.span };
    Ok(Standardised { value, n1: first.n, n2: Some(second.n), hedges: true })
}

fn events_and_total(count: &Count) -> Result<(f64, f64)> {
    let total = whole(count.total, 1.0, "a total", "50/100")?;
    let events = whole(count.events, 0.0, "a count of events", "50/100")?;
    if events > total {
        let cause = format!("{events} events cannot happen among {total}");
        return Err(Error::impossible(cause)
            .help("put the events first: 50/100")
            .at(count.events.span));
    }
    Ok((events, total))
}

fn counted(shape: Shape, quantity: Quantity, estimate: f64, variance: f64, size: f64) -> Fit {
    let (estimate, se, size) = (Some(estimate), Some(variance.sqrt()), Some(size));
    Fit { posterior: shape.into(), corners: Vec::new(), quantity, estimate, se, size }
}

pub(super) fn count(count: &Count) -> Result<Fit> {
    let (r, n) = events_and_total(count)?;
    let quantity = Quantity::new(Measure::Proportion, Scale::Linear);
    Ok(counted(
        Shape::Proportion(Beta::posterior(r, n)),
        quantity,
        r / n,
        r * (n - r) / n.powi(3),
        n,
    ))
}

pub(super) fn two_counts(first: &Count, second: &Count, contrast: Contrast) -> Result<Fit> {
    let ((r1, n1), (r2, n2)) = (events_and_total(first)?, events_and_total(second)?);
    let both = |variance: fn(f64, f64) -> f64| variance(r1, n1) + variance(r2, n2);
    let (link, quantity, estimate, variance) = match contrast {
        Contrast::Difference | Contrast::Standardised => {
            let quantity = Quantity::new(Measure::RiskDifference, Scale::Linear);
            let difference = (r1 * n2 - r2 * n1) / (n1 * n2);
            (Link::Identity, quantity, difference, both(|r, n| r * (n - r) / n.powi(3)))
        }
        Contrast::RiskRatio => {
            let quantity = Quantity::new(Measure::RiskRatio, Scale::Log);
            (Link::Log, quantity, r1 * n2 / (r2 * n1), both(|r, n| (n - r) / (r * n)))
        }
        Contrast::OddsRatio => {
            let quantity = Quantity::new(Measure::OddsRatio, Scale::Log);
            (
                Link::Logit,
                quantity,
                r1 * (n2 - r2) / (r2 * (n1 - r1)),
                both(|r, n| n / (r * (n - r))),
            )
        }
    };
    let arms =
        BetaContrast { first: Beta::posterior(r1, n1), second: Beta::posterior(r2, n2), link };
    Ok(counted(Shape::TwoProportions(arms), quantity, estimate, variance, n1 + n2))
}

/// A correlation coefficient, whose rounding stops short of ±1.
pub(super) fn coefficient(r: Number) -> Result<Rounded> {
    let rounded = Rounded::checked(r)?;
    if rounded.value.abs() >= 1.0 {
        let cause = format!("a correlation must lie strictly between -1 and 1, not {r}");
        return Err(Error::impossible(cause).help("for example: r = 0.40, n = 30").at(r.span));
    }
    let most = f64::midpoint(1.0, rounded.value.abs());
    Ok(rounded.map(|r| r.clamp(-most, most)))
}

/// `None` if the number of pairs is not given.
pub(super) fn correlation(given: &Correlation, size: Option<Number>) -> Result<Option<Fit>> {
    let r = coefficient(given.r)?;
    let n = match (given.df, size) {
        (Some(df), _) => {
            at_least(df, 2.0, "a correlation's degrees of freedom", "r(28) = 0.40")? + 2.0
        }
        (None, Some(n)) => whole(n, 4.0, "the number of pairs", "r = 0.40, n = 30")?,
        (None, None) => return Ok(None),
    };
    let quantity = Quantity::new(Measure::Correlation, Scale::FisherZ);
    let shape = |r, n| Shape::Correlation(repliq_math::Correlation { r, n }).into();
    let (estimate, se) = (Some(r.value), Some((n - 3.0).sqrt().recip()));
    Ok(Some(Fit { estimate, se, size: Some(n), ..Fit::new(r, Rounded::exact(n), quantity, shape) }))
}

pub(super) fn standardised(given: &Standardised, known_sd: bool) -> Result<Fit> {
    let size_of = |n| whole(n, 2.0, "a group's size", "d = 0.5, n1 = 20, n2 = 22");
    let (n1, n2) = (size_of(given.n1)?, given.n2.map(size_of).transpose()?);
    let size = n1 + n2.unwrap_or(0.0);
    let df = size - if n2.is_some() { 2.0 } else { 1.0 };
    let scale = (n1.recip() + n2.map_or(0.0, f64::recip)).sqrt();
    let value = Rounded::checked(given.value)?;
    if value.value.abs() > 1e3 || (given.hedges && df < 2.0) {
        let cause =
            "a standardised difference must be within ±1000, and g needs three observations";
        let help = "for example: d = 0.5, n1 = 20, n2 = 22";
        return Err(Error::impossible(cause).help(help).at(given.value.span));
    }
    let correction = if given.hedges { Noncentrality::hedges_correction(df) } else { 1.0 };
    let quantity = Quantity::new(Measure::StandardisedDifference, Scale::Linear);
    let fit = if known_sd {
        Fit::around(value, Rounded::exact(scale), None, quantity)
    } else {
        let posterior = |value: f64, scale| {
            let shape = Shape::Standardised(Noncentrality { t: value / correction / scale, df });
            Posterior { location: 0.0, scale, shape }
        };
        let se = Some(scale.hypot(value.value / (2.0 * size).sqrt()));
        Fit {
            estimate: Some(value.value),
            se,
            ..Fit::new(value, Rounded::exact(scale), quantity, posterior)
        }
    };
    Ok(Fit { size: Some(size), ..fit })
}
