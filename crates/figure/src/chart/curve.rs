//! The outline of a distribution.

use repliq_core::evidence::{Limits, Posterior};
use repliq_math::{Distribution, StandardNormal};

use super::deviates::Deviates;
use crate::Point;

/// The bins across the body of a curve, and across each tail.
const BINS: u8 = 100;
const TAIL_BINS: u8 = 8;
/// A curve is drawn out to this normal deviate, where it is a 500th of its height.
const REACH: f64 = 3.5;
/// A heavy tail is cut off at this many times the distance to the deviate 1.
const LONGEST_TAIL: f64 = 5.5;

/// A density, as heights at rising x.
#[derive(Debug, Clone, PartialEq)]
pub struct Curve(Vec<Point>);

impl Curve {
    /// The density of `posterior` across `ends`.
    pub fn of(posterior: &Posterior, ends: Limits) -> Self {
        Spread::of(posterior).curve(ends)
    }

    /// The part across `ends` of the density that runs straight through `heights`, and is 0 beyond.
    pub(super) fn through(heights: &[Point], ends: Limits) -> Self {
        let whole = Self(heights.to_vec());
        let mass = whole.mass();
        // It drops to 0 where the heights end, but not where the axis does.
        let is_drawn = |(x, y): &Point| *y > 0.0 || (ends.low < *x && *x < ends.high);
        Self(
            whole
                .area(ends.low, ends.high)
                .into_iter()
                .filter(is_drawn)
                .map(|(x, y)| (x, y / mass))
                .collect(),
        )
    }

    /// The area beneath it.
    pub(super) fn mass(&self) -> f64 {
        self.0.windows(2).map(|two| (two[1].0 - two[0].0) * f64::midpoint(two[0].1, two[1].1)).sum()
    }

    /// Its points.
    pub fn outline(&self) -> Vec<Point> {
        self.0.clone()
    }

    /// Its greatest height.
    pub fn peak(&self) -> f64 {
        self.0.iter().map(|point| point.1).fold(0.0, f64::max)
    }

    /// The corners of the area beneath it from `low` to `high`, which may be infinite.
    pub fn area(&self, low: f64, high: f64) -> Vec<Point> {
        let Some((first, last)) = self.0.first().zip(self.0.last()) else { return Vec::new() };
        let (low, high) = (low.max(first.0), high.min(last.0));
        if low >= high {
            return Vec::new();
        }
        let inside = self.0.iter().copied().filter(|(x, _)| low < *x && *x < high);
        let [rise, fall] = [low, high].map(|x| (x, self.height(x)));
        [(low, 0.0), rise].into_iter().chain(inside).chain([fall, (high, 0.0)]).collect()
    }

    fn height(&self, x: f64) -> f64 {
        let next = self.0.partition_point(|point| point.0 < x).clamp(1, self.0.len() - 1);
        let ((x0, y0), (x1, y1)) = (self.0[next - 1], self.0[next]);
        if x1 > x0 { y0 + (y1 - y0) * ((x - x0) / (x1 - x0)) } else { y1 }
    }
}

/// A posterior whose normal deviates are moved and widened. Llewelyn's probabilities come from
/// those deviates, so the areas beneath the curve equal them, whatever the posterior's shape.
#[derive(Debug, Clone)]
pub(super) struct Spread {
    deviates: Deviates,
    shift: f64,
    widening: f64,
}

impl Spread {
    pub fn of(posterior: &Posterior) -> Self {
        Self { deviates: Deviates::new(posterior), shift: 0.0, widening: 1.0 }
    }

    pub fn shifted(&self, shift: f64) -> Self {
        Self { shift, ..self.clone() }
    }

    pub fn widened(&self, widening: f64) -> Self {
        Self { widening, ..self.clone() }
    }

    /// The value with as much probability below it as the normal `deviate` has.
    pub fn quantile(&self, deviate: f64) -> f64 {
        self.deviates.value((self.shift + self.widening * deviate).clamp(-37.0, 37.0))
    }

    /// The stretch that shows its shape.
    pub fn reach(&self) -> Limits {
        let middle = self.quantile(0.0);
        let end = |side: f64| {
            let [near, far] = [1.0, REACH].map(|deviate| self.quantile(side * deviate) - middle);
            middle + side * far.abs().min(LONGEST_TAIL * near.abs())
        };
        let (least, most) = self.deviates.support();
        let (low, high) = (end(-1.0), end(1.0));
        // A limit that is close by is shown, so that the curve is seen to stop there.
        let near = 0.05 * (high - low);
        Limits {
            low: if low - least < near { least } else { low },
            high: if most - high < near { most } else { high },
        }
    }

    /// Heights come from the masses of narrow bins, which stay finite where a density does not.
    pub fn curve(&self, ends: Limits) -> Curve {
        let ((least, most), reach) = (self.deviates.support(), self.reach());
        let (low, high) = (ends.low.max(least), ends.high.min(most));
        let [from, to] = [reach.low, reach.high].map(|end| end.min(high).max(low));
        let steps = |from: f64, to: f64, count: u8| {
            (0..count).map(move |step| from + (to - from) * (f64::from(step) / f64::from(count)))
        };
        let body = steps(low, from, TAIL_BINS).chain(steps(from, to, BINS));
        let mut edges: Vec<f64> = body.chain(steps(to, high, TAIL_BINS)).chain([high]).collect();
        edges.dedup();
        let edges: Vec<Point> = edges
            .into_iter()
            .map(|x| (x, (self.deviates.at(x) - self.shift) / self.widening))
            .collect();
        let bin = |two: &[Point]| {
            let ((from, start), (to, end)) = (two[0], two[1]);
            let mass = StandardNormal.between(start, end, f64::INFINITY);
            (to > from).then(|| (from + (to - from) / 2.0, mass / (to - from)))
        };
        let mut points: Vec<Point> = edges.windows(2).filter_map(bin).collect();
        if let Some((&(_, first), &(_, last))) = points.first().zip(points.last()) {
            points.insert(0, (low, first));
            points.push((high, last));
        }
        Curve(points)
    }
}
