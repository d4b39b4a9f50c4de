//! Sample sizes for the next study.
//!
//! There are two jobs. A first study is planned from an assumed effect, and some size is always
//! enough. A replication is planned from a finished study, whose uncertainty no repeat can remove,
//! so each model has a ceiling.

mod aim;

pub use aim::{Aim, Goal};
