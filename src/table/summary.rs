//! How a table was read, and what became of its rows.

use repliq_columns::{Annotator, Tally};
use repliq_core::assess::Questions;
use repliq_core::survey::Bin;
use repliq_core::{Alpha, Error, Note, Result};
use repliq_figure::Figure;
use repliq_math::normal;
use repliq_present::{Report, words};
use repliq_sheets::Layout;
use schemars::JsonSchema;
use serde::Serialize;

use super::AnnotateOptions;

const SETTLING: &str = "--decimal gives the decimal mark, and --column ratio=NAME or \
     difference=NAME says what an estimate is";

/// How a table was read, and what became of its rows.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TableSummary {
    /// The sheet that was read, if the file is a workbook.
    pub sheet: Option<String>,
    /// The sets of columns that results were looked for in, as the tally counts them.
    pub sources: Vec<SourceSummary>,
    /// The counts of rows.
    pub tally: Tally,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
    #[serde(skip)]
    questions: Questions,
}

/// A set of columns that gives a result.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct SourceSummary {
    /// Their names.
    pub columns: String,
    /// How they were read.
    pub meaning: String,
}

impl AnnotateOptions {
    /// Sums up a finished table, and refuses one in which no row could be answered.
    pub fn summarise(&self, annotator: &Annotator, tally: Tally) -> Result<TableSummary> {
        let sources = annotator.resolved().sources();
        let sources: Vec<_> = sources
            .map(|source| SourceSummary { columns: source.label(), meaning: source.meaning() })
            .collect();
        if tally.bad == tally.rows {
            return Err(nothing_usable(&sources, &tally));
        }
        let mut notes = vec![self.about_the_answers(annotator)?];
        let questions = self.assess.questions()?;
        if annotator.uses_track() {
            notes.extend(
                questions
                    .track_record()
                    .extrapolation(tally.largest_z, questions.repeat.relative_size)
                    .map(|note| {
                        Note::new(note.code, format!("For the strongest row: {}", note.message))
                    }),
            );
        }
        notes.extend(mostly_null(&tally, questions.repeat.alpha));
        notes.extend(
            has_ambiguous_rows(&tally)
                .then(|| Note::new("ambiguous_rows", format!("For ambiguous rows, {SETTLING}."))),
        );
        Ok(TableSummary { sheet: None, sources, tally, notes, questions })
    }

    fn about_the_answers(&self, annotator: &Annotator) -> Result<Note> {
        let questions = self.assess.questions()?;
        let repeat = match annotator.resolved().has_relative_sizes() {
            true => "a repeat of each row's relative size".into(),
            false => words::a_repeat(questions.repeat.relative_size).to_lowercase(),
        };
        let level = repliq_core::figures::plain(questions.repeat.alpha.get());
        let mut message = format!(
            "Forecasts are for {repeat}, tested at two-sided {level}. The prob_ columns are \
             Llewelyn's, which assume an unbiased study."
        );
        if annotator.uses_track() {
            let record = questions.track_record().summary();
            message +=
                &format!(" The track_ columns follow {} {}.", record.pairs, record.population);
        }
        Ok(Note::new("models", message))
    }
}

/// A note for a screen of many effects, nearly all of which are nil. Their share is judged by how
/// many rows are weak (Storey 2002).
fn mostly_null(tally: &Tally, alpha: Alpha) -> Option<Note> {
    const FEWEST_ROWS: f64 = 200.0;
    let (bins, rows) = (tally.survey.bins(alpha), tally.survey.total() as f64);
    let count = |test: fn(&&Bin) -> bool| {
        bins.iter().filter(test).map(|bin| bin.exact + bin.bounds).sum::<u64>()
    };
    let edge = bins.iter().rfind(|bin| bin.z.high < 1.0)?.z.high;
    let nil = (count(|bin| bin.z.high < 1.0) as f64 / (2.0 * normal::cdf(edge) - 1.0)).min(rows);
    let significant = count(|bin| bin.is_significant);
    let by_chance = ((nil * alpha.get()).round() as u64).min(significant);
    (rows >= FEWEST_ROWS && nil > 0.8 * rows && 10 * by_chance > significant).then(|| {
        let message = format!(
            "Most rows look like no effect at all: chance alone would give about {by_chance} of the \
             {significant} that are significant. The probabilities do not allow for that, and are \
             too high for rows that are picked out as significant, unless by a far stricter level."
        );
        Note::new("mostly_null", message)
    })
}

fn has_ambiguous_rows(tally: &Tally) -> bool {
    tally.first_bad.iter().any(|row| row.reason.starts_with("ambiguous"))
}

fn nothing_usable(sources: &[SourceSummary], tally: &Tally) -> Error {
    let Some(first) = tally.first_bad.first() else {
        return Error::incomplete("the table has a header, but no rows")
            .help("put one result on each row below it");
    };
    let columns: Vec<_> = sources.iter().map(|source| format!("`{}`", source.columns)).collect();
    Error::unreadable(format!("no row could be answered from {}; {first}", columns.join(" or ")))
        .help(if has_ambiguous_rows(tally) {
            SETTLING
        } else {
            "if those are the wrong columns, name others, as in --column p=NAME"
        })
}

impl TableSummary {
    pub(super) fn of_file(mut self, layout: &Layout, whole_file: bool) -> Self {
        if layout.has_title() && !whole_file {
            let message = "The lines above the header were left out; --whole-file keeps them.";
            self.notes.push(Note::new("title_left_out", message));
        }
        if layout.decimal.is_comma() {
            self.notes.push(Note::new("decimal_comma", "Commas were read as decimal marks."));
        }
        Self { sheet: layout.sheet.clone(), ..self }
    }

    /// How strong the rows' results are, and the chance of replication at each strength.
    pub fn figure(&self) -> Figure {
        repliq_figure::survey(&self.tally.survey, &self.questions)
    }

    /// The summary in plain words.
    pub fn report(&self) -> Report {
        let (tally, mut report) = (&self.tally, Report::default());
        let sheet =
            self.sheet.as_ref().map(|sheet| format!(" of the sheet `{sheet}`")).unwrap_or_default();
        let counts = [
            (tally.bounds, "with bounds"),
            (tally.remarks, "with a remark"),
            (tally.missing, "missing"),
            (tally.bad - tally.missing, "with a fault"),
        ];
        let counts = counts
            .iter()
            .filter(|count| count.0 > 0)
            .map(|(count, kind)| format!("; {count} {kind}"));
        report.paragraph(format!(
            "Answered {} of {} rows{sheet}{}.",
            tally.answered(),
            tally.rows,
            String::from_iter(counts)
        ));
        if tally.totals > 0 {
            let rows = if tally.totals == 1 { "row that adds" } else { "rows that add" };
            report.footnote(format!(
                "No answer for {} {rows} up others; repliq pool combines studies.",
                tally.totals
            ));
        }
        let row = |(source, rows): (&SourceSummary, &u64)| {
            vec![format!("{} ({})", source.columns, source.meaning), rows.to_string()]
        };
        report.table(
            ["Columns read", "Rows"],
            self.sources.iter().zip(&tally.answered_by).map(row).collect(),
        );
        tally.first_bad.iter().for_each(|row| report.footnote(row.to_string()));
        self.notes.iter().for_each(|note| report.footnote(note.message.clone()));
        report
    }
}
