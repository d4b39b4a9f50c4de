//! A text with its results marked, and the whole answer for the one that is chosen.

use repliq::request::{Command, Options, Response};
use repliq::{Answer, AssessOptions, Error, Report, Result, ScanOptions, figure};
use repliq_present::scan::{closing, flags, no_answer};
use repliq_present::words::{a_repeat, at_level, bounded_percent};
use repliq_scan::{Entry, Scan};
use serde_json::{Value, json};

/// About ten long papers. The page marks the text afresh at every keystroke.
const MOST_BYTES: usize = 1_000_000;

/// Marks `text`. `chosen` counts its entries from 0; without it, the first result is chosen.
pub fn highlight(text: &str, options: &Options, chosen: Option<usize>) -> Result<Response> {
    if text.len() > MOST_BYTES {
        return Err(Error::too_large("the page takes up to 1 MB of text")
            .help("the command repliq scan takes any length"));
    }
    let options: ScanOptions = Command::named("scan")?.options.read(options)?;
    let (scan, questions) = (repliq::scan(text, &options)?, options.questions()?);
    let first_result = || scan.entries.iter().position(|entry| entry.outcome.answer().is_some());
    let chosen = chosen.filter(|at| *at < scan.entries.len()).or_else(first_result);
    let entry = chosen.map(|at| &scan.entries[at]);
    let answer = entry.and_then(|entry| entry.outcome.answer());

    let mut legend = closing(scan.tally(), &questions);
    legend.blocks.truncate(1);
    if scan.tally().results > 0 {
        legend.footnote(format!(
            "After each result is the probability that {} is significant{}: first Llewelyn's, and \
             then the track record's. Choose a result for its whole answer.",
            a_repeat(questions.repeat.relative_size).to_lowercase(),
            at_level(questions.repeat.alpha)
        ));
    }
    let marked = json!({
        "pieces": pieces(&scan),
        "results": scan.tally().results,
        "legend": legend.blocks,
        "chosen": chosen,
        "detail": entry.map(detail).unwrap_or_default().blocks,
        "result": answer.and_then(standing_alone),
    });
    let response = Response::new(&marked, options.report(&scan)?);
    Ok(Response { figure: answer.map(figure::assess), ..response })
}

/// Plain text and entries by turns.
fn pieces(scan: &Scan) -> Vec<Value> {
    let (mut pieces, mut copied) = (Vec::new(), 0);
    for entry in &scan.entries {
        let answer = entry.outcome.answer();
        let forecasts = answer.into_iter().flat_map(|answer| {
            [answer.llewelyn.significant, answer.track_record.significant]
                .map(|probability| bounded_percent(probability, answer.read.bound))
        });
        let remarks: Vec<&str> = match (answer, entry.outcome.status()) {
            (None, "unread") => vec!["not read"],
            _ => answer.into_iter().flat_map(flags).collect(),
        };
        pieces.push(json!(scan.text[copied..entry.span.start]));
        pieces.push(json!({
            "text": entry.text,
            "status": entry.outcome.status(),
            "forecasts": forecasts.collect::<Vec<_>>(),
            "remarks": remarks,
        }));
        copied = entry.span.end;
    }
    pieces.push(json!(scan.text[copied..]));
    pieces
}

fn detail(entry: &Entry) -> Report {
    entry.outcome.answer().map_or_else(
        || {
            let mut report = Report::default();
            report.paragraph(format!("{}: {}.", entry.text, no_answer(&entry.outcome)));
            report
        },
        |answer| AssessOptions::default().report(answer),
    )
}

/// The result in a spelling that is read the same way without the text around it.
fn standing_alone(answer: &Answer) -> Option<&str> {
    let spelling = answer.read.description.as_str();
    let alone = repliq::assess(spelling, &AssessOptions::default()).ok()?;
    (alone.read == answer.read).then_some(spelling)
}
