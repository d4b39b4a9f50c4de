//! A posterior's normal deviates, tabulated where each one would cost an integral.

use repliq_core::evidence::{Posterior, Shape};
use repliq_math::{Distribution, solve};

use crate::Point;

/// The table runs out to this deviate, and on in a straight line.
const REACH: f64 = 6.5;
const MOST_STEPS: usize = 48;
/// Steps shorten where the slope changes by more than this share in one, or the density would ripple.
const BEND: f64 = 0.08;

/// The deviate at each value. It is nearly linear, so a few dozen points fix it to within a pixel.
#[derive(Debug, Clone)]
pub struct Deviates {
    posterior: Posterior,
    /// Values with their deviates, rising; empty if the posterior is asked directly.
    table: Vec<Point>,
}

impl Deviates {
    pub fn new(posterior: &Posterior) -> Self {
        let mut exact = Self { posterior: posterior.clone(), table: Vec::new() };
        if matches!(
            posterior.shape,
            Shape::TwoProportions(_) | Shape::Correlation(_) | Shape::Standardised(_)
        ) {
            let (centre, spread) = posterior.centre_and_spread();
            let middle = (centre, exact.at(centre));
            let [below, above] = [-0.2, 0.2].map(|step| exact.march(middle, step * spread));
            let table: Vec<Point> = below.into_iter().rev().chain([middle]).chain(above).collect();
            exact.table = if table.len() > 2 { table } else { Vec::new() };
        }
        exact
    }

    /// The points on one side, in steps that adapt to the deviate and lengthen in the tail.
    fn march(&self, mut last: Point, mut step: f64) -> Vec<Point> {
        let ((least, most), mut points) = (self.support(), Vec::new());
        let mut last_slope = None;
        while last.1.abs() < REACH && points.len() < MOST_STEPS {
            step = step.clamp(0.6 * (least - last.0), 0.6 * (most - last.0));
            let next = (last.0 + step, self.at(last.0 + step));
            let rise = (next.1 - last.1) * step.signum();
            if !(rise > 0.0 && rise.is_finite()) {
                break;
            }
            let slope = rise / step;
            let bend = last_slope.replace(slope).map_or(0.0, |last| f64::ln(slope / last).abs());
            let looseness = 1.0 + 0.4 * next.1.abs();
            step *= (looseness * f64::min(0.35 / rise, BEND / bend)).clamp(0.6, 1.6);
            points.push(next);
            last = next;
        }
        points
    }

    /// The least and the most that the value can be.
    pub fn support(&self) -> (f64, f64) {
        self.posterior.support().unwrap_or((f64::NEG_INFINITY, f64::INFINITY))
    }

    pub fn at(&self, x: f64) -> f64 {
        match self.support() {
            (least, _) if x <= least => f64::NEG_INFINITY,
            (_, most) if x >= most => f64::INFINITY,
            _ if self.table.is_empty() => self.posterior.deviate(x),
            _ => self.interpolated(x),
        }
    }

    /// The value whose deviate is `deviate`.
    pub fn value(&self, deviate: f64) -> f64 {
        if self.table.is_empty() {
            return self.posterior.quantile(deviate);
        }
        let ((centre, spread), (least, most)) =
            (self.posterior.centre_and_spread(), self.support());
        solve::increasing_root(|x| self.interpolated(x) - deviate, centre, spread)
            .clamp(least, most)
    }

    /// Fritsch and Butland's cubic, which rises wherever its points do.
    fn interpolated(&self, x: f64) -> f64 {
        let (table, last) = (&self.table, self.table.len() - 1);
        let gap = |i: usize| table[i + 1].0 - table[i].0;
        let secant = |i: usize| (table[i + 1].1 - table[i].1) / gap(i);
        let slope = |i: usize| {
            let (before, after) = (i.saturating_sub(1), i.min(last - 1));
            let (left, right) = (gap(before) + 2.0 * gap(after), 2.0 * gap(before) + gap(after));
            (left + right) / (left / secant(before) + right / secant(after))
        };
        let next = table.partition_point(|point| point.0 < x);
        let i = next.saturating_sub(1);
        let run = x - table[i].0;
        if next == 0 || next > last {
            return table[i].1 + slope(i) * run;
        }
        let (t, start, end) = (run / gap(i), slope(i) - secant(i), slope(next) - secant(i));
        table[i].1 + run * (secant(i) + (1.0 - t) * (start * (1.0 - t) - end * t))
    }
}

#[cfg(test)]
mod tests {
    use repliq_math::{Beta, BetaContrast, Correlation, Link, normal};

    use super::*;

    #[test]
    fn the_table_gives_every_area_to_within_a_fifth_of_one_per_cent() {
        let counts = |first: [f64; 2], second: [f64; 2], link| {
            let [first, second] = [first, second].map(|[r, n]| Beta::posterior(r, n));
            Shape::TwoProportions(BetaContrast { first, second, link })
        };
        for shape in [
            counts([15.0, 100.0], [28.0, 100.0], Link::Identity),
            counts([0.0, 10.0], [0.0, 1000.0], Link::Identity),
            counts([0.0, 10.0], [12.0, 12.0], Link::Identity),
            counts([0.0, 10.0], [1.0, 12.0], Link::Log),
            counts([10.0, 10.0], [500.0, 500.0], Link::Log),
            Shape::Correlation(Correlation { r: 0.99, n: 4.0 }),
        ] {
            let posterior = Posterior::from(shape);
            let table = Deviates::new(&posterior);
            for deviate in (-12..=12).map(|quarters| f64::from(quarters) / 4.0) {
                let error =
                    normal::cdf(table.at(posterior.quantile(deviate))) - normal::cdf(deviate);
                assert!(error.abs() < 0.002, "{posterior:?} at {deviate}: {error}");
            }
        }
    }
}
