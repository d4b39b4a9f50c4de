//! A population in which true values are not equally common (Llewelyn 2019, section 2.2).

use super::Scale;
use crate::figures::plain;
use crate::{Error, Result};

/// The most rows that a table of weights may have.
pub const MOST_WEIGHTS: usize = 10_001;

/// A curve on the working scale that runs straight from row to row, and is 0 beyond them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Weights {
    /// Positions in rising order, each with its height.
    points: Vec<(f64, f64)>,
}

impl Weights {
    /// Each row is a true value within `limits` and how much of the population lies nearest to it.
    pub fn new(rows: &[(f64, f64)], scale: Scale, limits: (f64, f64)) -> Result<Self> {
        check(rows, scale, limits).map_err(|error| {
            error
                .help("give a row for each true value, with its weight: 0.1,5 then 0.2,12")
                .field("prior")
        })?;
        let heaviest = rows.iter().map(|row| row.1).fold(0.0, f64::max);
        let mut rows: Vec<_> = rows
            .iter()
            .map(|&(value, weight)| (scale.to_working(value), weight / heaviest))
            .collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let point = |i: usize| {
            let (before, after) = (i.saturating_sub(1), (i + 1).min(rows.len() - 1));
            let spacing = (rows[after].0 - rows[before].0) / (after - before) as f64;
            (rows[i].0, rows[i].1 / spacing)
        };
        Ok(Self { points: (0..rows.len()).map(point).collect() })
    }

    pub fn knots(&self) -> impl Iterator<Item = f64> {
        self.points.iter().map(|point| point.0)
    }

    /// Whether some of the population lies below `x` and some above.
    pub fn straddles(&self, x: f64) -> bool {
        let mut filled = self.points.windows(2).filter(|pair| pair[0].1 + pair[1].1 > 0.0);
        filled.clone().any(|pair| pair[0].0 < x) && filled.any(|pair| pair[1].0 > x)
    }

    pub fn height(&self, x: f64) -> f64 {
        let next = self.points.partition_point(|point| point.0 < x).clamp(1, self.points.len() - 1);
        let ((low, at_low), (high, at_high)) = (self.points[next - 1], self.points[next]);
        if !(low..=high).contains(&x) {
            return 0.0;
        }
        (at_low * (high - x) + at_high * (x - low)) / (high - low)
    }
}

fn check(rows: &[(f64, f64)], scale: Scale, (least, most): (f64, f64)) -> Result<()> {
    if rows.len() > MOST_WEIGHTS {
        return Err(Error::too_large(format!(
            "a table of weights has at most {MOST_WEIGHTS} rows"
        )));
    }
    for &(value, weight) in rows {
        if !((least..=most).contains(&value) && scale.to_working(value).is_finite()) {
            let cause = format!("the true value of this result cannot be {}", plain(value));
            return Err(Error::impossible(cause));
        }
        if !(weight >= 0.0 && weight.is_finite()) {
            return Err(Error::impossible(format!("a weight cannot be {}", plain(weight))));
        }
    }
    let mut values: Vec<f64> = rows.iter().map(|row| row.0).collect();
    values.sort_by(f64::total_cmp);
    if let Some(pair) = values.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Error::ambiguous(format!("the value {} has two weights", plain(pair[0]))));
    }
    if rows.len() < 2 || rows.iter().all(|row| row.1 == 0.0) {
        return Err(Error::incomplete("a table of weights needs two rows, and a weight above 0"));
    }
    Ok(())
}
