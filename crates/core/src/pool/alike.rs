//! Whether results are about the same thing, and their estimates on one scale.

use repliq_math::Distribution;

use crate::evidence::{
    Direction, Evidence, Likelihoods, Limits, Posterior, Quantity, Scale, Shape,
};
use crate::figures::significant;
use crate::reading::{Interpretation, Reading};
use crate::reported::{Contrast, Effect, Measure, Reported, Sample};
use crate::{Error, Note, Result};

/// Past this ratio between standard errors, squared weights would overflow.
const WIDEST_RATIO: f64 = 1e50;

/// The contrast that makes two counts comparable with the `results` beside them, if one is implied.
pub fn shared_contrast<'a>(results: impl IntoIterator<Item = &'a Reported>) -> Option<Contrast> {
    results.into_iter().find_map(|reported| match reported.effect.as_ref()? {
        Effect::TwoCounts(_, _, named) => *named,
        Effect::Estimate(estimate) => contrast_giving(estimate.measure),
        _ => None,
    })
}

/// The contrast of two counts that is nearest to `measure`, unless it is the usual difference.
pub(crate) fn contrast_giving(measure: Measure) -> Option<Contrast> {
    match measure {
        Measure::OddsRatio => Some(Contrast::OddsRatio),
        _ => measure.is_ratio().then_some(Contrast::RiskRatio),
    }
}

/// Reads one of several results. Two counts that name no contrast take the `shared` one.
pub fn read_among(
    reported: &Reported,
    how: &Interpretation,
    shared: Option<Contrast>,
) -> Result<Reading> {
    let contrast = match reported.effect {
        Some(Effect::TwoCounts(_, _, named)) => how.contrast.or(named).or(shared),
        _ => None,
    };
    Reading::new(reported, &Interpretation { contrast, ..*how })
}

/// Results that have been found to be about one quantity.
pub(crate) struct Alike {
    pub quantity: Quantity,
    pub null: f64,
    /// Each one's posterior. Without units, that of z over the root of its size.
    pub posteriors: Vec<Posterior>,
    /// Each one's estimate and standard error on the working scale.
    pub summaries: Vec<(f64, f64)>,
    pub notes: Vec<Note>,
}

impl Alike {
    /// Checks `readings`, which are not empty; `name` gives what to call each in a refusal. `sizes`
    /// weigh results without units, in place of their own.
    pub fn new(
        readings: &[&Reading],
        name: impl Fn(usize) -> String,
        sizes: Option<Vec<f64>>,
    ) -> Result<Self> {
        let mut known = 0;
        let mut quantity = readings[0].evidence.quantity().clone();
        for (i, reading) in readings.iter().enumerate() {
            has_likelihood(&reading.evidence, || name(i))?;
            let own = reading.evidence.quantity();
            let shared = shared_quantity(&quantity, own).map_err(|(why, help)| {
                let [first, second] =
                    [known, i].map(|i| format!("{} ({})", name(i), readings[i].description));
                Error::ambiguous(format!("{first} and {second} {why}")).help(help)
            })?;
            if shared != quantity {
                (known, quantity) = (i, shared);
            }
        }
        let named =
            readings.iter().find(|each| each.evidence.quantity().measure == quantity.measure);
        let null = named.unwrap_or(&readings[0]).evidence.null();
        let mut alike = Self {
            quantity,
            null,
            posteriors: Vec::new(),
            summaries: Vec::new(),
            notes: Vec::new(),
        };
        match alike.quantity.scale {
            Some(scale) => alike.summarise(readings, scale),
            None => alike.summarise_without_units(readings, sizes),
        }
        let errors = Limits::spanning(alike.summaries.iter().map(|each| each.1));
        if errors.high / errors.low > WIDEST_RATIO {
            let cause = "one standard error is more than 1e50 times another";
            return Err(Error::too_large(cause).help("give every result in the same units"));
        }
        Ok(alike)
    }

    fn summarise(&mut self, readings: &[&Reading], scale: Scale) {
        let mut improvised = 0;
        for Reading { evidence, .. } in readings {
            let usual = evidence.estimate().map(|value| scale.to_working(value)).zip(evidence.se());
            let usual = usual.filter(|(estimate, _)| estimate.is_finite());
            improvised += usize::from(usual.is_none());
            self.summaries.push(usual.unwrap_or_else(|| evidence.posterior().centre_and_spread()));
            self.posteriors.push(evidence.posterior().clone());
        }
        if improvised > 0 {
            let message = format!(
                "A count of none or all leaves {improvised} of these results without a usual \
                 standard error. Where one is needed, for Q and what rests on it, the centre and \
                 spread of the exact posterior stand in. The multiplied likelihoods use the counts \
                 as they are."
            );
            self.notes.push(Note::new("zero_counts", message));
        }
    }

    fn summarise_without_units(&mut self, readings: &[&Reading], sizes: Option<Vec<f64>>) {
        let size = |Reading { evidence, .. }: &&Reading| match evidence.posterior().shape {
            Shape::Student(student) => evidence.size().or(Some(student.df + 1.0)),
            _ => evidence.size(),
        };
        let sizes = sizes.or_else(|| readings.iter().map(size).collect());
        let (code, weighing) = match sizes {
            Some(_) => ("weighted_by_size", "Each z counts by the size of its study."),
            None => (
                "equal_sizes_assumed",
                "Not every size is given, so the studies count as equally large.",
            ),
        };
        let message = format!(
            "These results have no units, so they are taken to test one effect, with their signs \
             as typed. {weighing}"
        );
        self.notes.push(Note::new(code, message));
        for (i, reading) in readings.iter().enumerate() {
            let se = sizes.as_ref().map_or(1.0, |sizes| sizes[i].sqrt().recip());
            self.summaries.push((reading.evidence.z() * se, se));
            self.posteriors.push(Posterior::around(reading.evidence.z() * se, se, None));
        }
    }

