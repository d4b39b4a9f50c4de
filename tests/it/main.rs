//! Tests of the library and the command, as users call them.

mod calibrate;
mod cases;
mod manual;
mod plan;
mod support;
mod table;
