//! A result that a program worked out, such as a test in SciPy or a model's coefficient in R.

use serde::Deserialize;

use crate::reported::{
    Correlation, Effect, Estimate, Measure, Number, Reported, Sides, Statistic, Test,
};
use crate::{Error, Result};

/// A result in exact numbers. It has the parts of a printed one, and any may be left out.
#[derive(Debug, Clone, Copy, PartialEq, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Computed {
    /// An estimate on a linear scale, which is tested against 0.
    pub estimate: Option<f64>,
    /// Its standard error.
    pub se: Option<f64>,
    /// Pearson's correlation coefficient, with `df` or `n`.
    pub r: Option<f64>,
    /// A normal deviate.
    pub z: Option<f64>,
    /// Student's t, with `df`.
    pub t: Option<f64>,
    /// χ², with `df`.
    pub chi_square: Option<f64>,
    /// Fisher's F, with `df` and `df2`.
    pub f: Option<f64>,
    /// The degrees of freedom; for F, the numerator's.
    pub df: Option<f64>,
    /// The denominator's degrees of freedom.
    pub df2: Option<f64>,
    /// The P value.
    pub p: Option<f64>,
    /// Whether that is one-sided.
    pub one_sided: bool,
    /// The number of subjects in all.
    pub n: Option<f64>,
}

impl Computed {
    pub(super) fn reported(&self) -> Result<Reported> {
        let exact = |value: Option<f64>| value.map(Number::from);
        let effect = match (self.estimate, self.r) {
            (Some(_), Some(_)) => return Err(two_of("an estimate and a correlation")),
            (None, Some(r)) => Some(Effect::Correlation(Correlation {
                r: r.into(),
                df: exact(self.df),
                rank: false,
            })),
            (value, None) => value.map(|value| {
                let se = exact(self.se);
                let measure = if se.is_some() { Measure::Coefficient } else { Measure::Difference };
                Effect::Estimate(Estimate {
                    measure,
                    value: Some(value.into()),
                    se,
                    ..Estimate::default()
                })
            }),
        };
        let sides = if self.one_sided { Sides::One } else { Sides::Two };
        Ok(Reported {
            effect,
            test: self.test()?,
            p: self.p.map(Into::into),
            sides,
            size: exact(self.n),
        })
    }

    fn test(&self) -> Result<Option<Test>> {
        let needed = |df: Option<f64>, name: &str| {
            df.map(Number::from).ok_or_else(|| {
                Error::incomplete("the test statistic has no degrees of freedom")
                    .help(format!("give {name}"))
            })
        };
        let ratio = self.df.and(self.estimate.zip(self.se)).map(|(estimate, se)| estimate / se);
        let (statistic, value) = match (self.z, self.t, self.chi_square, self.f) {
            (None, None, None, None) => match ratio.filter(|t| t.is_finite()) {
                Some(t) => (Statistic::T(needed(self.df, "df")?), t),
                None => return Ok(None),
            },
            (Some(z), None, None, None) => (Statistic::Z, z),
            (None, Some(t), None, None) => (Statistic::T(needed(self.df, "df")?), t),
            (None, None, Some(x), None) => (Statistic::ChiSquare(needed(self.df, "df")?), x),
            (None, None, None, Some(f)) => {
                (Statistic::F(needed(self.df, "df")?, needed(self.df2, "df2")?), f)
            }
            _ => return Err(two_of("two test statistics")),
        };
        Ok(Some(Test::new(statistic, value)))
    }
}

fn two_of(what: &str) -> Error {
    Error::ambiguous(format!("the result has {what}")).help("give one of them")
}
