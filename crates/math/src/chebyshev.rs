//! Piecewise Chebyshev interpolation, for a smooth function that is costly and called often.

use std::array;
use std::f64::consts::PI;
use std::sync::LazyLock;

const NODES: usize = 16;
const MOST_HALVINGS: u32 = 7;
/// The absolute error that is sought, and the one that is accepted beside a kink.
const TOLERANCES: (f64, f64) = (1e-11, 1e-6);

/// The value of each polynomial at each node. The second row is the nodes themselves.
static BASIS: LazyLock<[[f64; NODES]; NODES]> = LazyLock::new(|| {
    let angle = |node: usize| PI * (node as f64 + 0.5) / NODES as f64;
    array::from_fn(|degree| array::from_fn(|node| (degree as f64 * angle(node)).cos()))
});

/// A function's values over the stretches where polynomials fit it.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Interpolant {
    pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq)]
struct Piece {
    low: f64,
    high: f64,
    coefficients: [f64; NODES],
}

impl Interpolant {
    /// Fits `f` between each pair of the rising, finite `cuts`.
    pub fn new(f: impl Fn(f64) -> f64, cuts: &[f64]) -> Self {
        let mut interpolant = Self::default();
        for ends in cuts.windows(2).filter(|ends| ends[0] < ends[1]) {
            interpolant.fit(&f, ends[0], ends[1], MOST_HALVINGS);
        }
        interpolant
    }

    /// The value at `x`, if a piece holds it strictly inside.
    pub fn at(&self, x: f64) -> Option<f64> {
        let index = self.pieces.partition_point(|piece| piece.high <= x);
        let Piece { low, high, coefficients } = self.pieces.get(index).filter(|p| p.low < x)?;
        let t = ((x - low) - (high - x)) / (high - low);
        let clenshaw = |(b1, b2): (f64, f64), c: &f64| (c + 2.0 * t * b1 - b2, b1);
        let (b1, b2) = coefficients[1..].iter().rev().fold((0.0, 0.0), clenshaw);
        Some(coefficients[0] / 2.0 + t * b1 - b2)
    }

    fn fit(&mut self, f: &impl Fn(f64) -> f64, low: f64, high: f64, halvings: u32) {
        let middle = f64::midpoint(low, high);
        let values = BASIS[1].map(|node| f(middle + (high - middle) * node));
        let coefficients = BASIS.map(|row| {
            row.iter().zip(values).map(|(basis, value)| basis * value).sum::<f64>() * 2.0
                / NODES as f64
        });
        let error: f64 = coefficients[NODES - 2..].iter().map(|c| c.abs()).sum();
        let tolerance = if halvings > 0 { TOLERANCES.0 } else { TOLERANCES.1 };
        if error.is_finite() && error <= tolerance + 1e-14 * coefficients[0].abs() {
            self.pieces.push(Piece { low, high, coefficients });
        } else if halvings > 0 {
            self.fit(f, low, middle, halvings - 1);
            self.fit(f, middle, high, halvings - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_the_function_and_leaves_out_what_it_cannot_fit() {
        let interpolant = Interpolant::new(f64::ln, &[0.0, 10.0]);
        for x in [0.2, 1.0, 3.3, 9.99] {
            assert!((interpolant.at(x).unwrap() - x.ln()).abs() < 1e-11);
        }
        assert_eq!([1e-3, 10.5].map(|x| interpolant.at(x)), [None, None]);
    }
}
