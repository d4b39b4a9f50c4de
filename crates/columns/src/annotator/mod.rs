//! Works out the added columns for a block of rows.
//!
//! Each row is first narrowed to its z, and whole columns of those go through the vector kernels.
//! Only what needs more than z, such as a range, is worked out row by row.

mod detail;
mod outcome;
pub(crate) mod totals;

use repliq_core::assess::Questions;
use repliq_core::forecast::{Forecaster, Model, Question, Sizes};
use repliq_core::plan::Aim;
use repliq_core::survey::Survey;
use repliq_core::{Error, RelativeSize, Result};
use repliq_sheets::{Added, Appender, Block, Column, RowKind};

use self::outcome::Outcome;
use crate::output::{By, Kind, Probability};
use crate::source::Row;
use crate::strength::Deviates;
use crate::{Columns, Output, Tally};

/// What is asked of every row.
#[derive(Debug, Clone)]
pub struct Request {
    /// The columns to add.
    pub outputs: Vec<Output>,
    /// The repeat, the range and so on, as for a single result.
    pub questions: Questions,
    /// What sample sizes aim at.
    pub aim: Aim,
}

/// Answers a [`Request`] for the rows of one table.
#[derive(Debug, Clone)]
pub struct Annotator {
    columns: Columns,
    request: Request,
    added: Vec<Column>,
    width: usize,
}

/// A block's rows, narrowed to what the kernels need.
struct Narrowed {
    /// NaN where there is no answer.
    z: Vec<f64>,
    sizes: Option<Vec<f64>>,
    /// The rows that are not simply answered from the first source, in order.
    special: Vec<(usize, Outcome)>,
}

impl Annotator {
    /// Prepares for a table with this header. A name that it already has gets a number.
    pub fn new(header: &[String], columns: Columns, request: Request) -> Self {
        let column = |output: &Output| {
            let name = output.name();
            let mut names = [name.clone()].into_iter().chain((2..).map(|n| format!("{name}_{n}")));
            let name = names.find(|name| !header.iter().any(|own| own.trim() == name));
            Column { name: name.unwrap_or_default(), is_text: output.is_text() }
        };
        Self {
            added: request.outputs.iter().map(column).collect(),
            columns,
            request,
            width: header.len(),
        }
    }

    /// The columns that results are read from.
    pub fn resolved(&self) -> &Columns {
        &self.columns
    }

    /// Whether any added column comes from the track record.
    pub fn uses_track(&self) -> bool {
        self.added.iter().any(|column| column.name.starts_with(By::Track.name()))
    }

    fn narrow(&self, block: &Block) -> Narrowed {
        let deviates = self.columns.deviates(block);
        let mut z = Columns::undisputed(&deviates, block.len());
        let mut sizes =
            self.columns.relative_size.map(|at| block.numbers(at, self.columns.decimal));
        let needs_a_look = self.columns.lacks_df || self.columns.terms.is_some();
        let mut special = Vec::new();
        for (index, z) in z.iter_mut().enumerate() {
            let size = sizes.as_mut().map(|sizes| &mut sizes[index]);
            let has_size = size.as_ref().is_none_or(|size| **size > 0.0);
            if block.kind(index) != RowKind::Data || z.is_nan() || !has_size || needs_a_look {
                let outcome = self
                    .outcome(self.row(block, index), &deviates, size)
                    .unwrap_or_else(Outcome::Refused);
                *z = if let Outcome::Answered(strength, _) = outcome {
                    strength.z
                } else {
                    f64::NAN
                };
                special.push((index, outcome));
            }
        }
        Narrowed { z, sizes, special }
    }

    /// Reads a row that needs a closer look, and sets its relative `size`.
    #[inline(never)]
    fn outcome(
        &self,
        row: Row<'_>,
        deviates: &Deviates,
        size: Option<&mut f64>,
    ) -> Result<Outcome> {
        let misfit = |cells| {
            Error::unreadable(format!("the row has {cells} cells and the header {}", self.width))
        };
        let kind = row.block.kind(row.index);
        let strength = match kind {
            RowKind::Blank | RowKind::Comment => return Ok(Outcome::NotData),
            RowKind::Ragged(cells) => return Err(misfit(cells)),
            RowKind::Data | RowKind::Short(_) => self.columns.strength(row, deviates)?,
        };
        match (strength, kind) {
            (None, _) => Ok(Outcome::Missing),
            (_, RowKind::Short(cells)) if !self.columns.rows_may_be_short => Err(misfit(cells)),
            (Some(strength), _) => {
                if let Some(size) = size {
                    *size = self.relative_size(row)?.get();
                }
                Ok(Outcome::Answered(strength, None))
            }
        }
    }

