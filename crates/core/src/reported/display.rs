//! A reported result in one standard spelling, so that users can see how it was read.

use std::fmt::{self, Display, Formatter};

use super::{
    Contrast, Count, Effect, Estimate, Interval, Measure, Number, PValue, Relation, Reported,
    Sample, Sides, Statistic, Test,
};
use crate::evidence::Percent;
use crate::figures::{plain, significant};

/// How much is shown of a number that a program worked out.
const COMPUTED_DIGITS: usize = 5;

impl Measure {
    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unnamed => "effect",
            Self::HazardRatio => "hazard ratio",
            Self::OddsRatio => "odds ratio",
            Self::RiskRatio => "risk ratio",
            Self::RateRatio => "rate ratio",
            Self::Ratio => "ratio",
            Self::LogRatio => "log ratio",
            Self::Difference => "difference",
            Self::MeanDifference => "mean difference",
            Self::RiskDifference => "risk difference",
            Self::StandardisedDifference => "standardised difference",
            Self::Coefficient => "coefficient",
            Self::Mean => "mean",
            Self::Correlation => "correlation",
            Self::Proportion => "proportion",
            Self::PercentReduction => "reduction",
            Self::PercentIncrease => "increase",
            Self::RelativeReduction => "relative reduction",
        }
    }
}

impl Display for Number {
    /// Keeps the decimals that were printed: `0.80`, not `0.8`.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let decimals = -(2.0 * self.rounding).log10().round();
        if (1.0..=12.0).contains(&decimals) && self.value.abs() < 1e9 {
            write!(f, "{:.*}", decimals as usize, self.value)
        } else if (self.rounding == 0.0 || decimals < 1.0) && self.value.fract() != 0.0 {
            let short = significant(self.value, COMPUTED_DIGITS).parse().unwrap_or(self.value);
            f.write_str(&plain(short))
        } else {
            f.write_str(&plain(self.value))
        }
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::Below => "<",
            Self::Above => ">",
        })
    }
}

impl Display for PValue {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "P {} {}", self.relation, self.mantissa)?;
        if self.exponent == 0 { Ok(()) } else { write!(f, "e{}", self.exponent) }
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.statistic {
            Statistic::Z => write!(f, "z"),
            Statistic::T(df) => write!(f, "t({df})"),
            Statistic::F(df1, df2) => write!(f, "F({df1}, {df2})"),
            Statistic::ChiSquare(df) => write!(f, "χ²({df})"),
        }?;
        write!(f, " {} {}", self.relation, self.value)
    }
}

impl Display for Interval {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.level.iter().try_for_each(|level| write!(f, "{level}% "))?;
        write!(f, "CI {} to {}", self.low, self.high)
    }
}

/// A unit as it follows a number: `2.5 mmHg`, but `24%`.
pub fn unit_suffix(unit: Option<&str>) -> String {
    match unit {
        None => String::new(),
        Some("%") => "%".into(),
        Some(unit) => format!(" {unit}"),
    }
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = if self.measure == Measure::Unnamed { "estimate" } else { self.measure.name() };
        write!(f, "{}{name}", if self.adjusted { "adjusted " } else { "" })?;
        let unit = Percent::of(self).map(|_| "%").or(self.unit.as_deref());
        self.value.iter().try_for_each(|value| write!(f, " {value}{}", unit_suffix(unit)))?;
        self.se.iter().try_for_each(|se| write!(f, ", SE {se}"))?;
        self.interval.iter().try_for_each(|interval| write!(f, ", {interval}"))
    }
}

impl Display for Sample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { mean, sd, n, unit } = self;
        write!(f, "mean {mean}{}, SD {sd}, n {n}", unit_suffix(unit.as_deref()))
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.events, self.total)
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Estimate(estimate) => estimate.fmt(f),
            Self::Correlation(given) => {
                write!(f, "{}correlation {}", if given.rank { "rank " } else { "" }, given.r)?;
                given.df.iter().try_for_each(|df| write!(f, ", df {df}"))
            }
            Self::Standardised(given) => {
                write!(f, "{} = {}", if given.hedges { "g" } else { "d" }, given.value)?;
                match given.n2 {
                    Some(n2) => write!(f, ", groups of {} and {n2}", given.n1),
                    None => write!(f, ", one group or {} pairs", given.n1),
                }
            }
            Self::Mean(sample) => sample.fmt(f),
            Self::TwoMeans(first, second) => write!(f, "{first} vs {second}"),
            Self::Count(count) => count.fmt(f),
            Self::TwoCounts(first, second, contrast) => {
                write!(f, "{first} vs {second}")?;
                f.write_str(match contrast {
                    Some(Contrast::RiskRatio) => ", risk ratio",
                    Some(Contrast::OddsRatio) => ", odds ratio",
                    _ => "",
                })
            }
        }
    }
}

impl Display for Reported {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sides = if self.sides == Sides::One { "one-sided " } else { "" };
        let has_own_size =
            !matches!(self.effect, None | Some(Effect::Estimate(_) | Effect::Correlation(_)));
        let parts = [
            self.effect.as_ref().map(Effect::to_string),
            self.size.filter(|_| !has_own_size).map(|size| format!("n {size}")),
            self.test.map(|test| test.to_string()),
            self.p.map(|p| format!("{sides}{p}")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
