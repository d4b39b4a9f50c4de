//! The columns of the original or of the repeat, which are those of any table with a mark added.

use repliq_columns::{Columns, Source};
use repliq_core::evidence::{Direction, Evidence};
use repliq_core::reading::{Interpretation, Reading};
use repliq_core::reported::{Reported, Statistic};
use repliq_core::{Error, ErrorCode, Result};
use repliq_sheets::{Row, Table, key};

/// What may stand before or after a usual name to say whose it is. Earlier marks are preferred.
pub(super) const ORIGINAL: &[&str] = &["original", "orig", "", "o", "1"];
pub(super) const REPEAT: &[&str] = &["replication", "repeat", "rep", "r", "2"];
/// Columns that describe both studies.
const SHARED: [&str; 4] = ["measure", "level", "cilevel", "conflevel"];

const FORMS: &str = "name the columns as for `repliq table`, with rep_ before the repeat's: z and \
                     rep_z; or HR, lower, upper, rep_HR, rep_lower and rep_upper";

pub(super) struct Study {
    columns: Columns,
    source: Source,
}

/// Whether a name is that of a column of either study.
pub(super) fn knows(title: &str) -> bool {
    Columns::is_usual(title) || [ORIGINAL, REPEAT].iter().any(|m| unmarked(title, m).is_some())
}

/// The usual name that is left without one of the marks, and that mark's place among them.
fn unmarked(title: &str, marks: &[&str]) -> Option<(usize, String)> {
    let name = Some(key(title)).filter(|_| !Columns::is_usual(title))?;
    marks.iter().enumerate().find_map(|(rank, &mark)| {
        // A column called `replication` may hold its result as printed.
        let whole = (name == mark && mark.len() > 1).then_some("result");
        let rests = [whole, name.strip_prefix(mark), name.strip_suffix(mark)];
        Some((rank, rests.into_iter().flatten().find(|rest| Columns::is_usual(rest))?.into()))
    })
}

/// Each column's name as one study sees it, which is empty for the other's.
fn plain_names(titles: &[String], marks: &[&str]) -> Vec<String> {
    let ranked = |title: &String| {
        let is_free = || unmarked(title, REPEAT).is_none();
        let rank = marks.iter().position(|mark| mark.is_empty()).filter(|_| is_free());
        let shared = SHARED.contains(&key(title).as_str()).then_some(marks.len());
        unmarked(title, marks).or_else(|| Some((rank.or(shared)?, title.clone())))
    };
    let names: Vec<_> = titles.iter().map(ranked).collect();
    let mut best = std::collections::HashMap::new();
    for (rank, name) in names.iter().flatten() {
        best.entry(key(name)).and_modify(|best| *best = rank.min(*best)).or_insert(rank);
    }
    let preferred = |named: &Option<(usize, String)>| {
        let named = named.as_ref().filter(|(rank, name)| best[&key(name)] == rank);
        named.map(|(_, name)| name.clone()).unwrap_or_default()
    };
    names.iter().map(preferred).collect()
}

impl Study {
    pub fn find(table: &Table, marks: &[&str], whose: &str) -> Result<Self> {
        let (titles, sample) = (table.header(), table.rows().next().map(|row| row.place().0));
        let none = || Error::incomplete(format!("no columns give the {whose}'s result"));
        let plain = plain_names(titles, marks);
        // A column that is refused for its cells is better reported row by row.
        let resolve =
            |sample| Columns::resolve_part(titles, &plain, sample, table.layout().decimal);
        let columns = resolve(sample).or_else(|error| match error.code {
            ErrorCode::Ambiguous => Err(error.help(FORMS)),
            _ => resolve(None).map_err(|_| none().help(FORMS)),
        })?;
        let source = columns.effect_sources().next().ok_or_else(none)?.clone();
        Ok(Self { columns, source })
    }

    /// The set of columns that is tried first.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The columns of that set, with the one that gives its sign.
    pub fn used(&self) -> Vec<usize> {
        let mut used: Vec<_> = self.source.required().collect();
        used.extend(self.source.sign_column().filter(|column| !used.contains(column)));
        used
    }

    /// A row's evidence, and whether the row gives its sign.
    pub fn read(&self, row: Row, header: &[String]) -> Result<(Evidence, bool)> {
        let missing = || self.source.required().find(|&column| row.cell(column).is_missing());
        let refusal = |cause: &str| {
            let column = missing().unwrap_or_else(|| self.used()[0]);
            super::columns::refusal(row, &header[column], cause)
        };
        let (block, index) = row.place();
        let first = self.source.required().next().and_then(|column| row.text(column));
        let reported = match first.map(|text| key(&text)).as_deref() {
            Some("ns" | "nonsignificant" | "notsignificant") => {
                repliq_grammar::parse("P > 0.05").map(Some)
            }
            _ => self.columns.effect(block, index),
        };
        let reported = reported.map_err(|error| refusal(&error.message))?;
        let reported = reported.ok_or_else(|| refusal("it is missing"))?;
        let reading = Reading::new(&reported, &Interpretation::default());
        let evidence = reading.map_err(|error| refusal(&error.message))?.evidence;
        let is_signed = has_sign(&reported) && evidence.direction() != Direction::Undefined;
        Ok((evidence, is_signed))
    }
}

fn has_sign(reported: &Reported) -> bool {
    let is_signed = |statistic| matches!(statistic, Statistic::Z | Statistic::T(_));
    reported.effect.is_some() || reported.test.is_some_and(|test| is_signed(test.statistic))
}
