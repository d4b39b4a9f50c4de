//! The kinds of study that can be planned.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;

use crate::evidence::Scale;
use crate::{Error, Result};

/// What a study measures, and in whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Design {
    /// One group's mean.
    OneSample,
    /// The mean of differences within subjects or pairs.
    Crossover,
    /// The difference between two groups' means.
    Parallel,
    /// One group's proportion.
    Proportion,
    /// The difference between two groups' proportions.
    TwoProportions,
    /// The hazard ratio between two groups' times to an event.
    Survival,
    /// Pearson's correlation.
    Correlation,
}

impl Design {
    /// Every design, by name.
    pub const NAMES: [(&'static str, Self); 7] = [
        ("one-sample", Self::OneSample),
        ("crossover", Self::Crossover),
        ("parallel", Self::Parallel),
        ("proportion", Self::Proportion),
        ("two-proportions", Self::TwoProportions),
        ("survival", Self::Survival),
        ("correlation", Self::Correlation),
    ];
    const ALIASES: [(&'static str, Self); 4] = [
        ("paired", Self::Crossover),
        ("two-sample", Self::Parallel),
        ("one-proportion", Self::Proportion),
        ("time-to-event", Self::Survival),
    ];

    /// Its name as an option.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether it is about means, and so has an SD.
    pub fn has_sd(self) -> bool {
        matches!(self, Self::OneSample | Self::Crossover | Self::Parallel)
    }

    /// Whether it compares two groups.
    pub fn has_two_groups(self) -> bool {
        matches!(self, Self::Parallel | Self::TwoProportions | Self::Survival)
    }

    /// The methods that it offers, the usual one first.
    pub fn methods(self) -> &'static [Method] {
        match self {
            Self::OneSample | Self::Crossover | Self::Parallel => &[Method::Exact, Method::Normal],
            Self::Proportion => &[Method::Exact, Method::Normal, Method::Arcsine],
            Self::TwoProportions => &[Method::Normal, Method::Exact, Method::Arcsine],
            Self::Survival => &[Method::Normal, Method::Lakatos],
            Self::Correlation => &[Method::Normal, Method::Exact],
        }
    }

    pub(super) fn scale(self) -> Scale {
        match self {
            Self::Survival => Scale::Log,
            Self::Correlation => Scale::FisherZ,
            _ => Scale::Linear,
        }
    }

    /// Options that give it an effect, for the help of an error.
    pub(super) fn example(self) -> &'static str {
        match self {
            Self::OneSample | Self::Crossover | Self::Parallel => "--effect 5 --sd 10",
            Self::Proportion => "--effect 0.7 --null 0.5",
            Self::TwoProportions => "--control 0.3 --treated 0.2",
            Self::Survival => "--effect 0.7",
            Self::Correlation => "--effect 0.3",
        }
    }
}

impl FromStr for Design {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named(text, &Self::ALIASES, "design").or_else(|_| named(text, &Self::NAMES, "design"))
    }
}

/// How power is worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// From the test's own distribution: noncentral t, binomial, or that of r.
    Exact,
    /// From the normal distribution: a known SD, the score test, Schoenfeld's formula or Fisher's z.
    Normal,
    /// From the normal distribution, on Cohen's scale 2·asin √p.
    Arcsine,
    /// For the log-rank test, from the numbers expected to be at risk at each event.
    Lakatos,
}

impl Method {
    /// Every method, by name.
    pub const NAMES: [(&'static str, Self); 4] = [
        ("exact", Self::Exact),
        ("normal", Self::Normal),
        ("arcsine", Self::Arcsine),
        ("lakatos", Self::Lakatos),
    ];

    /// Its name as an option.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named(text, &Self::NAMES, "method")
    }
}

/// Looks `text` up, whatever its letter case and punctuation.
fn named<T: Copy>(text: &str, names: &[(&str, T)], field: &'static str) -> Result<T> {
    let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let found = names.iter().find(|(name, _)| letters(name) == letters(text));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = names.iter().map(|&(name, _)| name).collect();
        let help = format!("use one of {}", names.join(", "));
        Error::unreadable(format!("there is no {field} called {text:?}")).help(help).field(field)
    })
}
