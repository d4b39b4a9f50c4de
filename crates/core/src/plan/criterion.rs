//! The things that a first study can be sized for.

use schemars::JsonSchema;
use serde::Serialize;

/// A probability that a first study can be sized for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Criterion {
    /// Classical power: the study is significant if the effect is just as assumed.
    Power,
    /// The study is significant, if the assumed effect is as uncertain as the study's own estimate
    /// will be: two variances, or the power at b/√2 (Llewelyn 2025, section 5.3).
    FirstStudy,
    /// A same-size replication of it is significant: three variances (Llewelyn 2025, Equation 13).
    Replication,
    /// Classical power at a tenth of the level (Llewelyn 2019, section 4.8).
    StricterLevel,
    /// The assumed effect comes from a pilot of fixed size, and the study's estimate is measured
    /// against both variances (Llewelyn 2025, Equation 12).
    Pilot,
    /// Classical power, averaged over what that pilot says of the effect under a flat prior.
    Assurance,
}

impl Criterion {
    /// Every criterion, in the order that plans list them.
    pub const ALL: [Self; 6] = [
        Self::Power,
        Self::FirstStudy,
        Self::Replication,
        Self::StricterLevel,
        Self::Pilot,
        Self::Assurance,
    ];

    /// Whether it needs a pilot.
    pub fn has_pilot(self) -> bool {
        matches!(self, Self::Pilot | Self::Assurance)
    }
}

/// One value for each [`Criterion`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct PerCriterion<T> {
    /// Classical power: one variance.
    pub power: T,
    /// The study is significant: two variances.
    pub first_study: T,
    /// Its replication is significant: three variances.
    pub replication: T,
    /// Classical power at a tenth of the level.
    pub stricter_level: T,
    /// Llewelyn (2025) Equation 12. Null without a pilot.
    pub pilot: Option<T>,
    /// Power averaged over the pilot's uncertainty. Null without a pilot.
    pub assurance: Option<T>,
}

impl<T> PerCriterion<T> {
    pub(super) fn from_fn(has_pilot: bool, mut value: impl FnMut(Criterion) -> T) -> Self {
        Self {
            power: value(Criterion::Power),
            first_study: value(Criterion::FirstStudy),
            replication: value(Criterion::Replication),
            stricter_level: value(Criterion::StricterLevel),
            pilot: has_pilot.then(|| value(Criterion::Pilot)),
            assurance: has_pilot.then(|| value(Criterion::Assurance)),
        }
    }

    /// The value for `criterion`, unless it needs a pilot and there is none.
    pub fn get(&self, criterion: Criterion) -> Option<&T> {
        match criterion {
            Criterion::Power => Some(&self.power),
            Criterion::FirstStudy => Some(&self.first_study),
            Criterion::Replication => Some(&self.replication),
            Criterion::StricterLevel => Some(&self.stricter_level),
            Criterion::Pilot => self.pilot.as_ref(),
            Criterion::Assurance => self.assurance.as_ref(),
        }
    }

    /// Each criterion that applies, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Criterion, &T)> {
        Criterion::ALL.into_iter().filter_map(|criterion| Some((criterion, self.get(criterion)?)))
    }
}

impl<T, E> PerCriterion<Result<T, E>> {
    pub(super) fn transpose(self) -> Result<PerCriterion<T>, E> {
        Ok(PerCriterion {
            power: self.power?,
            first_study: self.first_study?,
            replication: self.replication?,
            stricter_level: self.stricter_level?,
            pilot: self.pilot.transpose()?,
            assurance: self.assurance.transpose()?,
        })
    }
}
