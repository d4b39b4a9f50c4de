//! Choosing among a result's effect, test statistic and P value, and checking them against each other.

use super::fit::Fit;
use super::statistic::Distance;
use super::{Interpretation, Source, agreement, measure, summaries};
use crate::evidence::{Direction, Evidence, Quantity, no_units};
use crate::reported::{Contrast, Effect, Estimate, Measure, Reported};
use crate::{Error, ErrorCode, Note, Result};

/// The posterior that the answers will use.
pub(super) struct Chosen {
    pub fit: Fit,
    pub source: Source,
    /// The statistic or P value that set its strength, if one did.
    pub distance: Option<Distance>,
}

/// The checked parts of a result.
pub(super) struct Parts<'a> {
    reported: &'a Reported,
    how: &'a Interpretation,
    test: Option<Distance>,
    /// The test as its authors computed it, whatever is assumed of the SD.
    authors_test: Option<Distance>,
    p: Option<Result<Distance>>,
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
            Some(Effect::TwoMeans(first, second)) => summaries::two_means(first, second, known_sd)?,
            Some(Effect::Count(count)) => summaries::count(count)?,
            Some(Effect::TwoCounts(first, second, _)) => {
                summaries::two_counts(first, second, contrast)?
            }
        };
        Ok(Chosen { fit, source: Source::Data, distance: None })
    }

    fn contrast(&self) -> Result<Contrast> {
        let cause = match (&self.reported.effect, self.how.contrast) {
            (Some(Effect::TwoCounts(_, _, Some(named))), Some(asked)) if *named != asked => {
                "the result names one contrast and the option another"
            }
            (Some(Effect::TwoCounts(_, _, named)), asked) => {
                return Ok(named.or(asked).unwrap_or_default());
            }
            (_, Some(_)) => "a contrast can be chosen only for two counts",
            (_, None) => return Ok(Contrast::default()),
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
        let directed = best.filter(|(distance, _)| distance.direction != Direction::Undefined);
        let from_distance = directed.and_then(|(distance, source)| {
            Some(Chosen { fit: scaled.fit_at(&distance)?, source, distance: Some(distance) })
        });
        if let Some(own) = scaled.own_fit() {
            let agrees =
                |test: Distance| own.strength(scaled.usual_null()).overlaps(test.strength());
            let source =
                if estimate.interval.is_some() { Source::Interval } else { Source::StandardError };
            let sharper = from_distance.filter(|chosen| {
                chosen.source == Source::Statistic && self.test.is_some_and(agrees)
            });
            return Ok(sharper.unwrap_or(Chosen { fit: own, source, distance: None }));
        }
        // An unnamed positive number could be a ratio or a difference, so it gives no direction.
        let offset = scaled.offset().value;
        let null_is_known = match estimate.measure {
            Measure::Unnamed => estimate.unit.is_some() || offset < 0.0,
            measure => measure != Measure::Proportion && directed.is_some(),
        };
        // A bare percentage change may be relative or absolute, which gives it different units.
        let units_are_known =
            !matches!(estimate.measure, Measure::PercentReduction | Measure::PercentIncrease);
        match from_distance {
            Some(chosen) if null_is_known && units_are_known => Ok(chosen),
            _ if null_is_known && offset != 0.0 => {
                self.without_units(scaled.quantity, Some(Direction::of(offset)))
            }
            _ => self.without_units(Quantity::default(), None),
        }
    }

    pub fn null(&mut self, fit: &Fit) -> Result<f64> {
        let usual = fit.quantity.usual_null();
        match (self.how.null, &self.reported.effect) {
            (Some(null), _) if fit.quantity.scale.is_none() && null != usual => {
                Err(no_units("null"))
            }
            (Some(null), _) => Ok(null),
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

    /// Notes a statistic or P value that the part in use contradicts.
    pub fn compare(&mut self, fit: &Fit, source: Source, evidence: &Evidence) {
        let Reported { test, p, sides, .. } = self.reported;
        let unused_test = test.zip(self.authors_test).filter(|(_, test)| {
            source != Source::Statistic && test.direction != Direction::Undefined
        });
        let unused_p = p.zip(self.p.clone()).filter(|_| source != Source::PValue);
        if unused_test.is_none() && unused_p.is_none() {
            return;
        }
        // Authors may have tested against no effect, or against the margin that the user gives.
        let usual =
            fit.quantity.scale.map_or(0.0, |scale| scale.to_working(fit.quantity.usual_null()));
        let implied = match self.authors_test {
            Some(test) if source == Source::Statistic => test.strength(),
            _ => agreement::plausible_strength(fit, usual),
        };
        let agrees = |stated| {
            implied.overlaps(stated)
                || (self.how.null.is_some()
                    && agreement::plausible_strength(fit, evidence.working_null()).overlaps(stated))
        };
        if let Some((test, distance)) = unused_test
            && !agrees(distance.strength())
        {
            self.notes.push(agreement::statistic_disagrees(&test, implied, source.name()));
        }
        match unused_p {
            Some((p, Ok(distance))) if !agrees(distance.strength()) => {
                self.notes.push(agreement::p_disagrees(
                    &p,
                    *sides,
                    distance.strength(),
                    implied,
                    source.name(),
                ));
            }
            Some((p, Err(error))) if error.code == ErrorCode::Impossible => {
                let message = format!(
                    "The reported {p} is impossible. The answers use the {}.",
                    source.name()
                );
                self.notes.push(Note::new("p_impossible", message));
            }
            _ => {}
        }
    }

    pub fn remark_on(&mut self, evidence: &Evidence) {
        if evidence.direction == Direction::Undefined {
            let message = "This test has several degrees of freedom, so it has no direction and no \
                           sign can repeat. The forecast of significance treats its P value as if \
                           it came from one two-sided comparison.";
            self.notes.push(Note::new("no_direction", message));
        }
        if let Some(Effect::Correlation(given)) = &self.reported.effect
            && given.rank
        {
            let message = "A rank correlation is treated like Pearson's, as its usual test does.";
            self.notes.push(Note::new("rank_correlation", message));
        }
        if evidence.estimate.is_some_and(|estimate| (estimate - evidence.null) * evidence.z <= 0.0)
            && evidence.z.abs() > 1e-9
            && matches!(self.reported.effect, Some(Effect::Count(_) | Effect::TwoCounts(..)))
        {
            let message = "With so few events, the side that is more probable is not the side that \
                           was observed. The answers are for the more probable side.";
            self.notes.push(Note::new("side_not_observed", message));
        }
    }
}
