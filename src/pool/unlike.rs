//! Rows whose other columns show that they are not independent studies of one effect.

use std::collections::{HashMap, HashSet};

use repliq_core::{Error, Result};
use repliq_sheets::{Row, Table, key};

const VARIANTS: &[&str] = &["snp", "rsid", "markername"];
const ALLELES: &[&str] = &["ea", "effect allele", "a1", "allele1"];

/// `label` is the column that names the studies.
pub(super) fn refuse_unlike_rows(table: &Table, label: Option<usize>) -> Result<()> {
    let column = |names| table.column(names).ok().flatten();
    let refuse = |cause: String, help: String| Err(Error::ambiguous(cause).help(help));
    // Variants that are named as the studies are instruments, each with alleles of its own.
    if label.is_none() || column(VARIANTS) != label {
        if let Some((at, [_, a, b])) =
            column(VARIANTS).and_then(|at| Some((at, two(table, None, at)?)))
        {
            let name = table.header()[at].trim();
            let help = format!(
                "pool one at a time, or use --column \"label={name}\" if each estimates the same effect"
            );
            return refuse(format!("the rows are for different variants, `{a}` and `{b}`"), help);
        }
        if let Some([_, a, b]) = column(ALLELES).and_then(|at| two(table, None, at)) {
            let help =
                "give every row the same effect allele, changing the sign where it is swapped";
            return refuse(
                format!("the effects are for different alleles, `{a}` and `{b}`"),
                help.into(),
            );
        }
    }
    let Some(label) = label else { return Ok(()) };
    let outcomes = column(&["outcome", "outcomes", "endpoint"]);
    if let Some([study, a, b]) = outcomes.and_then(|at| two(table, Some(label), at)) {
        let cause = format!("`{study}` has rows for two outcomes, `{a}` and `{b}`");
        return refuse(cause, "pool the rows of one outcome at a time".into());
    }
    if let Some(at) = column(&["subgroup"]) {
        let is_whole =
            |row: &Row| ["all", "overall", "total"].contains(&&*key(&row.cell(at).to_text()));
        let studies = |whole| {
            table.rows().filter(move |row| is_whole(row) == whole).filter_map(|row| row.text(label))
        };
        let whole: HashSet<_> = studies(true).collect();
        if let Some(study) = studies(false).find(|study| whole.contains(study)) {
            let cause =
                format!("`{study}` has a row for all its subjects, and others for its subgroups");
            return refuse(cause, "keep the one or the others".into());
        }
    }
    Ok(())
}

/// A study and two different texts that it has in a column. With no `label`, all rows are one study.
fn two(table: &Table, label: Option<usize>, column: usize) -> Option<[String; 3]> {
    let mut seen = HashMap::new();
    table.rows().find_map(|row| {
        let (study, text) =
            (label.map_or(Some("".into()), |label| row.text(label))?, row.text(column)?);
        let first = seen.entry(study.clone()).or_insert_with(|| text.clone());
        (key(first) != key(&text)).then(|| [study, first.clone(), text].map(String::from))
    })
}
