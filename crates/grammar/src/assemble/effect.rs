//! Decides which effect the gathered figures describe.

use repliq_core::reported::{
    Contrast, Correlation, Effect, Estimate, Measure, Number, Sample, Span, Standardised,
};
use repliq_core::{Error, Result};

use super::gather::{Figures, Parts};
use super::refusal;
use crate::clause::{Df, Name, SizeOf, Spread, unit_name};

impl Parts<'_> {
    /// The effect. Where the result is `tested`, figures that only describe the groups may be incomplete.
    pub(super) fn effect(&mut self, tested: bool) -> Result<Option<Effect>> {
        let precise = self.contrast.limits.is_some() || self.contrast.spread.is_some();
        if !precise && let Some(effect) = self.counts()? {
            return Ok(Some(effect));
        }
        let described = self.groups[0].has_data();
        let means = if described && !precise { self.of_groups(tested) } else { Ok(None) };
        match means {
            Ok(Some(effect @ Effect::TwoMeans(..))) => Ok(Some(effect)),
            _ if self.contrast.has_data() => self.of_contrast(tested),
            Ok(None) if self.contrast.name.is_some() && !described && !tested => {
                Err(refusal::no_result(self.text))
            }
            other => other,
        }
    }

    fn counts(&self) -> Result<Option<Effect>> {
        let [first, second] = &self.groups;
        let (first, second) = match (first.count, second.count) {
            (Some(first), Some(second)) => (first, second),
            (Some(count), None) if !second.has_data() && self.contrast.name.is_none() => {
                return Ok(Some(Effect::Count(count)));
            }
            (None, None) => return Ok(None),
            (Some(count), None) | (None, Some(count)) => {
                return Err(Error::incomplete("this count has no other to be compared with")
                    .help("give both groups, as in `15/100 vs 28/100`")
                    .at(count.events.span));
            }
        };
        let contrast = self.contrast.name.map(|(name, span)| match name.measure(false) {
            Measure::RiskRatio | Measure::Ratio => Ok(Contrast::RiskRatio),
            Measure::OddsRatio => Ok(Contrast::OddsRatio),
            Measure::RiskDifference | Measure::Difference if !name.is_complement() => Ok(Contrast::Difference),
            _ => Err(Error::incomplete("two counts do not give this measure")
                .help("ask for `RD`, `RR` or `OR`, as in `15/100 vs 28/100, RR`, or give its interval")
                .at(span)),
        });
        Ok(Some(Effect::TwoCounts(first, second, contrast.transpose()?)))
    }

    /// The effect in figures that name none: one estimate, one mean or two.
    fn of_groups(&self, tested: bool) -> Result<Option<Effect>> {
        let [first, second] = &self.groups;
        if !second.has_data() {
            return self.single(first, tested);
        }
        let each = [first.size, second.size]
            .into_iter()
            .flatten()
            .find(|size| size.1 == SizeOf::EachGroup);
        let sample =
            |figures: &Figures| self.sample(figures, figures.size.or(each).map(|size| size.0));
        match (sample(first), sample(second)) {
            (Ok(first), Ok(second)) if first.unit.is_some() && second.unit.is_some() && first.unit != second.unit => {
                Err(Error::ambiguous("the two means are in different units")
                    .help("give both in one unit, as in `mean 5 kg, SD 2, n 30 vs mean 4 kg, SD 2, n 30`")
                    .at(second.mean.span))
            }
            (Ok(first), Ok(second)) => Ok(Some(Effect::TwoMeans(first, second))),
            _ if tested => Ok(None),
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }

    fn spread(&self, figures: &Figures) -> Option<(Spread, Number)> {
        figures.spread.map(|(spread, number)| match spread {
            Spread::Unsaid => (self.legend.unwrap_or(spread), number),
            _ => (spread, number),
        })
    }

    fn unit(&self, unit: Option<Span>) -> Option<String> {
        unit.map(|span| unit_name(self.text, span).to_owned())
    }

    fn sample(&self, figures: &Figures, size: Option<Number>) -> Result<Sample> {
        let place =
            figures.value.and_then(|value| value.number.span).unwrap_or(crate::whole(self.text));
        let median = figures.name.is_some_and(|(name, _)| name.is_median());
        match (figures.value, self.spread(figures), size) {
            (_, Some((Spread::Unsaid, number)), _) => Err(refusal::unsaid_spread(number)),
            (Some(mean), Some((Spread::Sd, sd)), Some(n)) if !median => {
                Ok(Sample { mean: mean.number, sd, n, unit: self.unit(mean.unit) })
            }
            (Some(mean), Some((Spread::Se, se)), Some(n)) if !median && n.value > 0.0 => {
                let [value, rounding] = [se.value, se.rounding].map(|x| x * n.value.sqrt());
                let sd = Number { value, rounding, ..se };
                Ok(Sample { mean: mean.number, sd, n, unit: self.unit(mean.unit) })
            }
            (Some(share), None, Some(n)) if share.percent => {
                Err(refusal::share_without_count(share.number, n))
            }
            _ => Err(Error::incomplete("a group needs its mean, its SD and its size")
                .help(
                    "write `mean 5.1, SD 2, n 30`; for two groups add `vs mean 4, SD 2.2, n \
                     28`, or give counts as `15/100 vs 28/100`",
                )
                .at(place)),
        }
    }

    /// One value with whatever was given of its precision.
    fn single(&self, figures: &Figures, tested: bool) -> Result<Option<Effect>> {
        let (name, place) = figures.name.unzip();
        let name = name.unwrap_or_default();
        if name.is_median() && !name.is_effect() {
            return if tested { Ok(None) } else { Err(refusal::lone_median(place)) };
        }
        let se = match self.spread(figures) {
            Some((Spread::Se, se)) => Some(se),
            Some(_) if figures.limits.is_some() => None,
            Some(_) => return self.one_sample(figures, name, tested),
            None => None,
        };
        let value = figures.value.map(|value| value.number);
        if se.is_none() && figures.limits.is_none() && !name.is_effect() {
            let share =
                value.filter(|_| !tested && figures.value.is_some_and(|value| value.percent));
            if let Some((share, size)) = share.zip(self.total()) {
                return Err(refusal::share_without_count(share, size));
            }
            return match (tested, place, value) {
                (true, Some(_), _) => Ok(None),
                (true, None, _) => self.estimate(figures, name, se),
                (false, None, Some(number)) => Err(refusal::bare_number(self.text, number)),
                (false, ..) => self.estimate(figures, name, se),
            };
        }
        self.estimate(figures, name, se)
    }

    fn one_sample(&self, figures: &Figures, name: Name, tested: bool) -> Result<Option<Effect>> {
        let size = figures
            .size
            .or(self.groups[0].size)
            .filter(|size| matches!(size.1, SizeOf::Unsaid | SizeOf::Pairs));
        let averages = matches!(
            name.measure(false),
            Measure::Unnamed | Measure::Mean | Measure::MeanDifference | Measure::Difference
        );
        match self.sample(figures, size.filter(|_| averages).map(|size| size.0)) {
            Ok(mut sample) => {
                if name.is_fall() && sample.unit.as_deref() != Some("%") {
                    sample.mean.value = 0.0 - sample.mean.value.abs();
                }
                Ok(Some(Effect::Mean(sample)))
            }
            Err(_) if tested && name.is_effect() => self.estimate(figures, name, None),
            Err(_) if tested => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn estimate(
        &self,
        figures: &Figures,
        name: Name,
        se: Option<Number>,
    ) -> Result<Option<Effect>> {
        let value = figures.value.map(|value| value.number);
        let unit = self.unit(
            figures
                .value
                .and_then(|value| value.unit)
                .or(figures.limits.and_then(|(limits, _)| limits.unit)),
        );
        let percent = unit.as_deref() == Some("%");
        let fold = figures.value.is_some_and(|value| value.fold) && !name.is_ratio();
        let measure = if fold { Measure::Ratio } else { name.measure(percent) };
        if let Some((_, span)) = figures.name {
            refusal::check_name(name, percent, span)?;
        }
        let interval = figures.limits.map(|(limits, span)| {
            limits
                .interval(value, fold || name.is_ratio(), self.level)
                .ok_or_else(|| refusal::loose_dash(span))
        });
        let interval = interval.transpose()?;
        // The `per year` of a ratio is no unit of its own.
        let unit = unit.filter(|_| percent || !measure.is_ratio());
        let mut estimate =
            Estimate { measure, adjusted: name.is_adjusted(), value, se, interval, unit };
        let place = value.and_then(|value| value.span);
        if name.may_be_per_hundred(&estimate) {
            return Err(refusal::per_hundred(place));
        }
        if name.is_fall()
            && measure == Measure::RiskDifference
            && value.is_some_and(|value| value.value < 0.0)
        {
            return Err(refusal::negative_reduction(place));
        }
        name.give_sign(&mut estimate);
        Ok(Some(Effect::Estimate(estimate)))
    }

    /// The effect that the text names.
    fn of_contrast(&mut self, tested: bool) -> Result<Option<Effect>> {
        let name = self.contrast.name.map(|(name, _)| name).unwrap_or_default();
        let precise = self.contrast.limits.is_some() || self.contrast.spread.is_some();
        match (name.measure(false), self.contrast.value.map(|value| value.number)) {
            (Measure::Correlation, Some(r)) => {
                let df = name
                    .df
                    .or_else(|| self.df.take_if(|(df, _)| df.1.is_none()).map(|(Df(df, _), _)| df));
                // The size of a partial correlation does not say how many variables were held fixed.
                let sized = df.is_some() || (self.total().is_some() && !name.is_partial());
                if sized || !(precise || name.is_partial()) {
                    return Ok(Some(Effect::Correlation(Correlation {
                        r,
                        df,
                        rank: name.is_rank(),
                    })));
                }
            }
            (Measure::StandardisedDifference, Some(value)) if !precise => {
                if let Some((n1, n2)) = self.group_sizes(name, tested)? {
                    return Ok(Some(Effect::Standardised(Standardised {
                        value,
                        hedges: name.is_hedges(),
                        n1,
                        n2,
                    })));
                }
            }
            _ => {}
        }
        self.single(&self.contrast, tested)
    }

    fn group_sizes(&self, name: Name, tested: bool) -> Result<Option<(Number, Option<Number>)>> {
        let mut sizes =
            [self.contrast.size, self.groups[0].size, self.groups[1].size].into_iter().flatten();
        match (sizes.next(), sizes.next(), sizes.next()) {
            (None, ..) => Ok(None),
            (Some((n, SizeOf::Pairs)), None, _) => Ok(Some((n, None))),
            (Some((n, SizeOf::Unsaid)), None, _) if name.is_paired() => Ok(Some((n, None))),
            (Some((n, SizeOf::EachGroup)), None, _) if !name.is_paired() => Ok(Some((n, Some(n)))),
            (Some((n1, SizeOf::Group(0))), Some((n2, SizeOf::Group(1))), None)
            | (Some(_), Some((n1, SizeOf::Group(0))), Some((n2, SizeOf::Group(1))))
                if !name.is_paired() =>
            {
                Ok(Some((n1, Some(n2))))
            }
            _ if tested => Ok(None),
            (Some((n, _)), ..) => Err(Error::ambiguous(
                "this size could be that of one sample, of each group, or of both together",
            )
            .help(
                "write `d = 0.5, 20 per group`, `d = 0.5, n1 = 20, n2 = 22`, or `dz = \
                     0.5, n = 20` for one sample or pairs",
            )
            .at(n.span)),
        }
    }
}
