//! Studies from a table, or from a list with one result on each line.

use repliq_columns::{Assignment, Choices, Columns};
use repliq_core::pool::{Pool, Study, check_count};
use repliq_core::reading::Reading;
use repliq_core::reported::Reported;
use repliq_core::{Error, Note, Result};
use repliq_sheets::{Row, Source, Table, key, text_of};

use super::PoolOptions;
use super::totals::{is_total, may_be_total};
use super::unlike::refuse_unlike_rows;
use crate::several::{self, within};

/// Room for the most studies that are pooled, with many other columns beside them.
const MOST_BYTES: u64 = 1 << 27;
const LABEL_COLUMNS: &[&str] = &[
    "study",
    "study or subgroup",
    "studlab",
    "slab",
    "label",
    "author",
    "authors",
    "name",
    "trial",
    "id",
];
const MOST_LINES_NAMED: usize = 10;

/// The studies of a file, before they are read on one scale.
#[derive(Default)]
struct Listed {
    results: Vec<Reported>,
    lines: Vec<u64>,
    labels: Vec<Option<String>>,
    /// Whether each has a label such as `Total`.
    is_flagged: Vec<bool>,
    /// The lines that are known to be totals.
    totals: Vec<u64>,
    notes: Vec<Note>,
}

impl Listed {
    fn push(&mut self, result: Reported, line: u64, label: Option<String>, is_flagged: bool) {
        self.results.push(result);
        self.lines.push(line);
        self.labels.push(label);
        self.is_flagged.push(is_flagged);
    }
}

/// [`pool`](super::pool) for the studies in a table, whose columns are recognised as `table` does, or
/// in a list with one result on each line.
///
/// ```
/// let table = repliq::Source::bytes("study,estimate,se\nA,0.2,0.1\nB,0.25,0.1\nC,0.22,0.1\n");
/// let pool = repliq::pool_file(table, &Default::default())?;
/// assert!((pool.random.estimate - 0.223333).abs() < 1e-6);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn pool_file(source: Source, options: &PoolOptions) -> Result<Pool> {
    let bytes = source.bytes_within(MOST_BYTES)?;
    let is_list = options.column.is_empty() && starts_with_a_result(&bytes);
    let listed = if is_list {
        options.without_a_table()?;
        from_lines(&text_of(&bytes))?
    } else {
        from_table(Source::bytes(bytes), options)?
    };
    let Listed { results, lines, labels, is_flagged, mut totals, notes } = listed;
    let readings = several::read(&results, &options.assess, |i, error| on_line(lines[i], error))?;
    let mut studies: Vec<Study> =
        readings.into_iter().zip(labels).map(|(reading, label)| Study { label, reading }).collect();
    for row in (0..studies.len()).filter(|&row| is_flagged[row]) {
        if is_total(&studies, &is_flagged, row).map_err(|error| on_line(lines[row], error))? {
            totals.push(lines[row]);
        }
    }
    totals.sort_unstable();
    let mut kept = lines.iter().map(|line| totals.binary_search(line).is_err());
    studies.retain(|_| kept.next() == Some(true));
    let mut pool = options.answer(studies)?;
    pool.notes.splice(..0, notes.into_iter().chain(left_out(&totals, "as totals of other rows")));
    Ok(pool)
}

fn on_line(line: u64, error: Error) -> Error {
    within(&format!("line {line}"), error)
}

fn filled_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn starts_with_a_result(bytes: &[u8]) -> bool {
    let start = text_of(&bytes[..bytes.len().min(1 << 16)]);
    // The grammar can make a result of `mean1,sd1,n1`.
    let is_name = |cell: &&str| cell.starts_with(char::is_alphabetic) && Columns::is_usual(cell);
    let is_header = |line: &str| {
        line.split([',', ';', '\t']).all(|cell| !cell.trim().contains([' ', '=']))
            && line.split([',', ';', '\t']).filter(is_name).count() > 1
    };
    let is_result = |line| !is_header(line) && labelled(line).is_ok();
    let mut lines = filled_lines(&start).map(|(_, line)| line);
    // A mistyped first study must be refused, not passed over as the title of the rest.
    lines.next().is_some_and(|first| {
        is_result(first) || has_figures(first) && lines.next().is_some_and(is_result)
    })
}

/// Whether a line has a figure such as `0.8`, `9/12` or `= 2`, which a header seldom has.
fn has_figures(line: &str) -> bool {
    let follows = |mark: &[u8]| b".,/=<".contains(&mark[0]) && mark[1].is_ascii_digit();
    line.replace("= ", "=").as_bytes().windows(2).any(follows)
}

