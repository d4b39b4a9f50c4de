//! A web page that needs no other file. It is written as a head, any number of sections, and a foot.

use repliq_core::assess::Questions;
use repliq_scan::{Entry, Outcome, Scan, Tally};

use super::{flags, forecast, legend, no_answer, probabilities, summary};

/// Everything before the first document.
pub fn head(questions: &Questions) -> String {
    let [asked, models] = legend(questions).map(|text| escaped(&text));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Will these results replicate?</title>\n<style>\n{}</style>\n\
         <h1>Will these results replicate?</h1>\n\
         <p class=\"small\">Point at a highlighted result, or tab to it, for its whole answer.\n\
         <span class=\"ok\"><mark>Forecast</mark></span> · <span class=\"flagged\"><mark>Forecast, with a caution</mark></span> ·\n\
         <span class=\"unread\"><mark>Not read</mark></span> · <span class=\"no-test\"><mark>No test of an effect</mark></span></p>\n\
         <p class=\"small\">{asked} {models}</p>\n",
        include_str!("page.css")
    )
}

/// A text with its results highlighted, under its `title` if it starts a document.
pub fn section(title: Option<&str>, scan: &Scan) -> String {
    let mut html = title.map(|title| format!("<h2>{}</h2>\n", escaped(title))).unwrap_or_default();
    html += "<div class=\"text\">";
    let mut copied = 0;
    for entry in &scan.entries {
        html += &escaped(&scan.text[copied..entry.span.start]);
        html += &highlight(entry);
        copied = entry.span.end;
    }
    html + &escaped(&scan.text[copied..]) + "</div>\n"
}

/// A file that could not be read.
pub fn failure(message: &str) -> String {
    format!("<p class=\"failure\">{}</p>\n", escaped(message))
}

/// Everything after the last document.
pub fn foot(tally: Tally) -> String {
    format!("<footer>{}</footer>\n</html>\n", summary(tally))
}

fn highlight(entry: &Entry) -> String {
    let (class, badge, lines) = match &entry.outcome {
        Outcome::Answered(answer) => {
            let read = format!("Read as: {}", crate::assess::echo(&answer.read, &answer.evidence));
            let notes = answer.notes.iter().map(|note| format!("Note: {}", note.message));
            let lines = [read].into_iter().chain(probabilities(answer)).chain(notes).collect();
            (if flags(answer).next().is_some() { "flagged" } else { "ok" }, forecast(answer), lines)
        }
        outcome @ Outcome::Unread(_) => ("unread", "not read".to_owned(), vec![no_answer(outcome)]),
        outcome @ Outcome::NoTest(_) => ("no-test", String::new(), vec![no_answer(outcome)]),
    };
    let badge =
        if badge.is_empty() { badge } else { format!(" <small>{}</small>", escaped(&badge)) };
    format!(
        "<span class=\"{class}\" tabindex=\"0\"><mark>{}</mark>{badge}<span class=\"card\">{}</span></span>",
        escaped(entry.text),
        escaped(&lines.join("\n")),
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
