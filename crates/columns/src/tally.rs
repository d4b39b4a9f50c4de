//! What became of a table's rows.

use repliq_core::survey::Survey;
use schemars::JsonSchema;
use serde::Serialize;

/// How many rows without an answer are kept as examples.
const EXAMPLES: usize = 5;

/// Counts of a table's rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Tally {
    /// Rows of data: not empty rows, comments or totals.
    pub rows: u64,
    /// Rows that only add up others, and were not answered.
    pub totals: u64,
    /// Those that were answered, for each source.
    pub answered_by: Vec<u64>,
    /// Those whose answers are bounds.
    pub bounds: u64,
    /// Those that were answered with a remark in their status.
    pub remarks: u64,
    /// Those with no result in them.
    pub missing: u64,
    /// Those that lack any answer that was asked for.
    pub bad: u64,
    /// The first few of those.
    pub first_bad: Vec<Unanswered>,
    /// The largest z that was answered.
    pub largest_z: f64,
    /// How strong the answered rows are.
    #[serde(skip)]
    pub survey: Survey,
}

/// A row without an answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Unanswered {
    /// Its line in the file, or its row in the sheet.
    pub line: u64,
    /// Its status.
    pub reason: String,
}

impl std::fmt::Display for Unanswered {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

impl Tally {
    /// How many rows were answered.
    pub fn answered(&self) -> u64 {
        self.answered_by.iter().sum()
    }

    /// Adds the counts of later rows.
    pub fn absorb(&mut self, later: Self) {
        self.answered_by.resize(later.answered_by.len(), 0);
        self.answered_by.iter_mut().zip(later.answered_by).for_each(|(sum, count)| *sum += count);
        self.rows += later.rows;
        self.totals += later.totals;
        self.bounds += later.bounds;
        self.remarks += later.remarks;
        self.missing += later.missing;
        self.bad += later.bad;
        self.first_bad.extend(later.first_bad);
        self.first_bad.truncate(EXAMPLES);
        self.largest_z = self.largest_z.max(later.largest_z);
        self.survey.absorb(later.survey);
    }

    pub(crate) fn count_bad(&mut self, line: u64, reason: &str) {
        self.bad += 1;
        if self.first_bad.len() < EXAMPLES {
            self.first_bad.push(Unanswered { line, reason: reason.into() });
        }
    }
}
