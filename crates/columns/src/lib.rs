//! Recognises the columns of a table of results, and answers for each of its rows.
//!
//! Nothing here knows of files. [`Columns`] is resolved once from a header, and an [`Annotator`]
//! then answers for any block of rows, from a file or from a data frame, on any thread.

mod annotator;
mod assignment;
mod cells;
mod columns;
mod estimate;
mod form;
mod habit;
mod header;
mod names;
mod output;
mod paired;
mod quick;
mod role;
mod scale;
mod screen;
mod source;
mod strength;
mod tally;

pub use annotator::{Annotator, Request};
pub use assignment::Assignment;
pub use columns::{Choices, Columns};
pub use output::Output;
use role::Role;
pub use source::Source;
pub use tally::{Tally, Unanswered};
