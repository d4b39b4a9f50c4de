//! The scanner's tests.

#[cfg(feature = "formats")]
mod documents;
mod prose;
#[path = "../../../grammar/tests/it/show.rs"]
mod show;
