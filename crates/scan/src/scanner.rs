//! Gives each finding its answer.

use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

use repliq_core::assess::{Answer, Questions, assess};
use repliq_core::reading::{self, Interpretation};
use repliq_core::reported::Reported;
use repliq_core::{Error, Note, Result};

use crate::find::find_up_to;
use crate::{Caution, Entry, Outcome, Reading, Scan};

/// The most findings in one text, whose answers are all held at once.
const MOST_FINDINGS: usize = 100_000;

/// How many answers to P values are kept.
const MOST_KEPT: usize = 2048;

/// A P value's digits, rounding, exponent, relation and sides.
type Key = (u64, u64, i32, u8, u8);

type Numbered = (Box<Answer>, Option<usize>);

/// Puts the same questions to every result of any number of texts, on any number of threads.
pub struct Scanner<'a> {
    questions: &'a Questions,
    /// Most results in papers are a P value alone, and few of those differ.
    kept: RwLock<HashMap<Key, Numbered>>,
}

impl<'q> Scanner<'q> {
    /// A scanner that asks these questions.
    pub fn new(questions: &'q Questions) -> Self {
        Self { questions, kept: RwLock::default() }
    }

    /// Scans a text, before which its document has `offset` characters.
    ///
    /// # Errors
    /// Refuses a text in which more than 100,000 things are found.
    pub fn scan<'a>(&self, text: &'a str, offset: usize) -> Result<Scan<'a>> {
        let findings = find_up_to(text, MOST_FINDINGS);
        if findings.len() > MOST_FINDINGS {
            return Err(Error::too_large("one document may hold at most 100,000 results")
                .help("split it, or save it as a file of plain text, which may be of any size"));
        }

        let (mut byte, mut character) = (0, offset);
        let mut characters_before = |at: usize| {
            character += text[std::mem::replace(&mut byte, at)..at].chars().count();
            character
        };
        let entries = findings.into_iter().map(|finding| {
            let mut shared = None;
            let outcome = match finding.reading {
                Reading::Result(result) => match self.answer(*result, &finding.cautions) {
                    Ok((answer, number)) => {
                        shared = number;
                        Outcome::Answered(answer)
                    }
                    Err(error) => Outcome::Unread(error.message.into()),
                },
                Reading::NoTest(reason) => Outcome::NoTest(reason),
                Reading::Unread(reason) => Outcome::Unread(reason.into()),
            };
            let (span, sentence) = (finding.span, finding.sentence);
            let (start, end) = (characters_before(span.start), characters_before(span.end));
            Entry { start, end, text: &text[span.start..span.end], outcome, span, sentence, shared }
        });
        Ok(Scan { text, entries: entries.collect() })
    }

    /// The answer, with its number if it is kept.
    fn answer(&self, result: Reported, cautions: &[Caution]) -> Result<Numbered> {
        let (Reported { effect: None, test: None, size: None, p: Some(p), sides }, []) =
            (&result, cautions)
        else {
            return Ok((Box::new(answer(result, cautions, self.questions)?), None));
        };
        let (digits, rounding) = (p.mantissa.value.to_bits(), p.mantissa.rounding.to_bits());
        let key = (digits, rounding, p.exponent, p.relation as u8, *sides as u8);
        if let Some(kept) = self.kept.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Ok(kept.clone());
        }
        let answer = Box::new(answer(result, cautions, self.questions)?);
        let mut kept = self.kept.write().unwrap_or_else(PoisonError::into_inner);
        Ok(match kept.len() {
            MOST_KEPT.. => (answer, None),
            number => kept.entry(key).or_insert((answer, Some(number))).clone(),
        })
    }
}

/// The answer for a result. An estimate that is impossible as printed leaves its test to be used.
fn answer(result: Reported, cautions: &[Caution], questions: &Questions) -> Result<Answer> {
    let null = cautions.iter().find_map(|caution| match caution {
        Caution::Margin(margin) => Some(*margin),
        _ => None,
    });
    let read = |result: &Reported, null| {
        reading::Reading::new(result, &Interpretation { null, ..Interpretation::default() })
    };
    let mut reading = read(&result, null).or_else(|error| {
        let mut reading =
            read(&Reported { effect: None, ..result }, None).map_err(|_| error.clone())?;
        let message = format!(
            "The estimate is left out, because {}. The answers use the {}.",
            error.message.trim_end_matches('?'),
            reading.source.name()
        );
        reading.notes.push(Note::new("estimate_unread", message));
        Ok(reading)
    })?;
    let used = reading.evidence.null();
    let holds = |caution: &&Caution| !matches!(caution, Caution::Margin(margin) if *margin != used);
    reading.notes.extend(cautions.iter().filter(holds).map(note_on));
    assess(reading, questions)
}

fn note_on(caution: &Caution) -> Note {
    match caution {
        Caution::NonInferiority => Note::new(
            "non_inferiority",
            "The text speaks of non-inferiority or equivalence, which is tested against a margin. \
             An interval is forecast here against no effect, and a P value against whatever it \
             tested.",
        ),
        Caution::Margin(margin) => Note::new(
            "margin_used",
            format!("The forecast is against the margin of {margin} that the sentence states."),
        ),
        Caution::OtherHypothesis => Note::new(
            "other_hypothesis",
            "This P value may test a trend, an interaction, heterogeneity or non-inferiority. The \
             forecast is for that test, and not for an estimate beside it.",
        ),
        Caution::AdjustedP => Note::new(
            "p_adjusted",
            "The P value is called adjusted. If that is for many tests, and not for covariates, \
             the result is stronger than it shows.",
        ),
    }
}
