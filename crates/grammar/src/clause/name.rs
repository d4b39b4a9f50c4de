//! What the name of a measure says.

use repliq_core::reported::{Estimate, Interval, Measure, Number};

use crate::word::part::*;

/// The name of a measure, or a part of one.
#[derive(Debug, Clone, Copy, Default)]
pub struct Name {
    pub(super) parts: u32,
    /// The degrees of freedom in `r(28)`.
    pub df: Option<Number>,
}

impl Name {
    /// What `less` says.
    pub const FALL: Self = Self { parts: DOWN, df: None };
    /// What `greater` says.
    pub const RISE: Self = Self { parts: UP, df: None };

    /// What `ratio` says.
    pub const RATIO: Self = Self { parts: RATIO | SHORT, df: None };

    fn any(&self, parts: u32) -> bool {
        self.parts & parts != 0
    }

    /// What it measures, given whether its value is in per cent.
    pub fn measure(&self, percent: bool) -> Measure {
        let ratio = self.any(RATIO)
            || (self.any(RELATIVE)
                && self.any(HAZARD | ODDS | RISK | RATE)
                && !self.any(DOWN | UP | DIFFERENCE));
        match () {
            () if self.any(LOG) && (ratio || self.any(ODDS | HAZARD)) => Measure::LogRatio,
            () if ratio && self.any(HAZARD) => Measure::HazardRatio,
            () if ratio && self.any(ODDS) => Measure::OddsRatio,
            () if ratio && self.any(RATE) => Measure::RateRatio,
            () if ratio && self.any(RISK) => Measure::RiskRatio,
            () if ratio => Measure::Ratio,
            () if self.any(INDEX) && !self.any(DIFFERENCE | DOWN | UP) => Measure::Proportion,
            () if self.any(CORRELATION) => Measure::Correlation,
            () if self.any(COHEN | HEDGES) => Measure::StandardisedDifference,
            () if self.any(COEFFICIENT) => Measure::Coefficient,
            () if self.any(STANDARDISED) && self.any(DIFFERENCE | ESTIMATE) => {
                Measure::StandardisedDifference
            }
            () if percent && (self.any(EFFICACY) || (self.any(RELATIVE) && self.any(DOWN))) => {
                Measure::RelativeReduction
            }
            () if self.any(DIFFERENCE) && self.any(RISK | SHARE) => Measure::RiskDifference,
            () if self.any(ABSOLUTE) && self.any(RISK) && self.any(DOWN | UP) => {
                Measure::RiskDifference
            }
            () if self.any(DIFFERENCE) && self.any(MEAN) => Measure::MeanDifference,
            () if self.any(DIFFERENCE) => Measure::Difference,
            () if percent && self.any(DOWN) && !self.any(ABSOLUTE) => Measure::PercentReduction,
            () if percent && self.any(UP) && !self.any(ABSOLUTE) => Measure::PercentIncrease,
            () if self.any(DOWN | UP) => Measure::Difference,
            () if self.any(ESTIMATE) => Measure::Unnamed,
            () if self.any(SHARE) || (self.any(RISK | RATE) && percent) => Measure::Proportion,
            () if self.any(MEAN) => Measure::Mean,
            () => Measure::Unnamed,
        }
    }

    /// This name with the words of a later one, unless the two name different measures.
    /// An abbreviation after a full name, as in `rate ratio (RR)`, adds nothing.
    pub fn join(self, later: Self) -> Option<Self> {
        let (first, second) = (self.measure(false), later.measure(false));
        let df = self.df.or(later.df);
        if first != Measure::Unnamed
            && later.is_abbreviation()
            && !self.is_abbreviation()
            && first != Measure::Mean
        {
            let clash = self.is_ratio() != later.is_ratio()
                && !later.any(ABSOLUTE | RELATIVE | PARTIAL | ESTIMATE);
            return (!clash).then_some(Self { parts: self.parts | (later.parts & ADJUSTED), df });
        }
        let open =
            |measure| matches!(measure, Measure::Unnamed | Measure::Mean | Measure::Difference);
        let fits = first == second || open(first) || open(second);
        fits.then_some(Self { parts: self.parts | later.parts, df })
    }

    /// Whether it names a ratio.
    pub fn is_ratio(&self) -> bool {
        self.measure(false).is_ratio()
    }

    /// Whether it is an abbreviation, such as `HR`.
    pub fn is_abbreviation(&self) -> bool {
        self.any(SHORT)
    }

