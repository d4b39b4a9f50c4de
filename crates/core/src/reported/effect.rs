//! Effects, and the summaries of data that they come from.

use schemars::JsonSchema;
use serde::Serialize;

use super::Number;

/// The size of an effect. With two groups, it is the first compared with the second.
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// `HR 0.80 (95% CI 0.65 to 0.98)`, `b = 0.5, SE = 0.2`.
    Estimate(Estimate),
    /// `r(28) = .40`.
    Correlation(Correlation),
    /// `d = 0.5, n1 = 20, n2 = 22`.
    Standardised(Standardised),
    /// `mean 1.96, SD 10, n 100`.
    Mean(Sample),
    /// Two such groups.
    TwoMeans(Sample, Sample),
    /// `50/100`.
    Count(Count),
    /// `15/100 vs 28/100`, with the contrast if the text names one.
    TwoCounts(Count, Count, Option<Contrast>),
}

impl Effect {
    /// The contrast that two counts were printed with.
    pub(crate) fn named_contrast(&self) -> Option<Contrast> {
        if let Self::TwoCounts(_, _, named) = self { *named } else { None }
    }

    /// The size of the effect, where it is printed rather than implied.
    pub fn printed_estimate(&self) -> Option<Number> {
        match self {
            Self::Estimate(estimate) => estimate.value,
            Self::Correlation(given) => Some(given.r),
            Self::Standardised(given) => Some(given.value),
            Self::Mean(sample) => Some(sample.mean),
            Self::TwoMeans(..) | Self::Count(_) | Self::TwoCounts(..) => None,
        }
    }
}

/// An estimate with whatever was given of its precision. Alone, it needs a test or a P value.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Estimate {
    /// What it measures.
    pub measure: Measure,
    /// Whether it is called adjusted.
    pub adjusted: bool,
    /// Its value; absent where only an interval is given.
    pub value: Option<Number>,
    /// Its standard error. For a ratio, that of its logarithm.
    pub se: Option<Number>,
    /// Its confidence interval.
    pub interval: Option<Interval>,
    /// Its unit as printed, such as `mmHg` or `%`. The numbers stay in that unit.
    pub unit: Option<String>,
}

/// A confidence interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    /// The limit printed first.
    pub low: Number,
    /// The limit printed second.
    pub high: Number,
    /// The level in per cent, such as 95, if it is stated.
    pub level: Option<Number>,
}

/// What an effect measures, which settles its scale and its usual null.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The text does not say.
    #[default]
    Unnamed,
    /// HR.
    HazardRatio,
    /// OR.
    OddsRatio,
    /// RR, relative risk.
    RiskRatio,
    /// IRR.
    RateRatio,
    /// Any other ratio, such as one of prevalences or of geometric means.
    Ratio,
    /// The logarithm of a ratio.
    LogRatio,
    /// Any difference or change.
    Difference,
    /// MD.
    MeanDifference,
    /// RD.
    RiskDifference,
    /// SMD, d or g.
    StandardisedDifference,
    /// A regression coefficient or slope.
    Coefficient,
    /// One group's mean.
    Mean,
    /// A correlation coefficient.
    Correlation,
    /// A prevalence, sensitivity or other share, which has no usual null.
    Proportion,
    /// `reduced by 24%`: in per cent, which may be relative or absolute.
    PercentReduction,
    /// `increased by 24%`: in per cent, which may be relative or absolute.
    PercentIncrease,
    /// A relative risk reduction or a vaccine's efficacy, in per cent: 100 × (1 − ratio).
    RelativeReduction,
}

impl Measure {
    /// Whether it is a ratio, worked on the log scale and tested against 1.
    pub fn is_ratio(self) -> bool {
        matches!(
            self,
            Self::HazardRatio | Self::OddsRatio | Self::RiskRatio | Self::RateRatio | Self::Ratio
        )
    }

    /// For a change in per cent, whether it adds to the baseline (1) or takes from it (−1).
    pub fn percent_sign(self) -> Option<f64> {
        match self {
            Self::PercentIncrease => Some(1.0),
            Self::PercentReduction | Self::RelativeReduction => Some(-1.0),
            _ => None,
        }
    }
}

/// A correlation coefficient. Its size comes from `df`, or else from the result's size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Correlation {
    /// The coefficient.
    pub r: Number,
    /// Its degrees of freedom, n − 2.
    pub df: Option<Number>,
    /// Whether it is Spearman's rank correlation.
    pub rank: bool,
}

/// A standardised mean difference with its group sizes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Standardised {
    /// Cohen's d, or Hedges' g.
    pub value: Number,
    /// Whether it is Hedges' g, which is d corrected for bias.
    pub hedges: bool,
    /// The size of the first group, or the number of pairs.
    pub n1: Number,
    /// The size of the second group; absent for one sample or paired data.
    pub n2: Option<Number>,
}

/// A summary of one group's observations.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    /// Their mean.
    pub mean: Number,
    /// Their standard deviation.
    pub sd: Number,
    /// How many there are.
    pub n: Number,
    /// Their unit as printed.
    pub unit: Option<String>,
}

/// Events out of a total.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Count {
    /// How many had the event.
    pub events: Number,
    /// How many there were.
    pub total: Number,
}

/// How two groups are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Contrast {
    /// The first minus the second.
    #[default]
    Difference,
    /// The first over the second.
    RiskRatio,
    /// The first's odds over the second's.
    OddsRatio,
    /// The first mean minus the second, in SDs: Hedges' g.
    Standardised,
}

impl Contrast {
    /// Whether it can compare the two groups of `effect`.
    pub fn suits(self, effect: Option<&Effect>) -> bool {
        match effect {
            Some(Effect::TwoCounts(..)) => self != Self::Standardised,
            Some(Effect::TwoMeans(..)) => matches!(self, Self::Difference | Self::Standardised),
            _ => false,
        }
    }
}
