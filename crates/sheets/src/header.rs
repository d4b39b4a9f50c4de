//! Finds the header among title rows, comments and data.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::decimal::is_numeral;
use crate::{Block, Cell, Hints};

/// How many rows, apart from empty ones and `##` lines, are searched for the header.
const SEARCHED_ROWS: usize = 200;
/// How many cells of each are searched for known names.
const SEARCHED_COLUMNS: usize = 500;
/// How many rows above a known header may look like data, as `Exported,2024` does.
const DETAIL_ROWS: usize = 6;

/// The column names, and the line that they are on.
pub(crate) type Header = (Vec<String>, u64);

/// Where a table starts.
pub(crate) struct Start {
    /// The row of column names, if there is one.
    pub header: Option<usize>,
    /// How many of those names the caller knows.
    pub known: usize,
    /// The first row after the header, or else the first row of data.
    pub body: usize,
    /// Rows of data from there on, to judge the table by.
    pub sample: Vec<usize>,
}

struct Profile {
    row: usize,
    comment: bool,
    filled: usize,
    numbers: usize,
    words: usize,
    /// How many empty rows lie above it.
    gaps: usize,
}

/// Finds where the table starts; `None` if there is nothing in it.
pub(crate) fn find(block: &Block, hints: &Hints<'_>) -> Option<Start> {
    let rows = profiles(block);
    let typical = typical_fill(&rows)?;
    let wide = || rows.iter().filter(move |row| 2 * row.filled > typical);
    let known = |row: &Profile| {
        let names = block.cells(row.row).take(SEARCHED_COLUMNS);
        let names = names.filter(|cell| matches!(cell, Cell::Text(_)) && !cell.is_missing());
        let names: HashSet<_> = names.map(Cell::to_text).collect();
        names.iter().filter(|name| (hints.knows)(name)).count()
    };
    let is_data = |row: &&Profile| !row.comment && row.numbers > 0;
    let rank = |row: &Profile| (row.filled, row.gaps, Reverse(row.row));

    let first = wide().find(|row| !row.comment);
    let limit = wide().filter(is_data).nth(DETAIL_ROWS).map_or(usize::MAX, |row| row.row);
    let first_data = wide().find(is_data);
    let is_first_data = |row: &Profile| first_data.is_some_and(|data| data.row == row.row);
    let by_name = wide()
        .take_while(|row| row.row < limit)
        .filter(|row| row.numbers == 0 || is_first_data(row) && names_numbers(row, &rows))
        .map(|row| (known(row), row))
        .filter(|&(known, _)| known > 0)
        .max_by_key(|&(known, row)| (known, !row.comment, row.filled, Reverse(row.row)));
    let header = by_name.map(|(_, row)| row).or_else(|| match first_data {
        Some(data) => {
            let above = wide().take_while(|row| row.row < data.row);
            let named = above.filter(|row| !row.comment && row.words > 0);
            named.max_by_key(|row| rank(row)).or(names_numbers(data, &rows).then_some(data))
        }
        None => first,
    });

    // Without a header, a title is all that can be left out: a short row of numbers is data.
    let untitled = || rows.iter().find(|row| !row.comment && (row.numbers > 0 || row.words == 0));
    let body = header.map(|row| row.row + 1).or_else(|| Some(untitled()?.row))?;
    Some(Start {
        header: header.map(|row| row.row),
        known: by_name.map_or(0, |(known, _)| known),
        body,
        sample: rows.iter().filter(|r| r.row >= body && !r.comment).map(|r| r.row).collect(),
    })
}

/// Whether a row with numbers in it is a header all the same, as `study,p,2019` is: it has more
/// words than the rows below.
fn names_numbers(row: &Profile, rows: &[Profile]) -> bool {
    let below = || rows.iter().filter(|below| below.row > row.row && !below.comment);
    2 * below().filter(|below| below.words < row.words).count() > below().count()
}

/// Whether a cell holds several numbers, as `15/100` and `0.25 (0.10)` do.
fn is_compound(cell: Cell<'_>) -> bool {
    let text = cell.to_text();
    let inner = text.trim().trim_start_matches(['-', '−', '.']).trim_end_matches([')', '%', '*']);
    let is_digit = |c: char| c.is_ascii_digit();
    inner.starts_with(is_digit) && inner.ends_with(is_digit) && inner.contains(['/', '(', '±'])
}

fn profiles(block: &Block) -> Vec<Profile> {
    let mut gaps = 0;
    let profile = |row| {
        let first = block.cell(row, 0).to_text();
        let filled = block.cells(row).filter(|cell| !cell.is_blank()).count();
        gaps += usize::from(filled == 0);
        (filled > 0 && !first.starts_with("##") && !first.starts_with("```")).then(|| {
            let numbers =
                block.cells(row).filter(|&cell| is_numeral(cell) || is_compound(cell)).count();
            let words = block.cells(row).filter(|&c| !c.is_missing() && !is_numeral(c)).count();
            let comment =
                first.starts_with('#') && first != "#" && !block.cell(row, 0).is_missing();
            Profile { row, comment, filled, numbers, words, gaps }
        })
    };
    (0..block.len()).filter_map(profile).take(SEARCHED_ROWS).collect()
}

/// The median number of filled cells, in the rows most like data.
fn typical_fill(rows: &[Profile]) -> Option<usize> {
    let likeness = |row: &Profile| (!row.comment, row.numbers > 0);
    let best = rows.iter().map(likeness).max()?;
    let mut fills: Vec<_> = rows.iter().filter(|r| likeness(r) == best).map(|r| r.filled).collect();
    fills.sort_unstable();
    Some(fills[fills.len() / 2])
}