    fn row<'a>(&self, block: &'a Block, index: usize) -> Row<'a> {
        Row { block, index, decimal: self.columns.decimal }
    }

    /// A row's own relative size, or the request's where its cell is empty.
    fn relative_size(&self, row: Row<'_>) -> Result<RelativeSize> {
        match self.columns.relative_size.map(|at| row.cell(at)).filter(|cell| !cell.is_missing()) {
            None => Ok(self.request.questions.repeat.relative_size),
            Some(cell) => row.decimal.settle(&cell.to_text())?.parse(),
        }
    }

    fn forecaster(&self, by: By) -> Forecaster {
        match by {
            By::Model(model) => Forecaster::Model(model, self.request.questions.adjustments),
            By::Track => self.request.questions.track_record().into(),
        }
    }

    /// The question that gives a column from z alone, if there is one.
    fn question(&self, kind: Kind) -> Option<Question> {
        let Questions { repeat, grid, .. } = self.request.questions;
        let llewelyn = Model::Llewelyn.into();
        match kind {
            Kind::Llewelyn(Probability::TrueDirection) if grid.is_none() => {
                Some(Question::TrueDirection)
            }
            Kind::Llewelyn(Probability::SameSign) => Some(Question::SameSign(llewelyn)),
            Kind::Llewelyn(Probability::Significant) => {
                Some(Question::Significant(llewelyn, repeat.alpha))
            }
            Kind::SameSign(by) => Some(Question::SameSign(self.forecaster(by))),
            Kind::Significant(by) | Kind::Ceiling(by) => {
                Some(Question::Significant(self.forecaster(by), repeat.alpha))
            }
            _ => None,
        }
    }

    fn ask(&self, kind: Kind, rows: &Narrowed) -> Vec<f64> {
        if let Kind::RelativeSize(by) = kind {
            let size = |&z: &f64| self.request.aim.relative_size(self.forecaster(by), z);
            return rows.z.iter().map(|z| size(z).unwrap_or(f64::NAN)).collect();
        }
        let mut answers = vec![f64::NAN; rows.z.len()];
        let Some(question) = self.question(kind) else { return answers };
        let sizes = match (kind, &rows.sizes) {
            (Kind::Ceiling(_), _) => Sizes::All(RelativeSize::INFINITE),
            (_, Some(sizes)) => Sizes::Each(sizes),
            (_, None) => Sizes::All(self.request.questions.repeat.relative_size),
        };
        question.of_z(&rows.z, sizes, &mut answers);
        if !matches!(question, Question::Significant(..)) {
            let is_undirected =
                |outcome: &Outcome| matches!(outcome, Outcome::Answered(s, _) if !s.directed);
            rows.special
                .iter()
                .filter(|row| is_undirected(&row.1))
                .for_each(|row| answers[row.0] = f64::NAN);
        }
        answers
    }

    fn texts(&self, kind: Kind, rows: &Narrowed) -> Added {
        let labels: Vec<_> = self.columns.sources().map(|source| source.label()).collect();
        let text = |outcome: &Outcome| match (kind, outcome) {
            (Kind::Status, _) => outcome.status(),
            (_, Outcome::Answered(strength, _)) => labels[strength.source].clone().into(),
            _ => "".into(),
        };
        Added::Texts {
            usual: if kind == Kind::Status { "ok".into() } else { labels[0].clone() },
            others: rows.special.iter().map(|(index, outcome)| (*index, text(outcome))).collect(),
            len: rows.z.len(),
        }
    }

    fn survey(&self, rows: &Narrowed) -> Survey {
        let (mut survey, alpha) = (Survey::default(), self.request.questions.repeat.alpha);
        let mut counted = 0;
        for (index, outcome) in &rows.special {
            if let Outcome::Answered(strength, _) = outcome
                && let Some(bound) = strength.bound
            {
                survey.count(&rows.z[counted..*index], alpha);
                survey.count_bound(strength.z, bound, alpha);
                counted = index + 1;
            }
        }
        survey.count(&rows.z[counted..], alpha);
        survey
    }

    fn tally(&self, block: &Block, rows: &Narrowed) -> Tally {
        let plain = (block.len() - rows.special.len()) as u64;
        let largest_z = rows.z.iter().fold(0.0, |most, &z| if z > most { z } else { most });
        let mut tally =
            Tally { rows: plain, largest_z, survey: self.survey(rows), ..Tally::default() };
        tally.answered_by = vec![0; self.columns.sources().count()];
        tally.answered_by[0] = plain;
        for (index, outcome) in &rows.special {
            tally.rows += u64::from(!matches!(outcome, Outcome::NotData | Outcome::Total));
            tally.totals += u64::from(matches!(outcome, Outcome::Total));
            tally.missing += u64::from(matches!(outcome, Outcome::Missing));
            if let Outcome::Answered(strength, _) = outcome {
                tally.answered_by[strength.source] += 1;
                tally.bounds += u64::from(strength.bound.is_some());
                tally.remarks += u64::from(strength.remark.is_some());
            }
            if !matches!(outcome, Outcome::NotData | Outcome::Total | Outcome::Answered(_, None)) {
                tally.count_bad(block.line(*index), &outcome.status());
            }
        }
        tally
    }
}

impl Appender for Annotator {
    type Tally = Tally;

    fn columns(&self) -> &[Column] {
        &self.added
    }

    fn reads(&self) -> Vec<usize> {
        self.columns.used()
    }

    fn cells(&self, block: &Block) -> (Vec<Added>, Tally) {
        let mut rows = self.narrow(block);
        self.mark_totals(block, &mut rows);
        let kinds = || self.request.outputs.iter().map(|output| output.0);
        let ask =
            |output: &Output| if output.is_text() { Vec::new() } else { self.ask(output.0, &rows) };
        let mut numbers: Vec<_> = self.request.outputs.iter().map(ask).collect();
        self.add_details(block, &mut rows, &mut numbers);
        let column = |(kind, numbers)| match kind {
            Kind::Source | Kind::Status => self.texts(kind, &rows),
            _ => Added::Numbers(numbers),
        };
        (kinds().zip(numbers).map(column).collect(), self.tally(block, &rows))
    }
}
