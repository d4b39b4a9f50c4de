//! Decides which columns hold a table's results.

mod arms;
mod content;
mod refusals;

use repliq_core::Result;
use repliq_core::reported::Measure;
use repliq_sheets::{Block, key};

pub(crate) use content::last_cell_is_optional;
pub(crate) use refusals::listed;

use self::arms::Arms;
use crate::form::{Form, RECIPES};
use crate::names::{self, Name};
use crate::{Assignment, Role, Source};

/// A header, with what each name says and what the user has said.
pub(crate) struct Header<'a> {
    pub titles: &'a [String],
    names: Vec<Option<Name>>,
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
            "ci" if has("ai") => {
                Some(Name { role: Role::Events2, family: String::new(), weak: false })
            }
            _ => names::recognise(title),
        };
        let mut names: Vec<_> = titles.iter().zip(&keys).map(recognise).collect();
        let arms = Arms::new(titles, &names, sample);
        arms.pair(&mut names);
        if let Some(sample) = sample {
            content::correct(&mut names, titles, sample);
        }
        for (name, (plain, title)) in names.iter_mut().zip(titles.iter().zip(shown)) {
            name.take_if(|_| plain.is_empty() && !title.is_empty());
        }
        let assigned = given.iter().map(|given| Ok((given, given.find(titles)?)));
        Ok(Self { titles: shown, names, arms, assigned: assigned.collect::<Result<_>>()? })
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
        let free =
            self.named().filter(|(_, column)| self.assigned.iter().all(|given| given.1 != *column));
        let found: Vec<_> =
            free.filter(|(name, _)| name.role == role && name.family == family).collect();
        let weak = found.iter().all(|(name, _)| name.weak);
        found.into_iter().filter(|(name, _)| name.weak == weak).map(|(_, column)| column).collect()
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

    fn sources(&self, family: &str, wanted: impl Fn(&[Role]) -> bool) -> Result<Vec<Source>> {
        let mut sources = Vec::new();
        for &(form, sets) in RECIPES {
            let sets: Vec<_> = sets.iter().copied().filter(|roles| wanted(roles)).collect();
            if let Some(roles) = self.first_filled(family, &sets) {
                sources.push(self.source(family, form, roles)?);
            }
        }
        Ok(sources)
    }

    fn source(&self, family: &str, form: Form, roles: &[Role]) -> Result<Source> {
        let mut columns = Vec::new();
        for &role in roles {
            columns.extend(self.column(family, role)?.map(|column| (role, column)));
        }
        // Degrees of freedom beside χ² are its own, and an extra that is in doubt is not used.
        let extras = form
            .extras()
            .iter()
            .filter(|&&role| role != Role::Df || !self.has(family, Role::ChiSquare));
        let extras = extras.filter_map(|&role| self.extra(family, role)).collect();
        let stated = self.assigned.iter().find_map(|(given, _)| given.measure);
        let mut source = Source::new(form, columns, extras, self.titles, stated);
        // metafor drops the variance when it turns `yi` into a ratio.
        let has_error = self.has(family, Role::Se) || self.has(family, Role::Variance);
        if stated.is_none() && !has_error && key(source.title(Role::Estimate)) == "yi" {
            source.measure = Measure::Unnamed;
        }
        for (role, column) in self.clues(family, &source) {
            source.add_clue(role, column, &self.titles[column]);
        }
        Ok(source)
    }

    /// One column of measures or of levels serves every family.
    fn extra(&self, family: &str, role: Role) -> Option<(Role, usize)> {
        let is_shared = matches!(role, Role::Measure | Role::Level) && !self.has(family, role);
        Some((role, self.column(if is_shared { "" } else { family }, role).ok()??))
    }

    /// The columns that a source's estimate is checked against.
    fn clues(&self, family: &str, source: &Source) -> Vec<(Role, usize)> {
        use Role::{
            D, Estimate, Interval, Level, Lower, P, Ratio, Se, Statistic, Upper, Variance, Z,
        };
        let Some(role @ (Estimate | Ratio | D)) = source.estimate_role() else { return Vec::new() };
        let has = |role| self.has(family, role);
        // In `beta, se, OR, lower, upper`, the limits are the ratio's and the SE is not.
        let first = |roles: [Role; 3]| roles.into_iter().find(|&role| has(role)) == Some(role);
        let mut roles = Vec::new();
        if first([Estimate, D, Ratio]) && (has(Se) || has(Variance)) {
            roles.push(if has(Se) { Se } else { Variance });
        }
        if first([Ratio, Estimate, D]) && (has(Lower) && has(Upper) || has(Interval)) {
            roles.extend([Lower, Upper, Interval, Level]);
        }
        if source.measure == Measure::Unnamed || role == Ratio {
            roles.extend([Statistic, Z]);
        }
        if source.measure == Measure::Unnamed {
            roles.extend(roles.contains(&Level).then_some(P));
        }
        roles.into_iter().filter_map(|role| self.extra(family, role)).collect()
    }
}
