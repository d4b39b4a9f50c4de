//! Which columns of a table hold a pair, and what one row of them says.

use repliq_columns::Source;
use repliq_core::calibrate::ColumnsUsed;
use repliq_core::evidence::{Bound, Evidence};
use repliq_core::{Error, Result};
use repliq_sheets::{Row, Table, key};

use super::study::{self, ORIGINAL, REPEAT, Study};

const RELATIVE_SIZE: &[&str] = &["relative size", "c"];
const SAME_SIGN: &[&str] = &["same sign", "same direction", "sign agreement", "sign agrees"];
const CLUSTER: &[&str] = &["cluster", "cluster id", "paper", "review"];
const ID: &[&str] = &["id"];
const GROUP: &[&str] = &["group", "dataset", "project"];

const UNSIGNED: &str = "P values do not say whether the repeat points the same way";

#[derive(Clone, Copy)]
enum Size {
    Given(usize),
    StandardErrors,
    SampleSizes([usize; 2]),
    DegreesOfFreedom([usize; 2]),
    Same,
}

pub(super) struct Columns<'a> {
    header: &'a [String],
    original: Study,
    repeat: Study,
    same_sign: Option<usize>,
    size: Size,
    cluster: Option<usize>,
    group: Option<usize>,
}

/// Whether [`Columns::find`] looks for this name.
pub(super) fn knows(title: &str) -> bool {
    let of_a_pair = [RELATIVE_SIZE, SAME_SIGN, CLUSTER, ID, GROUP].concat();
    study::knows(title) || of_a_pair.into_iter().any(|name| key(name) == key(title))
}

pub(super) fn refusal(row: Row, title: &str, cause: &str) -> Error {
    let title = title.trim();
    let cause = cause.trim_end_matches(&format!(" (column {title})"));
    Error::impossible(format!("line {}, column `{title}`: {cause}", row.line()))
}

/// A column that the user has named.
fn named(table: &Table, name: &str, field: &'static str) -> Result<Option<usize>> {
    let missing = || {
        Error::incomplete(format!("there is no column `{name}`"))
            .help(format!("choose from: {}", table.header().join(", ")))
            .field(field)
    };
    table.column(&[name])?.ok_or_else(missing).map(Some)
}

impl<'a> Columns<'a> {
    pub(super) fn find(table: &'a Table, cluster: Option<&str>, by: Option<&str>) -> Result<Self> {
        let original = Study::find(table, ORIGINAL, "original")?;
        let repeat = Study::find(table, REPEAT, "repeat")?;
        let same_sign = table.column(SAME_SIGN)?;
        let sources = [original.source(), repeat.source()];
        if same_sign.is_none() && sources.iter().any(|source| source.sign_column().is_none()) {
            return Err(
                Error::incomplete(UNSIGNED).help("add a column same_sign that holds yes or no")
            );
        }
        let cluster = match cluster {
            Some(name) => named(table, name, "cluster")?,
            None => table.column(&[CLUSTER, ID].concat())?,
        };
        let group = by.map_or_else(|| table.column(GROUP), |name| named(table, name, "by"))?;
        let size = Size::find(table, sources)?;
        Ok(Self { header: table.header(), original, repeat, same_sign, size, cluster, group })
    }

    pub(super) fn used(&self) -> ColumnsUsed {
        let name = |column: usize| self.header[column].trim().to_owned();
        let names = |columns: Vec<usize>| columns.into_iter().map(name).collect();
        ColumnsUsed {
            original: names(self.original.used()),
            repeat: names(self.repeat.used()),
            same_sign: self.same_sign.map(name),
            relative_size: names(self.size_columns()),
            cluster: self.cluster.map(name),
            group: self.group.map(name),
        }
    }

