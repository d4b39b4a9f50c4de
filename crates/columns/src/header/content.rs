//! Corrects what names say by what the cells hold.

use repliq_sheets::{Block, Cell, Decimal, RowKind, key};

use crate::Role;
use crate::estimate::interval_in;
use crate::names::{self, Name};

/// How many filled cells of a column are looked at.
const SAMPLED_CELLS: usize = 24;

/// `effect` may hold words, and a column of any name may hold printed results.
pub(super) fn correct(names: &mut [Option<Name>], titles: &[String], sample: &Block) {
    name_limits(names, titles, sample);
    let mut unnamed = Vec::new();
    for (column, (name, title)) in names.iter_mut().zip(titles).enumerate() {
        let role = name.as_ref().map(|name| name.role);
        let is_sure = name.as_ref().is_some_and(|name| !name.weak && name.family.is_empty());
        if matches!(role, Some(Role::Measure | Role::RelativeSize | Role::Alternative))
            || names::is_adjusted_p(title)
            || is_sure && role.is_some_and(names::is_p)
        {
            continue;
        }
        let cells = filled(sample, column);
        if matches!(role, Some(Role::Level | Role::Interval)) {
            // `level` may be a dose or a factor's, and `CI` may be the level alone.
            let levels = cells.iter().filter_map(|cell| names::level_in_cell(&cell.to_text()));
            if 2 * levels.filter(|&level| level >= 80.0).count() > cells.len() {
                name.iter_mut().for_each(|name| name.role = Role::Level);
                continue;
            } else if role == Some(Role::Level) {
                name.take_if(|_| !is_sure && !cells.is_empty());
                continue;
            } else if cells.iter().any(|cell| interval_in(&cell.to_text()).is_some()) {
                continue;
            }
        }
        let printed = cells.iter().filter(|&&cell| is_printed_result(cell)).count();
        if 2 * printed > cells.len() && !role.is_some_and(names::is_p) {
            let family = name.take().map(|name| name.family);
            unnamed.extend(family.is_none().then_some(column));
            *name = Some(Name {
                family: family.unwrap_or_else(|| key(title)),
                weak: !is_sure,
                ..Role::Result.into()
            });
        } else if role.is_some_and(|role| {
            !cells.is_empty() && !cells.iter().any(|&cell| could_be(role, cell))
        }) {
            *name = None;
        }
    }
    // With no rival, it belongs with the columns that have the usual names.
    if let [only] = unnamed[..]
        && names.iter().flatten().filter(|name| name.role == Role::Result).count() == 1
    {
        names[only].iter_mut().for_each(|name| name.family.clear());
    }
}

/// Names the limits of an estimate by their place and their numbers, under a name with a level in
/// it: one in another language, or one that spans both columns.
fn name_limits(names: &mut [Option<Name>], titles: &[String], sample: &Block) {
    for at in 0..names.len().saturating_sub(2) {
        let role = |column: usize| names[column].as_ref().map(|name| name.role);
        let are_unnamed =
            [1, 2].iter().all(|step| matches!(role(at + step), None | Some(Role::Interval)));
        let has_level = role(at + 1).is_some() || names::level(&titles[at + 1]).is_some();
        if !matches!(role(at), Some(Role::Estimate | Role::Ratio | Role::D))
            || !are_unnamed
            || !has_level
        {
            continue;
        }
        let number = |row, column| {
            let cell = sample.cell(row, column);
            Decimal::Unknown.for_small(cell).number(cell).ok()?
        };
        let brackets =
            |row| Some((number(row, at + 1)?..=number(row, at + 2)?).contains(&number(row, at)?));
        let rows: Vec<_> = (0..sample.len().min(SAMPLED_CELLS)).filter_map(brackets).collect();
        if 4 * rows.iter().filter(|&&brackets| brackets).count() > 3 * rows.len() {
            for (step, role) in [(1, Role::Lower), (2, Role::Upper)] {
                names[at + step] = names[at].clone().map(|name| Name { role, weak: true, ..name });
            }
        }
    }
}

/// A column's first few cells that have something in them.
pub(super) fn filled(sample: &Block, column: usize) -> Vec<Cell<'_>> {
    let rows = (0..sample.len()).filter(|&row| sample.kind(row).is_data());
    let cells = rows.map(|row| sample.cell(row, column)).filter(|cell| !cell.is_missing());
    cells.take(SAMPLED_CELLS).collect()
}

fn could_be(role: Role, cell: Cell<'_>) -> bool {
    match role {
        // A column called `sig` may be one of flags.
        Role::P => {
            cell.to_text().contains(['.', ',', '<', '>', 'e', 'E'])
                && cell.to_text().contains(char::is_numeric)
        }
        Role::Result => repliq_grammar::parse(&cell.to_text()).is_ok(),
        _ => cell.to_text().contains(char::is_numeric) || cell.to_text().parse::<f64>().is_ok(),
    }
}

/// A date can pass for a count, and a code such as `p53` for a P value, so more is asked.
fn is_printed_result(cell: Cell<'_>) -> bool {
    let text = cell.to_text();
    let is_spelled_out =
        text.contains(char::is_alphabetic) && text.trim().contains([' ', '=', '<', '>', '(']);
    is_spelled_out
        && repliq_grammar::parse(&text).is_ok_and(|result| {
            let is_bare = |effect: &_| match effect {
                repliq_core::reported::Effect::Estimate(own) => {
                    own.se.is_none() && own.interval.is_none()
                }
                _ => false,
            };
            result.test.is_some()
                || result.p.is_some()
                || !result.effect.as_ref().is_none_or(is_bare)
        })
}

/// Whether the last column holds words or nothing in many rows, or is left out as a habit.
pub(crate) fn last_cell_is_optional(sample: &Block, width: usize) -> bool {
    let count = |test: &dyn Fn(usize) -> bool| (0..sample.len()).filter(|&row| test(row)).count();
    let short = count(&|row| matches!(sample.kind(row), RowKind::Short(_)));
    let has_no_number = |row| !sample.cell(row, width - 1).to_text().contains(char::is_numeric);
    let optional = count(&|row| sample.kind(row) == RowKind::Data && has_no_number(row));
    short > 2 && 10 * short > sample.len() || 10 * optional > sample.len()
}
