//! The form that every track record shares.

use repliq_math::lanes::Lanes;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Size;
use crate::forecast::{Belief, Component, RepeatZ};

/// (a, ln b, ln ρ, ln τ): the parameters on a scale with no bounds.
pub(super) type Free = [f64; 4];

/// The four numbers of a track record.
///
/// A finding is real with probability u, and a real one shrinks and varies between studies:
///
/// ```text
/// u     = logistic(a + b·z²)
/// z_rep ~ (1 − u)·N(0, 1) + u·N(ρ·z·√c, 1 + c·(ρ² + τ²·z^1.5))
/// ```
///
/// Since b and ρ are positive and the spread grows more slowly than the mean, every forecast rises
/// with z and with c at every level, and tends to 1 as z grows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Parameters {
    /// The log odds that a finding with z = 0 is real.
    pub a: f64,
    /// How fast those log odds rise with z².
    pub b: f64,
    /// The share of a real finding's estimate that the repeat keeps.
    pub rho: f64,
    /// How much real effects vary between studies.
    pub tau: f64,
}

impl Parameters {
    /// A z at which every forecast has reached its limit. Larger ones count as this, so that
    /// nothing overflows.
    pub const LARGEST_Z: f64 = 1e50;

    /// The distribution of the repeat's z in the original's direction. The sign of `z` is ignored.
    #[inline(always)]
    pub fn repeat_z<L: Lanes>(&self, z: L, size: impl Size<L>) -> RepeatZ<L> {
        let (real, one) = (self.real_finding(z, size), z.splat(1.0));
        RepeatZ::mixture([
            Component { weight: one - real.weight, mean: z.splat(0.0), sd: one },
            real,
        ])
    }

    /// The repeat's z if the finding is real, weighted by the chance that it is.
    #[inline(always)]
    pub fn real_finding<L: Lanes>(&self, z: L, size: impl Size<L>) -> Component<L> {
        let (chance, belief) = self.belief(z);
        belief.component(chance, size)
    }

    /// The chance that the finding is real, and the true effect in the repeat if it is.
    #[inline(always)]
    pub fn belief<L: Lanes>(&self, z: L) -> (L, Belief<L>) {
        let z = z.abs().at_most(Self::LARGEST_Z);
        let variance = z * (self.tau * self.tau) * z.sqrt() + self.rho * self.rho;
        let chance = z.splat(1.0) / ((z * -self.b * z - self.a).exp() + 1.0);
        (chance, Belief { mean: z * self.rho, variance })
    }

    pub(super) fn from_free([a, ln_b, ln_rho, ln_tau]: Free) -> Self {
        Self { a, b: ln_b.exp(), rho: ln_rho.exp(), tau: ln_tau.exp() }
    }

    pub(super) fn in_range(&self) -> bool {
        self.a.abs() <= 100.0
            && [self.b, self.rho, self.tau].iter().all(|x| (1e-9..=1e6).contains(x))
    }
}