    /// The evidence of a `posterior` on these results' scale.
    pub fn evidence(&self, posterior: Posterior) -> Result<Evidence> {
        let Some(scale) = self.quantity.scale else {
            let location = posterior.location / posterior.scale;
            let standardised = Posterior { location, scale: 1.0, ..posterior };
            return Evidence::new(standardised, self.quantity.clone(), self.null);
        };
        let (estimate, se) = match posterior.shape {
            Shape::Proportion(counts) => {
                let (events, total) = counts.events_and_total();
                (events / total, (events * (total - events) / total.powi(3)).sqrt())
            }
            _ => posterior.centre_and_spread(),
        };
        let evidence = Evidence::new(posterior, self.quantity.clone(), self.null)?;
        Ok(evidence.with_summary(Some(scale.to_user(estimate)), Some(se)))
    }

    /// The product of all their likelihoods, as a result like any other.
    pub fn product(&self, readings: &[&Reading], description: String) -> Result<Reading> {
        if let [only] = readings {
            return Ok((*only).clone());
        }
        let mut likelihoods = Likelihoods::default();
        self.posteriors.iter().for_each(|posterior| likelihoods.add(posterior));
        let size = readings.iter().map(|reading| reading.evidence.size()).sum();
        let evidence = self.evidence(likelihoods.posterior())?.with_size(size);
        Ok(Reading { samples: merged_samples(readings), ..Reading::exact(evidence, description) })
    }
}

fn has_likelihood(evidence: &Evidence, name: impl Fn() -> String) -> Result<()> {
    let help = "give its estimate with an interval or SE: HR 0.80 (95% CI 0.65 to 0.98)";
    let z = || significant(evidence.z().abs(), 4);
    let (why, help) = match evidence.direction() {
        Direction::Undefined => {
            ("tests several things at once, so it has no direction", help.into())
        }
        _ if evidence.bound().is_some() => {
            ("is only a bound, so its strength is unknown", help.into())
        }
        Direction::Unknown => (
            "does not show its direction",
            format!("{help}; or its sign: z = {0} or z = -{0}", z()),
        ),
        _ => return Ok(()),
    };
    Err(Error::incomplete(format!("{} {why}", name())).help(help))
}

/// The more specific of two quantities, or why they differ and what would mend it.
fn shared_quantity(
    a: &Quantity,
    b: &Quantity,
) -> std::result::Result<Quantity, (&'static str, &'static str)> {
    if a.scale.is_some() != b.scale.is_some() {
        let help = "give each as an estimate with its interval or SE, or each as a signed z or t";
        return Err(("are on unlike scales: only one says how large the effect is", help));
    }
    let measure = match (covers(a.measure, b.measure), covers(b.measure, a.measure)) {
        (_, true) if a.scale == b.scale => a.measure,
        (true, _) if a.scale == b.scale => b.measure,
        _ => {
            let help = "give both as the same measure; if you judge two kinds of ratio to be \
                        alike, call one of them \"ratio\"";
            return Err(("are on unlike scales: they measure different things", help));
        }
    };
    let is_pure = matches!(
        measure,
        Measure::Proportion | Measure::RiskDifference | Measure::StandardisedDifference
    );
    let agree = match (&a.unit, &b.unit) {
        (Some(a), Some(b)) => a.to_lowercase() == b.to_lowercase(),
        (Some(unit), None) | (None, Some(unit)) => !is_pure && !unit.contains('%'),
        (None, None) => true,
    };
    if !agree {
        return Err((
            "are in different units",
            "give both in one unit; counts are in fractions, so 5% is 0.05",
        ));
    }
    Ok(Quantity { measure, unit: a.unit.clone().or_else(|| b.unit.clone()), scale: a.scale })
}

/// Whether `general` is a name that `specific` also goes by.
fn covers(general: Measure, specific: Measure) -> bool {
    use Measure::{Coefficient, Difference, Mean, MeanDifference, Ratio, RiskDifference, Unnamed};
    match general {
        _ if general == specific => true,
        Unnamed => true,
        Ratio => specific.is_ratio(),
        Difference => matches!(specific, Mean | MeanDifference | RiskDifference | Coefficient),
        // The mean of a cross-over trial's differences is a mean difference.
        Mean => specific == MeanDifference,
        _ => false,
    }
}

/// Each group's individuals from all the studies together, if every study describes the same groups.
fn merged_samples(readings: &[&Reading]) -> Vec<Sample> {
    let groups = readings[0].samples.len();
    if readings.iter().any(|reading| reading.samples.len() != groups) {
        return Vec::new();
    }
    let merge = |group: usize| {
        let sum = |term: &dyn Fn(f64, f64, f64) -> f64| -> f64 {
            let samples = readings.iter().map(|reading| &reading.samples[group]);
            samples.map(|each| term(each.n.value, each.mean.value, each.sd.value)).sum()
        };
        let total = sum(&|n, _, _| n);
        let mean = sum(&|n, own, _| n * own) / total;
        let squares = sum(&|n, own, sd| (n - 1.0) * sd * sd + n * (own - mean).powi(2));
        let sd = (squares / (total - 1.0)).sqrt();
        Sample { mean: mean.into(), sd: sd.into(), n: total.into(), unit: None }
    };
    (0..groups).map(merge).collect()
}
