//! The distribution of a repeat's z, and the probabilities that are read from it.

use repliq_math::lanes::Lanes;
use repliq_math::normal::lanes::cdf;

use crate::Alpha;

const MOST_COMPONENTS: usize = 4;

/// One normal part of a [`RepeatZ`].
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Component<L = f64> {
    /// Its weight; only the ratios between weights matter.
    pub weight: L,
    /// Its mean.
    pub mean: L,
    /// Its standard deviation.
    pub sd: L,
}

/// A mixture of normal distributions for the repeat's z, positive in the original's direction.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RepeatZ<L = f64> {
    components: [Component<L>; MOST_COMPONENTS],
    len: usize,
}

impl<L: Lanes> RepeatZ<L> {
    /// A mixture of up to four components.
    #[inline(always)]
    pub fn mixture<const N: usize>(parts: [Component<L>; N]) -> Self {
        const { assert!(N >= 1 && N <= MOST_COMPONENTS) };
        // Fixed places and a plain loop let the compiler keep a short mixture in registers.
        let components = [parts[0], parts[1 % N], parts[2 % N], parts[3 % N]];
        Self { components, len: N }
    }

    /// The probability that the repeat points the same way as the original.
    pub fn same_sign(&self) -> L {
        self.above(0.0)
    }

    /// The probability that the repeat is significant in the original's direction.
    pub fn significant(&self, alpha: Alpha) -> L {
        self.above(alpha.critical())
    }

    /// The probability that the repeat is significant in the other direction.
    pub fn significant_opposite(&self, alpha: Alpha) -> L {
        let components = self.components.map(|part| Component { mean: -part.mean, ..part });
        Self { components, ..*self }.significant(alpha)
    }

    #[inline(always)]
    pub(super) fn above(&self, threshold: f64) -> L {
        let zero = self.components[0].mean.splat(0.0);
        let (mut weighted, mut total) = (zero, zero);
        let mut index = 0;
        while index < self.len {
            let part = &self.components[index];
            weighted = weighted + part.weight * cdf((part.mean - threshold) / part.sd);
            total = total + part.weight;
            index += 1;
        }
        // Dividing by the total weight last keeps the average from rounding past 1.
        weighted / total
    }
}
