//! What a caller knows about a table before it is opened.

use crate::{Decimal, Separator};

type Test<'a, T> = Box<dyn Fn(&T) -> bool + 'a>;

/// What the caller expects. Known names are the best guide to the separator, header and sheet.
pub struct Hints<'a> {
    /// Whether a column name is one that the caller knows.
    pub knows: Test<'a, str>,
    /// Whether a sheet with this header is of use. By default, one known name makes it so.
    pub suits: Option<Test<'a, [String]>>,
    /// The sheet of a workbook, by its name or its number from 1.
    pub sheet: Option<&'a str>,
    /// The separator, if the user has named it.
    pub separator: Option<Separator>,
    /// The decimal mark, if the user has named it.
    pub decimal: Option<Decimal>,
}

impl<'a> Hints<'a> {
    /// Expects some of these names, in any letter case and punctuation.
    pub fn columns(names: &[&str]) -> Self {
        let keys: Vec<_> = names.iter().map(|name| key(name)).collect();
        Self { knows: Box::new(move |name| keys.contains(&key(name))), ..Self::default() }
    }

    /// Chooses a workbook's sheet.
    #[must_use]
    pub fn sheet(self, sheet: Option<&'a str>) -> Self {
        Self { sheet, ..self }
    }

    pub(crate) fn is_suited_by(&self, header: &[String]) -> bool {
        match &self.suits {
            Some(suits) => suits(header),
            None => header.iter().any(|name| (self.knows)(name)),
        }
    }
}

impl Default for Hints<'_> {
    fn default() -> Self {
        Self {
            knows: Box::new(|_| false),
            suits: None,
            sheet: None,
            separator: None,
            decimal: None,
        }
    }
}

/// A name without its letter case or punctuation: `Std. Error` is `stderror`.
pub fn key(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
