//! A scan as JSON Lines.

use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

use repliq_core::Error;
use repliq_core::assess::Answer;
use repliq_present::scan::{no_answer, one_line};
use repliq_scan::document::Document;
use repliq_scan::{Entry, Outcome, Scan};
use serde::Serialize;

/// About how many bytes a line has.
const USUAL_LINE: usize = 3000;

/// The fields of a line that come before those of its answer.
#[derive(Serialize)]
struct Head<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    start: usize,
    end: usize,
    text: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

/// Writes lines. An answer that the scanner shares between results is serialised only once.
#[derive(Default)]
pub(super) struct Lines {
    by_number: RwLock<HashMap<usize, Vec<u8>>>,
}

impl Lines {
    /// Writes the results, or `all` entries. What was not read and is not written goes to `warnings`.
    pub fn write(
        &self,
        document: &Document,
        scan: &Scan,
        all: bool,
        out: &mut Vec<u8>,
        warnings: &mut Vec<Error>,
    ) {
        out.reserve(scan.entries.len() * USUAL_LINE);
        for Entry { start, end, text, outcome, shared, .. } in &scan.entries {
            if all || outcome.answer().is_some() {
                let (status, reason) = (outcome.status(), outcome.reason());
                let Document { file, line, .. } = document;
                append(
                    out,
                    &Head { file, line: *line, start: *start, end: *end, text, status, reason },
                );
                if let Outcome::Answered(answer) = outcome {
                    // The two objects become one.
                    out.pop();
                    let brace = out.len();
                    self.append_answer(out, answer, *shared);
                    out[brace] = b',';
                }
                out.push(b'\n');
            } else if let Outcome::Unread(_) = outcome {
                let (name, text, why) = (document.name(), one_line(text), no_answer(outcome));
                warnings
                    .push(Error::unreadable(format!("{name}, character {start}: {text}: {why}")));
            }
        }
    }

    fn append_answer(&self, out: &mut Vec<u8>, answer: &Answer, shared: Option<usize>) {
        let Some(number) = shared else { return append(out, answer) };
        if let Some(json) =
            self.by_number.read().unwrap_or_else(PoisonError::into_inner).get(&number)
        {
            return out.extend_from_slice(json);
        }
        let start = out.len();
        append(out, answer);
        self.by_number
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(number, out[start..].to_vec());
    }
}

fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("the keys are strings, and memory takes any write");
}
