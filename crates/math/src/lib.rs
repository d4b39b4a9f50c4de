//! Special functions, quadrature and root finding for repliq.

pub mod normal;
