//! Choosing among a result's effect, test statistic and P value.

use super::fit::Fit;
use super::rounded::Rounded;
use super::scaled::Scaled;
use super::statistic::Distance;
use super::{Interpretation, Source, measure, share, summaries};
use crate::evidence::{Direction, Quantity, check_is_no_fraction, no_units};
use crate::reported::{Contrast, Effect, Estimate, Measure, Reported};
use crate::{Error, Note, Result};

/// The posterior that the answers will use.
pub(super) struct Chosen {
    pub fit: Fit,
    pub source: Source,
    /// The statistic or P value that set its strength, if one did.
    pub distance: Option<Distance>,
}

/// The checked parts of a result.
pub(super) struct Parts<'a> {
    pub reported: &'a Reported,
    pub how: &'a Interpretation,
    test: Option<Distance>,
    /// The test as its authors computed it, whatever is assumed of the SD.
    pub authors_test: Option<Distance>,
    pub p: Option<Result<Distance>>,
    pub notes: Vec<Note>,
}

impl<'a> Parts<'a> {
    pub fn new(reported: &'a Reported, how: &'a Interpretation) -> Result<Self> {
        let mut notes = Vec::new();
        let authors_test = reported.test.as_ref().map(Distance::of_test).transpose()?;
        let test =
            authors_test.map(|test| Distance { df: test.df.filter(|_| !how.known_sd), ..test });
        let p = reported.p.as_ref().map(|p| Distance::of_p(p, reported.sides, &mut notes));
        Ok(Self { reported, how, test, authors_test, p, notes })
    }

    pub fn choose(&mut self) -> Result<Chosen> {
        let known_sd = self.how.known_sd;
        let contrast = self.contrast()?;
        let fit = match &self.reported.effect {
            None => return self.without_units(Quantity::default(), None),
            Some(Effect::Estimate(estimate)) => return self.choose_for_estimate(estimate),
            Some(Effect::Correlation(given)) => {
                match summaries::correlation(given, self.reported.size)? {
                    Some(fit) => fit,
                    None => {
                        let (measure, value) = (Measure::Correlation, Some(given.r));
                        return self.choose_for_estimate(&Estimate {
                            measure,
                            value,
                            ..Estimate::default()
                        });
                    }
                }
            }
            Some(Effect::Standardised(given)) => summaries::standardised(given, known_sd)?,
            Some(Effect::Mean(sample)) => summaries::mean(sample, known_sd)?,
            Some(Effect::TwoMeans(first, second)) if contrast == Contrast::Standardised => {
                summaries::standardised(&summaries::hedges_g(first, second)?, known_sd)?
            }
            Some(Effect::TwoMeans(first, second)) => summaries::two_means(first, second, known_sd)?,
            Some(Effect::Count(count)) => summaries::count(count)?,
            Some(Effect::TwoCounts(first, second, _)) => {
                summaries::two_counts(first, second, contrast)?
            }
        };
        Ok(Chosen { fit, source: Source::Data, distance: None })
    }

    fn contrast(&self) -> Result<Contrast> {
        let effect = self.reported.effect.as_ref();
        let named = effect.and_then(Effect::named_contrast);
        let cause = match self.how.contrast {
            Some(asked) if named.is_some_and(|named| named != asked) => {
                "the result names one contrast and the option another"
            }
            Some(asked) if !asked.suits(effect) => {
                "a ratio compares two counts, and a standardised difference two means"
            }
            asked => return Ok(named.or(asked).unwrap_or_default()),
        };
        Err(Error::ambiguous(cause).help("for example: 15/100 vs 28/100").field("contrast"))
    }

    /// The test statistic, unless it is only a bound and the P value is exact.
    fn best_distance(&self) -> Option<Result<(Distance, Source)>> {
        match (self.test, &self.p) {
            (Some(test), Some(Ok(p))) if test.bound.is_some() && p.bound.is_none() => {
                Some(Ok((Distance { direction: test.direction, ..*p }, Source::PValue)))
            }
            (Some(test), _) => Some(Ok((test, Source::Statistic))),
            (None, p) => p.clone().map(|p| p.map(|p| (p, Source::PValue))),
        }
    }

    fn without_units(&self, quantity: Quantity, direction: Option<Direction>) -> Result<Chosen> {
        let (mut distance, source) =
            self.best_distance().unwrap_or_else(|| Err(self.nothing_to_test()))?;
        distance.direction = direction.unwrap_or(distance.direction);
        let fit = Fit::without_units(&distance, distance.direction.tail().sign(), quantity);
        Ok(Chosen { fit, source, distance: Some(distance) })
    }

    fn nothing_to_test(&self) -> Error {
        let effect = self.reported.effect.as_ref();
        let help = match effect {
            Some(Effect::Correlation(_)) => "give the number of pairs: r = 0.40, n = 30",
            Some(Effect::Estimate(Estimate {
                measure: Measure::StandardisedDifference, ..
            })) => "give the group sizes: d = 0.5, n1 = 20, n2 = 22",
            _ => "add an interval, SE or P value: HR 0.80 (95% CI 0.65 to 0.98)",
        };
        let span = effect.and_then(Effect::printed_estimate).and_then(|value| value.span);
        Error::incomplete("nothing here says how precise the result is").help(help).at(span)
    }

