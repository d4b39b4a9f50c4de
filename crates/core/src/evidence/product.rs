//! A product of likelihoods that has no closed form, normalised by integration.

use repliq_math::quadrature::ln_integral;
use repliq_math::solve::{bracket_peak, peak};
use repliq_math::tails::ln_sum;
use repliq_math::{Distribution, Interpolant, Tail};

use super::{Likelihoods, Posterior, Shape};

/// How many spreads each side of its peak the stretches of the product's table end.
const TABLE_REACHES: [f64; 5] = [8.0, 32.0, 128.0, 512.0, 2048.0];
/// Where the product is a plain bell, cuts so many spreads from its peak shorten the integrals that most questions need.
const SHORT_CUTS: [f64; 3] = [-3.0, 0.0, 3.0];
/// The most outlying results that are searched for a peak of their own.
const MOST_OUTLIERS: usize = 32;
const WHOLE_LINE: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

/// The distribution of a true value given results of mixed kinds, or given a table of weights.
///
/// Student results that disagree, and weights, can give it several peaks, so it is held as stretches
/// with at most one peak each.
#[derive(Debug, Clone, PartialEq)]
pub struct Product {
    likelihoods: Likelihoods,
    table: Interpolant,
    support: Option<(f64, f64)>,
    stretches: Vec<Stretch>,
    ln_total: f64,
    landscape: Landscape,
    centre_and_spread: (f64, f64),
}

/// Where the likelihoods peak, which is where integrals start.
#[derive(Debug, Clone, PartialEq)]
struct Landscape {
    highest: f64,
    peaks: Vec<f64>,
    /// Roughly how wide a peak is.
    spread: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Stretch {
    low: f64,
    high: f64,
    /// The logarithms of the masses of all the stretches below it, and of all those above.
    ln_below: f64,
    ln_above: f64,
}

impl Product {
    pub(super) fn new(likelihoods: Likelihoods) -> Self {
        let support = likelihoods.parts().find_map(|part| part.support());
        let limits = support.unwrap_or(WHOLE_LINE);
        let landscape = Landscape::new(&likelihoods, limits);
        let Landscape { highest: top, spread, .. } = landscape;
        let valley = |pair: &[f64]| peak(|x| -likelihoods.ln_product(x), pair[0], pair[1], 0.01).at;
        let valleys = landscape.peaks.windows(2).map(valley);
        let corner = likelihoods.is_bent_at_zero().then_some(0.0);
        let reaches = TABLE_REACHES.iter().flat_map(|by| [top - by * spread, top + by * spread]);
        let mut table_cuts = cut(limits, reaches.chain(corner));
        table_cuts.retain(|x| x.is_finite());
        let table = Interpolant::new(table_cuts);
        let is_bell = nearest_heavy_tail(&likelihoods) > TABLE_REACHES[0] * spread;
        let short_cuts = SHORT_CUTS.iter().filter(|_| is_bell).map(|by| top + by * spread);
        let knots = likelihoods.weights.iter().flat_map(|weights| weights.knots());
        let cuts = cut(limits, knots.chain(valleys).chain(corner).chain(short_cuts));
        let mut product = Self {
            likelihoods,
            table,
            support,
            stretches: Vec::new(),
            ln_total: 0.0,
            landscape,
            centre_and_spread: (top, spread),
        };
        product.normalise(&cuts);
        product
    }

    fn normalise(&mut self, cuts: &[f64]) {
        let masses: Vec<f64> = cuts.windows(2).map(|ends| self.ln_mass(ends[0], ends[1])).collect();
        let mut sum = f64::NEG_INFINITY;
        for (ends, mass) in cuts.windows(2).zip(&masses) {
            let (low, high) = (ends[0], ends[1]);
            self.stretches.push(Stretch { low, high, ln_below: sum, ln_above: 0.0 });
            sum = ln_sum(sum, *mass);
        }
        (self.ln_total, sum) = (sum, f64::NEG_INFINITY);
        for (stretch, mass) in self.stretches.iter_mut().zip(masses).rev() {
            (stretch.ln_above, sum) = (sum, ln_sum(sum, mass));
        }
        let [low, median, high] = [-1.0, 0.0, 1.0].map(|deviate| self.quantile(deviate));
        self.centre_and_spread = (median, (high - low) / 2.0);
    }

    pub(super) fn likelihoods(&self) -> &Likelihoods {
        &self.likelihoods
    }

    pub(super) fn support(&self) -> Option<(f64, f64)> {
        self.support
    }

