//! The statistics of repliq: evidence and the questions put to it.
//!
//! Nothing here reads or writes anything.

pub mod calibrate;
pub mod forecast;
pub mod reported;
pub mod track;

mod error;
mod note;
mod repeat;

pub use error::{Error, ErrorCode, Result};
pub use note::Note;
pub use repeat::{Alpha, RelativeSize, Repeat, Size};
