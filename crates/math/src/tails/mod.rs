//! Upper tails of test statistics, as logarithms so that they outlast underflow.

mod walk;

pub use walk::{BinomialTest, CountTest, FisherTest, Walk};

use crate::{Beta, Share, Tail};

/// ln P(χ² > `x`).
pub fn ln_chi_square(df: f64, x: f64) -> f64 {
    xsf::log_gammaincc(df / 2.0, x / 2.0)
}

/// ln P(F > `x`).
pub fn ln_fisher(df1: f64, df2: f64, x: f64) -> f64 {
    let total = df1 * x + df2;
    let share = Share { p: df1 * x / total, q: df2 / total };
    Beta::new(df1 / 2.0, df2 / 2.0).ln_tail_at(share, Tail::Upper)
}

/// ln(eᵃ + eᵇ): the sum of two probabilities that are held as logarithms.
pub fn ln_sum(a: f64, b: f64) -> f64 {
    xsf::logaddexp(a, b)
}
