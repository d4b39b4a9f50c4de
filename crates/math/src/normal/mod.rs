//! The standard normal distribution. The upper tail at `x` is `cdf(-x)`.

mod fitted;
mod fitted_student;
pub mod lanes;
#[cfg(test)]
mod tests;

/// ln √(2π).
pub const LN_SQRT_2PI: f64 = 0.918_938_533_204_672_8;

/// Φ(x), with full relative accuracy in the lower tail.
pub fn cdf(x: f64) -> f64 {
    lanes::cdf(x)
}

/// ln Φ(x), which stays finite where Φ(x) underflows.
pub fn ln_cdf(x: f64) -> f64 {
    xsf::log_ndtr(x)
}

/// The logarithm of the density.
pub fn ln_pdf(x: f64) -> f64 {
    -0.5 * x * x - LN_SQRT_2PI
}

/// Φ⁻¹(p).
pub fn quantile(p: f64) -> f64 {
    if p < 0.5 { -deviate(2.0 * p) } else { deviate(2.0 * (1.0 - p)) }
}

/// The z, from 0 to infinity, that has this two-sided P value.
pub fn deviate(p: f64) -> f64 {
    lanes::deviate(p)
}

/// Φ⁻¹(p) from ln p, for probabilities too small for a float.
pub fn quantile_from_ln(ln_p: f64) -> f64 {
    xsf::ndtri_exp(ln_p)
}
