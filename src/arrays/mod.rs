//! One number for each of many P values or z, as Python's and R's array functions give it.
//!
//! ```
//! use repliq::arrays::{ArrayFunction, Numbers, Scale};
//!
//! let function = ArrayFunction::named("prob_significant")?.prepare(&Default::default())?;
//! let numbers = Numbers { scale: Scale::P, values: &[0.05, f64::NAN], ..Numbers::default() };
//! let mut chances = [0.0; 2];
//! function.fill(&numbers, &mut chances, &|| Ok(()))?;
//! assert!((chances[0] - 0.283).abs() < 0.0005 && chances[1].is_nan());
//! # Ok::<(), repliq::Error>(())
//! ```

mod functions;

use repliq_core::figures::plain;
use repliq_core::forecast::{Forecaster, Question, Sizes, deviates};
use repliq_core::plan::{Aim, Goal};
use repliq_core::{Alpha, Error, RelativeSize, Result};
use repliq_sheets::for_each_in_order;

pub use self::functions::{ArrayFunction, Asks, array_functions};
use crate::Checkpoint;
use crate::table::thread_count;

/// How many values a thread takes at a time: far more work than starting a thread is.
const SHARE: usize = 1 << 16;

/// How the strength of each result is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Scale {
    /// As a two-sided P value.
    #[default]
    P,
    /// As z, whose sign is ignored.
    Z,
}

/// The arguments of an array function. Each slice has a number for every answer, one for them all,
/// or none for its default. NaN is a missing value, and gives NaN.
#[derive(Debug, Clone, Copy, Default)]
pub struct Numbers<'a> {
    /// What the values are.
    pub scale: Scale,
    /// The results.
    pub values: &'a [f64],
    /// The repeat's relative size or, where that is what is asked for, the target.
    pub setting: &'a [f64],
    /// The repeat's two-sided level.
    pub alpha: &'a [f64],
}

/// An array function with its options.
#[derive(Debug, Clone, Copy)]
pub struct Prepared {
    asks: Asks,
    forecaster: Forecaster,
    usual_alpha: Alpha,
    threads: Option<usize>,
}

impl Scale {
    /// The values that were given, of which there must be one kind.
    pub fn choose<T>(p: Option<T>, z: Option<T>) -> Result<(Self, T)> {
        let help = "give either two-sided P values as p, or normal deviates as z";
        match (p, z) {
            (Some(p), None) => Ok((Self::P, p)),
            (None, Some(z)) => Ok((Self::Z, z)),
            (None, None) => Err(Error::incomplete("there are no results").help(help)),
            (Some(_), Some(_)) => Err(Error::ambiguous("both p and z are given").help(help)),
        }
    }
}

impl Numbers<'_> {
    fn part(&self, start: usize, len: usize) -> Self {
        let [values, setting, alpha] = [self.values, self.setting, self.alpha]
            .map(|all| if all.len() > 1 { &all[start..][..len] } else { all });
        Self { scale: self.scale, values, setting, alpha }
    }
}

impl Prepared {
    /// Whether `len` answers are few enough to be given at once, on the caller's thread.
    pub fn is_quick(len: usize) -> bool {
        len <= SHARE / 16
    }

    /// Writes an answer for each result, on every core if there are many. A number that is
    /// impossible, such as a P value above 1, is refused.
    ///
    /// # Panics
    ///
    /// If `values` is not as long as `out`, or another slice has more than one number but too few.
    pub fn fill(
        &self,
        numbers: &Numbers<'_>,
        out: &mut [f64],
        check: Checkpoint<'_>,
    ) -> Result<()> {
        if out.len() <= SHARE {
            return self.fill_share(numbers, out);
        }
        let threads = thread_count(self.threads)?.min(out.len() / SHARE);
        let work = |(index, out): (usize, &mut [f64])| {
            check()?;
            self.fill_share(&numbers.part(index * SHARE, out.len()), out)
        };
        for_each_in_order(out.chunks_mut(SHARE).enumerate().map(Ok), threads, work, Ok)
    }

    fn fill_share(&self, numbers: &Numbers<'_>, out: &mut [f64]) -> Result<()> {
        let is_uniform = numbers.alpha.len() <= 1
            && (numbers.setting.len() <= 1 || self.asks != Asks::RequiredSize);
        if !is_uniform {
            let one = |(at, out)| self.fill_share(&numbers.part(at, 1), out);
            return out.chunks_mut(1).enumerate().try_for_each(one);
        }
        if matches!((numbers.alpha, numbers.setting), ([x], _) | (_, [x]) if x.is_nan()) {
            out.fill(f64::NAN);
        } else {
            self.answer(numbers, out)?;
        }
        // Only a NaN can hide an impossible input, and `fold` looks for one in vectors.
        let has_nan = out.iter().fold(false, |found, answer| found | answer.is_nan());
        if has_nan { self.refuse_impossible(numbers) } else { Ok(()) }
    }

    fn answer(&self, numbers: &Numbers<'_>, out: &mut [f64]) -> Result<()> {
        let alpha = numbers.alpha.first().map_or(Ok(self.usual_alpha), |&a| Alpha::two_sided(a))?;
        let question = match self.asks {
            Asks::TrueDirection => Question::TrueDirection,
            Asks::SameSign => Question::SameSign(self.forecaster),
            Asks::Significant => Question::Significant(self.forecaster, alpha),
            Asks::RequiredSize => return self.required_sizes(numbers, alpha, out),
        };
        let sizes = match *numbers.setting {
            [] => Sizes::All(RelativeSize::default()),
            [size] => Sizes::All(RelativeSize::new(size)?),
            _ => Sizes::Each(numbers.setting),
        };
        match numbers.scale {
            Scale::P => question.of_p(numbers.values, sizes, out),
            Scale::Z => question.of_z(numbers.values, sizes, out),
        }
        Ok(())
    }

    fn required_sizes(&self, numbers: &Numbers<'_>, alpha: Alpha, out: &mut [f64]) -> Result<()> {
        let target = numbers.setting.first().copied().unwrap_or(Aim::USUAL_TARGET);
        let aim = Aim::new(Goal::Significant, alpha, target)?;
        match numbers.scale {
            Scale::P => deviates(numbers.values, out),
            Scale::Z => out.copy_from_slice(numbers.values),
        }
        for z in out.iter_mut().filter(|z| !z.is_nan()) {
            *z = aim.relative_size(self.forecaster, *z).unwrap_or(f64::INFINITY);
        }
        Ok(())
    }

    fn refuse_impossible(&self, numbers: &Numbers<'_>) -> Result<()> {
        let is_impossible = |p: &&f64| **p < 0.0 || **p > 1.0;
        if numbers.scale == Scale::P
            && let Some(&p) = numbers.values.iter().find(is_impossible)
        {
            let cause = format!("a P value must lie between 0 and 1, not {}", plain(p));
            return Err(Error::impossible(cause).help("give normal deviates as z").field("p"));
        }
        let sizes = if self.asks == Asks::RequiredSize { &[] } else { numbers.setting };
        sizes.iter().filter(|size| !size.is_nan()).try_for_each(|&c| RelativeSize::new(c).map(drop))
    }
}
