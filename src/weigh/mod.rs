//! The request about rival explanations, and the TOML that describes them.

use std::collections::BTreeMap;

use repliq_core::weigh::{Case, Explanation, Finding, LeadStudy, Weighing};
use repliq_core::{Error, Result};
use repliq_present::Report;
use repliq_present::assess::Question;
use repliq_sheets::{Source, text_of};
use serde::Deserialize;

use crate::several::within;
use crate::{AssessOptions, typed};

/// A case to start from, with each field explained.
pub const STARTER_CASE: &str = include_str!("starter.toml");
const MOST_BYTES: u64 = 1 << 22;
const FORM: &str = "repliq weigh --starter prints a file that works";

/// The options of [`weigh`].
#[derive(Debug, Clone, PartialEq, Eq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct WeighOptions {
    /// The explanation being tested, in place of the file's
    #[arg(long, value_name = "NAME")]
    pub target: Option<String>,
    /// Walk through the calculation
    #[arg(long)]
    pub explain: bool,
}

impl WeighOptions {
    /// `weighing` in plain words.
    pub fn report(&self, weighing: &Weighing) -> Report {
        repliq_present::weigh::report(weighing, self.explain)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    lead: Option<String>,
    target: Option<String>,
    unlisted: Option<Probability>,
    study: Option<StudyEntry>,
    #[serde(default, alias = "explanations")]
    explanation: Vec<ExplanationEntry>,
    #[serde(default, alias = "findings")]
    finding: Vec<FindingEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StudyEntry {
    result: Option<String>,
    range: Option<String>,
    null: Option<f64>,
    probability: Option<Probability>,
    otherwise: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExplanationEntry {
    name: String,
    probability: Probability,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FindingEntry {
    name: String,
    given: BTreeMap<String, Probability>,
}

#[derive(Deserialize)]
#[serde(try_from = "Written")]
struct Probability(f64);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a probability is a number such as 0.9, or text such as \"90%\"")]
enum Written {
    Number(f64),
    Text(String),
}

impl TryFrom<Written> for Probability {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Number(number) => Ok(Self(number)),
            Written::Text(text) => typed::share(&text).map(Self),
        }
    }
}

impl StudyEntry {
    /// The study, and the statement whose probability its result gave.
    fn assessed(self) -> Result<(LeadStudy, Option<String>)> {
        let otherwise = self.otherwise.unwrap_or_else(|| "Chance".into());
        let (words, replication) = match (self.result, self.probability) {
            (None, Some(given)) if self.range.is_none() && self.null.is_none() => (None, given.0),
            (Some(result), None) => {
                let range = self.range.as_deref().map(typed::range).transpose()?;
                let answer = crate::assess(
                    &result,
                    &AssessOptions { range, null: self.null, ..Default::default() },
                )?;
                let question =
                    if range.is_some() { Question::InRange } else { Question::TrueDirection };
                let exact = question.of(&answer.llewelyn);
                let Some(replication) = exact.filter(|_| answer.read.bound.is_none()) else {
                    let cause = "a bound or a test with no direction gives no one probability of replication";
                    return Err(Error::incomplete(cause)
                        .help("give the estimate with its interval, or probability = 0.975"));
                };
                (Some((question.label(&answer), answer.read.description)), replication)
            }
            _ => {
                let cause = "it needs either a result, with any range or null, or a probability";
                return Err(Error::ambiguous(cause).help("for example: result = \"P = 0.05\""));
            }
        };
        let (statement, description) = words.unzip();
        Ok((LeadStudy { description, replication, otherwise }, statement))
    }
}

/// Weighs the rival explanations in a `case`, which is TOML in the form of [`STARTER_CASE`].
///
/// ```
/// let weighing = repliq::weigh(repliq::STARTER_CASE, &Default::default())?;
/// assert!((weighing.impeccable - 0.868).abs() < 0.001);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn weigh(case: &str, options: &WeighOptions) -> Result<Weighing> {
    let file: CaseFile = toml::from_str(case).map_err(|cause| {
        let error = Error::unreadable(cause.message()).help(FORM);
        let before = cause.span().and_then(|span| case.get(..span.start)).unwrap_or_default();
        within(&format!("line {}", before.matches('\n').count() + 1), error)
    })?;
    let study = file.study.map(StudyEntry::assessed).transpose();
    let study = study.map_err(|error| Error { field: None, ..within("[study]", error) })?;
    let (study, statement) = study.unzip();
    let explanation =
        |each: ExplanationEntry| Explanation { name: each.name, probability: each.probability.0 };
    let finding = |each: FindingEntry| Finding {
        name: each.name,
        given: each.given.into_iter().map(|(name, given)| (name, given.0)).collect(),
    };
    let weighing = repliq_core::weigh::weigh(&Case {
        lead: file.lead,
        explanations: file.explanation.into_iter().map(explanation).collect(),
        target: options.target.clone().or(file.target),
        unlisted: file.unlisted.map(|given| given.0),
        findings: file.finding.into_iter().map(finding).collect(),
        study,
    })?;
    Ok(Weighing { statement: statement.flatten(), ..weighing })
}

/// [`weigh`] for a case in a file.
pub fn weigh_file(source: Source, options: &WeighOptions) -> Result<Weighing> {
    weigh(&text_of(&source.bytes_within(MOST_BYTES)?), options)
}