    /// The original's z, the repeat's z and the relative size; and whether the repeat's is a bound.
    pub(super) fn numbers(&self, row: Row) -> Result<([f64; 3], Option<Bound>)> {
        let (original, has_sign) = self.original.read(row, self.header)?;
        if original.bound().is_some() {
            return Err(self.refusal(
                row,
                self.original.used()[0],
                "it is only a bound on the P value",
            ));
        }
        let (repeat, repeat_has_sign) = self.repeat.read(row, self.header)?;
        let (z, repeat_z, signed) = (original.z(), repeat.z(), has_sign && repeat_has_sign);
        let on_line = |cause| Error::incomplete(format!("line {}: {cause}", row.line()));
        let size = match self.size {
            Size::Given(column) => self.positive(row, column)?,
            Size::StandardErrors => relative_precision(&original, &repeat).ok_or_else(|| {
                on_line("the two results have no standard errors on one scale; add relative_size")
            })?,
            Size::SampleSizes([n, repeat_n]) => {
                self.positive(row, repeat_n)? / self.positive(row, n)?
            }
            // For two groups, as for a correlation, there are two more subjects.
            Size::DegreesOfFreedom([df, repeat_df]) => {
                (self.positive(row, repeat_df)? + 2.0) / (self.positive(row, df)? + 2.0)
            }
            Size::Same => 1.0,
        };
        let Some(column) = self.same_sign else {
            return if signed {
                Ok(([z, repeat_z, size], repeat.bound()))
            } else {
                Err(on_line(UNSIGNED))
            };
        };
        let same = match row.text(column).unwrap_or_default().to_lowercase().as_str() {
            "yes" | "y" | "true" | "t" | "same" | "1" | "+1" | "1.0" => true,
            "no" | "n" | "false" | "f" | "opposite" | "0" | "-1" | "0.0" => false,
            _ => return Err(self.refusal(row, column, "it must be yes or no")),
        };
        // Positive numbers may have been stripped of their signs, but a minus sign means what it says.
        if signed && z.min(repeat_z) < 0.0 && z * repeat_z != 0.0 && same != (z * repeat_z > 0.0) {
            return Err(self.refusal(
                row,
                column,
                "it disagrees with the signs of the two results",
            ));
        }
        // A P value rounded to 1 still has the direction that was given for it.
        let strength = repeat_z.abs().max(f64::MIN_POSITIVE);
        Ok(([z.abs(), if same { strength } else { -strength }, size], repeat.bound()))
    }

    /// The row's cluster. In a column `id`, a name such as `smith2010#2` counts up to the `#`.
    pub(super) fn cluster(&self, row: Row) -> Option<String> {
        let (column, text) = (self.cluster?, row.text(self.cluster?)?);
        let numbered = text.rsplit_once('#').filter(|(stem, _)| !stem.is_empty());
        let stem = numbered.filter(|_| ID.contains(&key(&self.header[column]).as_str()));
        Some(stem.map_or(&*text, |(stem, _)| stem).to_owned())
    }

    /// The row's group, if the table has groups.
    pub(super) fn group(&self, row: Row) -> Option<String> {
        self.group.map(|column| row.text(column).unwrap_or("(none)".into()).into_owned())
    }

    fn size_columns(&self) -> Vec<usize> {
        match self.size {
            Size::Given(column) => vec![column],
            Size::StandardErrors => {
                let spread = |study: &Study| {
                    let used = study.used();
                    used[usize::from(used.len() > 1)..].to_vec()
                };
                [spread(&self.original), spread(&self.repeat)].concat()
            }
            Size::SampleSizes(columns) | Size::DegreesOfFreedom(columns) => columns.into(),
            Size::Same => Vec::new(),
        }
    }

    fn positive(&self, row: Row, column: usize) -> Result<f64> {
        let number =
            row.number(column)?.ok_or_else(|| self.refusal(row, column, "it is missing"))?;
        if number > 0.0 { Ok(number) } else { Err(self.refusal(row, column, "it must be above 0")) }
    }

    fn refusal(&self, row: Row, column: usize, cause: &str) -> Error {
        refusal(row, &self.header[column], cause)
    }
}

fn relative_precision(original: &Evidence, repeat: &Evidence) -> Option<f64> {
    let is_alike = original.quantity().scale == repeat.quantity().scale;
    Some((original.se()? / repeat.se()?).powi(2)).filter(|_| is_alike)
}

impl Size {
    fn find(table: &Table, [original, repeat]: [&Source; 2]) -> Result<Self> {
        let sizes = original.size_column().zip(repeat.size_column());
        Ok(match (table.column(RELATIVE_SIZE)?, sizes) {
            (Some(column), _) => Self::Given(column),
            _ if !original.is_test() && !repeat.is_test() => Self::StandardErrors,
            (_, Some(columns)) => Self::SampleSizes(columns.into()),
            _ => (original.df_column().zip(repeat.df_column()))
                .map_or(Self::Same, |columns| Self::DegreesOfFreedom(columns.into())),
        })
    }
}
