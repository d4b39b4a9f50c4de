//! Arithmetic that is written once and runs on one number or on a vector of them.
//!
//! A formula is generic over [`Lanes`]. With `f64` it gives a single answer, and [`map`] runs it
//! over slices with the widest instructions that the processor has. Everything that a [`Kernel`]
//! calls must be `#[inline(always)]`, or it is compiled without those instructions.
//!
//! ```
//! use repliq_math::lanes::{self, Kernel, Lanes};
//!
//! struct Logistic;
//!
//! impl Kernel<1> for Logistic {
//!     #[inline(always)]
//!     fn apply<L: Lanes>(&self, [x]: [L; 1]) -> L {
//!         x.splat(1.0) / ((-x).exp() + 1.0)
//!     }
//! }
//!
//! let mut chances = [0.0; 3];
//! lanes::map(&Logistic, [&[0.0, f64::INFINITY, -800.0]], &mut chances);
//! assert_eq!(chances, [0.5, 1.0, 0.0]);
//! assert_eq!(Logistic.apply([0.0]), 0.5);
//! ```

mod elementary;
mod wide;

use std::ops::{Add, Div, Mul, Neg, Sub};

pub(crate) use elementary::{atanh_rest, exp_of_sum, ratio};
pub use wide::map;

/// Adding this to a small number leaves its nearest integer in the last bits.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
const FRACTION_BITS: u32 = 52;
const EXPONENT_BIAS: f64 = 1023.0;

/// A formula of `N` numbers.
pub trait Kernel<const N: usize> {
    /// Its value in each lane.
    fn apply<L: Lanes>(&self, inputs: [L; N]) -> L;
}

/// One number, or several that are worked on at once. Every operation passes NaN on.
pub trait Lanes:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
{
    /// `value` in each of as many lanes as this has.
    fn splat(self, value: f64) -> Self;

    /// `self × factor + term`, in one step where the processor can.
    fn times_plus(self, factor: Self, term: Self) -> Self;

    /// The absolute value.
    fn abs(self) -> Self;

    /// The square root.
    fn sqrt(self) -> Self;

    /// `then` where this is below `limit`, and `otherwise` elsewhere, NaN included.
    fn if_below(self, limit: f64, then: Self, otherwise: Self) -> Self;

    /// `then` where this is above `limit`, and `otherwise` elsewhere, NaN included.
    fn if_above(self, limit: f64, then: Self, otherwise: Self) -> Self;

    /// 2 to this power, which is a whole number from −1022 to 1023.
    fn power_of_two(self) -> Self;

    /// ⌊log₂⌋ of a positive, normal number.
    fn exponent(self) -> Self;

    /// This, or `limit` if that is greater.
    #[inline(always)]
    fn at_least(self, limit: f64) -> Self {
        self.if_below(limit, self.splat(limit), self)
    }

    /// This, or `limit` if that is less.
    #[inline(always)]
    fn at_most(self, limit: f64) -> Self {
        self.if_above(limit, self.splat(limit), self)
    }

    /// e to this power.
    #[inline(always)]
    fn exp(self) -> Self {
        exp_of_sum(self.at_least(-750.0).at_most(710.0), self.splat(0.0))
    }

    /// The natural logarithm.
    #[inline(always)]
    fn ln(self) -> Self {
        elementary::ln(self)
    }
}

impl Lanes for f64 {
    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        value
    }

    // `mul_add` would be a library call on processors that are not known to have it.
    #[inline(always)]
    fn times_plus(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn if_below(self, limit: f64, then: Self, otherwise: Self) -> Self {
        if self < limit { then } else { otherwise }
    }

    #[inline(always)]
    fn if_above(self, limit: f64, then: Self, otherwise: Self) -> Self {
        if self > limit { then } else { otherwise }
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self::from_bits((self + (ROUNDER + EXPONENT_BIAS)).to_bits() << FRACTION_BITS)
    }

    #[inline(always)]
    fn exponent(self) -> Self {
        (self.to_bits() >> FRACTION_BITS) as f64 - EXPONENT_BIAS
    }
}
