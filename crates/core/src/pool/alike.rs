//! Results about one quantity, with their estimates on its scale.

use repliq_math::{Beta, BetaContrast, Distribution, Link};

use super::scales::{has_likelihood, shared_quantity};
use crate::evidence::{Evidence, Likelihoods, Limits, Posterior, Quantity, Scale, Shape};
use crate::reading::Reading;
use crate::reported::Sample;
use crate::{Error, Note, Result};

/// Past this ratio between standard errors, squared weights would overflow.
const WIDEST_RATIO: f64 = 1e50;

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
        let (least, most) = readings
            .iter()
            .find_map(|each| each.evidence.posterior().support())
            .unwrap_or((f64::MIN, f64::MAX));
        if let Some(i) = alike.summaries.iter().position(|each| !(least..=most).contains(&each.0)) {
            let cause = format!(
                "{} is on an unlike scale: beside counts, it must lie from {least} to {most}",
                name(i)
            );
            return Err(Error::impossible(cause).help("give it as a fraction, so that 55% is 0.55"));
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
            self.summaries.push(usual.unwrap_or_else(|| improvised_summary(evidence)));
            self.posteriors.push(evidence.posterior().clone());
        }
        if improvised > 0 {
            let message = format!(
                "A count of none or all leaves {improvised} of these results without a usual \
                 standard error. For Q and what rests on it, a ratio gets one event shared between \
                 its groups, and anything else the SD of its posterior. The multiplied likelihoods \
                 use the counts as they are."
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

    /// Σ(1 − share of weight)²/df over the results whose standard errors come from their samples
    /// (Welch 1951). It is 0 if none does; for two results it is 1 over Welch's degrees of freedom.
    pub fn welch_sum(&self) -> f64 {
        let least = Limits::spanning(self.summaries.iter().map(|each| each.1)).low;
        let weights = || self.summaries.iter().map(|each| (least / each.1).powi(2));
        let total: f64 = weights().sum();
        let terms = weights().zip(&self.posteriors).map(|(weight, each)| match each.shape {
            Shape::Student(student) => (1.0 - weight / total).powi(2) / student.df,
            _ => 0.0,
        });
        // Past 1e12 degrees of freedom, Student's curve is the normal one.
        Some(terms.sum()).filter(|sum| *sum > 1e-12).unwrap_or(0.0)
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
            _ => posterior.estimate_and_se(),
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

/// An estimate and a standard error for counts of none or all, which have no usual ones.
fn improvised_summary(evidence: &Evidence) -> (f64, f64) {
    let (centre, spread) = evidence.posterior().centre_and_spread();
    let Shape::TwoProportions(BetaContrast {
        first,
        second,
        link: link @ (Link::Log | Link::Logit),
    }) = evidence.posterior().shape
    else {
        return (evidence.estimate().unwrap_or(centre), spread);
    };
    // Shares of one event in proportion to the groups' sizes leave two empty groups at a ratio of 1
    // (Sweeting, Sutton and Lambert 2004).
    let both = first.events_and_total().1 + second.events_and_total().1;
    let on_scale = |arm: Beta| {
        let (events, total) = arm.events_and_total();
        let (yes, no) = (events + total / both, total - events + total / both);
        let against = if link == Link::Log { yes + no } else { no };
        (
            (yes / against).ln(),
            yes.recip() + if link == Link::Log { -against.recip() } else { no.recip() },
        )
    };
    let (first, second) = (on_scale(first), on_scale(second));
    (first.0 - second.0, (first.1 + second.1).sqrt())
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
