//! The repeat study that a forecast is about.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use repliq_math::lanes::Lanes;
use repliq_math::normal;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use crate::{Error, Result};

/// A relative size at which every forecast has reached its limit.
pub(crate) const LARGEST_SIZE: f64 = 1e200;

/// A repeat study: how large it is, and how it will be tested.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, JsonSchema)]
pub struct Repeat {
    /// Its size as a multiple of the original's.
    pub relative_size: RelativeSize,
    /// Its two-sided significance level.
    pub alpha: Alpha,
}

/// The repeat's size over the original's: c = v₁/v₂, about n₂/n₁. It may be infinite.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct RelativeSize(f64);

impl RelativeSize {
    /// A repeat as large as the original.
    pub const SAME: Self = Self(1.0);
    /// A repeat that finds the true value.
    pub const INFINITE: Self = Self(f64::INFINITY);

    /// Checks that `multiple` is above zero.
    pub fn new(multiple: f64) -> Result<Self> {
        if multiple > 0.0 { Ok(Self(multiple)) } else { Err(Self::refusal(multiple)) }
    }

    /// The multiple, which may be infinite.
    pub fn get(self) -> f64 {
        self.0
    }

    /// The multiple, capped where every forecast has reached its limit, so that formulas need no
    /// case for infinity.
    pub fn finite(self) -> f64 {
        self.0.min(LARGEST_SIZE)
    }

    /// w = √(1 + 1/c): how much wider the repeat's estimate is spread than the true value.
    pub fn widening(self) -> f64 {
        Size::widening(self)
    }

    fn refusal(given: impl fmt::Display) -> Error {
        Error::impossible(format!("the relative size must be a number above 0, not {given}"))
            .help("use 2 for a repeat twice as large, or inf for an unlimited one")
            .field("relative_size")
    }
}

/// A [`RelativeSize`], or one in each of several lanes.
pub trait Size<L: Lanes>: Copy {
    /// See [`RelativeSize::finite`].
    fn finite(self) -> L;

    /// See [`RelativeSize::widening`].
    #[inline(always)]
    fn widening(self) -> L {
        let c = self.finite();
        (c + 1.0).sqrt() / c.sqrt()
    }
}

impl Size<f64> for RelativeSize {
    #[inline(always)]
    fn finite(self) -> f64 {
        Self::finite(self)
    }
}

impl Default for RelativeSize {
    fn default() -> Self {
        Self::SAME
    }
}

impl FromStr for RelativeSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.trim().parse().map_err(|_| Self::refusal(text))?)
    }
}

// JSON has no infinity, so an unlimited repeat is the text "inf".
impl Serialize for RelativeSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if self.0.is_finite() {
            serializer.serialize_f64(self.0)
        } else {
            "inf".serialize(serializer)
        }
    }
}

impl JsonSchema for RelativeSize {
    fn schema_name() -> Cow<'static, str> {
        "RelativeSize".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "number", "exclusiveMinimum": 0 }, { "const": "inf" }] })
    }
}

/// A two-sided significance level. A one-sided test at 0.025 is the two-sided level 0.05.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Alpha {
    level: f64,
    #[serde(skip)]
    critical: f64,
}

impl Alpha {
    /// Checks that `level` lies strictly between 0 and 1.
    pub fn two_sided(level: f64) -> Result<Self> {
        if (f64::MIN_POSITIVE..1.0).contains(&level) {
            Ok(Self::unchecked(level))
        } else {
            Err(Self::refusal(level))
        }
    }

    /// The two-sided level.
    pub fn get(self) -> f64 {
        self.level
    }

    /// k, the deviate that a significant result exceeds: 1.959964 at 0.05.
    pub fn critical(self) -> f64 {
        self.critical
    }

    fn unchecked(level: f64) -> Self {
        Self { level, critical: -normal::quantile(level / 2.0) }
    }

    fn refusal(given: impl fmt::Display) -> Error {
        Error::impossible(format!("the significance level must lie between 0 and 1, not {given}"))
            .help("use 0.05 for a two-sided test at 5%")
            .field("alpha")
    }
}

impl Default for Alpha {
    fn default() -> Self {
        Self::unchecked(0.05)
    }
}

impl FromStr for Alpha {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::two_sided(text.trim().parse().map_err(|_| Self::refusal(text))?)
    }
}
