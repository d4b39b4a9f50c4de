//! The sources whose z is a formula of a few plain numbers, worked out a column at a time.

use std::f64::consts::LN_10;

use repliq_core::evidence::{Evidence, Posterior, Quantity, Scale};
use repliq_core::reading::Interpretation;
use repliq_core::reported::Measure;
use repliq_math::lanes::{self, Kernel, Lanes};
use repliq_math::normal::lanes::{deviate, deviate_from_ln, from_student};
use repliq_sheets::{Block, Decimal};

use crate::screen::Screen;
use crate::source::Row;
use crate::{Role, Source, scale};

/// A z beyond this is left to the checks that a single answer makes.
const LARGEST_Z: f64 = 1e9;
/// So is a number beyond this, or below its reciprocal.
const LARGEST_NUMBER: f64 = 1e100;
/// So is an estimate further than this share of half its interval from the middle.
const MOST_LOPSIDED: f64 = 0.099;

/// What follows an estimate in its row.
#[derive(Debug, Clone, Copy)]
enum Width {
    Se { student: bool },
    Variance,
    Limits { critical: f64 },
}

impl Width {
    /// The estimate and its SE on the working scale, and how far off-centre the estimate is.
    #[inline(always)]
    fn fit<L: Lanes>(self, ratio: bool, [first, second, third]: [L; 3]) -> [L; 3] {
        let (value, centred) = (if ratio { first.ln() } else { first }, first.splat(0.0));
        match self {
            Self::Se { .. } => [value, second, centred],
            Self::Variance => [value, second.sqrt(), centred],
            Self::Limits { critical } => {
                let [low, high] = if ratio { [second.ln(), third.ln()] } else { [second, third] };
                let half = (high - low) * 0.5;
                [value, half / critical, (value - (low + high) * 0.5).abs() / half]
            }
        }
    }
}

/// A formula for |z|. It gives NaN for whatever needs a closer look.
#[derive(Debug, Clone, Copy)]
enum Formula {
    Estimate { width: Width, ratio: bool, null: f64 },
    Z,
    Student,
    P,
    Log10P,
    NegLog10P,
}

impl Formula {
    /// With `checked`, it is also NaN where the numbers call for a remark or a refusal.
    #[inline(always)]
    fn z<L: Lanes>(self, [first, second, third]: [L; 3], checked: bool) -> L {
        let nan = first.splat(f64::NAN);
        let z = match self {
            Self::Estimate { width, ratio, null } => {
                let [value, se, lopsidedness] = width.fit(ratio, [first, second, third]);
                let t = (value - null) / se.if_above(0.0, se, nan);
                match width {
                    Width::Se { student: true } => from_student(t, third),
                    Width::Limits { critical } if checked => {
                        // Nearer to the critical value than this, t may contradict the limits.
                        let clearance = (t.abs() * critical.recip() - 1.0).abs() - lopsidedness;
                        lopsidedness.if_below(MOST_LOPSIDED, clearance.if_above(0.0, t, nan), nan)
                    }
                    _ => t,
                }
            }
            Self::Z => first,
            Self::Student => from_student(first, second),
            // A subnormal number has lost digits that its text still has.
            Self::P => deviate(first.if_below(f64::MIN_POSITIVE, nan, first)),
            Self::Log10P => deviate_from_ln(first.abs() * -LN_10),
            Self::NegLog10P => deviate_from_ln(first * -LN_10),
        };
        z.abs().if_below(LARGEST_Z, z.abs(), nan)
    }
}

impl Kernel<3> for Formula {
    #[inline(always)]
    fn apply<L: Lanes>(&self, inputs: [L; 3]) -> L {
        let (mut z, nan) = (self.z(inputs, true), inputs[0].splat(f64::NAN));
        if !matches!(self, Self::P) {
            // Zero is left as well, since it may stand for a number too small to hold.
            for size in [inputs[0].abs(), inputs[1].abs(), inputs[2].abs()] {
                z = size.if_above(LARGEST_NUMBER, nan, size.if_below(1.0 / LARGEST_NUMBER, nan, z));
            }
        }
        z
    }
}

/// A formula and its columns.
#[derive(Debug, Clone)]
pub(crate) struct Quick {
    formula: Formula,
    columns: Vec<(Role, usize)>,
    screen: Option<Screen>,
    measure: Measure,
    /// The null in the estimate's own units.
    null: f64,
}

