//! One question, put to many results at once.

use repliq_math::lanes::{self, Kernel, Lanes};
use repliq_math::normal::lanes as normal;

use super::{Adjustments, Model, true_direction};
use crate::repeat::{LARGEST_SIZE, Size};
use crate::track::{Parameters, TrackRecord};
use crate::{Alpha, RelativeSize};

/// P values are turned into z this many at a time, which stay in the nearest cache.
const RUN: usize = 256;

/// Whatever forecasts a repeat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Forecaster {
    /// A published model.
    Model(Model, Adjustments),
    /// A track record's fit.
    Track(Parameters),
}

impl From<Model> for Forecaster {
    fn from(model: Model) -> Self {
        Self::Model(model, Adjustments::NONE)
    }
}

impl From<&TrackRecord> for Forecaster {
    fn from(record: &TrackRecord) -> Self {
        Self::Track(record.summary().parameters)
    }
}

impl Forecaster {
    /// The probability that the repeat's z is above `threshold`.
    #[inline(always)]
    fn above<L: Lanes>(&self, threshold: f64, z: L, size: impl Size<L>) -> L {
        match *self {
            // Named, the default model is compiled apart from the others, and stays in registers.
            Self::Model(Model::Llewelyn, allowed) => {
                Model::Llewelyn.repeat_z(z, size, allowed).above(threshold)
            }
            Self::Model(model, allowed) => model.repeat_z(z, size, allowed).above(threshold),
            Self::Track(parameters) => parameters.repeat_z(z, size).above(threshold),
        }
    }
}

/// The relative sizes of the repeats of many results.
#[derive(Debug, Clone, Copy)]
pub enum Sizes<'a> {
    /// The same for all.
    All(RelativeSize),
    /// One for each result. Any that is not above 0 gives NaN.
    Each(&'a [f64]),
}

/// One of the three questions, for slices of results. It runs the formulas of a single answer on
/// the widest vectors that the processor has, and on one thread.
///
/// ```
/// use repliq_core::forecast::{Model, Question, Sizes};
/// use repliq_core::{Alpha, RelativeSize};
///
/// let question = Question::Significant(Model::Llewelyn.into(), Alpha::default());
/// let mut chances = [0.0; 3];
/// question.of_p(&[0.05, 0.0, f64::NAN], Sizes::All(RelativeSize::SAME), &mut chances);
/// assert!((chances[0] - 0.283).abs() < 0.0005);
/// assert!(chances[1] == 1.0 && chances[2].is_nan());
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Question {
    /// Is the true effect on the observed side of the null?
    TrueDirection,
    /// Will a repeat point the same way?
    SameSign(Forecaster),
    /// Will a repeat be significant at this level, the same way?
    Significant(Forecaster, Alpha),
}

impl Question {
    /// Answers for each z, whose sign is ignored. NaN gives NaN.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn of_z(&self, z: &[f64], sizes: Sizes<'_>, out: &mut [f64]) {
        match sizes {
            Sizes::All(size) => {
                lanes::map(&AtOneSize(self, size.finite(), size.widening()), [z], out)
            }
            Sizes::Each(sizes) => lanes::map(self, [z, sizes], out),
        }
    }

    /// Answers for each two-sided P value. Any that is not from 0 to 1 gives NaN.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn of_p(&self, p: &[f64], sizes: Sizes<'_>, out: &mut [f64]) {
        assert_eq!(p.len(), out.len(), "the slices differ in length");
        let mut z = [0.0; RUN];
        for (index, (p, out)) in p.chunks(RUN).zip(out.chunks_mut(RUN)).enumerate() {
            let z = &mut z[..p.len()];
            deviates(p, z);
            let sizes = match sizes {
                Sizes::Each(sizes) => Sizes::Each(&sizes[index * RUN..][..p.len()]),
                all => all,
            };
            self.of_z(z, sizes, out);
        }
    }

    #[inline(always)]
    fn answer<L: Lanes>(&self, z: L, size: impl Size<L>) -> L {
        let z = z.abs().at_most(Parameters::LARGEST_Z);
        match self {
            Self::TrueDirection => true_direction(z),
            Self::SameSign(forecaster) | Self::Significant(forecaster, _) => {
                let threshold =
                    if let Self::Significant(_, alpha) = self { alpha.critical() } else { 0.0 };
                forecaster.above(threshold, z, size)
            }
        }
    }
}

/// The z, from 0 to infinity, of each two-sided P value. Any that is not from 0 to 1 gives NaN.
///
/// # Panics
///
/// If the slices differ in length.
pub fn deviates(p: &[f64], z: &mut [f64]) {
    struct Deviate;

    impl Kernel<1> for Deviate {
        #[inline(always)]
        fn apply<L: Lanes>(&self, [p]: [L; 1]) -> L {
            normal::deviate(p)
        }
    }

    lanes::map(&Deviate, [p], z);
}

impl Kernel<2> for Question {
    #[inline(always)]
    fn apply<L: Lanes>(&self, [z, size]: [L; 2]) -> L {
        size.if_above(0.0, self.answer(z, InLanes(size.at_most(LARGEST_SIZE))), z.splat(f64::NAN))
    }
}

/// A question with a relative size and its widening, which is worked out only once.
struct AtOneSize<'a>(&'a Question, f64, f64);

impl Kernel<1> for AtOneSize<'_> {
    #[inline(always)]
    fn apply<L: Lanes>(&self, [z]: [L; 1]) -> L {
        self.0.answer(z, (z.splat(self.1), z.splat(self.2)))
    }
}

impl<L: Lanes> Size<L> for (L, L) {
    #[inline(always)]
    fn finite(self) -> L {
        self.0
    }

    #[inline(always)]
    fn widening(self) -> L {
        self.1
    }
}

#[derive(Clone, Copy)]
struct InLanes<L>(L);

impl<L: Lanes> Size<L> for InLanes<L> {
    #[inline(always)]
    fn finite(self) -> L {
        self.0
    }
}