/// A line's result, and the study's name if one stands before a colon or a tab. In `HR: 0.8`, what
/// stands there is part of the result.
fn labelled(line: &str) -> Result<(Option<&str>, Reported)> {
    let whole = repliq_grammar::parse(line);
    let parts = line.split_once(['\t', ':']);
    match parts.map(|(label, rest)| (label.trim(), repliq_grammar::parse(rest))) {
        Some((label, Ok(rest)))
            if !whole.as_ref().is_ok_and(|whole| whole.to_string() != rest.to_string()) =>
        {
            Ok((Some(label), rest))
        }
        _ => Ok((None, whole?)),
    }
}

fn from_lines(text: &str) -> Result<Listed> {
    check_count(filled_lines(text).count())?;
    let mut listed = Listed::default();
    for (line, text) in filled_lines(text) {
        let (label, result) = labelled(text).map_err(|error| on_line(line, error))?;
        listed.push(result, line, label.map(Into::into), label.is_some_and(may_be_total));
    }
    Ok(listed)
}

fn from_table(source: Source, options: &PoolOptions) -> Result<Listed> {
    let (labels, roles): (Vec<_>, Vec<_>) =
        options.column.iter().partition(|each| each.starts_with("label="));
    let named = roles.iter().map(|text| text.parse()).collect::<Result<Vec<Assignment>>>()?;
    let table = Table::read(source, &Columns::hints(&named).sheet(options.sheet.as_deref()))?;
    let label = label_column(&table, labels.last().map(|given| &given["label=".len()..]))?;
    let choices = Choices {
        columns: &named,
        level: options.level,
        interpretation: options.assess.interpretation(),
    };
    check_count(table.rows().count())?;
    refuse_unlike_rows(&table, label)?;
    // A row with no label, below rows that all have one, may be their pool.
    let unlabelled = label.and_then(|column| table.rows().find(|row| row.text(column).is_none()));
    let unlabelled =
        unlabelled.map(Row::line).filter(|&line| table.rows().last().map(Row::line) == Some(line));
    let year = table.column(&["year"])?;
    let sample = table.rows().next().map(|row| row.place().0);
    let columns = Columns::resolve(table.header(), sample, table.layout().decimal, &choices)?;
    let (mut listed, mut empty) = (Listed::default(), Vec::new());
    for row in table.rows() {
        let ((block, index), label) = (row.place(), label.and_then(|column| row.text(column)));
        let effect = columns.effect(block, index).map_err(|error| on_line(row.line(), error));
        let is_flagged = label.as_deref().map_or(unlabelled == Some(row.line()), may_be_total);
        let is_subtotal = label.as_deref().is_some_and(|label| key(label).starts_with("subtotal"));
        let is_readable = || matches!(&effect, Ok(Some(result)) if Reading::new(result, &Default::default()).is_ok());
        if is_flagged && (is_subtotal || !is_readable()) {
            listed.totals.push(row.line());
        } else if let Some(result) = effect? {
            let year = year.and_then(|column| row.text(column));
            listed.push(
                result,
                row.line(),
                label.map(|label| dated(&label, year.as_deref())),
                is_flagged,
            );
        } else {
            empty.push(row.line());
        }
    }
    let read = columns.effect_sources().next().map(|source| {
        Note::new(
            "columns_read",
            format!("The columns {} are read as: {}.", source.label(), source.meaning()),
        )
    });
    listed.notes = read.into_iter().chain(left_out(&empty, "for want of a whole result")).collect();
    Ok(listed)
}

fn label_column(table: &Table, named: Option<&str>) -> Result<Option<usize>> {
    let Some(name) = named else {
        // A name tells a reader more than a serial number.
        let is_serial =
            |&column: &usize| table.rows().next().is_some_and(|row| row.number(column).is_ok());
        let candidates =
            LABEL_COLUMNS.iter().filter_map(|name| table.column(&[name]).ok().flatten());
        return Ok(candidates.min_by_key(is_serial));
    };
    let missing = || {
        let help = format!("the columns are {}", table.header().join(", "));
        Error::unreadable(format!("no column is called `{name}`")).help(help).field("column")
    };
    table.column(&[name])?.ok_or_else(missing).map(Some)
}

/// `Bach 1996`; or `study 3`, where the label is only a number.
fn dated(label: &str, year: Option<&str>) -> String {
    match year.filter(|year| !label.contains(year)) {
        _ if label.chars().all(|c| c.is_ascii_digit()) => format!("study {label}"),
        Some(year) => format!("{label} {year}"),
        None => label.into(),
    }
}

fn left_out(lines: &[u64], why: &str) -> Option<Note> {
    let named: Vec<String> = lines.iter().take(MOST_LINES_NAMED).map(u64::to_string).collect();
    let more =
        lines.len().checked_sub(MOST_LINES_NAMED + 1).map(|more| format!(" and {} more", more + 1));
    let plural = if lines.len() == 1 { "" } else { "s" };
    let message =
        format!("Left out {why}: line{plural} {}{}.", named.join(", "), more.unwrap_or_default());
    (!lines.is_empty()).then(|| Note::new("rows_left_out", message))
}
