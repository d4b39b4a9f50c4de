//! Plans for the next study, as reports and as paragraphs for a protocol.

pub mod assumptions;

mod protocol;
mod replication;
mod study;

pub use protocol::{replication_protocol, study_protocol};
pub use replication::{goal, multiple_of_original, replication_report};
pub use study::{criterion_label, study_report};

use crate::words::count;
