//! Sample sizes for the next study.
//!
//! There are two jobs. [`study`] plans a first study from an assumed effect, and some size is always
//! enough. [`replication`] plans the repeat of a finished study, whose uncertainty no repeat can
//! remove, so each model has a ceiling.

mod aim;
mod assumptions;
mod counts;
mod criterion;
mod design;
mod enrolment;
mod log_rank;
mod power;
mod replication;
mod search;
mod study;
mod whole;

pub use aim::{Aim, Goal};
pub use assumptions::{Assumptions, Study};
pub use criterion::{Criterion, PerCriterion};
pub use design::{Design, Method};
pub use enrolment::{Enrolment, MOST_SUBJECTS};
pub use replication::{
    Original, Pooled, Reach, RepeatSize, ReplicationPlan, ReplicationQuestions, TrackReach,
    replication,
};
pub use study::{AtSize, Detectable, Needed, StudyPlan, study};
