//! Test statistics and P values, reduced to a distance from the null in standard errors.

use std::f64::consts::{LN_2, LN_10};

use repliq_math::{Distribution, normal, tails};

use super::rounded::{Rounded, at_least};
use crate::evidence::{Bound, Direction, LARGEST_Z, Posterior};
use crate::reported::{PValue, Relation, Sides, Statistic, Test};
use crate::{Error, Note, Result};

/// How far a result lies from its null, without units.
#[derive(Debug, Clone, Copy)]
pub(super) struct Distance {
    /// |t| if there are degrees of freedom, else |z|.
    pub magnitude: Rounded,
    pub df: Option<f64>,
    pub direction: Direction,
    pub bound: Option<Bound>,
    /// The two-sided P value, where that is what was given.
    pub given_p: Option<f64>,
}

impl Distance {
    /// The |z| that it could stand for, given its rounding and any bound.
    pub fn strength(&self) -> Rounded {
        let z = self.magnitude.map(|t| -Posterior::around(t, 1.0, self.df).deviate(0.0));
        match self.bound {
            None => z,
            Some(Bound::AtLeast) => Rounded { high: f64::INFINITY, ..z },
            Some(Bound::AtMost) => Rounded { low: 0.0, ..z },
        }
    }

    pub fn of_test(test: &Test) -> Result<Self> {
        let value = statistic_value(test)?;
        let df = |df, example| at_least(df, 1.0, "degrees of freedom", example);
        let z_with_tail = |ln_p: f64| -normal::quantile_from_ln((ln_p - LN_2).min(-LN_2));
        let (signed, squared) = (Direction::of(value.value), value.map(|x| x.max(0.0)));
        let (magnitude, df, direction) = match test.statistic {
            Statistic::Z => (value.abs(), None, signed),
            Statistic::T(n) => (value.abs(), Some(df(n, "t(28) = 2.2")?), signed),
            Statistic::F(n1, n2) => {
                match (df(n1, "F(1, 28) = 4.84")?, df(n2, "F(1, 28) = 4.84")?) {
                    (1.0, df2) => (squared.map(f64::sqrt), Some(df2), Direction::Unknown),
                    (df1, df2) => {
                        let z = squared.map(|f| z_with_tail(tails::ln_fisher(df1, df2, f)));
                        (z, None, Direction::Undefined)
                    }
                }
            }
            Statistic::ChiSquare(n) => match df(n, "χ²(1) = 4.1")? {
                1.0 => (squared.map(f64::sqrt), None, Direction::Unknown),
                df => {
                    let z = squared.map(|x| z_with_tail(tails::ln_chi_square(df, x)));
                    (z, None, Direction::Undefined)
                }
            },
        };
        let bound = match (test.relation, value.value < 0.0) {
            (Relation::Equal, _) => None,
            (Relation::Above, false) | (Relation::Below, true) => Some(Bound::AtLeast),
            // Papers write `t < 1` for a small t of either sign.
            (Relation::Below, false) | (Relation::Above, true) => Some(Bound::AtMost),
        };
        let direction = match (bound, direction) {
            (Some(Bound::AtMost), Direction::Above | Direction::Below) => Direction::Unknown,
            _ => direction,
        };
        Ok(Self { magnitude, df, direction, bound, given_p: None })
    }

    pub fn of_p(p: &PValue, sides: Sides, notes: &mut Vec<Note>) -> Result<Self> {
        let (mantissa, relation) = checked_p(p, notes)?;
        let ln_one_tail = |mantissa: f64| {
            let ln_p = (mantissa.ln() + f64::from(p.exponent) * LN_10).min(-1e-300);
            if sides == Sides::One { ln_p } else { ln_p - LN_2 }
        };
        let z = mantissa.map(|mantissa| 0.0 - normal::quantile_from_ln(ln_one_tail(mantissa)));
        let against_prediction = z.value < -1e-12;
        let bound = match (relation, against_prediction) {
            (Relation::Equal, _) => None,
            (Relation::Below, false) | (Relation::Above, true) => Some(Bound::AtLeast),
            (Relation::Above, false) => Some(Bound::AtMost),
            (Relation::Below, true) => {
                let cause = "a one-sided P below a value over 0.5 could lie in either direction";
                let help = "give the P value itself: one-sided P = 0.03";
                return Err(Error::ambiguous(cause).help(help).at(p.mantissa.span));
            }
        };
        if against_prediction {
            let message = "A one-sided P above 0.5 means that the result went against the \
                           direction tested. The answers are for the direction observed.";
            notes.push(Note::new("against_prediction", message));
        }
        let given_p = (sides == Sides::Two && p.exponent == 0).then_some(mantissa.value.min(1.0));
        Ok(Self { magnitude: z.abs(), df: None, direction: Direction::Unknown, bound, given_p })
    }
}

/// A bound is a threshold, so it has no rounding.
fn as_printed(number: Rounded, relation: Relation) -> Rounded {
    if relation == Relation::Equal { number } else { Rounded::exact(number.value) }
}

fn statistic_value(test: &Test) -> Result<Rounded> {
    let value = as_printed(Rounded::checked(test.value)?, test.relation);
    let refusal = match test.statistic {
        _ if value.value.abs() > LARGEST_Z => {
            Error::too_large("a test statistic may be at most 1e15").help("for example: z = 2.2")
        }
        Statistic::F(..) | Statistic::ChiSquare(_) if value.value < 0.0 => {
            Error::impossible("F and χ² cannot be negative").help("for example: F(1, 28) = 4.84")
        }
        _ if value.value == 0.0 && test.relation != Relation::Equal => {
            Error::incomplete("a bound of 0 does not say how strong the result is")
                .help("give the statistic itself: t(28) = 2.2")
        }
        _ => return Ok(value),
    };
    Err(refusal.at(test.value.span))
}

fn checked_p(p: &PValue, notes: &mut Vec<Note>) -> Result<(Rounded, Relation)> {
    let mantissa = Rounded::checked(p.mantissa)?;
    let ln_p = mantissa.value.ln() + f64::from(p.exponent) * LN_10;
    let rounded_to_zero = mantissa.value == 0.0 && p.exponent == 0 && p.relation != Relation::Above;
    if rounded_to_zero && mantissa.high > 0.0 && mantissa.high < 0.01 {
        let bound = crate::figures::significant(mantissa.high, 1);
        let message = format!("No P value is exactly 0, so {p} is read as P < {bound}.");
        notes.push(Note::new("p_rounded_to_zero", message));
        return Ok((Rounded::exact(mantissa.high), Relation::Below));
    }
    let refusal = if rounded_to_zero {
        Error::incomplete("a P value of 0 has been rounded too far to use")
            .help("give a bound: P < 0.001")
    } else if mantissa.value <= 0.0
        || ln_p > 1e-15
        || (ln_p >= 0.0 && p.relation == Relation::Above)
    {
        Error::impossible(format!("{p} is impossible: a P value lies above 0 and at most at 1"))
            .help("for example: P = 0.03")
    } else {
        return Ok((as_printed(mantissa, p.relation).kept_positive(), p.relation));
    };
    Err(refusal.at(p.mantissa.span))
}
