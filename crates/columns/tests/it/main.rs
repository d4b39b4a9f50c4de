//! Tests of column recognition and row annotation, through text in memory.

mod agreement;
mod arms;
mod headers;
mod rows;
mod scales;

use repliq_columns::{Annotator, Assignment, Choices, Columns, Output, Request, Tally};
use repliq_core::Result;
use repliq_core::assess::{Answer, Questions};
use repliq_core::plan::{Aim, Goal};
use repliq_core::reading::{Interpretation, Reading};
use repliq_sheets::{Format, Reader, Source, append};
use serde_json::Value;

#[derive(Default)]
struct Options<'a> {
    columns: &'a [&'a str],
    add: &'a str,
    questions: Questions,
    interpretation: Interpretation,
    threads: usize,
}

struct Annotated {
    sources: Vec<String>,
    rows: Vec<Value>,
    tally: Tally,
}

fn annotate(file: &str, options: &Options<'_>) -> Result<Annotated> {
    let named =
        options.columns.iter().map(|text| text.parse()).collect::<Result<Vec<Assignment>>>()?;
    let (reader, layout) = Reader::open(Source::bytes(file), &Columns::hints(&named))?;
    let choices = Choices { columns: &named, level: None, interpretation: options.interpretation };
    let columns = Columns::resolve(&layout.header, reader.sample(), layout.decimal, &choices)?;
    let sources = columns.sources().map(|source| source.label()).collect();
    let add: Vec<_> = Some(options.add)
        .filter(|add| !add.is_empty())
        .unwrap_or("default")
        .split(',')
        .map(String::from)
        .collect();
    let request = Request {
        outputs: Output::select(&add, &options.questions)?,
        questions: options.questions.clone(),
        aim: Aim::new(Goal::Significant, options.questions.repeat.alpha, 0.8)?,
    };
    let annotator = Annotator::new(&layout.header, columns, request);
    let format = Format::JsonLines { gzip: false };
    let output =
        repliq_sheets::Output { format, whole_file: false, threads: options.threads.max(1) };
    let (mut out, mut tally) = (Vec::new(), Tally::default());
    append((reader, &layout), &annotator, &mut out, output, |counted, _| {
        tally.absorb(counted);
        Ok(())
    })?;
    let rows =
        serde_json::Deserializer::from_slice(&out).into_iter().map(|row| row.unwrap()).collect();
    Ok(Annotated { sources, rows, tally })
}

/// The answer to one typed result.
fn single(text: &str, options: &Options<'_>) -> Result<Answer> {
    let reading = Reading::new(&repliq_grammar::parse(text)?, &options.interpretation)?;
    repliq_core::assess::assess(reading, &options.questions)
}

#[track_caller]
fn assert_same(found: &Value, expected: Option<f64>, context: &str) {
    let close =
        |(found, expected): (f64, f64)| found == expected || (found / expected - 1.0).abs() < 1e-13;
    let same = found.as_f64().zip(expected).map_or(found.is_null() && expected.is_none(), close);
    assert!(same, "{context}: {found} is not {expected:?}");
}
