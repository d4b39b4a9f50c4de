//! Makes an estimate of figures that are known to be an effect's: its signs, its measure and its scale.

use repliq_core::reading::Scales;
use repliq_core::reported::{Estimate, Interval, Measure, Number, Relation};
use repliq_grammar::clause::Name;

use super::context::{Context, is_effect_noun};
use super::value::is_relative;

impl Context<'_> {
    /// The estimate, or why it cannot be read.
    pub fn estimate(&self, name: Option<Name>) -> Result<Estimate, &'static str> {
        let Self { sentence, figures, .. } = *self;
        let (unit, value) = (sentence.unit(figures), figures.number());
        let falls = name.is_some_and(|name| name.is_reduction());
        let worded = figures.limits.is_some_and(|limits| limits.worded);
        let value = value.map(|value| if worded && falls { value.negated() } else { value });
        let (percent, fold) = (unit == Some("%"), figures.value.is_some_and(|value| value.fold));
        let measure = if fold {
            Measure::Ratio
        } else {
            name.map_or(Measure::Unnamed, |name| name.measure(percent))
        };
        let open = !percent && name.is_some_and(|name| name.is_open_abbreviation());
        if measure.is_ratio() && percent && !sentence.is_percent_ratio(figures) {
            return Err("this could be a ratio in per cent, or a share");
        }
        if measure.is_ratio()
            && value.is_some_and(|value| value.value >= 1000.0)
            && sentence.spelled(figures.at).contains(',')
        {
            return Err("a comma could mark thousands or decimals");
        }
        if !percent && !open && name.is_some_and(|name| name.is_complement()) {
            return Err("a relative reduction or an efficacy is read in per cent only");
        }
        let adjusted = name.is_some_and(|name| name.is_adjusted());
        let mut estimate = Estimate {
            measure,
            adjusted,
            value,
            se: figures.se,
            interval: None,
            unit: unit.map(str::to_owned),
        };
        if let Some(limits) = figures.limits {
            let interval = limits.interval(value, measure.is_ratio(), self.level(measure));
            let interval =
                interval.ok_or("a dash in the interval could be a minus sign or a separator")?;
            let interval = in_order(interval, figures.is_centred());
            estimate.interval = Some(interval);
            restore_sign(&mut estimate, interval, falls);
            let named = fold
                || (percent && measure.is_ratio())
                || figures.name.as_ref().is_some_and(is_effect_noun);
            if open || !named || (measure == Measure::Difference && self.denies_a_ratio(interval)) {
                estimate.measure = self.measure(&estimate, interval, name)?;
            }
        }
        if name.is_some_and(|name| name.may_be_per_hundred(&estimate)) {
            return Err("a standardised ratio of this size may be per 100");
        }
        if let Some(name) = name.filter(|name| name.is_fall() && self.is_said_to_fall(name)) {
            name.give_sign(&mut estimate);
        }
        estimate.unit = estimate.unit.filter(|_| percent || !estimate.measure.is_ratio());
        Ok(estimate)
    }

    /// The interval's level. An unusual one is not carried from one measure to another that is named.
    fn level(&self, measure: Measure) -> Option<Number> {
        let same = |stated| {
            stated == measure
                || (self.figures.name.is_none() && self.sentence.unit(self.figures).is_none())
        };
        let holds =
            |level: &Number| level.value == 95.0 || self.carried.level_measure.is_none_or(same);
        self.figures.level.or(self.carried.level.filter(holds))
    }

    /// Whether a word for a fall is this estimate's, and not only an earlier one's.
    fn is_said_to_fall(&self, name: &Name) -> bool {
        let Self { sentence, figures, .. } = *self;
        let beside = figures.name.filter(Name::is_effect).or_else(|| {
            sentence.comparison_after(figures).map(|at| sentence.comparison(at).unwrap_or_default())
        });
        sentence.is_lost(figures)
            || figures.value.is_some()
                && beside.map_or_else(
                    || !name.is_direction() || self.verb().is_some_and(|verb| verb.is_fall()),
                    |beside| beside.is_fall(),
                )
    }

    /// Whether the text denies an effect whose interval holds 1 and not 0, which only a ratio's can do.
    fn denies_a_ratio(&self, Interval { low, high, .. }: Interval) -> bool {
        low.value > 0.0
            && (low.value..=high.value).contains(&1.0)
            && self.sentence.is_denied(self.figures)
    }

    /// The measure of an estimate that is not named where it stands, checked against its numbers.
    fn measure(
        &self,
        estimate: &Estimate,
        interval: Interval,
        name: Option<Name>,
    ) -> Result<Measure, &'static str> {
        let linear = self.sentence.has_own_unit(self.figures)
            || self.sentence.is_called_a_difference(self.figures);
        let is_ratio = if linear {
            Some(false)
        } else {
            self.is_on_ratio_scale(estimate.value, interval, name)
        };
        Ok(
            match (
                is_ratio
                    .ok_or("nothing says whether the interval is for a ratio or a difference")?,
                estimate.measure,
            ) {
                (true, measure) if !measure.is_ratio() => Measure::Ratio,
                (false, measure) if measure.is_ratio() || measure == Measure::Unnamed => {
                    Measure::Difference
                }
                (_, measure) => measure,
            },
        )
    }

    fn is_on_ratio_scale(
        &self,
        value: Option<Number>,
        Interval { low, high, level }: Interval,
        name: Option<Name>,
    ) -> Option<bool> {
        let within =
            |range: std::ops::Range<f64>| value.is_some_and(|value| range.contains(&value.value));
        // In `a difference in mortality (0.9, …)` the word is plain English, and names no measure.
        let apart = self.sentence.is_set_apart(self.figures);
        let inherited = self.previous.is_some_and(|previous| previous.linear)
            && self.noun(is_effect_noun).is_none();
        let by_name = name
            .filter(|name| {
                is_effect_noun(name)
                    && !(apart && !inherited && name.measure(false) == Measure::Difference)
            })
            .map(|name| name.is_ratio() || (name.is_open_abbreviation() && within(0.3..3.0)));
        // What stands in a list of ratios is another, whatever word led up to the first.
        let after_ratio = self.previous.is_some_and(|previous| previous.ratio)
            && self.noun(is_effect_noun).is_none()
            && by_name != Some(true)
            && low.value > 0.0;
        let by_name = if after_ratio { self.is_listed().then_some(true) } else { by_name };
        if low.value <= 0.0 && by_name != Some(true) {
            return Some(false);
        }
        let by_shape = value.and_then(|value| Scales::by_shape(value, (low, high)).settled());
        // Any ratio near 1 is far from 0, so a bound on P seldom tells against a name.
        let p = self.tests.p.filter(|p| p.relation == Relation::Equal || by_name.is_none());
        let by_p = p.and_then(|p| Scales::by_p(&p, Interval { low, high, level }).settled());
        if by_name != Some(true) && self.denies_a_ratio(Interval { low, high, level }) {
            return by_p.or((by_shape != Some(false)).then_some(true));
        }
        let by_size =
            (low.value > 5.0 || self.sentence.is_difference(self.figures)).then_some(false);
        // Figures that are set apart have only borrowed their name, so their own shape outweighs it.
        let borrowed = apart
            || after_ratio
            || name.is_some_and(|name| name.is_open_abbreviation() || name.is_bare_ratio());
        match (by_shape, by_p) {
            (Some(shape), Some(p)) if shape != p => by_name,
            (Some(_), None) if !borrowed && by_name.is_some() => by_name,
            _ => by_shape.or(by_p).or(by_name).or(by_size).or_else(|| {
                self.is_ratio_by_custom(value.unwrap_or(low).value)
                    .filter(|&is_ratio| is_ratio || value.is_some())
            }),
        }
    }

    /// An interval too narrow to show its shape is read by the words around it and the measures before it.
    fn is_ratio_by_custom(&self, value: f64) -> Option<bool> {
        let ratios = self.carried.ratio
            || self.sentence.follows_talk_of(&[
                " ratio",
                "odds",
                "azard",
                "elative risk",
                "ogistic",
            ]);
        let of_chance = self.speaks_of_chance();
        if self.sentence.is_initialled(self.figures)
            || ((self.carried.ratio || of_chance) && (0.5..2.0).contains(&value))
        {
            return Some(true);
        }
        let follows_linear = self.previous.is_some_and(|previous| previous.linear);
        // `0.9 higher`, `effect size 0.8`.
        let is_amount = self.figures.name.is_some_and(|name| name.is_direction())
            || self.sentence.comparison_after(self.figures).is_some()
            || self
                .sentence
                .before(self.figures.at, 4)
                .any(|at| self.sentence.spelled(at).contains("ffect size"));
        (!of_chance
            && (is_amount
                || follows_linear
                || (!ratios && (self.carried.linear || !(0.67..1.5).contains(&value)))))
        .then_some(false)
    }
}