    fn choose_for_estimate(&mut self, estimate: &Estimate) -> Result<Chosen> {
        let mean_df = self
            .reported
            .size
            .filter(|n| estimate.measure == Measure::Mean && n.value >= 2.0 && !self.how.known_sd);
        let df = self.test.and_then(|test| test.df).or(mean_df.map(|n| n.value - 1.0));
        let best = self.best_distance().and_then(Result::ok);
        let mut scaled = measure::scale(estimate, df, best.as_ref().map(|best| &best.0))?;
        self.notes.append(&mut scaled.notes);
        if let Some(fit) = share::fit(estimate, self.how.null) {
            self.notes.retain(|note| note.code == "level_assumed");
            return Ok(Chosen { fit, source: Source::Interval, distance: None });
        }
        self.notes.extend(scaled.face(self.how.null));
        let directed = best.filter(|(distance, _)| distance.direction != Direction::Undefined);
        if self.test.is_some_and(|test| test.direction == Direction::Below)
            && scaled.direction() == Some(Direction::Above)
        {
            let message = "The test statistic is negative and the estimate is not. The answers \
                           follow the estimate's sign.";
            self.notes.push(Note::new("signs_differ", message));
        }
        match scaled.own_fit() {
            Some(own) => {
                let source = if estimate.interval.is_some() {
                    Source::Interval
                } else {
                    Source::StandardError
                };
                self.own_spread_or_sharper(
                    &scaled,
                    Chosen { fit: own, source, distance: None },
                    directed,
                )
            }
            None => self.spread_from_test(estimate, scaled, directed),
        }
    }

    /// A statistic that agrees with the estimate's spread is sharper than it. A P value is preferred
    /// only to a spread that rounding has emptied, as in `OR 1.00 (1.00 to 1.01), P = 0.003`.
    fn own_spread_or_sharper(
        &mut self,
        scaled: &Scaled,
        own: Chosen,
        test: Option<(Distance, Source)>,
    ) -> Result<Chosen> {
        let Some((distance, source)) = test else { return Ok(own) };
        let (implied, stated) = (own.fit.strength(scaled.usual_null()), distance.strength());
        let is_coarse = implied.high - implied.low > implied.low.max(1.0);
        let adds_something = !stated.overlaps(Rounded::exact(implied.value));
        let sharper = match (scaled.fit_at(&distance), scaled.direction()) {
            _ if !implied.overlaps(stated) => {
                return Ok(self.despite_disagreement(scaled, own, distance, source));
            }
            (Some(fit), _) if source == Source::Statistic => {
                return Ok(Chosen { fit, source, distance: Some(distance) });
            }
            _ if !(is_coarse && adds_something) => return Ok(own),
            (Some(fit), Some(_)) => Chosen { fit, source, distance: Some(distance) },
            (_, direction) => self.without_units(scaled.quantity.clone(), direction)?,
        };
        let (coarse, used) = (own.source.name(), source.name());
        let message = format!(
            "The {coarse} is rounded too far to show the result's strength, so the answers use the {used}."
        );
        self.notes.push(Note::new("rounded_too_far", message));
        Ok(sharper)
    }

    /// Some programs print the standard error of a ratio itself, which its test then gives away.
    fn despite_disagreement(
        &mut self,
        scaled: &Scaled,
        own: Chosen,
        distance: Distance,
        source: Source,
    ) -> Chosen {
        let is_in_doubt = own.source == Source::StandardError && scaled.quantity.measure.is_ratio();
        let Some(fit) = scaled.without_se().fit_at(&distance).filter(|_| is_in_doubt) else {
            return own;
        };
        let used = source.name();
        let message = format!(
            "The standard error is not that of the ratio's logarithm, so the answers use the {used}."
        );
        self.notes.retain(|note| note.code != "log_scale_se");
        self.notes.push(Note::new("se_disagrees", message));
        Chosen { fit, source, distance: Some(distance) }
    }

    fn spread_from_test(
        &self,
        estimate: &Estimate,
        scaled: Scaled,
        test: Option<(Distance, Source)>,
    ) -> Result<Chosen> {
        // An unnamed positive number could be a ratio or a difference, so it gives no direction.
        let null_is_known = match estimate.measure {
            Measure::Unnamed => {
                estimate.unit.is_some() || scaled.direction() == Some(Direction::Below)
            }
            measure => measure != Measure::Proportion,
        };
        let Some(((distance, source), direction)) =
            test.zip(scaled.direction()).filter(|_| null_is_known)
        else {
            return self.without_units(Quantity::default(), None);
        };
        // A bare percentage change may be relative or absolute, which gives it different units.
        let units_are_known =
            !matches!(estimate.measure, Measure::PercentReduction | Measure::PercentIncrease);
        match scaled.fit_at(&distance).filter(|_| units_are_known) {
            Some(fit) => Ok(Chosen { fit, source, distance: Some(distance) }),
            None => self.without_units(scaled.quantity, Some(direction)),
        }
    }

    pub fn null(&mut self, fit: &Fit) -> Result<f64> {
        let usual = fit.quantity.usual_null();
        match (self.how.null, &self.reported.effect) {
            (Some(null), _) if fit.quantity.scale.is_none() && null != usual => {
                Err(no_units("null"))
            }
            (Some(null), _) => {
                check_is_no_fraction(&fit.quantity, fit.estimate, null, "null").map(|()| null)
            }
            (None, Some(Effect::Count(_))) => {
                let message = "One proportion has no null of its own, so it is compared with 0.5. \
                               Set the null to compare it with another value.";
                self.notes.push(Note::new("null_assumed", message));
                Ok(usual)
            }
            (None, _) if fit.quantity.measure == Measure::Proportion => {
                let help =
                    "set the null to the value that it should be compared with, in its own units";
                Err(Error::incomplete(
                    "a prevalence or other share has no null to replicate against",
                )
                .help(help)
                .field("null"))
            }
            (None, _) => Ok(usual),
        }
    }
}
