//! Decides which columns hold a table's results.

mod arms;
mod content;
mod quantity;
mod refusals;
mod sources;

use std::collections::HashMap;

use repliq_core::Result;
use repliq_sheets::{Block, key};

pub(crate) use content::last_cell_is_optional;
pub(crate) use refusals::listed;

use self::arms::Arms;
use crate::form::RECIPES;
use crate::names::{self, Name};
use crate::{Assignment, Role, Source};

/// A header, with what each name says and what the user has said.
pub(crate) struct Header<'a> {
    pub titles: &'a [String],
    names: Vec<Option<Name>>,
    /// The columns of each family.
    families: HashMap<String, Vec<usize>>,
    arms: Arms,
    assigned: Vec<(&'a Assignment, usize)>,
}

impl<'a> Header<'a> {
    pub fn new(
        titles: &'a [String],
        sample: Option<&Block>,
        given: &'a [Assignment],
    ) -> Result<Self> {
        Self::part(titles, titles, sample, given)
    }

    /// Goes by `titles` in place of the names that are `shown`, and leaves out the columns with none.
    pub fn part(
        shown: &'a [String],
        titles: &[String],
        sample: Option<&Block>,
        given: &'a [Assignment],
    ) -> Result<Self> {
        let keys: Vec<_> = titles.iter().map(|title| key(title)).collect();
        let has = |wanted| keys.iter().any(|key| key == wanted);
        let recognise = |(title, key): (&String, &String)| match key.as_str() {
            "z" if has("x") && has("y") => None,
            "pt" | "pz" if !title.contains('>') => None,
            "ci" if has("ai") => Some(Role::Events2.into()),
            // SAIGE's is a score, which `var` is the variance of.
            "tstat" if has("var") => Some(Role::Statistic.into()),
            _ => names::recognise(title),
        };
        let mut names: Vec<_> = titles.iter().zip(&keys).map(recognise).collect();
        let arms = Arms::new(titles, &names, sample);
        if let Some(sample) = sample {
            content::correct(&mut names, titles, sample);
        }
        // Beside `B`, as in SPSS, `Beta` is standardised, and the SE is not its own.
        let is_b = |(name, key): (&Option<Name>, &String)| name.is_some() && key == "b";
        if names.iter().zip(&keys).any(is_b) {
            let betas = names.iter_mut().zip(&keys).filter(|(_, key)| names::has("beta β", key));
            betas.for_each(|(name, _)| *name = None);
        }
        arms.pair(titles, &mut names);
        for (name, (plain, title)) in names.iter_mut().zip(titles.iter().zip(shown)) {
            name.take_if(|_| plain.is_empty() && !title.is_empty());
        }
        let mut families: HashMap<_, Vec<_>> = HashMap::new();
        for (column, name) in names.iter().enumerate() {
            name.iter()
                .for_each(|name| families.entry(name.family.clone()).or_default().push(column));
        }
        let assigned = given.iter().map(|given| Ok((given, given.find(titles)?)));
        Ok(Self {
            titles: shown,
            names,
            families,
            arms,
            assigned: assigned.collect::<Result<_>>()?,
        })
    }

    /// The family of columns that is meant, and its sources.
    pub fn choose(&self) -> Result<(&str, Vec<Source>)> {
        let named = self.assigned.iter().map(|&(given, column)| (given.role, column));
        let named: Vec<_> = named.filter(|(role, _)| role.is_essential()).collect();
        if !named.is_empty() {
            return self.choose_named(&named);
        }
        let family = match self.complete_families()[..] {
            _ if self.is_complete("") => "",
            [only] => only,
            [] => return Err(self.nothing_usable()),
            ref several => return Err(self.several_families(several)),
        };
        let mut sources = self.sources(family, |_| true)?;
        let objection = |source: &Source| self.arms.objection(source, self.titles);
        if let Some(error) = objection(&sources[0]) {
            return Err(error);
        }
        // Beside a comparison, one group's figures only describe the study.
        let is_single = |source: &Source| matches!(source.columns[0].0, Role::Mean | Role::Events);
        let compares = sources.iter().any(|source| !source.is_test() && !is_single(source));
        sources.retain(|source| objection(source).is_none() && !(compares && is_single(source)));
        Ok((family, sources))
    }