/// Limits that are printed from the greater to the lesser, put in order if nothing else can be meant.
fn in_order(interval: Interval, is_centred: bool) -> Interval {
    let Interval { low, high, level } = interval;

    if low.value > high.value && (is_centred || low.value < 0.0) {
        Interval { low: high, high: low, level }
    } else {
        interval
    }
}

/// In `fell by 0.36 (95% CI −1.41 to 0.70)` a word carries the estimate's sign, and the limits carry their own.
fn restore_sign(estimate: &mut Estimate, Interval { low, high, .. }: Interval, falls: bool) {
    let in_percent =
        matches!(estimate.measure, Measure::PercentReduction | Measure::PercentIncrease);
    let Some(value) = estimate.value.filter(|_| !estimate.measure.is_ratio()) else {
        estimate.measure = if in_percent { Measure::Difference } else { estimate.measure };
        return;
    };
    let linear = |value| Scales::by_shape(value, (low, high)).linear;
    let relative = |value, sign| is_relative(value, (low, high), sign);
    let negated = value.negated();
    let fits =
        linear(value) || estimate.measure.percent_sign().is_some_and(|sign| relative(value, sign));
    let unsigned = (falls || value.value > high.value)
        && value.value > 0.0
        && !fits
        && (linear(negated) || (in_percent && relative(negated, 1.0)));
    let value = if unsigned { negated } else { value };
    estimate.value = Some(value);
    // A signed change in per cent is no reduction, whatever the verb.
    if in_percent && value.value < 0.0 && (unsigned || linear(value) || !fits) {
        estimate.measure =
            if linear(value) { Measure::Difference } else { Measure::PercentIncrease };
    }
}