    fn ln_height(&self, x: f64) -> f64 {
        let weight: f64 = self.likelihoods.weights.iter().map(|each| each.height(x).ln()).sum();
        if weight == f64::NEG_INFINITY {
            return weight;
        }
        weight + self.table.at(x, |x| self.likelihoods.ln_product(x))
    }

    /// The logarithm of the mass of part of one stretch, before normalising.
    fn ln_mass(&self, low: f64, high: f64) -> f64 {
        // The height may vanish at an end, where a search could not tell which way is up.
        let step = self.landscape.spread.min((high - low) / 4.0);
        let starts = self.landscape.peaks.iter().map(|at| at.max(low + step).min(high - step));
        match starts.map(|at| (at, self.ln_height(at))).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((start, height)) if low < high && height.is_finite() => {
                ln_integral(|x| self.ln_height(x), (low, high), start, step)
            }
            _ => f64::NEG_INFINITY,
        }
    }
}

impl Distribution for Product {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        let index = self.stretches.partition_point(|stretch| stretch.high < x);
        let Stretch { low, high, ln_below, ln_above } =
            self.stretches[index.min(self.stretches.len() - 1)];
        let x = x.clamp(low, high);
        let ln_mass = match tail {
            Tail::Lower => ln_sum(ln_below, self.ln_mass(low, x)),
            Tail::Upper => ln_sum(ln_above, self.ln_mass(x, high)),
        };
        (ln_mass - self.ln_total).min(0.0)
    }

    fn ln_density(&self, x: f64) -> f64 {
        let (least, most) = self.support.unwrap_or(WHOLE_LINE);
        if (least..=most).contains(&x) {
            self.ln_height(x) - self.ln_total
        } else {
            f64::NEG_INFINITY
        }
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        self.centre_and_spread
    }
}

/// `limits` with those of `cuts` that lie between them, in order.
fn cut((low, high): (f64, f64), cuts: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut cuts: Vec<f64> =
        cuts.into_iter().filter(|x| low < *x && *x < high).chain([low, high]).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    cuts
}

impl Landscape {
    fn new(likelihoods: &Likelihoods, limits: (f64, f64)) -> Self {
        let mut rough = Likelihoods::default();
        likelihoods.parts().for_each(|part| rough.add_normal(part.centre_and_spread()));
        let (centre, spread) = rough.posterior().centre_and_spread();
        let ln_product = |x| likelihoods.ln_product(x);
        let margin = spread.min((limits.1 - limits.0) / 4.0);
        let climb = |from: f64| {
            let from = from.clamp(limits.0 + margin, limits.1 - margin);
            let (left, right) = bracket_peak(ln_product, limits, from, margin / 2.0);
            peak(ln_product, left, right, 0.01)
        };
        let mut peaks: Vec<_> = outliers(likelihoods, centre).chain([centre]).map(climb).collect();
        let highest =
            peaks.iter().max_by(|a, b| a.height.total_cmp(&b.height)).map_or(centre, |top| top.at);
        peaks.sort_by(|a, b| a.at.total_cmp(&b.at));
        peaks.dedup_by(|next, kept| next.at - kept.at <= spread);
        Self { highest, peaks: peaks.iter().map(|peak| peak.at).collect(), spread }
    }
}

/// How far from its centre a Student result's tail turns heavy; infinite for any other.
fn heavy_from(part: &Posterior) -> f64 {
    match part.shape {
        Shape::Student(student) => student.df.sqrt() * part.scale,
        _ => f64::INFINITY,
    }
}

fn nearest_heavy_tail(likelihoods: &Likelihoods) -> f64 {
    likelihoods.parts().map(|part| heavy_from(&part)).fold(f64::INFINITY, f64::min)
}

/// The centres of results so far from `centre` that a heavy tail, their own or another's, may let in
/// a new peak.
fn outliers(likelihoods: &Likelihoods, centre: f64) -> impl Iterator<Item = f64> {
    let others = nearest_heavy_tail(likelihoods);
    let if_outlying = |part: Posterior| {
        let (own, spread) = part.centre_and_spread();
        let reach = (0.5 * heavy_from(&part)).min(others.max(2.0 * spread));
        ((own - centre).abs() > reach).then_some((own, spread))
    };
    let mut outlying: Vec<_> = likelihoods.parts().filter_map(if_outlying).collect();
    outlying.sort_by(|a, b| a.1.total_cmp(&b.1));
    outlying.into_iter().take(MOST_OUTLIERS).map(|part| part.0)
}
