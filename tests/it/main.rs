//! Tests of the library and the command, as users call them.

mod accuracy;
mod calibrate;
mod cases;
mod manual;
mod papers;
mod peers;
mod plan;
mod support;
mod table;
