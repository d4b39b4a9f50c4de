//! The parameters that make a set of pairs most likely.

use std::array;
use std::convert::Infallible;

use basin::{Bfgs, CostFunction, Executor, FirstOrderState, Gradient, Wolfe};

use super::parameters::Free;
use super::{Pair, Parameters};
use crate::RelativeSize;

/// The centre and SD of a weak normal prior on each free parameter. It keeps b and ρ above zero
/// whatever the pairs, so every fitted forecast still rises to 1 with z.
const PRIOR: [(f64, f64); 4] = [(0.0, 3.0), (-1.6, 1.0), (0.0, 1.0), (0.0, 1.0)];

/// The least density that a pair can have, reached about 10 SDs from the forecast. Without it one
/// mistyped cell would decide the whole fit.
const FLOOR: f64 = 1e-20;

const STARTS: [Free; 3] = [[0.0, -1.6, 0.0, 0.0], [-2.0, -3.0, 0.0, -1.5], [2.0, -1.6, -1.0, 0.0]];

/// The most pairs on which every start is tried.
const PILOT_PAIRS: usize = 2000;

const MOST_ITERATIONS: u64 = 200;

// Tolerances for the gradient, in units of 1/√n, the size of its sampling noise.
const FINE: f64 = 1e-4;
const COARSE: f64 = 1e-2;

/// Where a search ended.
pub(super) struct Optimum {
    free: Free,
    cost: f64,
    inverse_hessian: [Free; 4],
}

impl Optimum {
    pub(super) fn parameters(&self) -> Parameters {
        Parameters::from_free(self.free)
    }

    fn if_in_range(self) -> Option<Self> {
        self.parameters().in_range().then_some(self)
    }
}

fn dot(one: &Free, other: &Free) -> f64 {
    one.iter().zip(other).map(|(x, y)| x * y).sum()
}

fn steepness(gradient: &Free) -> f64 {
    dot(gradient, gradient).sqrt()
}

/// Pairs, each with the number of times that it was drawn.
pub(super) struct Sample {
    draws: Vec<Draw>,
    size: f64,
}

#[derive(Clone, Copy)]
struct Draw {
    z: f64,
    size: RelativeSize,
    repeat_z: f64,
    density_if_null: f64,
    times: f64,
}

impl Sample {
    pub(super) fn new<'a>(pairs: impl Iterator<Item = (&'a Pair, u32)>) -> Self {
        let draws: Vec<Draw> = pairs
            .filter(|&(_, times)| times > 0)
            .map(|(pair, times)| Draw {
                z: pair.z,
                size: pair.relative_size,
                repeat_z: pair.repeat_z,
                density_if_null: (-0.5 * pair.repeat_z.powi(2)).exp(),
                times: times.into(),
            })
            .collect();
        Self::of_draws(draws)
    }

    fn of_draws(draws: Vec<Draw>) -> Self {
        Self { size: draws.iter().map(|draw| draw.times).sum(), draws }
    }

    /// The best of the optima reached from three starts, since a mixture can have several.
    pub(super) fn best_fit(&self) -> Option<Optimum> {
        let stride = self.draws.len().div_ceil(PILOT_PAIRS);
        let pilot = Self::of_draws(self.draws.iter().step_by(stride).copied().collect());
        let optima = STARTS.into_iter().filter_map(|start| pilot.descend(start, FINE));
        let best = optima.min_by(|one, other| one.cost.total_cmp(&other.cost))?;
        if stride == 1 { Some(best) } else { self.refit(&best) }
    }

    /// The optimum near that of a similar sample.
    pub(super) fn refit(&self, near: &Optimum) -> Option<Optimum> {
        // Similar samples have similar curvature, so Newton steps on the borrowed one usually do.
        let (mut free, mut last_good, mut last_slope) = (near.free, near.free, f64::INFINITY);
        loop {
            let (cost, gradient) = self.loss(&free);
            let slope = steepness(&gradient);
            if slope <= self.tolerance(COARSE) {
                return Optimum { free, cost, ..*near }.if_in_range();
            }
            if slope < last_slope / 2.0 {
                (last_good, last_slope) = (free, slope);
                free = array::from_fn(|i| free[i] - dot(&near.inverse_hessian[i], &gradient));
            } else {
                return self.descend(last_good, COARSE);
            }
        }
    }

    /// How many pairs are so far from the forecast that the fit ignores them.
    pub(super) fn wild(&self, parameters: &Parameters) -> usize {
        self.draws.iter().filter(|draw| draw.density(parameters).0 < 2.0 * FLOOR).count()
    }

    fn descend(&self, start: Free, precision: f64) -> Option<Optimum> {
        let tolerance = self.tolerance(precision);
        let solver = Bfgs::with_line_search(Wolfe::new().with_fused_evaluations())
            .with_absolute_gradient_l2_tolerance(tolerance);
        let executor = Executor::new(self, solver, FirstOrderState::new(start));
        let Ok(outcome) = executor.max_iter(MOST_ITERATIONS).run_with_solver();
        let free = *outcome.current_record()?.param;
        let (cost, gradient) = self.loss(&free);
        let optimum =
            Optimum { free, cost, inverse_hessian: *outcome.solver.solver().inverse_hessian()? };
        optimum.if_in_range().filter(|_| steepness(&gradient) <= 10.0 * tolerance)
    }

    fn tolerance(&self, precision: f64) -> f64 {
        precision / self.size.sqrt()
    }

    /// Minus the log posterior for each pair, and its gradient.
    fn loss(&self, free: &Free) -> (f64, Free) {
        let parameters = Parameters::from_free(*free);
        let from_prior: Free = array::from_fn(|i| (free[i] - PRIOR[i].0) / PRIOR[i].1);
        let mut cost: f64 = 0.5 * dot(&from_prior, &from_prior);
        let mut gradient: Free = array::from_fn(|i| from_prior[i] / PRIOR[i].1);
        for draw in &self.draws {
            let (density, score) = draw.density(&parameters);
            cost -= draw.times * density.ln();
            gradient = array::from_fn(|i| gradient[i] - draw.times * score[i]);
        }
        (cost / self.size, gradient.map(|slope| slope / self.size))
    }
}

