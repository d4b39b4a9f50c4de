//! A few bootstrap fits that stand in for all of them.
//!
//! Percentiles over a thousand resamples are too slow to take for each answer, and a normal
//! approximation misses their skew. So a record keeps the eight resampled fits whose least and
//! greatest forecasts best trace the 2.5th and 97.5th percentiles. Each of the eight rises with z
//! and c, and so then do the ends of the interval.

use std::array;

use super::Parameters;
use super::coverage::central;
use crate::evidence::Limits;
use crate::{Alpha, RelativeSize};

pub(super) type Edges = [Parameters; 8];

const Z: [f64; 11] = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.0, 10.0, 20.0];
const SIZES: [f64; 4] = [0.25, 1.0, 4.0, 100.0];

/// Where all the resamples agree more closely than this, there is nothing to trace.
const NARROWEST_BAND: f64 = 1e-3;

/// Adds, one at a time, the refit that brings the traced band closest to the percentiles.
pub(super) fn choose(estimate: &Parameters, refits: &[Parameters]) -> Edges {
    let forecasts: Vec<Vec<f64>> = refits.iter().map(forecasts_on_grid).collect();
    let mut traced: Vec<Limits> =
        forecasts_on_grid(estimate).into_iter().map(|p| Limits::spanning([p])).collect();
    let percentiles = |point| central(forecasts.iter().map(|row| row[point]), 0.025);
    let bands: Vec<Limits> = (0..traced.len()).map(percentiles).collect();
    array::from_fn(|_| {
        let with = |refit: usize| {
            traced
                .iter()
                .zip(&forecasts[refit])
                .map(|(so_far, &p)| Limits::spanning([so_far.low, so_far.high, p]))
        };
        let misfits =
            (0..refits.len()).map(|refit| with(refit).zip(&bands).map(misfit).sum::<f64>());
        let best = misfits.enumerate().min_by(|one, other| one.1.total_cmp(&other.1));
        let (best, _) = best.expect("a bootstrap has resamples");
        traced = with(best).collect();
        refits[best]
    })
}

fn misfit((traced, band): (Limits, &Limits)) -> f64 {
    let squares = (traced.low - band.low).powi(2) + (traced.high - band.high).powi(2);
    squares / (band.high - band.low).max(NARROWEST_BAND).powi(2)
}

fn forecasts_on_grid(parameters: &Parameters) -> Vec<f64> {
    let levels = [0.05, 0.001].map(|level| Alpha::two_sided(level).expect("it is a level"));
    let sizes = SIZES.map(|size| RelativeSize::new(size).expect("it is a size"));
    let repeats = Z.iter().flat_map(|&z| sizes.map(|size| parameters.repeat_z(z, size)));
    repeats
        .flat_map(|repeat| {
            [repeat.same_sign(), repeat.significant(levels[0]), repeat.significant(levels[1])]
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};
    use rand_distr::StandardNormal;

    use super::*;

    #[test]
    fn eight_edges_trace_the_percentiles_of_a_thousand_refits_off_the_grid() {
        let (centre, sds) = ([-0.9, -1.6, -0.35, -0.3], [0.25, 0.2, 0.07, 0.1]);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut moved = |i: usize| centre[i] + sds[i] * rng.sample::<f64, _>(StandardNormal);
        let refits: Vec<_> =
            (0..1000).map(|_| Parameters::from_free(array::from_fn(&mut moved))).collect();
        let edges = choose(&Parameters::from_free(centre), &refits);
        for (z, c) in [(1.2, 0.5), (2.2, 2.0), (3.5, 10.0), (6.0, 1.0)] {
            let (size, alpha) = (RelativeSize::new(c).unwrap(), Alpha::two_sided(0.01).unwrap());
            let forecast = |fit: &Parameters| fit.repeat_z(z, size).significant(alpha);
            let band = central(refits.iter().map(forecast), 0.025);
            let traced = Limits::spanning(edges.iter().map(forecast));
            assert!(misfit((traced, &band)).sqrt() < 0.2, "{traced:?} against {band:?}");
        }
    }
}
