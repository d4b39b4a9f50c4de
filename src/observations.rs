//! Raw observations from a table.

use repliq_core::assess::Answer;
use repliq_core::observations::Observations;
use repliq_core::{Error, ErrorCode, Note, Result};
use repliq_sheets::{Hints, Row, Source, Table, is_summary, key};

use crate::{AssessOptions, assess_observations};

/// Where a table keeps its observations. A table with one column of numbers needs none of these.
#[derive(Debug, Clone, PartialEq, Eq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct DataOptions {
    /// The column of observations, or the two to compare, by name or number
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "data")]
    pub columns: Vec<String>,
    /// The two columns are measurements of the same individuals, as in a cross-over trial
    #[arg(long, requires = "data")]
    pub paired: bool,
    /// The two columns are separate groups
    #[arg(long, requires = "data")]
    pub unpaired: bool,
    /// The column that puts each row in one of two groups
    #[arg(long, value_name = "COLUMN", requires = "data")]
    pub group_by: Option<String>,
    /// The workbook's sheet, by name or number
    #[arg(long, value_name = "NAME", requires = "data")]
    pub sheet: Option<String>,
}

/// [`assess`](crate::assess) for the observations in a table.
///
/// ```
/// use repliq::{DataOptions, Source};
///
/// let file = Source::bytes("before,after\n148,141\n152,150\n139,142\n161,152\n");
/// let paired = DataOptions { paired: true, ..DataOptions::default() };
/// let answer = repliq::assess_data(file, &paired, &Default::default())?;
/// assert_eq!(answer.read.estimate, Some(3.75));
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn assess_data(source: Source, data: &DataOptions, options: &AssessOptions) -> Result<Answer> {
    let names: Vec<&str> = data.columns.iter().chain(&data.group_by).map(String::as_str).collect();
    let table = Table::read(source, &Hints::columns(&names).sheet(data.sheet.as_deref()))?;
    let Found { observations, origin, left_out } = find(&table, data)?;
    let mut answer = assess_observations(&observations, options)?;
    answer.read.description = format!("{origin}, {}", answer.read.description);
    if left_out > 0 {
        let message = format!("Rows left out because a value is missing: {left_out}.");
        answer.notes.push(Note::new("missing_observations", message));
    }
    if let Some(row) = table.rows().find(|row| sums_up(&table, *row)) {
        let message =
            format!("Rows that sum up the others are left out, from line {}.", row.line());
        answer.notes.push(Note::new("rows_left_out", message));
    }
    Ok(answer)
}

fn sums_up(table: &Table, row: Row<'_>) -> bool {
    table.header().len() > 1 && row.text(0).is_some_and(|label| is_summary(&label))
}

/// The rows that are observations. A total or a mean takes the SD beneath it along.
fn individuals(table: &Table) -> impl Iterator<Item = Row<'_>> {
    let is_spread = |label: &str| matches!(key(label).as_str(), "sd" | "se" | "sem" | "n");
    let mut in_summary = false;
    table.rows().filter(move |row| {
        in_summary = sums_up(table, *row)
            || (in_summary && row.text(0).is_some_and(|label| is_spread(&label)));
        !in_summary
    })
}

/// Observations, with the columns that they came from.
struct Found {
    observations: Observations,
    origin: String,
    left_out: usize,
}

fn find(table: &Table, data: &DataOptions) -> Result<Found> {
    let group = data.group_by.as_deref().map(|name| named(table, name, "group_by")).transpose()?;
    let columns: Vec<usize> = if data.columns.is_empty() {
        let is_value =
            |&at: &usize| Some(at) != group && !is_id(table, at) && holds_numbers(table, at);
        (0..table.header().len()).filter(is_value).collect()
    } else {
        data.columns.iter().map(|name| named(table, name, "columns")).collect::<Result<_>>()?
    };
    let is_one_line = !table.has_header() && individuals(table).count() == 1;
    match (&columns[..], group, data.paired, data.unpaired) {
        (&[values], Some(group), false, false) => grouped(table, values, group),
        (&[first, second], None, true, false) => paired(table, first, second),
        (&[first, second], None, false, true) => {
            let observations =
                Observations::TwoGroups(numbers(table, first)?, numbers(table, second)?);
            Ok(Found { observations, origin: difference(table, first, second), left_out: 0 })
        }
        (&[values], None, false, false) => {
            if data.columns.is_empty() {
                refuse_unnamed_groups(table, values)?;
            }
            let found = numbers(table, values)?;
            let left_out = individuals(table).count() - found.len();
            Ok(Found {
                observations: Observations::OneSample(found),
                origin: name(table, values),
                left_out,
            })
        }
        ([_, ..], None, false, false) if is_one_line => {
            let cells = columns.iter().map(|&at| numbers(table, at)).collect::<Result<Vec<_>>>()?;
            Ok(Found {
                observations: Observations::OneSample(cells.concat()),
                origin: "one line".into(),
                left_out: 0,
            })
        }
        _ => Err(unclear_design(table, &columns)),
    }
}

