//! Raw observations, summarised as a paper would report them.

use crate::figures::significant;
use crate::reading::{Interpretation, Reading};
use crate::reported::{Count, Effect, Measure, Sample};
use crate::{Error, Result};

/// Measurements on individuals.
#[derive(Debug, Clone, PartialEq)]
pub enum Observations {
    /// One value for each individual.
    OneSample(Vec<f64>),
    /// Two values for each individual, as in a cross-over trial: the first minus the second.
    Paired(Vec<(f64, f64)>),
    /// Two independent groups: the first's mean minus the second's.
    TwoGroups(Vec<f64>, Vec<f64>),
}

impl Observations {
    /// Their evidence about the true mean, or the true difference between means. Zeros and ones
    /// are counts.
    pub fn reading(&self, how: &Interpretation) -> Result<Reading> {
        if let Some(counts) = self.counts() {
            let mut reading = Reading::new(&counts.into(), how)?;
            reading.description = format!("each 1 taken as an event: {}", reading.description);
            return Ok(reading);
        }
        let (effect, design) = match self {
            Self::OneSample(values) => (Effect::Mean(summarise(values)?), "one sample"),
            Self::Paired(pairs) => {
                let differences: Vec<f64> =
                    pairs.iter().map(|(first, second)| first - second).collect();
                (Effect::Mean(summarise(&differences)?), "paired differences")
            }
            Self::TwoGroups(first, second) => {
                (Effect::TwoMeans(summarise(first)?, summarise(second)?), "two groups")
            }
        };
        let mut reading = Reading::new(&effect.into(), how)?;
        let describe = |Sample { mean, sd, n, .. }: &Sample| {
            format!("mean {}, SD {}, n {n}", significant(mean.value, 4), significant(sd.value, 4))
        };
        let samples: Vec<String> = reading.samples.iter().map(describe).collect();
        reading.description = format!("{design}: {}", samples.join(" vs "));
        if matches!(self, Self::Paired(_)) {
            reading.evidence.quantity.measure = Measure::MeanDifference;
        }
        Ok(reading)
    }

    /// The events of each group, if there is nothing but 0 and 1.
    fn counts(&self) -> Option<Effect> {
        let count = |values: &[f64]| {
            let (events, total) = (values.iter().sum::<f64>().into(), (values.len() as f64).into());
            let is_binary =
                values.len() > 1 && values.iter().all(|value| [0.0, 1.0].contains(value));
            is_binary.then_some(Count { events, total })
        };
        match self {
            Self::OneSample(values) => count(values).map(Effect::Count),
            Self::TwoGroups(first, second) => {
                Some(Effect::TwoCounts(count(first)?, count(second)?, None))
            }
            Self::Paired(_) => None,
        }
    }
}

pub(crate) fn summarise(values: &[f64]) -> Result<Sample> {
    let (&[origin, _, ..], true) = (values, values.iter().all(|value| value.is_finite())) else {
        let cause = "each group needs at least two observations, all of them finite numbers";
        return Err(Error::incomplete(cause).help("give one number a line: 1.2, 0.4, 2.9"));
    };
    // Working from the first value keeps the digits of data that lie far from zero.
    let n = values.len() as f64;
    let offset = values.iter().map(|value| value - origin).sum::<f64>() / n;
    let squares: f64 = values.iter().map(|value| (value - origin - offset).powi(2)).sum();
    let sd = (squares / (n - 1.0)).sqrt();
    Ok(Sample { mean: (origin + offset).into(), sd: sd.into(), n: n.into(), unit: None })
}
