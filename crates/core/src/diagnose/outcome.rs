//! The probability of an outcome given a test result, and how well it is known (Llewelyn 2019,
//! section 4.6).
//!
//! In each group true values are normal, and the test adds its own error to them. The interval is for
//! the risk at the patient's true value, over draws of everything that is uncertain.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::{Beta, ChiSquared, StandardNormal};
use repliq_math::{Share, normal};
use schemars::JsonSchema;
use serde::Serialize;

use super::measured::{Measured, log_sd, on_scale};
use crate::assess::{Coverage, Interval};
use crate::evidence::{Limits, Scale};
use crate::figures::{plain, significant};
use crate::reading::LARGEST_COUNT;
use crate::reported::Sample;
use crate::{Error, Note, Result};

/// Enough to place the end of a 95% interval to within about 0.0005 of the probability beyond it.
const DRAWS: usize = 100_000;
/// Past this many SDs from both groups, a normal curve is a guess.
const FAR_OUT: f64 = 3.0;
/// Past this many SDs on one side, a group of the usual size has nobody.
const UNSEEN: f64 = 2.5;

/// The test's results in people with and without an outcome, one measurement each.
#[derive(Debug, Clone, PartialEq)]
pub struct Cohort {
    /// Those who had it.
    pub with: Sample,
    /// Those who did not.
    pub without: Sample,
    /// How common it is among people like the patient.
    pub prevalence: Prevalence,
}

/// How common an outcome is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Prevalence {
    /// As counted: events and total.
    Counted(f64, f64),
    /// A share that is taken as exact.
    Known(f64),
}

/// The probability of the outcome for this patient.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Outcome {
    /// The probability before the test.
    pub prevalence: f64,
    /// The logarithm to base 10 of how much likelier the measurements are with the outcome.
    pub log10_likelihood_ratio: f64,
    /// The probability after it, by Bayes' rule at the estimates.
    pub probability: f64,
    /// The central interval for the risk at the patient's true value, with all three uncertainties.
    pub interval: Interval,
    /// The interval from each uncertainty alone.
    pub from: Sources<Limits>,
}

/// One value for each of the paper's three uncertainties.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Sources<T> {
    /// The prevalence.
    pub prevalence: T,
    /// The means and SDs of the two groups.
    pub distributions: T,
    /// The imprecision of the patient's own measurements.
    pub measurement: T,
}

/// One group's results on the working scale.
#[derive(Clone, Copy)]
struct Group {
    mean: f64,
    /// The variance of its true values: that of its results, less the test's.
    variance: f64,
    n: f64,
}

impl Group {
    fn new(sample: &Sample, read: &Measured, field: &'static str) -> Result<Self> {
        let refuse =
            |cause: String, help: &str| Err(Error::impossible(cause).help(help).field(field));
        let (n, mut sd) = (sample.n.value, sample.sd.value);
        if !((2.0..=LARGEST_COUNT).contains(&n)
            && n.fract() == 0.0
            && (1e-100..1e100).contains(&sd))
        {
            let cause = "a group needs a whole number of people, at least 2, and an SD above 0";
            return refuse(cause.into(), "for example: mean 60, SD 20, n 40");
        }
        let mut mean =
            on_scale(sample.mean.value, read.scale, "a mean").map_err(|e| e.field(field))?;
        if read.scale == Scale::Log {
            sd = log_sd(sd / sample.mean.value);
            mean -= sd * sd / 2.0;
        }
        let error = read.sd.unwrap_or(0.0);
        if sd <= error {
            let cause = format!(
                "with an SD of {}, this group varies no more than the test's own error would make it",
                sample.sd
            );
            return refuse(
                cause,
                "give the SD between people, not its standard error, and check the test's precision",
            );
        }
        Ok(Self { mean, variance: (sd - error) * (sd + error), n })
    }

