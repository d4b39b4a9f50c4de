//! An original result and its replication.

use crate::{Error, RelativeSize, Result};

/// An original result and its replication, turned so that the original is positive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    pub(crate) z: f64,
    pub(crate) repeat_z: f64,
    pub(crate) relative_size: RelativeSize,
    pub(crate) cluster: usize,
    pub(crate) group: usize,
}

impl Pair {
    /// The largest deviate, and the largest ratio of sizes, that a pair may have.
    pub const LIMIT: f64 = 1e12;

    /// A pair from its two signed deviates. An original of exactly zero counts as positive.
    /// It is in cluster 0 and group 0 until [`within`](Self::within) places it.
    pub fn new(z: f64, repeat_z: f64, relative_size: f64) -> Result<Self> {
        if !(z.abs() <= Self::LIMIT && repeat_z.abs() <= Self::LIMIT) {
            return Err(Error::impossible("a z must be a number between -1e12 and 1e12"));
        }
        if !(Self::LIMIT.recip()..=Self::LIMIT).contains(&relative_size) {
            return Err(Error::impossible("the relative size must lie between 1e-12 and 1e12"));
        }
        Ok(Self {
            z: z.abs(),
            repeat_z: if z < 0.0 { -repeat_z } else { repeat_z },
            relative_size: RelativeSize::new(relative_size)?,
            cluster: 0,
            group: 0,
        })
    }

    /// Pairs with the same `cluster` share an original paper or review, so they are resampled and
    /// held out together. Scores are also given for each `group`.
    #[must_use]
    pub fn within(self, cluster: usize, group: usize) -> Self {
        Self { cluster, group, ..self }
    }

    /// Whether the repeat points the same way as the original.
    pub fn same_sign(&self) -> bool {
        self.repeat_z > 0.0
    }
}

/// Numbers the distinct labels from zero in rising order, and counts them.
pub(super) fn ranks(labels: impl Iterator<Item = usize> + Clone) -> (Vec<usize>, usize) {
    let mut distinct: Vec<usize> = labels.clone().collect();
    distinct.sort_unstable();
    distinct.dedup();
    let ranks = labels.map(|label| distinct.partition_point(|&other| other < label)).collect();
    (ranks, distinct.len())
}