impl Quick {
    pub fn of(source: &Source, how: &Interpretation) -> Option<Self> {
        let needs_reading = source.measure == Measure::Proportion
            || source.measure.percent_sign().is_some()
            || source.habit.is_some()
            || source.column(Role::Level).is_some()
            || source.column(Role::Interval).is_some() && source.column(Role::Lower).is_none();
        let is_test = source.form.is_test();
        let is_unusual_test = how.null.is_some() || source.column(Role::Alternative).is_some();
        if is_test && is_unusual_test || !is_test && needs_reading {
            return None;
        }
        let mut columns = source.columns.clone();
        let roles: Vec<_> = columns.iter().map(|&(role, _)| role).collect();
        let (ratio, df) =
            (source.measure.is_ratio(), source.column(Role::Df).filter(|_| !how.known_sd));
        let null = how.null.unwrap_or(f64::from(ratio));
        let estimate =
            |width| Formula::Estimate { width, ratio, null: if ratio { null.ln() } else { null } };
        let formula = match roles[..] {
            [Role::Mean, ..] => return None,
            [_, Role::Se | Role::Variance] if source.measure_varies() => return None,
            [_, Role::Se] => {
                columns.extend(df.map(|column| (Role::Df, column)));
                estimate(Width::Se { student: df.is_some() })
            }
            [_, Role::Variance] if df.is_none() => estimate(Width::Variance),
            [_, Role::Lower, Role::Upper] if source.measure != Measure::Unnamed => {
                estimate(Width::Limits { critical: scale::critical(source.level) })
            }
            [Role::Z] => Formula::Z,
            [Role::T, _] if !how.known_sd => Formula::Student,
            [Role::P] => Formula::P,
            [Role::Log10P] => Formula::Log10P,
            [Role::NegLog10P] => Formula::NegLog10P,
            _ => return None,
        };
        Some(Self { formula, columns, screen: Screen::of(source), measure: source.measure, null })
    }

    /// |z| for each row of a block.
    pub fn deviates(&self, block: &Block, decimal: Decimal) -> Vec<f64> {
        let numbers = self.numbers(block, decimal);
        let mut z = vec![0.0; block.len()];
        lanes::map(&self.formula, [0, 1, 2].map(|at| &numbers[at % numbers.len()][..]), &mut z);
        if let Some(screen) = &self.screen {
            let mut others = vec![Vec::new(); screen.columns().max().map_or(0, |last| last + 1)];
            screen.columns().for_each(|at| others[at] = block.numbers(at, decimal));
            for (index, z) in z.iter_mut().enumerate() {
                let (own, row) =
                    ([numbers[0][index], numbers[1][index]], Row { block, index, decimal });
                if !z.is_nan() && !screen.passes(own, row, |at| others[at][index]) {
                    *z = f64::NAN;
                }
            }
        }
        z
    }

    /// The evidence of each row that has a [deviate](Self::deviates), if it is a normal estimate.
    pub fn evidence(
        &self,
        block: &Block,
        decimal: Decimal,
    ) -> Option<impl Fn(usize) -> Option<Evidence>> {
        let Formula::Estimate { width, ratio, .. } = self.formula else { return None };
        if matches!(width, Width::Se { student: true }) {
            return None;
        }
        let numbers = self.numbers(block, decimal);
        let scale = Some(if ratio { Scale::Log } else { Scale::Linear });
        Some(move |index: usize| {
            let [value, se, _] =
                width.fit(ratio, [0, 1, 2].map(|at| numbers[at % numbers.len()][index]));
            let quantity = Quantity { measure: self.measure, unit: None, scale };
            Evidence::new(Posterior::around(value, se, None), quantity, self.null).ok()
        })
    }

    fn numbers(&self, block: &Block, decimal: Decimal) -> Vec<Vec<f64>> {
        self.columns.iter().map(|&(_, at)| block.numbers(at, decimal)).collect()
    }

    /// |z| for one row.
    pub fn deviate(&self, row: Row<'_>) -> f64 {
        let number =
            |at: usize| row.decimal.plain(row.cell(self.columns[at % self.columns.len()].1));
        let other = |column| row.decimal.plain(row.cell(column));
        let passes = self.screen.is_none_or(|screen| screen.passes([0, 1].map(number), row, other));
        if passes { self.formula.apply([0, 1, 2].map(number)) } else { f64::NAN }
    }

    /// How far the rounding of a row's cells could move its `z`.
    pub fn slack(&self, row: Row<'_>, z: f64) -> f64 {
        let (mut values, mut roundings) = ([0.0; 3], [0.0; 3]);
        for (at, &(role, column)) in self.columns.iter().enumerate() {
            let number = role
                .decimal(row.decimal, row.cell(column))
                .printed(row.cell(column))
                .unwrap_or(f64::NAN.into());
            values[at] = number.value;
            roundings[at] =
                if matches!(role, Role::Df | Role::Df2) { 0.0 } else { number.rounding };
        }
        let moved = |at: usize, sign: f64| {
            let mut values = values;
            values[at] += sign * roundings[at];
            (self.formula.z(values, false) - z).abs()
        };
        (0..self.columns.len()).map(|at| moved(at, 1.0).max(moved(at, -1.0)).max(0.0)).sum()
    }
}
