//! The distribution of a repeat's z, and the probabilities that are read from it.

use repliq_math::normal;

use crate::Alpha;

/// One normal part of a [`RepeatZ`].
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Component {
    /// Its weight; only the ratios between weights matter.
    pub weight: f64,
    /// Its mean.
    pub mean: f64,
    /// Its standard deviation.
    pub sd: f64,
}

/// A mixture of normal distributions for the repeat's z, positive in the original's direction.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RepeatZ {
    components: [Component; Self::MOST_COMPONENTS],
    len: usize,
}

impl RepeatZ {
    const MOST_COMPONENTS: usize = 4;

    /// A mixture of up to four components.
    pub fn mixture<const N: usize>(parts: [Component; N]) -> Self {
        const { assert!(N >= 1 && N <= Self::MOST_COMPONENTS) };
        let mut components = [Component::default(); Self::MOST_COMPONENTS];
        components[..N].copy_from_slice(&parts);
        Self { components, len: N }
    }

    /// The probability that the repeat points the same way as the original.
    pub fn same_sign(&self) -> f64 {
        self.average(|part| normal::cdf(part.mean / part.sd))
    }

    /// The probability that the repeat is significant in the original's direction.
    pub fn significant(&self, alpha: Alpha) -> f64 {
        self.average(|part| normal::cdf((part.mean - alpha.critical()) / part.sd))
    }

    /// The probability that the repeat is significant in the other direction.
    pub fn significant_opposite(&self, alpha: Alpha) -> f64 {
        self.average(|part| normal::cdf((-part.mean - alpha.critical()) / part.sd))
    }

    // Dividing by the total weight last keeps the average from rounding past 1.
    fn average(&self, probability: impl Fn(&Component) -> f64) -> f64 {
        let parts = &self.components[..self.len];
        let weighted: f64 = parts.iter().map(|part| part.weight * probability(part)).sum();
        weighted / parts.iter().map(|part| part.weight).sum::<f64>()
    }
}
