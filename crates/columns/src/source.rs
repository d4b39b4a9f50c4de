//! One set of columns that gives a result.

use repliq_core::reported::Measure;
use repliq_sheets::{Block, Cell, Decimal, key};

use crate::form::Form;
use crate::scale::Spread;
use crate::{Role, names};

/// Columns that together give a result.
#[derive(Debug, Clone)]
pub struct Source {
    pub(crate) form: Form,
    pub(crate) columns: Vec<(Role, usize)>,
    pub(crate) extras: Vec<(Role, usize)>,
    /// Columns that only show how its estimate is to be read.
    clues: Vec<(Role, usize)>,
    /// The names of the columns, the extras and the clues.
    titles: Vec<String>,
    /// What the estimate's name says that it measures.
    pub(crate) measure: Measure,
    /// The confidence level in per cent, if a name or the user gives it.
    pub(crate) level: Option<f64>,
    /// What most of its SEs are the spread of, if not all are as usual.
    pub(crate) habit: Option<Spread>,
}

/// One row of a block.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub block: &'a Block,
    pub index: usize,
    pub decimal: Decimal,
}

impl<'a> Row<'a> {
    pub fn cell(self, column: usize) -> Cell<'a> {
        self.block.cell(self.index, column)
    }

    /// A cell, unless it is missing or marks a reference level or a result that was not estimable.
    pub fn filled(self, column: usize) -> Option<Cell<'a>> {
        const NO_RESULT: &str = "ne notestimable notreported ref reference referent 1ref 10ref 100ref \
            1reference 10reference 100reference 0ref 0reference";
        let cell = self.cell(column);
        let is_mark = matches!(cell, Cell::Text(_)) && {
            let text = cell.to_text();
            text.len() < 20 && text.contains(['e', 'E']) && names::has(NO_RESULT, &key(&text))
        };
        (!is_mark && !cell.is_missing()).then_some(cell)
    }
}

impl Source {
    pub(crate) fn new(
        form: Form,
        columns: Vec<(Role, usize)>,
        extras: Vec<(Role, usize)>,
        header: &[String],
        stated: Option<Measure>,
    ) -> Self {
        let title = |&(_, column): &(Role, usize)| match header[column].trim() {
            "" => format!("column {}", column + 1),
            title => title.to_owned(),
        };
        let titles: Vec<_> = columns.iter().chain(&extras).map(title).collect();
        let level = titles[..columns.len()].iter().find_map(|title| names::level(title));
        let mut source = Self {
            form,
            columns,
            extras,
            clues: Vec::new(),
            titles,
            measure: Measure::Unnamed,
            level,
            habit: None,
        };
        source.measure = source.named_measure(stated);
        source
    }

    pub(crate) fn add_clue(&mut self, role: Role, column: usize, title: &str) {
        if matches!(role, Role::Lower | Role::Upper | Role::Interval) {
            self.level = self.level.or(names::level(title));
        }
        self.clues.push((role, column));
        self.titles.push(title.trim().to_owned());
    }

    /// The names of its columns, such as `beta + se`.
    pub fn label(&self) -> String {
        let used = self.roles().zip(&self.titles).enumerate();
        let used =
            used.filter(|(at, ((role, _), _))| *at < self.columns.len() || *role == Role::Df);
        let mut used: Vec<_> = used.map(|(_, ((_, column), title))| (column, title)).collect();
        used.dedup();
        used.iter().map(|(_, title)| title.as_str()).collect::<Vec<_>>().join(" + ")
    }