    /// Only the sources that have a named column in them, completed from that column's family.
    fn choose_named(&self, named: &[(Role, usize)]) -> Result<(&str, Vec<Source>)> {
        let own = self.names[named[0].1].as_ref().map_or("", |name| &name.family);
        let is_named = |roles: &[Role]| named.iter().any(|(role, _)| roles.contains(role));
        let mut sources = self.sources(own, is_named)?;
        let is_alone = self
            .names
            .iter()
            .flatten()
            .all(|name| name.role != named[0].0 || !name.family.is_empty());
        if sources.is_empty() && is_alone {
            sources = self.sources("", is_named)?;
        }
        let is_used = |role| sources.iter().any(|source| source.column(role).is_some());
        match named.iter().find(|&&(role, _)| !is_used(role)) {
            Some(&(role, column)) => Err(self.lacking(role, column)),
            None => Ok((own, sources)),
        }
    }

    /// Whether any family has a whole source.
    pub fn has_results(&self) -> bool {
        !self.complete_families().is_empty()
    }

    /// Whether the user has named one of the columns that a source needs.
    pub fn has_named(&self, source: &Source) -> bool {
        self.assigned.iter().any(|&(_, named)| source.required().any(|column| column == named))
    }

    /// Whether any column has this role.
    pub fn has(&self, family: &str, role: Role) -> bool {
        !self.candidates(family, role).is_empty()
    }

    /// The column that has a role; several are refused.
    pub fn column(&self, family: &str, role: Role) -> Result<Option<usize>> {
        match self.candidates(family, role)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            ref several => Err(self.several_columns(role, several)),
        }
    }

    fn candidates(&self, family: &str, role: Role) -> Vec<usize> {
        if let Some(&(_, column)) = self.assigned.iter().rfind(|(given, _)| given.role == role) {
            return vec![column];
        }
        let is_free = |&&column: &&usize| self.assigned.iter().all(|given| given.1 != column);
        let free = self.families.get(family).into_iter().flatten().filter(is_free);
        let named = free.filter_map(|&column| Some((self.names[column].as_ref()?, column)));
        let found: Vec<_> =
            named.filter(|(name, _)| name.role == role || name.second == Some(role)).collect();
        let weak = found.iter().all(|(name, _)| name.weak);
        let found = found.into_iter().filter(|(name, _)| name.weak == weak);
        let found: Vec<_> = found.map(|(_, column)| column).collect();
        self.beside_named(&found)
            .or_else(|| self.own_limit(family, role, &found))
            .map_or(found, |only| vec![only])
    }

    /// Of the limits of both a coefficient and its ratio, the one that goes with the estimate used.
    fn own_limit(&self, family: &str, role: Role, columns: &[usize]) -> Option<usize> {
        let (Role::Lower | Role::Upper, &[first, second]) = (role, columns) else { return None };
        let is_ratio = |column: usize| names::measure(&self.titles[column]).is_ratio();
        let wants_ratio = self.has(family, Role::Ratio)
            && self.assigned.iter().all(|(given, _)| given.role != Role::Estimate);
        (is_ratio(first) != is_ratio(second))
            .then(|| if is_ratio(first) == wants_ratio { first } else { second })
    }

    /// Where several models have the same names, the one of `columns` that goes with a named column.
    fn beside_named(&self, columns: &[usize]) -> Option<usize> {
        let &(_, named) = self.assigned.first().filter(|_| columns.len() > 1)?;
        let twins = (0..self.titles.len()).filter(|&at| self.titles[at] == self.titles[named]);
        let place = twins.clone().position(|at| at == named)?;
        (twins.count() == columns.len()).then(|| columns[place])
    }

    fn named(&self) -> impl Iterator<Item = (&Name, usize)> {
        self.names.iter().zip(0..).filter_map(|(name, column)| Some((name.as_ref()?, column)))
    }

    fn complete_families(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let leads = |role| RECIPES.iter().flat_map(|(_, sets)| *sets).any(|roles| roles[0] == role);
        let families =
            self.named().filter(|(name, _)| leads(name.role)).map(|(name, _)| name.family.as_str());
        families
            .filter(|family| seen.insert(*family) && self.is_complete(family))
            .take(refusals::MOST_LISTED + 1)
            .collect()
    }

    fn is_complete(&self, family: &str) -> bool {
        RECIPES.iter().any(|(_, sets)| self.first_filled(family, sets).is_some())
    }

    fn first_filled(&self, family: &str, sets: &[&'static [Role]]) -> Option<&'static [Role]> {
        sets.iter().copied().find(|roles| roles.iter().all(|&role| self.has(family, role)))
    }
}
