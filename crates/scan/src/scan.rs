//! Gives each finding its answer.

use std::borrow::Cow;
use std::ops::AddAssign;

use repliq_core::assess::{Answer, Questions, assess};
use repliq_core::reading::{self, Interpretation};
use repliq_core::reported::{Reported, Span};
use repliq_core::{Note, Result};
use serde::{Serialize, Serializer};

use crate::{Caution, Reading, find};

/// A text with all that was found in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Scan<'a> {
    /// The text.
    pub text: &'a str,
    /// What was found, in order.
    pub entries: Vec<Entry<'a>>,
}

/// A result, or something that looked like one. Its field names are those of the JSON.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Entry<'a> {
    /// How many characters of the document come before it.
    pub start: usize,
    /// How many come before its end.
    pub end: usize,
    /// It as printed.
    pub text: &'a str,
    /// What became of it.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Its place in the scanned text, in bytes.
    #[serde(skip)]
    pub span: Span,
    /// Its sentence's place, in bytes.
    #[serde(skip)]
    pub sentence: Span,
}

/// What became of an entry.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    /// It is a result, with this answer.
    Answered(Box<Answer>),
    /// It is no test of an effect, for this reason.
    NoTest(&'static str),
    /// It could not be read, for this reason.
    Unread(Cow<'static, str>),
}

impl Outcome {
    /// The answer, if it has one.
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Answered(answer) => Some(answer),
            _ => None,
        }
    }

    /// `ok`, `no_test` or `unread`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Answered(_) => "ok",
            Self::NoTest(_) => "no_test",
            Self::Unread(_) => "unread",
        }
    }

    /// Why it has no answer.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Answered(_) => None,
            Self::NoTest(reason) => Some(reason),
            Self::Unread(reason) => Some(reason),
        }
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            status: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'a str>,
            #[serde(flatten)]
            answer: Option<&'a Answer>,
        }
        Fields { status: self.status(), reason: self.reason(), answer: self.answer() }
            .serialize(serializer)
    }
}

/// How many entries there are of each kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
pub struct Tally {
    /// Results with an answer.
    pub results: usize,
    /// Those of them whose P value disagrees with their statistic or interval.
    pub disagreeing: usize,
    /// Thresholds, and figures that have no null.
    pub no_tests: usize,
    /// What looked like a result and could not be read.
    pub unread: usize,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.results += other.results;
        self.disagreeing += other.disagreeing;
        self.no_tests += other.no_tests;
        self.unread += other.unread;
    }
}

impl Scan<'_> {
    /// Counts its entries.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for entry in &self.entries {
            match &entry.outcome {
                Outcome::Answered(answer) => {
                    tally.results += 1;
                    tally.disagreeing +=
                        usize::from(answer.notes.iter().any(|note| note.code == "p_disagrees"));
                }
                Outcome::NoTest(_) => tally.no_tests += 1,
                Outcome::Unread(_) => tally.unread += 1,
            }
        }
        tally
    }
}

/// Puts `questions` to every result in a text, before which its document has `offset` characters.
pub fn scan<'a>(text: &'a str, offset: usize, questions: &Questions) -> Scan<'a> {
    let (mut byte, mut character) = (0, offset);
    let mut characters_before = |at: usize| {
        character += text[std::mem::replace(&mut byte, at)..at].chars().count();
        character
    };
    let entries = find(text).into_iter().map(|finding| {
        let outcome = match finding.reading {
            Reading::Result(result) => match answer(*result, &finding.cautions, questions) {
                Ok(answer) => Outcome::Answered(Box::new(answer)),
                Err(error) => Outcome::Unread(error.message.into()),
            },
            Reading::NoTest(reason) => Outcome::NoTest(reason),
            Reading::Unread(reason) => Outcome::Unread(reason.into()),
        };
        let (span, sentence) = (finding.span, finding.sentence);
        let (start, end) = (characters_before(span.start), characters_before(span.end));
        Entry { start, end, text: &text[span.start..span.end], outcome, span, sentence }
    });
    Scan { text, entries: entries.collect() }
}

/// The answer for a result. An estimate that is impossible as printed leaves its test to be used.
fn answer(result: Reported, cautions: &[Caution], questions: &Questions) -> Result<Answer> {
    let read = |result: &Reported| reading::Reading::new(result, &Interpretation::default());
    let mut reading = read(&result).or_else(|error| {
        let mut reading = read(&Reported { effect: None, ..result }).map_err(|_| error.clone())?;
        let message = format!(
            "The estimate is left out, because {}. The answers use the {}.",
            error.message.trim_end_matches('?'),
            reading.source.name()
        );
        reading.notes.push(Note::new("estimate_unread", message));
        Ok(reading)
    })?;
    reading.notes.extend(cautions.iter().map(|caution| match caution {
        Caution::NonInferiority => Note::new(
            "non_inferiority",
            "The text speaks of non-inferiority or equivalence, which is tested against a margin. An \
             interval is forecast here against no effect, and a P value against whatever it tested.",
        ),
        Caution::OtherHypothesis => Note::new(
            "other_hypothesis",
            "This P value may test a trend, an interaction, heterogeneity or non-inferiority. The \
             forecast is for that test, and not for an estimate beside it.",
        ),
        Caution::AdjustedP => Note::new(
            "p_adjusted",
            "The P value is called adjusted. If that is for many tests, and not for covariates, the \
             result is stronger than it shows.",
        ),
    }));
    assess(reading, questions)
}
