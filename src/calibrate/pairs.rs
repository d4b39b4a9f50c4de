//! Pairs gathered from one or more tables.

use std::collections::HashMap;
use std::path::Path;

use repliq_core::calibrate::{LeftOut, TableRead};
use repliq_core::evidence::Bound;
use repliq_core::track::Pair;
use repliq_core::{Error, Note, Result};
use repliq_sheets::{Hints, Row, Source, Table};

use super::CalibrateOptions;
use super::columns::{Columns, knows};

const MOST_PAIRS: usize = 5_000_000;
const MOST_GROUPS: usize = 1000;

/// How many pairs must all point the same way before that is more likely a slip than a fact.
const SUSPICIOUS_RUN: usize = 20;

/// Pairs, the names of their groups, and how they were read.
#[derive(Default)]
pub(super) struct Pairs {
    pub(super) pairs: Vec<Pair>,
    pub(super) groups: Vec<String>,
    pub(super) tables: Vec<TableRead>,
    pub(super) notes: Vec<Note>,
    /// Those that are left out count too, since each is listed.
    rows: usize,
    cluster_numbers: HashMap<String, usize>,
    group_numbers: HashMap<String, usize>,
}

impl Pairs {
    pub(super) fn add_file(
        &mut self,
        file: &str,
        source: Source,
        options: &CalibrateOptions,
    ) -> Result<()> {
        if self.tables.iter().any(|table| table.file == file) {
            return Err(
                Error::ambiguous(format!("{file} is named twice")).help("name each file once")
            );
        }
        self.add_table(file, source, options)
            .map_err(|error| Error { message: format!("{file}: {}", error.message), ..error })
    }

    fn add_table(&mut self, file: &str, source: Source, options: &CalibrateOptions) -> Result<()> {
        let hints = Hints { knows: Box::new(knows), ..Hints::default() };
        let table = Table::read(source, &hints.sheet(options.sheet.as_deref()))?;
        self.rows += table.rows().count();
        self.check_limits()?;
        let columns = Columns::find(&table, options.cluster.as_deref(), options.by.as_deref())?;
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();

        let (before, mut left_out) = (self.pairs.len(), Vec::new());
        for row in table.rows() {
            let numbers = match columns.numbers(row) {
                Ok(([z, repeat_z, size], Some(bound))) => {
                    Ok([z, within_bound(repeat_z, bound, row, options)?, size])
                }
                numbers => numbers.map(|(numbers, _)| numbers),
            };
            match numbers.and_then(|numbers| self.pair(numbers, row, &columns, &stem)) {
                Ok(pair) => self.pairs.push(pair),
                Err(error) => left_out.push(LeftOut { line: row.line(), reason: error.message }),
            }
            self.check_limits()?;
        }
        let added = &self.pairs[before..];
        if added.is_empty() {
            let cause = left_out.first().map_or("it has no rows", |row| &row.reason);
            return Err(Error::incomplete(format!("no row gives a pair: {cause}"))
                .help("give each pair a row of plain numbers, such as 2.5,1.8 under z,rep_z"));
        }
        if added.len() >= SUSPICIOUS_RUN && added.iter().all(Pair::same_sign) {
            let message = format!(
                "Every repeat in {file} points the same way as its original. If the signs were \
                 dropped, add a column same_sign; if the estimates are ratios, name them so, as HR or OR."
            );
            self.notes.push(Note::new("all_same_sign", message));
        }
        let read =
            TableRead { file: file.into(), pairs: added.len(), columns: columns.used(), left_out };
        self.tables.push(read);
        Ok(())
    }

    fn pair(&mut self, numbers: [f64; 3], row: Row, columns: &Columns, stem: &str) -> Result<Pair> {
        let [z, repeat_z, size] = numbers;
        let pair = Pair::new(z, repeat_z, size).map_err(|error| {
            Error::impossible(format!("line {}: {}", row.line(), error.message))
        })?;
        // A cluster takes the number of its first pair.
        let own = self.pairs.len();
        let cluster = columns
            .cluster(row)
            .map_or(own, |name| *self.cluster_numbers.entry(name.to_lowercase()).or_insert(own));
        let group = columns.group(row).unwrap_or_else(|| stem.into());
        let group = *self.group_numbers.entry(group.to_lowercase()).or_insert_with(|| {
            self.groups.push(group);
            self.groups.len() - 1
        });
        Ok(pair.within(cluster, group))
    }

    fn check_limits(&self) -> Result<()> {
        if self.rows > MOST_PAIRS {
            return Err(Error::too_large(format!("there are more than {MOST_PAIRS} pairs"))
                .help("take a random sample of the clusters"));
        }
        if self.groups.len() > MOST_GROUPS {
            return Err(Error::too_large(format!("there are more than {MOST_GROUPS} groups"))
                .help("name a column with fewer values")
                .field("by"));
        }
        Ok(())
    }
}

/// A z with the outcome that a repeat's bound shows. Where that will not do the table is refused,
/// since to leave such rows out would select the pairs by their outcome.
fn within_bound(z: f64, bound: Bound, row: Row, options: &CalibrateOptions) -> Result<f64> {
    let critical = options.alpha()?.critical();
    let side = if bound == Bound::AtLeast { 1.0 } else { -1.0 };
    let within = z * (1.0 + side * 1e-9);
    let lack = match (within.abs() - critical) * side > 0.0 {
        false => "does not say whether it was significant",
        true if options.fit.is_some() => "can be scored but not fitted",
        true => return Ok(within),
    };
    let cause = format!("line {}: the repeat's P value is a bound, which {lack}", row.line());
    Err(Error::incomplete(cause)
        .help("give its exact value; leaving such rows out would bias the result"))
}
