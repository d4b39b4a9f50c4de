//! The pieces of Loader's (2000) saddle-point form of gamma and beta densities, which keeps its
//! digits at large counts where differences of ln Γ lose them.

use crate::normal::LN_SQRT_2PI;

/// ln Γ(a) less Stirling's approximation to it.
pub(crate) fn remainder(a: f64) -> f64 {
    if a < 15.0 {
        return xsf::gammaln(a) - ((a - 0.5) * a.ln() - a + LN_SQRT_2PI);
    }
    let series = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    series.iter().fold(0.0, |sum, term| sum / (a * a) + term) / a
}

/// k·ln(k/m) + m − k, given also the `excess` m − k.
pub(crate) fn deviance(k: f64, m: f64, excess: f64) -> f64 {
    if excess.abs() < 0.5 * k { -k * xsf::log1pmx(excess / k) } else { excess - k * (m / k).ln() }
}
