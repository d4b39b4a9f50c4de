//! The user's word on what a column holds.

use std::str::FromStr;

use repliq_core::reported::Measure;
use repliq_core::{Error, Result};
use repliq_sheets::key;

use crate::header::listed;
use crate::{Role, names};

/// A column and what it holds, written `p=Original P value` or `hr=3`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assignment {
    pub(crate) role: Role,
    /// What an estimate measures, if the role was given by a name such as `difference`.
    pub(crate) measure: Option<Measure>,
    column: String,
}

impl Assignment {
    /// Gives `role` to the column with this name, or this number from 1.
    pub fn new(role: &str, column: impl Into<String>) -> Result<Self> {
        let measure = Some(names::measure(role)).filter(|&measure| measure != Measure::Unnamed);
        let role = role.parse()?;
        let is_estimate = matches!(role, Role::Estimate | Role::Ratio);
        Ok(Self { role, measure: measure.filter(|_| is_estimate), column: column.into() })
    }

    pub(crate) fn is_called(&self, title: &str) -> bool {
        title.contains(char::is_alphabetic) && key(title) == key(&self.column)
    }

    /// The column with this name exactly, or else in any case and punctuation, or else this number.
    pub(crate) fn find(&self, titles: &[String]) -> Result<usize> {
        let wanted = self.column.trim();
        let matching = |test: &dyn Fn(&str) -> bool| -> Vec<_> {
            (0..titles.len()).filter(|&column| test(&titles[column])).collect()
        };
        let exact = matching(&|title| title.trim() == wanted);
        let found = if exact.is_empty() { matching(&|title| self.is_called(title)) } else { exact };
        let refusal = match (&found[..], wanted.parse()) {
            (&[only], _) => return Ok(only),
            ([], Ok(number)) if (1..=titles.len()).contains(&number) => return Ok(number - 1),
            ([], _) => Error::unreadable(format!("the table has no column `{wanted}`")).help(
                format!("its columns are {}", listed(titles.iter().map(|title| title.trim()))),
            ),
            ([first, second, ..], _) => Error::ambiguous(format!(
                "columns {} and {} are both `{wanted}`",
                first + 1,
                second + 1
            ))
            .help("give the column's number in place of its name"),
        };
        Err(refusal.field("column"))
    }
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (role, column) = text.split_once('=').ok_or_else(|| {
            Error::incomplete(format!("`{text}` does not say what the column holds"))
                .help(format!("write it as \"p={text}\", or with z, estimate, se or result"))
                .field("column")
        })?;
        Self::new(role, column)
    }
}