fn unclear_design(table: &Table, columns: &[usize]) -> Error {
    let names: Vec<String> = columns.iter().take(12).map(|&at| name(table, at)).collect();
    if names.is_empty() {
        return Error::incomplete("the table has no column of numbers")
            .help("give one number a line");
    }
    let found = names.join(", ");
    Error::ambiguous(format!(
        "it is not clear what to compare; the columns of numbers are: {found}"
    ))
    .help(
        "use --columns A for one sample, --columns A,B with --paired or --unpaired, \
         or --columns A with --group-by G",
    )
}

/// A column of two labels may mark groups, which one sample would silently merge.
fn refuse_unnamed_groups(table: &Table, values: usize) -> Result<()> {
    let is_two_labels = |&at: &usize| at != values && labels(table, at).len() == 2;
    (0..table.header().len()).find(is_two_labels).map_or(Ok(()), |group| {
        let (cause, values) = (format!("{} may mark two groups", name(table, group)), values + 1);
        let help = format!(
            "use --group-by {} to compare them, or --columns {values} for one sample",
            group + 1
        );
        Err(Error::ambiguous(cause).help(help))
    })
}

fn paired(table: &Table, first: usize, second: usize) -> Result<Found> {
    let pair = |row: Row<'_>| Ok(row.number(first)?.zip(row.number(second)?));
    let pairs: Vec<_> =
        individuals(table).map(pair).filter_map(Result::transpose).collect::<Result<_>>()?;
    let left_out = individuals(table).count() - pairs.len();
    Ok(Found {
        observations: Observations::Paired(pairs),
        origin: difference(table, first, second),
        left_out,
    })
}

/// The group that comes first in the file is compared with the other.
fn grouped(table: &Table, values: usize, group: usize) -> Result<Found> {
    let labels = labels(table, group);
    let [first_label, second_label] = &labels[..] else {
        let cause =
            format!("{} must hold two labels, but holds {}", name(table, group), labels.join(", "));
        return Err(Error::ambiguous(cause).help("keep the rows of two groups").field("group_by"));
    };
    let (mut first, mut second, mut left_out) = (Vec::new(), Vec::new(), 0);
    for row in individuals(table) {
        match (row.text(group), row.number(values)?) {
            (Some(label), Some(value)) if same_label(&label, first_label) => first.push(value),
            (Some(_), Some(value)) => second.push(value),
            _ => left_out += 1,
        }
    }
    let origin = format!("{} in `{first_label}` minus `{second_label}`", name(table, values));
    Ok(Found { observations: Observations::TwoGroups(first, second), origin, left_out })
}

fn same_label(a: &str, b: &str) -> bool {
    a == b || a.to_lowercase() == b.to_lowercase()
}

/// A column's first few different labels: enough to tell two from more.
fn labels(table: &Table, column: usize) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for label in individuals(table).filter_map(|row| row.text(column)) {
        if labels.len() < 5 && !labels.iter().any(|known| same_label(known, &label)) {
            labels.push(label.into_owned());
        }
    }
    labels
}

fn is_id(table: &Table, column: usize) -> bool {
    let name = key(&table.header()[column]);
    let whose = name.strip_suffix("id").or(name.strip_suffix("no")).unwrap_or(&name);
    name == "id" || matches!(whose, "subject" | "patient" | "participant" | "record")
}

/// One number is enough, so that a mistyped cell is refused rather than its column passed over.
fn holds_numbers(table: &Table, column: usize) -> bool {
    individuals(table).any(|row| match row.number(column) {
        Ok(number) => number.is_some(),
        Err(error) => error.code == ErrorCode::Ambiguous,
    })
}

fn numbers(table: &Table, column: usize) -> Result<Vec<f64>> {
    individuals(table).filter_map(|row| row.number(column).transpose()).collect()
}

fn named(table: &Table, wanted: &str, field: &'static str) -> Result<usize> {
    let width = table.header().len();
    let by_name = if key(wanted).is_empty() { None } else { table.column(&[wanted])? };
    let by_number = wanted.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
    by_name.or(by_number.map(|number| number - 1)).ok_or_else(|| {
        let names: Vec<String> = (0..width.min(12)).map(|at| name(table, at)).collect();
        let help = format!("the table has {}", names.join(", "));
        Error::incomplete(format!("there is no column `{wanted}`")).help(help).field(field)
    })
}

fn name(table: &Table, column: usize) -> String {
    match table.header()[column].trim() {
        "" => format!("column {}", column + 1),
        name => format!("`{name}`"),
    }
}

fn difference(table: &Table, first: usize, second: usize) -> String {
    format!("{} minus {}", name(table, first), name(table, second))
}
