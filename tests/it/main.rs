//! Tests of the library and the command, as users call them.

mod manual;
mod support;
