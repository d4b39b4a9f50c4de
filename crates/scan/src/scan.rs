//! What a scan comes to.

use std::borrow::Cow;
use std::ops::AddAssign;

use repliq_core::assess::Answer;
use repliq_core::reported::Span;
use serde::{Serialize, Serializer};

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
    /// If its scanner keeps its answer for equal results, the number that they all have.
    #[serde(skip)]
    pub shared: Option<usize>,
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
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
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
