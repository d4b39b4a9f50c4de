//! The pieces of Loader's (2000) saddle-point form of gamma and beta densities, which keeps its
//! digits at large counts where differences of ln Γ lose them.

use crate::Share;
use crate::lanes::atanh_rest;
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
fn deviance(k: f64, m: f64, excess: f64) -> f64 {
    // ln(m/k) is 2·atanh(s).
    let s = excess / (2.0 * k + excess);
    match s {
        _ if k == 0.0 => m,
        -0.172..=0.172 => s * (excess - k * s * s * atanh_rest(s * s)),
        -0.3.. => excess - k * (excess / k).ln_1p(),
        _ => excess - k * (m / k).ln(),
    }
}

/// How far the log likelihood of `yes` and `no` at the chance `x` lies below its peak.
pub(crate) fn binomial_deviance(yes: f64, no: f64, x: Share) -> f64 {
    let total = yes + no;
    let excess = if x.p < x.q { total.mul_add(x.p, -yes) } else { total.mul_add(-x.q, no) };
    deviance(yes, total * x.p, excess) + deviance(no, total * x.q, -excess)
}
