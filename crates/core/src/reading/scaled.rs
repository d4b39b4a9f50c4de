//! An estimate with its standard error or interval, checked and put on its working scale.

use super::fit::Fit;
use super::interval::{RATIO_EXAMPLE, WorkingInterval};
use super::rounded::Rounded;
use super::statistic::Distance;
use super::summaries::coefficient;
use crate::evidence::{Direction, Percent, Posterior, Quantity, Scale};
use crate::reported::{Estimate, Measure, Number};
use crate::{Error, Note, Result};

/// Past this share of half its interval, an estimate is visibly off-centre.
const LOPSIDED: f64 = 0.1;

/// An estimate on its working scale.
#[derive(Debug, Clone)]
pub(super) struct Scaled {
    pub quantity: Quantity,
    value: Rounded,
    se: Option<Rounded>,
    df: Option<f64>,
    middle: Option<f64>,
    span: Option<WorkingInterval>,
    /// The estimate as printed, where a trip to the working scale and back would blur it.
    printed: Option<f64>,
    /// Whether the estimate could be at the middle of its interval, given rounding.
    pub centred: bool,
    /// How far it is from the middle, as a share of half the interval.
    pub lopsidedness: f64,
    pub notes: Vec<Note>,
}

impl Scaled {
    /// Reads `estimate` as the given `measure`. A percentage that is read as a ratio is converted.
    pub fn new(estimate: &Estimate, measure: Measure, df: Option<f64>) -> Result<Self> {
        let scale = match measure {
            _ if measure.is_ratio() => Scale::Log,
            Measure::Correlation if estimate.se.is_none() || estimate.interval.is_some() => {
                Scale::FisherZ
            }
            _ => Scale::Linear,
        };
        let percent = Percent::of(estimate).filter(|_| scale == Scale::Log);
        let convert = |number| working(number, scale, percent);
        let unit = estimate.unit.clone().filter(|_| scale == Scale::Linear);
        let mut notes = Vec::new();
        let given = estimate.value.map(convert).transpose()?;
        let span = estimate.interval.map(|interval| {
            WorkingInterval::new(&interval, estimate.value, df, &convert, &mut notes)
        });
        let span = span.transpose()?;
        let Some(value) = given.or(span.and_then(|span| span.middle)) else {
            let help = format!("for example: {RATIO_EXAMPLE}");
            return Err(Error::incomplete("the estimate itself is missing").help(help));
        };
        let printed_se =
            estimate.se.map(|se| Rounded::positive(se, "a standard error", "estimate 2, SE 1"));
        let se = match (span.map(|span| span.se(value)), printed_se.transpose()?) {
            (Some(implied), Some(printed))
                if scale == Scale::Linear && printed.overlaps(implied) =>
            {
                Some(if printed.vagueness() < implied.vagueness() { printed } else { implied })
            }
            (Some(implied), _) => Some(implied),
            (None, Some(_)) if percent.is_some() => return Err(percent_with_se(estimate)),
            (None, printed) => {
                let message = "The standard error is taken to be that of the ratio's logarithm.";
                notes.extend(
                    printed
                        .filter(|_| scale == Scale::Log)
                        .map(|_| Note::new("log_scale_se", message)),
                );
                printed
            }
        };
        let middle = span.and_then(|span| Some((span.middle?, span.half_width(value).value)));
        Ok(Self {
            quantity: Quantity { measure, unit, scale: Some(scale) },
            value,
            se,
            df,
            middle: middle.map(|(middle, _)| middle.value),
            span,
            printed: estimate.value.filter(|_| percent.is_none()).map(|number| number.value),
            centred: middle.is_none_or(|(middle, _)| middle.overlaps(value)),
            lopsidedness: middle
                .map_or(0.0, |(middle, half)| (value.value - middle.value).abs() / half),
            notes,
        })
    }