    /// Its true mean and variance, from their flat-prior posterior given the test's `noise`.
    fn draw(self, noise: f64, rng: &mut StdRng) -> Self {
        let df = self.n - 1.0;
        let Ok(chi_squared) = ChiSquared::new(df) else { return self };
        // Over half of all draws exceed the estimate, which exceeds the noise, so this soon ends.
        let observed = loop {
            let observed = (self.variance + noise) * df / rng.sample(chi_squared);
            if observed > noise && observed.is_finite() {
                break observed;
            }
        };
        let mean = self.mean + (observed / self.n).sqrt() * rng.sample::<f64, _>(StandardNormal);
        Self { mean, variance: observed - noise, ..self }
    }

    fn deviate(self, x: f64, noise: f64) -> f64 {
        (x - self.mean) / (self.variance + noise).sqrt()
    }

    fn ln_density(self, x: f64, noise: f64) -> f64 {
        normal::ln_pdf(self.deviate(x, noise)) - 0.5 * (self.variance + noise).ln()
    }
}

/// ln of the likelihood ratio of `x`, if it is measured with the variance `noise`.
fn ln_ratio([with, without]: [Group; 2], x: f64, noise: f64) -> f64 {
    with.ln_density(x, noise) - without.ln_density(x, noise)
}

/// Far enough beyond the narrower group, normal curves favour the wider one, though it is further
/// away. That is a property of the curves, and nobody in either group was seen to show it.
fn refuse_a_reversal(groups: [Group; 2], x: f64, noise: f64) -> Result<()> {
    let favoured = usize::from(ln_ratio(groups, x, noise) < 0.0);
    let (far, near) = (groups[favoured], groups[1 - favoured]);
    if (x - near.mean) * (far.mean - near.mean) < 0.0 && far.deviate(x, noise).abs() > UNSEEN {
        let [far_side, near_side] = [["with", "without"], ["without", "with"]][favoured];
        let cause = format!(
            "the measurement lies beyond the people {near_side} the outcome, where normal curves \
             would favour those {far_side} it only because they vary more"
        );
        let help = "for a skewed test give --cv in place of --sd, which makes the curves \
                    log-normal; or take a measurement at the edge of the nearer group as a limit";
        return Err(Error::incomplete(cause).help(help));
    }
    Ok(())
}

impl Prevalence {
    /// Its estimate, and its posterior if it was counted.
    fn checked(self) -> Result<(f64, Option<Beta<f64>>)> {
        let (share, posterior) = match self {
            Self::Known(share) => (share, None),
            Self::Counted(r, n) if r.fract() == 0.0 && n.fract() == 0.0 && n <= LARGEST_COUNT => {
                (r / n, Beta::new(r + 1.0, n - r + 1.0).ok())
            }
            Self::Counted(..) => (f64::NAN, None),
        };
        if share > 0.0 && share < 1.0 {
            return Ok((share, posterior));
        }
        let given = match self {
            Self::Known(share) => plain(share),
            Self::Counted(r, n) => format!("{}/{}", plain(r), plain(n)),
        };
        let cause =
            format!("a prevalence must be whole counts or a share, between 0 and 1, not {given}");
        Err(Error::impossible(cause).help("for example: 40/200, 0.2 or 20%").field("prevalence"))
    }
}

