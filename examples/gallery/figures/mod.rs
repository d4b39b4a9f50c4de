//! The figures, by the names of their files.

mod counts;
mod means;

use repliq::Result;
use repliq::figure::Figure;

type Draw = fn() -> Result<Figure>;

pub const ALL: [(&str, Draw); 12] = [
    ("2019-1.svg", counts::boxes),
    ("2019-2.svg", counts::grids),
    ("2019-3.svg", counts::symmetry),
    ("2019-4.svg", counts::tails),
    ("2019-5.svg", counts::p_values),
    ("2019-6.svg", counts::updating),
    ("2019-7.svg", counts::reproducibility),
    ("2019-8.svg", means::reproducibility),
    ("2025-1.svg", means::individuals),
    ("2025-2.svg", means::two_studies),
    ("2025-3.svg", means::forecasts),
    ("assess.svg", trial),
];

/// The manual's example of `--plot`.
fn trial() -> Result<Figure> {
    let answer = repliq::assess("HR 0.80 (95% CI 0.65 to 0.98)", &Default::default())?;
    Ok(repliq::figure::assess(&answer))
}

/// A probability to the four places that the papers use.
fn decimal(probability: f64) -> String {
    format!("{probability:.4}")
}