    /// Whether it names an effect, and not a group's own mean, risk or rate.
    pub fn is_effect(&self) -> bool {
        self.any(ESTIMATE)
            || !matches!(
                self.measure(false),
                Measure::Unnamed | Measure::Mean | Measure::Proportion
            )
    }

    /// Whether it is called adjusted.
    pub fn is_adjusted(&self) -> bool {
        self.any(ADJUSTED)
    }

    /// Whether it is Spearman's correlation.
    pub fn is_rank(&self) -> bool {
        self.any(RANK)
    }

    /// Whether it is Hedges' g.
    pub fn is_hedges(&self) -> bool {
        self.any(HEDGES)
    }

    /// Whether it is the d of paired data.
    pub fn is_paired(&self) -> bool {
        self.any(PAIRED)
    }

    /// Whether it is a partial correlation, or `PR`, which may also be a prevalence ratio.
    pub fn is_partial(&self) -> bool {
        self.any(PARTIAL)
    }

    /// Whether it is a share, or an index such as an AUC or a kappa, which is at most 1.
    pub fn is_share(&self) -> bool {
        self.any(SHARE | INDEX) && self.measure(false) == Measure::Proportion
    }

    /// Whether it speaks of a risk, odds or a hazard.
    pub fn is_chance(&self) -> bool {
        self.any(RISK | ODDS | HAZARD)
    }

    /// Whether it says no more than `ratio`, which a measurement may be too.
    pub fn is_bare_ratio(&self) -> bool {
        self.measure(false) == Measure::Ratio && !self.any(SHORT | STANDARDISED)
    }

    /// Whether it is `higher`, `fewer` or the like, which stands after its amount.
    pub fn is_comparative(&self) -> bool {
        self.any(COMPARATIVE) && self.is_direction()
    }

    /// This name, made absolute if the other is: `12% lower (absolute difference; …)`.
    pub fn qualified_by(self, other: Self) -> Self {
        Self { parts: self.parts | (other.parts & ABSOLUTE), ..self }
    }

    /// Whether it is a median.
    pub fn is_median(&self) -> bool {
        self.any(MEDIAN)
    }

    /// Whether it is a relative reduction or an efficacy, which is 1 minus a ratio.
    pub fn is_complement(&self) -> bool {
        self.measure(true) == Measure::RelativeReduction
    }

    /// Whether it is `ARR` or `RRR`, each of which may be a risk reduction or a ratio.
    pub fn is_open_abbreviation(&self) -> bool {
        self.parts & !(ABSOLUTE | RELATIVE | ADJUSTED) == RISK | DOWN | SHORT
    }

    /// Whether it says only which way something moved, as `reduced` and `higher risk` do.
    pub fn is_direction(&self) -> bool {
        matches!(self.measure(true), Measure::PercentReduction | Measure::PercentIncrease)
    }

    /// Whether it names a fall, so that a positive value means less.
    pub fn is_reduction(&self) -> bool {
        self.any(DOWN)
    }

    /// Whether its value is the size of a fall, and not a difference between falls.
    pub fn is_fall(&self) -> bool {
        self.any(DOWN) && !self.any(UP | DIFFERENCE)
    }

    /// Makes a reduction of 5 a difference of −5. Figures that have their sign already keep it.
    pub fn give_sign(&self, estimate: &mut Estimate) {
        let middle = estimate.interval.map(|i| f64::midpoint(i.low.value, i.high.value));
        let size = estimate.value.map(|value| value.value).or(middle);
        let linear = matches!(estimate.measure, Measure::Difference | Measure::RiskDifference);
        if !(self.is_fall() && linear && size.is_some_and(|size| size > 0.0)) {
            return;
        }
        estimate.value = estimate.value.map(Number::negated);
        if middle.is_some_and(|middle| middle >= 0.0) {
            estimate.interval = estimate.interval.map(|Interval { low, high, level }| Interval {
                low: high.negated(),
                high: low.negated(),
                level,
            });
        }
    }

    /// Whether it is an SMR or the like, and so large that 100 may stand for no excess.
    pub fn may_be_per_hundred(&self, estimate: &Estimate) -> bool {
        let size = estimate.value.or(estimate.interval.map(|interval| interval.high));
        self.any(STANDARDISED)
            && estimate.measure.is_ratio()
            && estimate.unit.as_deref() != Some("%")
            && size.is_some_and(|size| size.value >= 10.0)
    }

    /// Whether it says that the value is a logarithm.
    pub fn is_log(&self) -> bool {
        self.any(LOG)
    }
}