    /// How its columns are read, such as `ratio, se of its logarithm`.
    pub fn meaning(&self) -> String {
        let spread = self.habit.unwrap_or(Spread::possible(self.measure)[0]);
        let meaning = |&(role, _): &(Role, usize)| match role {
            Role::P if self.column(Role::Alternative).is_some() => {
                format!("P, with the sides of each row's `{}`", self.title(Role::Alternative))
            }
            Role::P => "two-sided P".into(),
            Role::OneSidedP => "one-sided P".into(),
            Role::NegLog10P | Role::Log10P => "base-10 logarithm of a two-sided P".into(),
            Role::Estimate if spread != Spread::Linear => "ratio".into(),
            Role::Se if spread == Spread::Logarithm => "SE of its logarithm".into(),
            Role::Se if spread == Spread::Linear => "SE".into(),
            Role::Se | Role::RatioSe => "SE of the ratio itself".into(),
            Role::Lower | Role::Upper | Role::Interval if self.column(Role::Level).is_some() => {
                format!("{role} at each row's `{}`", self.title(Role::Level))
            }
            Role::Lower | Role::Upper => format!("{role} {}% limit", self.level.unwrap_or(95.0)),
            Role::Interval => format!("{}% interval", self.level.unwrap_or(95.0)),
            Role::Result => "result as printed".into(),
            role => role.to_string(),
        };
        let meanings = self.columns.iter().map(meaning).collect::<Vec<String>>().join(", ");
        let is_checked = self.form == Form::WithError && self.has_limits();
        meanings + if is_checked { ", unless the limits disagree" } else { "" }
    }

    /// The columns that a row must fill, with the estimate or statistic first.
    pub fn required(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().map(|&(_, column)| column)
    }

    /// Whether it is a test statistic or a P value, and gives no standard error.
    pub fn is_test(&self) -> bool {
        self.form.is_test()
    }

    /// The column that shows the direction of its result, if one does.
    pub fn sign_column(&self) -> Option<usize> {
        let (lead, column) = self.columns[0];
        let has_sign = !self.is_test() || matches!(lead, Role::Z | Role::T);
        if has_sign { Some(column) } else { self.column(self.estimate_role()?) }
    }

    /// The column of sample sizes that goes with it.
    pub fn size_column(&self) -> Option<usize> {
        self.column(Role::N)
    }

    /// The column of degrees of freedom that goes with its t or F.
    pub fn df_column(&self) -> Option<usize> {
        let is_of_sample = matches!(self.columns[0].0, Role::T | Role::F);
        self.columns.last().filter(|_| is_of_sample).map(|&(_, column)| column)
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = (Role, usize)> {
        self.columns.iter().chain(&self.extras).chain(&self.clues).copied()
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.column(Role::Lower).or(self.column(Role::Interval)).is_some()
    }

    pub(crate) fn column(&self, wanted: Role) -> Option<usize> {
        self.roles().find(|&(role, _)| role == wanted).map(|(_, column)| column)
    }

    /// Which of a cell's two numbers has this role, if its column has two roles.
    pub(crate) fn part(&self, role: Role) -> Option<usize> {
        let mut shared = self.columns.windows(2).filter(|pair| pair[0].1 == pair[1].1);
        shared.find_map(|pair| pair.iter().position(|own| own.0 == role))
    }

    pub(crate) fn title(&self, wanted: Role) -> &str {
        self.roles().position(|(role, _)| role == wanted).map_or("", |at| &self.titles[at])
    }

    /// The role of the column that holds its estimate, or a result with one in it.
    pub(crate) fn estimate_role(&self) -> Option<Role> {
        let mut roles = self.roles().map(|(role, _)| role);
        roles.find(|role| {
            matches!(role, Role::Estimate | Role::Ratio | Role::D | Role::Mean | Role::Result)
        })
    }

    fn named_measure(&self, stated: Option<Measure>) -> Measure {
        let Some(role) = self.estimate_role() else { return Measure::Unnamed };
        let named = stated.unwrap_or_else(|| names::measure(self.title(role)));
        match role {
            Role::D => Measure::StandardisedDifference,
            Role::Mean => Measure::Mean,
            Role::Ratio if !named.is_ratio() => Measure::Ratio,
            Role::Estimate if named.is_ratio() => Measure::Difference,
            _ => named,
        }
    }

    /// Whether a column says, row by row, what the estimate measures.
    pub(crate) fn measure_varies(&self) -> bool {
        self.measure == Measure::Unnamed && self.column(Role::Measure).is_some()
    }

    /// Whether a row has something in each of its columns.
    pub(crate) fn is_filled(&self, row: Row<'_>) -> bool {
        self.columns.iter().all(|&(_, column)| row.filled(column).is_some())
    }
}
