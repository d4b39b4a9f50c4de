//! Puts repliq's answers into plain words.
//!
//! Each answer becomes a [`Report`] of paragraphs and tables, which a terminal or a page lays out.
//! Nothing here computes a probability.

pub mod assess;
pub mod calibrate;
pub mod compare;
pub mod diagnose;
pub mod plan;
pub mod pool;
pub mod scan;
pub mod weigh;
pub mod words;

mod report;

pub use report::{Block, Report};
