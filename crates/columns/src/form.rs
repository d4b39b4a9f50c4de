//! The sets of columns that make up a result.

use crate::Role::{self, *};

/// A way in which a row can give its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    WithError,
    Test,
    Printed,
    WithLimits,
    TwoMeans,
    TwoCounts,
    Correlation,
    Standardised,
    Probability,
    OneMean,
    OneCount,
}

/// Every source of a result, the usually most precise first. A table has each line at most once,
/// with the first set of columns that it can fill. One group's summary comes after the P value,
/// which is then likely to be about something else.
pub(crate) const RECIPES: &[(Form, &[&[Role]])] = &[
    (Form::WithError, &[&[Estimate, Se], &[Estimate, Variance], &[D, Se], &[D, Variance]]),
    (Form::WithError, &[&[Ratio, Se], &[Ratio, RatioSe]]),
    (Form::Test, &[&[T, Df], &[T, Df2]]),
    (Form::Test, &[&[Z]]),
    (Form::Test, &[&[F, Df1, Df2]]),
    (Form::Test, &[&[ChiSquare, Df]]),
    (Form::Printed, &[&[Result]]),
    (
        Form::WithLimits,
        &[
            &[Ratio, Lower, Upper],
            &[Estimate, Lower, Upper],
            &[D, Lower, Upper],
            &[Ratio, Interval],
            &[Estimate, Interval],
            &[D, Interval],
        ],
    ),
    (Form::TwoMeans, &[&[Mean1, Sd1, N1, Mean2, Sd2, N2]]),
    (Form::TwoCounts, &[&[Events1, N1, Events2, N2], &[Events1, NonEvents1, Events2, NonEvents2]]),
    (Form::Correlation, &[&[R, N], &[R, Df]]),
    (Form::Standardised, &[&[D, N1, N2]]),
    (Form::Probability, &[&[NegLog10P], &[Log10P]]),
    (Form::Probability, &[&[P], &[OneSidedP]]),
    (Form::OneMean, &[&[Mean, Sd, N]]),
    (Form::WithError, &[&[Mean, Se]]),
    (Form::OneCount, &[&[Events, N]]),
];

impl Form {
    /// Whether it is a test statistic or a P value.
    pub fn is_test(self) -> bool {
        matches!(self, Self::Test | Self::Probability)
    }

    /// Columns that add to it where a row has them.
    pub fn extras(self) -> &'static [Role] {
        match self {
            Self::WithError => &[Df, Measure, N],
            Self::WithLimits => &[Measure, N, Level],
            Self::Printed => &[Measure, Level],
            Self::Test => &[Estimate, Ratio, Measure, N],
            Self::Probability => &[Estimate, Ratio, Measure, N, Alternative],
            _ => &[],
        }
    }
}
