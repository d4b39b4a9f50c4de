//! Vectors of numbers, and the run-time choice of instructions for them.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{Level, dispatch, prelude::*};

use super::{EXPONENT_BIAS, FRACTION_BITS, Kernel, Lanes, ROUNDER};

/// The most lanes that a [`Wide`] has on any processor.
const MOST_LANES: usize = 16;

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
    let lanes = Wide::<S>::LANES;
    let mut spare = [1.0; MOST_LANES];
    for (index, out) in out.chunks_mut(lanes).enumerate() {
        let mut arguments = [Wide(S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 0.0)); N];
        for (argument, input) in arguments.iter_mut().zip(inputs) {
            let input = &input[index * lanes..];
            if input.len() < lanes {
                spare[..input.len()].copy_from_slice(input);
            }
            *argument = Wide::load(simd, input.get(..lanes).unwrap_or(&spare[..lanes]));
        }
        let answers = kernel.apply(arguments);
        if out.len() == lanes {
            answers.store(out);
        } else {
            answers.store(&mut spare[..lanes]);
            out.copy_from_slice(&spare[..out.len()]);
        }
    }
}

/// Two of the processor's vectors. A formula is a long chain in which each step waits for the
/// last, and the second vector fills those waits.
#[derive(Clone, Copy)]
struct Wide<S: Simd>(S::f64s, S::f64s);

impl<S: Simd> Wide<S> {
    const LANES: usize = 2 * S::f64s::LEN;

    #[inline(always)]
    fn load(simd: S, numbers: &[f64]) -> Self {
        let (first, second) = numbers.split_at(S::f64s::LEN);
        Self(S::f64s::from_slice(simd, first), S::f64s::from_slice(simd, second))
    }

    #[inline(always)]
    fn store(self, numbers: &mut [f64]) {
        let (first, second) = numbers.split_at_mut(S::f64s::LEN);
        self.0.store_slice(first);
        self.1.store_slice(second);
    }
}

/// Works an expression out for each vector of the named [`Wide`]s. A closure might not be inlined.
macro_rules! each {
    ($($name:ident = $wide:expr),* => $value:expr) => {
        Wide({ $(let $name = $wide.0;)* $value }, { $(let $name = $wide.1;)* $value })
    };
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(x = self, y = other => x.$method(y))
            }
        }

        impl<S: Simd> $name<f64> for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        each!(x = self => -x)
    }
}

impl<S: Simd> Lanes for Wide<S> {
    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        let vector = S::f64s::splat(self.0.token(), value);
        Self(vector, vector)
    }

    #[inline(always)]
    fn times_plus(self, factor: Self, term: Self) -> Self {
        each!(x = self, y = factor, z = term => x.mul_add(y, z))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        each!(x = self => x.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        each!(x = self => x.sqrt())
    }

    #[inline(always)]
    fn if_below(self, limit: f64, then: Self, otherwise: Self) -> Self {
        each!(x = self, y = then, z = otherwise => x.simd_lt(limit).select(y, z))
    }

    #[inline(always)]
    fn if_above(self, limit: f64, then: Self, otherwise: Self) -> Self {
        each!(x = self, y = then, z = otherwise => x.simd_gt(limit).select(y, z))
    }

    // Unlike `to_bits` and `from_bits`, `bitcast` is always inlined.
    #[inline(always)]
    fn power_of_two(self) -> Self {
        let rounded = self + (ROUNDER + EXPONENT_BIAS);
        each!(x = rounded => (x.bitcast::<S::u64s>() << FRACTION_BITS).bitcast())
    }

    #[inline(always)]
    fn exponent(self) -> Self {
        let rounder = ROUNDER.to_bits();
        let rounded: Self =
            each!(x = self => (x.bitcast::<S::u64s>() >> FRACTION_BITS | rounder).bitcast());
        rounded - (ROUNDER + EXPONENT_BIAS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::normal::lanes::{cdf, deviate};

    struct RoundTrip;

    impl Kernel<1> for RoundTrip {
        #[inline(always)]
        fn apply<L: Lanes>(&self, [p]: [L; 1]) -> L {
            cdf(-deviate(p)) * 2.0
        }
    }

    /// `map` only ever takes the widest level, and users have the others too.
    #[test]
    fn narrower_instructions_give_the_same_answers() {
        let p: Vec<_> = (0..37).map(|power| 0.6_f64.powi(power)).collect();
        let mut levels = vec![Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        for level in levels {
            let mut back = vec![0.0; p.len()];
            dispatch!(level, simd => map_with(simd, &RoundTrip, [&p], &mut back));
            assert!(
                back.iter().zip(&p).all(|(back, p)| (back / p - 1.0).abs() < 5e-14),
                "{level:?}"
            );
        }
    }
}
