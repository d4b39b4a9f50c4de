//! Special functions, quadrature and root finding for repliq.

pub mod lanes;
pub mod normal;
pub mod quadrature;
pub mod solve;
pub mod tails;

mod beta;
mod beta_contrast;
mod chebyshev;
mod correlation;
mod discrete;
mod distribution;
mod logit_normal;
mod noncentrality;
mod stirling;
mod student;

pub use beta::{Beta, Share};
pub use beta_contrast::{BetaContrast, Link};
pub use chebyshev::Interpolant;
pub use correlation::Correlation;
pub use discrete::{BetaBinomial, Binomial};
pub use distribution::{Distribution, StandardNormal, Tail};
pub use logit_normal::LogitNormal;
pub use noncentrality::Noncentrality;
pub use student::Student;