impl Draw {
    /// √(2π) times the density of the repeat's z, and the gradient of its logarithm.
    #[inline]
    fn density(&self, parameters: &Parameters) -> (f64, Free) {
        let real = parameters.real_finding(self.z, self.size);
        let precision = real.sd.recip();
        let miss = (self.repeat_z - real.mean) * precision;
        let if_real = (-0.5 * miss * miss).exp() * precision;
        let density = real.weight * if_real + (1.0 - real.weight) * self.density_if_null + FLOOR;

        let share = real.weight / density;
        let by_logit = share * (1.0 - real.weight) * (if_real - self.density_if_null);
        let by_mean = share * if_real * miss * precision;
        let by_ln_sd = share * if_real * (miss * miss - 1.0);
        // The variance is 1, plus a part from ρ, plus a part from τ.
        let rho_part = self.size.get() * (parameters.rho * precision).powi(2);
        let tau_part = 1.0 - precision * precision - rho_part;
        let score = [
            by_logit,
            by_logit * parameters.b * self.z * self.z,
            by_mean * real.mean + by_ln_sd * rho_part,
            by_ln_sd * tau_part,
        ];
        (density, score)
    }
}

impl CostFunction for &Sample {
    type Param = Free;
    type Output = f64;
    type Error = Infallible;

    fn cost(&self, free: &Free) -> Result<f64, Infallible> {
        Ok(self.loss(free).0)
    }
}

impl Gradient for &Sample {
    type Gradient = Free;

    fn gradient(&self, free: &Free) -> Result<Free, Infallible> {
        Ok(self.loss(free).1)
    }

    fn cost_and_gradient(&self, free: &Free) -> Result<(f64, Free), Infallible> {
        Ok(self.loss(free))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let rows = [(2.0, 0.3, 1.0), (4.5, 6.0, 3.0), (0.2, -2.5, 0.3), (9.0, 1.0, 40.0)];
        let pairs = rows.map(|(z, repeat_z, c)| Pair::new(z, repeat_z, c).unwrap());
        let sample = Sample::new(pairs.iter().zip(1..));
        let at = [-0.7, -2.0, -0.4, 0.2];
        for (i, slope) in sample.loss(&at).1.into_iter().enumerate() {
            let moved =
                |by| sample.loss(&array::from_fn(|j| at[j] + if j == i { by } else { 0.0 })).0;
            assert!(((moved(1e-5) - moved(-1e-5)) / 2e-5 - slope).abs() < 1e-8);
        }
    }
}
