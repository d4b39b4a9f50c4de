//! Independent results about one true value, ready to be multiplied (Llewelyn 2019, section 2.6).

use std::sync::Arc;

use repliq_math::{Beta, BetaContrast, Distribution, Interpolant, solve};

use super::{Posterior, Product, Shape, Weights};

/// How many spreads each side of its centre a costly density is tabulated.
const TABLE_REACH: f64 = 10.0;
/// A pool's first results enter many running totals, which repays a table of their profile likelihoods.
const MOST_PROFILE_TABLES: usize = 50;

type Table = Option<Arc<Interpolant>>;

/// The likelihoods of some results. Those with a closed form are merged as they are added.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Likelihoods {
    /// The inverse-variance mean of the normal results, and its standard error.
    normal: Option<(f64, f64)>,
    /// The summed events and totals of the single counts.
    counts: Option<Beta>,
    /// Comparisons of two counts. Each keeps its own baseline: adding up their arms could reverse
    /// an effect that every one of them shows.
    comparisons: Vec<(BetaContrast, Table)>,
    /// The other results, whose flat-prior densities are their normalised likelihoods.
    others: Vec<(Posterior, Table)>,
    pub weights: Vec<Weights>,
}

impl Likelihoods {
    pub fn add(&mut self, posterior: &Posterior) {
        match &posterior.shape {
            Shape::Normal => self.add_normal((posterior.location, posterior.scale)),
            Shape::Proportion(counts) => self.add_counts(*counts),
            Shape::TwoProportions(comparison) => {
                let is_early = self.comparisons.len() < MOST_PROFILE_TABLES;
                self.comparisons.push((*comparison, is_early.then(|| table(posterior))));
            }
            Shape::Product(product) => {
                let more = product.likelihoods();
                more.normal.into_iter().for_each(|normal| self.add_normal(normal));
                more.counts.into_iter().for_each(|counts| self.add_counts(counts));
                self.comparisons.extend_from_slice(&more.comparisons);
                self.others.extend_from_slice(&more.others);
                self.weights.extend_from_slice(&more.weights);
            }
            Shape::Student(_) | Shape::Share(_) => self.others.push((posterior.clone(), None)),
            Shape::Correlation(_) | Shape::Standardised(_) => {
                self.others.push((posterior.clone(), Some(table(posterior))));
            }
        }
    }

    pub fn add_normal(&mut self, (estimate, se): (f64, f64)) {
        self.normal = Some(self.normal.map_or((estimate, se), |(mean, own)| {
            let both = own.hypot(se);
            (mean + (estimate - mean) * (own / both).powi(2), own / both * se)
        }));
    }

    fn add_counts(&mut self, more: Beta) {
        let (events, total) = more.events_and_total();
        let so_far = self.counts.map_or((0.0, 0.0), |counts| counts.events_and_total());
        self.counts = Some(Beta::posterior(so_far.0 + events, so_far.1 + total));
    }

    /// Whether their product needs no integration.
    pub fn has_closed_form(&self) -> bool {
        self.weights.is_empty() && self.parts().nth(1).is_none()
    }

    /// Their normalised product.
    pub fn posterior(&self) -> Posterior {
        match self.parts().next() {
            Some(only) if self.has_closed_form() => only,
            _ => Shape::Product(Arc::new(Product::new(self.clone()))).into(),
        }
    }

    /// The flat-prior posterior of each factor, the weights aside.
    pub(super) fn parts(&self) -> impl Iterator<Item = Posterior> {
        let normal = self.normal.map(|(estimate, se)| Posterior::around(estimate, se, None));
        let comparisons = self.comparisons.iter().map(|each| Shape::TwoProportions(each.0));
        let counted = self.counts.map(Shape::Proportion).into_iter().chain(comparisons);
        let others = self.others.iter().map(|(posterior, _)| posterior.clone());
        normal.into_iter().chain(counted.map(Posterior::from)).chain(others)
    }

    /// Where comparisons of counts alone are likeliest, if that is within reach of `near`, a centre
    /// and a spread. Like one study's own ratio, it owes nothing to the flat prior on the proportions.
    pub(super) fn likeliest(&self, (centre, spread): (f64, f64)) -> Option<f64> {
        if !self.weights.is_empty() || self.parts().count() != self.comparisons.len() {
            return None;
        }
        let height = |x: f64| sum(&self.comparisons, |(each, _)| each.ln_profile_likelihood(x));
        let slope = |x: f64| height(x + 1e-4 * spread) - height(x - 1e-4 * spread);
        let [low, high] = [-4.0, 4.0].map(|by| centre + by * spread);
        let is_peaked = slope(low) > 1e-9 && slope(high) < -1e-9;
        is_peaked.then(|| solve::root(slope, low, high, 1e-10 * spread))?
    }

    /// Whether the product may have a corner where the true value is 0.
    pub(super) fn is_bent_at_zero(&self) -> bool {
        !self.comparisons.is_empty()
    }

    /// The logarithm of their product, the weights aside, up to a constant.
    pub(super) fn ln_product(&self, x: f64) -> f64 {
        let normal = self.normal.map_or(0.0, |(mean, se)| -0.5 * ((x - mean) / se).powi(2));
        let counts = self.counts.map_or(0.0, |counts| counts.ln_density(x));
        // Each comparison's own posterior holds a prior on the contrast, which must count only once.
        let comparisons = match &self.comparisons[..] {
            [] => 0.0,
            [(only, _)] => only.ln_density(x),
            all @ [(first, _), ..] => {
                sum(all, |(each, table)| looked_up(table, x, |x| each.ln_profile_likelihood(x)))
                    + first.link.ln_flat_prior(x)
            }
        };
        let others = sum(&self.others, |(each, table)| match each.shape {
            Shape::Student(student) => student.ln_height((x - each.location) / each.scale),
            _ => looked_up(table, x, |x| each.ln_density(x)),
        });
        normal + counts + comparisons + others
    }
}

/// A table for the values that `posterior` makes plausible. There may be a corner at 0.
fn table(posterior: &Posterior) -> Arc<Interpolant> {
    let (centre, spread) = posterior.centre_and_spread();
    let (least, most) = posterior.support().unwrap_or((f64::MIN, f64::MAX));
    let [low, high] =
        [-TABLE_REACH, TABLE_REACH].map(|by| (centre + by * spread).clamp(least, most));
    Arc::new(Interpolant::new(vec![low, 0_f64.clamp(low, high), high]))
}

fn looked_up(table: &Table, x: f64, f: impl Fn(f64) -> f64) -> f64 {
    table.as_ref().map_or_else(|| f(x), |table| table.at(x, &f))
}

/// Summing in runs keeps the rounding error of many terms below what a table of the sum notices.
fn sum<T>(items: &[T], term: impl Fn(&T) -> f64) -> f64 {
    items.chunks(256).map(|run| run.iter().map(&term).sum::<f64>()).sum()
}
