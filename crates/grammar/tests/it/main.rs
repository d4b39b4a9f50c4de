//! The grammar's tests.

mod forms;
mod laws;
mod manual;
mod refusals;
mod show;
