//! The statistics of repliq: evidence and the questions put to it.
//!
//! Nothing here reads or writes anything.

pub mod assess;
pub mod calibrate;
pub mod compare;
pub mod diagnose;
pub mod evidence;
pub mod figures;
pub mod forecast;
pub mod observations;
pub mod plan;
pub mod pool;
pub mod reading;
pub mod reported;
pub mod survey;
pub mod track;
pub mod weigh;

mod error;
mod note;
mod repeat;

pub use error::{Error, ErrorCode, Result};
pub use note::Note;
pub use repeat::{Alpha, RelativeSize, Repeat, Size};
