//! Rival explanations of a lead finding, and the further findings that tell them apart.

use std::collections::HashSet;

use crate::figures::plain;
use crate::{Error, Result};

/// The most explanations, and the most findings, that a case may have.
pub const MOST_ENTRIES: usize = 1000;
/// In bytes. A finding's name may be repeated for every explanation.
const LONGEST_NAME: usize = 2000;
/// Probabilities that were meant to add up to 1 may miss it by this much.
const SLACK: f64 = 1e-9;

/// What is to be weighed.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Case {
    /// The lead finding, which needs explaining.
    pub lead: Option<String>,
    /// Its explanations. They may overlap.
    pub explanations: Vec<Explanation>,
    /// The one that is being tested; the first, if none is named.
    pub target: Option<String>,
    /// The probability that none of them holds; what they leave over, if it is not given.
    pub unlisted: Option<f64>,
    /// What else was found.
    pub findings: Vec<Finding>,
    /// The study that the lead finding comes from, if it might not replicate.
    pub study: Option<LeadStudy>,
}

/// One explanation of the lead finding.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    /// What it is called.
    pub name: String,
    /// Its probability given the lead finding; with a study, given also that the study replicates.
    pub probability: f64,
}

/// One further finding.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// What it is called.
    pub name: String,
    /// Its probability under each explanation, by name. Any that is not known is left out.
    pub given: Vec<(String, f64)>,
}

/// The chance that the lead finding is there to be explained at all (Llewelyn 2019, section 4.3).
#[derive(Debug, Clone, PartialEq)]
pub struct LeadStudy {
    /// The result in a standard spelling, if the probability came from one.
    pub description: Option<String>,
    /// Its probability of replication.
    pub replication: f64,
    /// What to call the explanation that holds if it does not replicate.
    pub otherwise: String,
}

/// A checked case. With a study, its `otherwise` is the last name.
pub(super) struct Table {
    pub names: Vec<String>,
    /// The probability of each listed explanation, if the study replicates.
    pub shares: Vec<f64>,
    pub unlisted: f64,
    pub target: usize,
    /// For each name, the probability of each finding where it is known.
    pub likelihoods: Vec<Vec<Option<f64>>>,
}

impl Case {
    pub(super) fn checked(&self) -> Result<Table> {
        if self.explanations.is_empty() {
            let help = "list each with its name and probability, as the starter file does";
            return Err(Error::incomplete("there are no explanations to weigh").help(help));
        }
        if self.explanations.len().max(self.findings.len()) > MOST_ENTRIES {
            let cause =
                format!("a case has at most {MOST_ENTRIES} explanations and as many findings");
            return Err(Error::too_large(cause).help("merge those that are alike"));
        }
        let listed = self.explanations.iter().map(|each| &each.name);
        let names: Vec<String> =
            listed.chain(self.study.iter().map(|s| &s.otherwise)).cloned().collect();
        let keys = distinct(&names, "explanations")?;
        distinct(self.findings.iter().map(|each| &each.name), "findings")?;
        let index = |name: &str, among: usize| {
            let wanted = key(name);
            keys[..among].iter().position(|key| *key == wanted).ok_or_else(|| {
                Error::unreadable(format!("no explanation is called \"{name}\""))
                    .help(format!("use one of: {}", names[..among].join("; ")))
            })
        };
        let mut likelihoods = vec![vec![None; self.findings.len()]; names.len()];
        for (i, finding) in self.findings.iter().enumerate() {
            distinct(finding.given.iter().map(|each| &each.0), "entries of one finding")?;
            for (name, value) in &finding.given {
                let value =
                    probability(*value, || format!("\"{}\" given \"{name}\"", finding.name))?;
                likelihoods[index(name, names.len())?][i] = Some(value);
            }
        }
        if let Some(study) = &self.study {
            probability(study.replication, || "replication".into())?;
        }
        let share =
            |each: &Explanation| probability(each.probability, || format!("\"{}\"", each.name));
        let shares = self.explanations.iter().map(share).collect::<Result<Vec<_>>>()?;
        let target = self.target.as_ref().map_or(Ok(0), |name| index(name, shares.len()))?;
        Ok(Table {
            unlisted: self.unlisted_beside(shares.iter().sum())?,
            names,
            shares,
            target,
            likelihoods,
        })
    }

    fn unlisted_beside(&self, listed: f64) -> Result<f64> {
        let sum = plain((listed * 1e9).round() / 1e9);
        match self
            .unlisted
            .map(|given| probability(given, || "something unlisted".into()))
            .transpose()?
        {
            Some(given) if listed + given >= 1.0 - SLACK => Ok(given),
            Some(given) => {
                let cause = format!(
                    "the explanations add up to {sum} and unlisted is {}, which leaves some of the probability nowhere",
                    plain(given)
                );
                Err(Error::impossible(cause)
                    .help("raise unlisted, or leave it out to give it what is left"))
            }
            None if listed <= 1.0 + SLACK => {
                Ok(Some(1.0 - listed).filter(|rest| *rest > SLACK).unwrap_or(0.0))
            }
            None => {
                let cause = format!(
                    "the explanations add up to {sum}, so they overlap and what they leave over is unknown"
                );
                Err(Error::incomplete(cause)
                    .help("give the probability that none of them holds: unlisted = 0.02"))
            }
        }
    }
}

/// A name without its letter case and spacing.
fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The key of each of `names`, which must all differ.
fn distinct<'a>(names: impl IntoIterator<Item = &'a String>, what: &str) -> Result<Vec<String>> {
    let mut seen = HashSet::new();
    let fresh = |name: &String| match key(name) {
        _ if name.len() > LONGEST_NAME => {
            Err(Error::too_large(format!("a name may be at most {LONGEST_NAME} bytes long"))
                .help("move the rest to a comment, after #"))
        }
        key if seen.insert(key.clone()) => Ok(key),
        _ => Err(Error::ambiguous(format!("two {what} are called \"{name}\""))
            .help("give each a name of its own")),
    };
    names.into_iter().map(fresh).collect()
}

fn probability(value: f64, of: impl Fn() -> String) -> Result<f64> {
    if (0.0..=1.0).contains(&value) {
        return Ok(value);
    }
    let cause = format!("the probability of {} must lie from 0 to 1, not {}", of(), plain(value));
    Err(Error::impossible(cause).help("write nine in ten as 0.9 or \"90%\""))
}
