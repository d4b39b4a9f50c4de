//! Piecewise Chebyshev interpolation, for a smooth function that is costly and called often.

use std::array;
use std::f64::consts::PI;
use std::sync::{LazyLock, OnceLock};

const NODES: usize = 16;
const MOST_HALVINGS: u32 = 7;
/// The absolute error that is sought, and the one that is accepted beside a kink.
const TOLERANCES: (f64, f64) = (1e-11, 1e-6);

/// The value of each polynomial at each node. The second row is the nodes themselves.
static BASIS: LazyLock<[[f64; NODES]; NODES]> = LazyLock::new(|| {
    let angle = |node: usize| PI * (node as f64 + 0.5) / NODES as f64;
    array::from_fn(|degree| array::from_fn(|node| (degree as f64 * angle(node)).cos()))
});

/// A cache of one function's values. Each stretch is fitted when it is first needed.
#[derive(Debug, Clone, Default)]
pub struct Interpolant {
    cuts: Vec<f64>,
    stretches: Vec<OnceLock<Vec<Piece>>>,
}

/// How much of it has been fitted makes no difference.
impl PartialEq for Interpolant {
    fn eq(&self, other: &Self) -> bool {
        self.cuts == other.cuts
    }
}

#[derive(Debug, Clone)]
struct Piece {
    low: f64,
    high: f64,
    coefficients: [f64; NODES],
}

impl Interpolant {
    /// It has a stretch between each pair of the rising, finite `cuts`.
    pub fn new(cuts: Vec<f64>) -> Self {
        Self { stretches: cuts.windows(2).map(|_| OnceLock::new()).collect(), cuts }
    }

    /// The value at `x` of `f`, which is the same at every call: from a polynomial, where one fits.
    pub fn at(&self, x: f64, f: impl Fn(f64) -> f64) -> f64 {
        let fitted = || {
            let index = self.cuts.partition_point(|cut| *cut < x).checked_sub(1)?;
            let pieces = self
                .stretches
                .get(index)?
                .get_or_init(|| fit(&f, self.cuts[index], self.cuts[index + 1], MOST_HALVINGS));
            pieces.get(pieces.partition_point(|piece| piece.high <= x))?.at(x)
        };
        fitted().unwrap_or_else(|| f(x))
    }
}

impl Piece {
    fn at(&self, x: f64) -> Option<f64> {
        let Self { low, high, coefficients } = self;
        let t = ((x - low) - (high - x)) / (high - low);
        let clenshaw = |(b1, b2): (f64, f64), c: &f64| ((c - b2) + 2.0 * t * b1, b1);
        let (b1, b2) = coefficients[1..].iter().rev().fold((0.0, 0.0), clenshaw);
        (*low < x).then(|| coefficients[0] / 2.0 + t * b1 - b2)
    }
}

fn fit(f: &impl Fn(f64) -> f64, low: f64, high: f64, halvings: u32) -> Vec<Piece> {
    let middle = f64::midpoint(low, high);
    let values = BASIS[1].map(|node| f(middle + (high - middle) * node));
    let coefficients = BASIS.map(|row| {
        row.iter().zip(values).map(|(basis, value)| basis * value).sum::<f64>() * 2.0 / NODES as f64
    });
    let error: f64 = coefficients[NODES - 2..].iter().map(|c| c.abs()).sum();
    let tolerance = if halvings > 0 { TOLERANCES.0 } else { TOLERANCES.1 };
    if error.is_finite() && error <= tolerance + 1e-14 * coefficients[0].abs() {
        vec![Piece { low, high, coefficients }]
    } else if halvings > 0 {
        [fit(f, low, middle, halvings - 1), fit(f, middle, high, halvings - 1)].concat()
    } else {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_the_function_and_leaves_out_what_it_cannot_fit() {
        let interpolant = Interpolant::new(vec![0.0, 10.0]);
        assert!(interpolant.at(5.5, f64::ln).is_finite());
        for x in [0.2, 1.0, 3.3, 9.99] {
            assert!((interpolant.at(x, |_| f64::NAN) - x.ln()).abs() < 1e-11);
        }
        assert_eq!([1e-3, 10.5].map(|x| interpolant.at(x, |_| 7.0)), [7.0; 2]);
    }
}
