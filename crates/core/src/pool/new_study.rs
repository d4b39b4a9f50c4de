//! The true effect in a new study: the mean of the true effects, plus that study's departure from it.

use repliq_math::{Distribution, Tail, quadrature};

use crate::evidence::{Posterior, Shape};

/// The mean is integrated over its quantiles this many normal deviates each way.
const REACH: f64 = 6.0;

/// Its distribution, given that of the `mean`, the SD `tau` between studies, and Knapp and Hartung's
/// degrees of freedom.
pub(super) fn new_study(mean: &Posterior, tau: f64, df: Option<f64>) -> Box<dyn Distribution> {
    let departure = Posterior::around(0.0, tau, df);
    if tau == 0.0 {
        Box::new(mean.clone())
    } else if matches!(mean.shape, Shape::Normal | Shape::Student(_)) {
        Box::new(Posterior { scale: mean.scale.hypot(tau), ..mean.clone() })
    } else {
        let ends = [-REACH, REACH].map(|deviate| mean.quantile(deviate));
        Box::new(Sum { mean: mean.clone(), ends, departure })
    }
}

/// A mean that a prior has left without a closed form, plus an independent departure.
struct Sum {
    mean: Posterior,
    ends: [f64; 2],
    departure: Posterior,
}

impl Sum {
    /// The logarithm of the average of `f` over the mean.
    fn ln_average(&self, f: impl Fn(f64) -> f64) -> f64 {
        // Stretching by sinh keeps the peak in view however long the tails are.
        let (centre, spread) = self.mean.centre_and_spread();
        let [low, high] = self.ends.map(|end| ((end - centre) / spread).asinh());
        let term = |t: f64| {
            let mean = centre + spread * t.sinh();
            f(mean) * self.mean.ln_density(mean).exp() * spread * t.cosh()
        };
        quadrature::integral(term, low, high).max(f64::MIN_POSITIVE).ln()
    }
}

impl Distribution for Sum {
    fn ln_tail(&self, x: f64, tail: Tail) -> f64 {
        self.ln_average(|mean| self.departure.tail(x - mean, tail))
    }

    fn ln_density(&self, x: f64) -> f64 {
        self.ln_average(|mean| self.departure.ln_density(x - mean).exp())
    }

    fn centre_and_spread(&self) -> (f64, f64) {
        let (centre, spread) = self.mean.centre_and_spread();
        (centre, spread.hypot(self.departure.scale))
    }
}
