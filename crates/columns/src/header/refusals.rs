//! Why a header will not do, and how to name the columns that will.

use repliq_core::Error;

use super::Header;
use crate::form::RECIPES;
use crate::{Role, names};

pub(super) const MOST_LISTED: usize = 24;

impl Header<'_> {
    pub(super) fn several_columns(&self, role: Role, columns: &[usize]) -> Error {
        let mut titles = listed(columns.iter().map(|&column| self.titles[column].trim()));
        let first = if self.titles[columns[0]] == self.titles[columns[1]] {
            titles += &format!(
                " (columns {})",
                listed(columns.iter().map(|column| column + 1)).replace('`', "")
            );
            format!("{role}={}", columns[0] + 1)
        } else {
            self.naming(role, columns[0])
        };
        Error::ambiguous(format!("more than one column could be {role}: {titles}"))
            .help(format!("name one, as in --column \"{first}\""))
    }

    pub(super) fn several_families(&self, families: &[&str]) -> Error {
        // A P value or a printed result is the shortest way to name a family.
        let naming = |family: &&str| {
            let filled = RECIPES.iter().filter_map(|(_, sets)| self.first_filled(family, sets));
            let role = filled.min_by_key(|roles| roles.len())?[0];
            Some(self.naming(role, self.candidates(family, role)[0]))
        };
        let namings: Vec<_> = families.iter().filter_map(naming).collect();
        let help = || format!("name the columns to use, as in --column \"{}\"", namings[0]);
        Error::ambiguous(format!("the table holds several sets of results: {}", listed(&namings)))
            .help(self.arms.unpaired(self.titles).unwrap_or_else(help))
    }

    pub(super) fn lacking(&self, role: Role, column: usize) -> Error {
        let family = self.names[column].as_ref().map_or("", |name| &name.family);
        let missing = |roles: &&[Role]| -> Vec<_> {
            let others = roles.iter().filter(|&&other| other != role && !self.has(family, other));
            others.map(|other| other.name()).collect()
        };
        let sets = RECIPES.iter().flat_map(|(_, sets)| *sets).filter(|roles| roles.contains(&role));
        let nearest = sets.map(missing).filter(|others| !others.is_empty()).min_by_key(Vec::len);
        let others = nearest.unwrap_or(vec![Role::P.name()]);
        let mut help = others
            .iter()
            .fold("add".to_owned(), |help, other| format!("{help} --column {other}=NAME"));
        if matches!(role, Role::T | Role::Statistic) {
            help += &format!(
                ", or use --column \"{}\" for a normal deviate",
                self.naming(Role::Z, column)
            );
        }
        let title = self.titles[column].trim();
        Error::incomplete(format!(
            "the column `{title}` is no result without {}",
            others.join(" and ")
        ))
        .help(help)
    }

    pub(super) fn nothing_usable(&self) -> Error {
        if let Some(help) = self.arms.unpaired(self.titles) {
            return Error::ambiguous(
                "the names do not show which arm is the control, or what its numbers are",
            )
            .help(help);
        }
        if let Some(title) = self.titles.iter().find(|title| names::is_adjusted_p(title)) {
            let cause =
                format!("`{}` is an adjusted P value, and the test's own is needed", title.trim());
            return Error::incomplete(cause)
                .help("give the unadjusted P value, or the estimate and its SE");
        }
        if let Some((name, column)) =
            self.named().find(|(name, _)| !name.weak && name.role.is_essential())
        {
            return self.lacking(name.role, column);
        }
        if self.titles.iter().all(String::is_empty) {
            return Error::incomplete(
                "the table has no header, so its columns could hold anything",
            )
            .help("add a first line such as `p`, or use --column p=1");
        }
        let titles = listed(self.titles.iter().map(|title| title.trim()));
        Error::incomplete(format!("none of the columns is known to hold results: {titles}"))
            .help("name one, as in --column p=NAME, --column z=NAME or --column result=NAME")
    }

    fn naming(&self, role: Role, column: usize) -> String {
        format!("{role}={}", self.titles[column].trim())
    }
}

pub(crate) fn listed(items: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(MOST_LISTED).map(|item| format!("`{item}`")).collect();
    shown.join(", ") + items.next().map_or("", |_| " and more")
}
