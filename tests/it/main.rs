//! Tests of the library and the command, as users call them.

mod accuracy;
mod calibrate;
mod cases;
mod command;
mod compare;
mod diagnose;
mod extremes;
mod figure;
mod intervals;
mod laws;
mod limits;
mod manual;
mod observations;
mod packages;
mod papers;
mod peers;
mod plan;
mod pool;
mod prior;
mod results;
mod scan;
mod simulation;
mod support;
mod table;
mod weigh;
#[cfg(target_os = "linux")]
mod writing;
