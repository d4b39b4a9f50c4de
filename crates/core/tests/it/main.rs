//! Tests of the statistics through their public interface.

mod calibrate;
mod question;
mod track;