    /// Takes the standard error of a lopsided interval from its limit on the side of the null, so
    /// that the result is significant just when its interval leaves the null out.
    pub fn face(&mut self, null: Option<f64>) -> Option<Note> {
        let null = self.quantity.scale?.to_working(null.unwrap_or(self.quantity.usual_null()));
        let (span, is_lopsided) = (self.span?, !self.centred && self.lopsidedness > LOPSIDED);
        if !is_lopsided && !span.width_misleads(self.value, null) {
            return None;
        }
        let facing = span.se_facing(self.value, null);
        self.se = facing.or(self.se);
        let used = if facing.is_some() { "the limit on the null's side" } else { "its width" };
        let message = format!(
            "The estimate is not at the middle of its interval, which may be exact, rounded or \
             misprinted. The standard error comes from {used}."
        );
        Some(Note::new("lopsided_interval", message))
    }

    /// The signed distance of the estimate from the usual null, on the working scale.
    fn offset(&self) -> Rounded {
        let null = self.usual_null();
        self.value.map(|value| value - null)
    }

    /// The side of the usual null that the estimate, or else the middle of its interval, lies on.
    pub fn direction(&self) -> Option<Direction> {
        let mut offsets = [Some(self.value.value), self.middle]
            .into_iter()
            .flatten()
            .map(|x| x - self.usual_null());
        offsets.find(|offset| *offset != 0.0).map(Direction::of)
    }

    /// The posterior from the estimate's own standard error or interval, if it has one.
    pub fn own_fit(&self) -> Option<Fit> {
        let fit = Fit::around(self.value, self.se?, self.df, self.quantity.clone());
        Some(Fit { estimate: self.printed.or(fit.estimate), ..fit })
    }

    /// The posterior that lies exactly `distance` from the usual null. Its units come from the
    /// estimate or from its standard error, whichever is printed more precisely.
    pub fn fit_at(&self, distance: &Distance) -> Option<Fit> {
        let (null, offset, quantity) = (self.usual_null(), self.offset(), self.quantity.clone());
        let (t, df) = (distance.magnitude, distance.df);
        let estimate_serves = offset.value != 0.0 && t.value > 1e-9;
        let fit = match self.se {
            _ if distance.bound.is_some() => return None,
            Some(se) if !estimate_serves || se.vagueness() < offset.vagueness() => {
                let sign = self.direction().unwrap_or(distance.direction).tail().sign();
                Fit::new(se, t, quantity, |se, t| Posterior::around(null + sign * t * se, se, df))
            }
            _ if estimate_serves => {
                let posterior =
                    |offset: f64, t: f64| Posterior::around(null + offset, offset.abs() / t, df);
                Fit::new(offset, t.kept_positive(), quantity, posterior)
            }
            _ => return None,
        };
        let fit = fit.summarised();
        Some(Fit { estimate: self.printed.or(fit.estimate), ..fit })
    }

    /// A reduction as the difference that it is.
    pub fn negated(self) -> Self {
        let (value, middle, printed) =
            (self.value.map(|x| -x), self.middle.map(|x| -x), self.printed.map(|x| -x));
        Self { value, middle, printed, span: self.span.map(WorkingInterval::negated), ..self }
    }

    pub fn without_se(&self) -> Self {
        Self { se: None, ..self.clone() }
    }

    pub fn usual_null(&self) -> f64 {
        self.quantity.scale.map_or(0.0, |scale| scale.to_working(self.quantity.usual_null()))
    }
}

fn percent_with_se(estimate: &Estimate) -> Error {
    Error::ambiguous("the scale of a standard error in per cent is unclear")
        .help("give its interval: efficacy 24% (95% CI 0 to 42%)")
        .at(estimate.se.and_then(|se| se.span))
}

/// A printed number on the working scale.
fn working(number: Number, scale: Scale, percent: Option<Percent>) -> Result<Rounded> {
    let printed =
        if scale == Scale::FisherZ { coefficient(number)? } else { Rounded::checked(number)? };
    let value = percent.map_or(printed, |percent| printed.map(|value| percent.ratio(value)));
    if scale == Scale::Log && value.value <= 0.0 {
        let cause = match percent {
            Some(_) => format!("{number}% stands for a ratio that is not above 0"),
            None => format!("a ratio must be above 0, not {number}"),
        };
        return Err(Error::impossible(cause)
            .help(format!("for example: {RATIO_EXAMPLE}"))
            .at(number.span));
    }
    let value = if scale == Scale::Log { value.kept_positive() } else { value };
    Ok(value.map(|value| scale.to_working(value)))
}
