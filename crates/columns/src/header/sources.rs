//! Gathers a family's columns into sources.

use repliq_core::Result;
use repliq_core::reported::Measure;
use repliq_sheets::key;

use super::Header;
use crate::form::{Form, RECIPES};
use crate::{Role, Source};

impl Header<'_> {
    pub(super) fn sources(
        &self,
        family: &str,
        wanted: impl Fn(&[Role]) -> bool,
    ) -> Result<Vec<Source>> {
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
            roles.extend([Statistic, Z, P]);
        }
        roles.into_iter().filter_map(|role| self.extra(family, role)).collect()
    }
}
