//! The results that a record's pairs cover.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Pair;
use crate::Note;
use crate::evidence::Limits;

/// Where all but the most extreme 1% at each end of a record's pairs lie, rounded outwards.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Coverage {
    /// The originals' z, without its sign.
    pub z: Limits,
    /// The repeats' relative sizes.
    pub relative_size: Limits,
}

/// What is left of one or more `values` when the share `tail` is cut from each end.
pub(super) fn central(values: impl Iterator<Item = f64>, tail: f64) -> Limits {
    let mut sorted: Vec<f64> = values.collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let cut = (sorted.len() as f64 * tail) as usize;
    Limits { low: sorted[cut], high: sorted[sorted.len() - 1 - cut] }
}

/// Rounds outwards: the lower end to a multiple of 1/`steps`, and the upper to one decimal.
fn rounded(Limits { low, high }: Limits, steps: f64) -> Limits {
    Limits { low: (low * steps).floor() / steps, high: (high * 10.0).ceil() / 10.0 }
}

impl Coverage {
    pub(super) fn of(pairs: &[Pair]) -> Self {
        Self {
            z: rounded(central(pairs.iter().map(|pair| pair.z), 0.01), 10.0),
            relative_size: rounded(
                central(pairs.iter().map(|pair| pair.relative_size.get()), 0.01),
                100.0,
            ),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        [self.z, self.relative_size].iter().all(|limits| (0.0..=limits.high).contains(&limits.low))
    }

    pub(super) fn note(&self, name: &str, z: f64, c: f64) -> Option<Note> {
        let outside: Vec<String> = [("z", self.z, z), ("a relative size", self.relative_size, c)]
            .into_iter()
            .filter(|&(_, limits, value)| !(limits.low..=limits.high).contains(&value))
            .map(|(what, Limits { low, high }, _)| format!("{what} outside {low} to {high}"))
            .collect();
        (!outside.is_empty()).then(|| {
            let message = format!(
                "The track record \"{name}\" has few or no pairs with {}, so its figures here are \
                 an extrapolation.",
                outside.join(" or ")
            );
            Note::new("outside_track_record", message)
        })
    }
}