impl Outcome {
    pub(super) fn new(
        read: &Measured,
        cohort: &Cohort,
        coverage: Coverage,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let groups = [
            Group::new(&cohort.with, read, "with_outcome")?,
            Group::new(&cohort.without, read, "without_outcome")?,
        ];
        let (prevalence, counted) = cohort.prevalence.checked()?;
        let (x, noise) = (read.working_mean(), read.sd.unwrap_or(0.0).powi(2));
        let own_noise = noise / read.count;
        if groups.iter().any(|group| group.deviate(x, own_noise).abs() > 1e15) {
            let cause = "the measurement lies more than 1e15 SDs from a group";
            return Err(Error::too_large(cause).help("give them all in the same units"));
        }
        let ln_likelihood_ratio = ln_ratio(groups, x, own_noise);
        refuse_a_reversal(groups, x, own_noise)?;
        let draw = |vary: Sources<bool>, rng: &mut StdRng| {
            let share =
                counted.filter(|_| vary.prevalence).map_or(prevalence, |beta| rng.sample(beta));
            let groups = if vary.distributions {
                groups.map(|group| group.draw(noise, rng))
            } else {
                groups
            };
            let prior = Share::new(share).logit();
            let given_results = prior + ln_ratio(groups, x, own_noise);
            if !vary.measurement {
                return given_results;
            }
            let has_it = rng.random::<f64>() < Share::from_logit(given_results).p;
            let Group { mean, variance, .. } = groups[usize::from(!has_it)];
            let trust = variance / (variance + own_noise);
            let error = (trust * own_noise).sqrt() * rng.sample::<f64, _>(StandardNormal);
            prior + ln_ratio(groups, mean + trust * (x - mean) + error, 0.0)
        };
        let limits = |prevalence, distributions, measurement| {
            let vary = Sources { prevalence, distributions, measurement };
            central(|rng| draw(vary, rng), coverage).map(|logit| Share::from_logit(logit).p)
        };
        notes.extend(remarks(
            read,
            cohort,
            groups.map(|group| group.deviate(x, own_noise)),
            groups,
        ));
        Ok(Self {
            prevalence,
            log10_likelihood_ratio: ln_likelihood_ratio / std::f64::consts::LN_10,
            probability: Share::from_logit(Share::new(prevalence).logit() + ln_likelihood_ratio).p,
            interval: Interval { probability: coverage.get(), limits: limits(true, true, true) },
            from: Sources {
                prevalence: limits(true, false, false),
                distributions: limits(false, true, false),
                measurement: limits(false, false, true),
            },
        })
    }
}

/// The central interval of a seeded sample, so that the same question always has the same answer.
fn central(draw: impl Fn(&mut StdRng) -> f64, coverage: Coverage) -> Limits {
    let mut rng = StdRng::seed_from_u64(2019);
    let mut draws: Vec<f64> = (0..DRAWS).map(|_| draw(&mut rng)).collect();
    let outside = ((1.0 - coverage.get()) / 2.0 * DRAWS as f64) as usize;
    Limits::spanning(
        [outside, DRAWS - 1 - outside].map(|i| *draws.select_nth_unstable_by(i, f64::total_cmp).1),
    )
}

fn remarks(read: &Measured, cohort: &Cohort, deviates: [f64; 2], groups: [Group; 2]) -> Vec<Note> {
    let mut notes = Vec::new();
    let nearest = deviates[0].abs().min(deviates[1].abs());
    let [with, without] = groups;
    let noise = read.se().unwrap_or(0.0).powi(2);
    let slope = deviates[1] / (without.variance + noise).sqrt()
        - deviates[0] / (with.variance + noise).sqrt();
    if nearest > FAR_OUT || slope * (with.mean - without.mean) < 0.0 {
        let message = format!(
            "The measurement is {} SDs from the nearer group, where the answer rests on the tails of \
             normal curves. With unequal SDs, the wider group is favoured at both extremes.",
            significant(nearest, 2)
        );
        notes.push(Note::new("outside_groups", message));
    }
    if matches!(cohort.prevalence, Prevalence::Known(_)) {
        let message = "The prevalence is taken as exact. Give it as counts, such as 40/200, to \
                       carry its uncertainty into the interval.";
        notes.push(Note::new("prevalence_exact", message));
    }
    if read.sd.is_none() {
        let message = "The measurement is taken as exact. Give the test's SD or coefficient of \
                       variation to carry its imprecision into the interval.";
        notes.push(Note::new("measurement_exact", message));
    }
    notes
}
