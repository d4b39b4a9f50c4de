//! What a column can hold.

use std::fmt;
use std::str::FromStr;

use repliq_core::{Error, Result};
use repliq_sheets::{Cell, Decimal, key};

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident $name:literal,)*) => {
        /// What a column holds. Where there are two groups, the first is compared with the second.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Role {
            $($(#[$doc])* $role,)*
        }

        impl Role {
            const ALL: &[Self] = &[$(Self::$role,)*];

            /// The name by which a user assigns it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$role => $name,)*
                }
            }
        }
    };
}

roles! {
    /// A two-sided P value.
    P "p",
    /// A one-sided P value.
    OneSidedP "one_sided_p",
    /// Whether each row's P value is one-sided, as `less` and `greater` say.
    Alternative "alternative",
    /// −log₁₀ P.
    NegLog10P "neg_log10_p",
    /// log₁₀ P or its negative, which programs give the same name.
    Log10P "log10_p",
    /// A standard normal deviate.
    Z "z",
    /// Student's t.
    T "t",
    /// Fisher's F.
    F "f",
    /// χ².
    ChiSquare "chi_square",
    /// A test statistic of no stated kind. It shows only that a program worked out the P value.
    Statistic "statistic",
    /// Degrees of freedom.
    Df "df",
    /// The numerator's degrees of freedom.
    Df1 "df1",
    /// The denominator's degrees of freedom.
    Df2 "df2",
    /// An estimate on a linear scale, such as a difference or a log odds ratio.
    Estimate "estimate",
    /// An odds, hazard, risk or other ratio.
    Ratio "ratio",
    /// What each row's estimate measures, such as `HR`.
    Measure "measure",
    /// A standard error; for a ratio, that of its logarithm.
    Se "se",
    /// The standard error of a ratio itself, as Stata prints it.
    RatioSe "ratio_se",
    /// The square of a standard error.
    Variance "variance",
    /// The lower confidence limit.
    Lower "lower",
    /// The upper confidence limit.
    Upper "upper",
    /// Both confidence limits, as in `0.65 to 0.98`.
    Interval "interval",
    /// The confidence level of each row's limits.
    Level "level",
    /// A correlation coefficient.
    R "r",
    /// Cohen's d or Hedges' g.
    D "d",
    /// The number of subjects in all.
    N "n",
    /// The size of the first group.
    N1 "n1",
    /// The size of the second group.
    N2 "n2",
    /// Events in a single group.
    Events "events",
    /// Events in the first group.
    Events1 "events1",
    /// Events in the second group.
    Events2 "events2",
    /// Subjects of the first group without the event.
    NonEvents1 "non_events1",
    /// Subjects of the second group without the event.
    NonEvents2 "non_events2",
    /// The mean of a single group.
    Mean "mean",
    /// The mean of the first group.
    Mean1 "mean1",
    /// The mean of the second group.
    Mean2 "mean2",
    /// The SD of a single group.
    Sd "sd",
    /// The SD of the first group.
    Sd1 "sd1",
    /// The SD of the second group.
    Sd2 "sd2",
    /// A whole result as it was printed.
    Result "result",
    /// The size of each row's repeat, as a multiple of the original's.
    RelativeSize "relative_size",
}

impl Role {
    /// Whether naming it says which results are meant, and is not just a detail of them.
    pub(crate) fn is_essential(self) -> bool {
        !matches!(
            self,
            Self::RelativeSize
                | Self::Alternative
                | Self::Measure
                | Self::Level
                | Self::N
                | Self::Df
                | Self::Df1
                | Self::Df2
        )
    }

    /// What a mark in one of its cells means, where the rest of the file would leave that in doubt.
    pub(crate) fn decimal(self, of_file: Decimal, cell: Cell<'_>) -> Decimal {
        use Role::{D, Log10P, N, NegLog10P, NonEvents2, OneSidedP, P, R, T, Z};
        match self {
            P | OneSidedP | NegLog10P | Log10P | Z | T | R | D => of_file.for_small(cell),
            _ if (N..=NonEvents2).contains(&self) => of_file.for_count(cell),
            _ => of_file,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let own = Self::ALL.iter().copied().find(|role| key(role.name()) == key(name));
        own.or_else(|| crate::names::usual(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|role| role.name()).collect();
            Error::unreadable(format!("`{name}` is not a kind of column"))
                .help(format!("use one of {}", names.join(", ")))
                .field("column")
        })
    }
}
