//! The grammar's tests.

mod forms;
mod refusals;
mod show;
