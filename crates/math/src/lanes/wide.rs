//! Vectors of numbers, and the run-time choice of instructions for them.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{Level, dispatch, prelude::*};

use super::{EXPONENT_BIAS, FRACTION_BITS, Kernel, Lanes, ROUNDER};

/// The most lanes that any processor has.
const MOST_LANES: usize = 8;

/// Applies `kernel` to each place of `inputs`. A value's answer does not depend on its place.
///
/// # Panics
///
/// If an input's length is not that of `out`.
pub fn map<const N: usize>(kernel: &impl Kernel<N>, inputs: [&[f64]; N], out: &mut [f64]) {
    assert!(inputs.iter().all(|input| input.len() == out.len()), "the slices differ in length");
    dispatch!(Level::new(), simd => map_with(simd, kernel, inputs, out));
}

#[inline(always)]
fn map_with<S: Simd, const N: usize>(
    simd: S,
    kernel: &impl Kernel<N>,
    inputs: [&[f64]; N],
    out: &mut [f64],
) {
    let lanes = S::f64s::LEN;
    for (index, out) in out.chunks_mut(lanes).enumerate() {
        let mut arguments = [Wide::<S>(S::f64s::splat(simd, 0.0)); N];
        for (argument, input) in arguments.iter_mut().zip(inputs) {
            let input = &input[index * lanes..];
            argument.0 = match input.get(..lanes) {
                Some(whole) => S::f64s::from_slice(simd, whole),
                None => S::f64s::from_slice(simd, &padded(input)[..lanes]),
            };
        }
        let answers = kernel.apply(arguments).0;
        if out.len() == lanes {
            answers.store_slice(out);
        } else {
            out.copy_from_slice(&answers.to_array().as_ref()[..out.len()]);
        }
    }
}

#[cold]
fn padded(last: &[f64]) -> [f64; MOST_LANES] {
    let mut lanes = [1.0; MOST_LANES];
    lanes[..last.len()].copy_from_slice(last);
    lanes
}

#[derive(Clone, Copy)]
struct Wide<S: Simd>(S::f64s);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $name<f64> for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                Self(self.0.$method(other))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Lanes for Wide<S> {
    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        Self(S::f64s::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn times_plus(self, factor: Self, term: Self) -> Self {
        Self(self.0.mul_add(factor.0, term.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn if_below(self, limit: f64, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_lt(limit).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn if_above(self, limit: f64, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_gt(limit).select(then.0, otherwise.0))
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        Self(S::f64s::from_bits((self.0 + (ROUNDER + EXPONENT_BIAS)).to_bits() << FRACTION_BITS))
    }

    #[inline(always)]
    fn exponent(self) -> Self {
        let field = (self.0.to_bits() >> FRACTION_BITS) | ROUNDER.to_bits();
        Self(S::f64s::from_bits(field) - (ROUNDER + EXPONENT_BIAS))
    }
}
