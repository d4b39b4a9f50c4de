//! A scan of texts and files as one answer.

use repliq_core::survey::Survey;
use repliq_present::{Block, scan as present};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Input, Request, Response};
use crate::{Answer, Checkpoint, Note, Outcome, Report, Result, ScanOptions, Tally, figure};

/// All that was found in some texts and files.
#[derive(Debug, Clone, PartialEq, Default, Serialize, JsonSchema)]
pub struct Findings {
    /// Each result, with its answer.
    pub results: Vec<Found>,
    /// What looked like a result, but is no test of an effect or could not be read.
    pub unanswered: Vec<PassedOver>,
    /// The files and records that could not be read.
    pub notes: Vec<Note>,
}

/// A result in a text, with the fields of its answer.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Found {
    #[serde(flatten)]
    place: Place,
    #[serde(flatten)]
    answer: Box<Answer>,
}

/// A passage that has no answer.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct PassedOver {
    #[serde(flatten)]
    place: Place,
    /// Why not.
    reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
struct Place {
    /// Its file, or the name of its text.
    file: String,
    /// Its line, if it is in a record of a JSON Lines file.
    line: Option<u64>,
    /// How many characters of the document come before it.
    start: usize,
    /// How many come before its end.
    end: usize,
    /// It as printed.
    text: String,
    /// One of ok, no_test and unread.
    status: &'static str,
}

/// A text or a piece of one: its file, its line there, the characters before it, and itself.
type Piece = (String, Option<u64>, usize, String);

pub(super) fn scan(
    request: &Request,
    options: &ScanOptions,
    check: Checkpoint<'_>,
) -> Result<Response> {
    let questions = options.questions()?;
    let scanner = repliq_scan::Scanner::new(&questions);
    let (mut findings, mut report) = (Findings::default(), Report::default());
    let (mut tally, mut survey) = (Tally::default(), Survey::default());
    let (mut any_read, mut failures) = (false, Vec::new());
    let numbered = (1..).zip(&request.inputs);
    let all =
        numbered.flat_map(|(number, input)| pieces(input, options).map(move |own| (number, own)));
    for (number, piece) in all {
        check()?;
        let Ok((file, line, offset, text)) = piece.map_err(|error| failures.push(error)) else {
            continue;
        };
        let is_one_of_many = file == Input::UNNAMED && request.inputs.len() > 1;
        let file = if is_one_of_many { format!("{file} {number}") } else { file };
        let (scan, listed) = (scanner.scan(&text, offset)?, report.blocks.len());
        report.blocks.extend(present::listing(&scan).blocks);
        if offset == 0 && file != Input::UNNAMED && report.blocks.len() > listed {
            let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
            report.blocks.insert(listed, Block::Heading(format!("{file}{line}")));
        }
        tally += scan.tally();
        any_read = true;
        for entry in scan.entries {
            let (start, end, status) = (entry.start, entry.end, entry.outcome.status());
            let place =
                Place { file: file.clone(), line, start, end, text: entry.text.into(), status };
            if let Outcome::Answered(answer) = entry.outcome {
                survey.list(entry.text, &answer);
                findings.results.push(Found { place, answer });
            } else {
                let reason = entry.outcome.reason().unwrap_or_default().into();
                findings.unanswered.push(PassedOver { place, reason });
            }
        }
    }
    if !any_read && !failures.is_empty() {
        return Err(failures.swap_remove(0));
    }
    findings.notes.extend(failures.iter().map(|error| Note::new("file_unread", error.to_string())));
    report.notes(&findings.notes);
    report.blocks.extend(present::closing(tally, &questions).blocks);
    request.respond(&findings, |_| report, |_| figure::survey(&survey, &questions))
}

#[cfg_attr(not(feature = "documents"), allow(unused_variables))]
fn pieces<'a>(
    input: &'a Input,
    options: &'a ScanOptions,
) -> Box<dyn Iterator<Item = Result<Piece>> + 'a> {
    #[cfg(feature = "documents")]
    if let Input::Path { path } = input {
        let parcels = repliq_scan::document::parcels(std::slice::from_ref(path));
        let documents = parcels.flat_map(|parcel| parcel.open(options.field()));
        return Box::new(
            documents.map(|read| read.map(|own| (own.file, own.line, own.offset, own.text))),
        );
    }
    Box::new([input.text().map(|text| (input.name(), None, 0, text))].into_iter())
}
