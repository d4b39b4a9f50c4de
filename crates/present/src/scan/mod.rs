//! A scanned text: as a listing, with its probabilities inserted, and as a web page.

pub mod page;

use std::collections::HashSet;

use repliq_core::Note;
use repliq_core::assess::{Answer, Questions};
use repliq_scan::{Outcome, Scan, Tally};

use crate::{Report, words};

/// The notes that are flagged where there is no room for their messages.
const FLAGS: [(&str, &str); 8] = [
    ("p_disagrees", "P disagrees"),
    ("statistic_disagrees", "statistic disagrees"),
    ("p_impossible", "P impossible"),
    ("estimate_unread", "estimate left out"),
    ("non_inferiority", "non-inferiority wording"),
    ("margin_used", "against the margin"),
    ("other_hypothesis", "another hypothesis"),
    ("p_adjusted", "adjusted P"),
];

/// Each sentence that holds a result, with its results beneath it. A note is given in full only once.
pub fn listing(scan: &Scan) -> Report {
    let (mut report, mut said) = (Report::default(), HashSet::new());
    for entries in scan.entries.chunk_by(|a, b| a.sentence == b.sentence) {
        let sentence = entries[0].sentence;
        report.paragraph(one_line(&scan.text[sentence.start..sentence.end]));
        for entry in entries {
            match &entry.outcome {
                Outcome::Answered(answer) => {
                    let (new, repeated): (Vec<_>, Vec<_>) = answer
                        .notes
                        .iter()
                        .cloned()
                        .partition(|note| said.insert(note.message.clone()));
                    let reminders: String =
                        repeated.iter().filter_map(flag).map(|flag| format!(" [{flag}]")).collect();
                    report.formula(answer.read.description.clone() + &reminders);
                    probabilities(answer).for_each(|line| report.formula(format!("  {line}")));
                    report.notes(&new);
                }
                outcome => {
                    report.formula(format!("{}: {}", one_line(entry.text), no_answer(outcome)))
                }
            }
        }
    }
    report
}

/// The text again, with a forecast in brackets after each result.
pub fn annotated(scan: &Scan) -> String {
    let (mut text, mut copied) = (String::with_capacity(scan.text.len()), 0);
    for entry in &scan.entries {
        let remark = match &entry.outcome {
            Outcome::Answered(answer) => forecast(answer),
            Outcome::Unread(_) => "not read".to_owned(),
            Outcome::NoTest(_) => continue,
        };
        text.extend([&scan.text[copied..entry.span.end], " [", &remark, "]"]);
        copied = entry.span.end;
    }
    text + &scan.text[copied..]
}

/// `3 results; 1 with a P value that disagrees; 1 not read.`
pub fn summary(tally: Tally) -> String {
    let mut parts =
        vec![format!("{} result{}", tally.results, if tally.results == 1 { "" } else { "s" })];
    let counts = [
        (tally.disagreeing, "with a P value that disagrees"),
        (tally.no_tests, "passed over as no test of an effect"),
        (tally.unread, "not read"),
    ];
    parts.extend(
        counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}")),
    );
    parts.join("; ") + "."
}

/// The end of a listing: the count, and what the figures mean.
pub fn closing(tally: Tally, questions: &Questions) -> Report {
    let mut report = Report::default();
    report.paragraph(summary(tally));
    legend(questions)
        .into_iter()
        .filter(|_| tally.results > 0)
        .for_each(|line| report.footnote(line));
    report
}

fn legend(questions: &Questions) -> [String; 2] {
    let (repeat, record) = (questions.repeat, questions.track_record().summary());
    [
        format!(
            "True direction: the true effect lies on the observed side. Same sign: {} points the same way. \
             Significant: it is significant that way{}.",
            words::a_repeat(repeat.relative_size).to_lowercase(),
            words::at_level(repeat.alpha),
        ),
        format!(
            "Llewelyn: assumes an unbiased study. Track record: from {} {}.",
            record.pairs, record.population
        ),
    ]
}

/// One line for Llewelyn's probabilities, and one for the track record's.
fn probabilities(answer: &Answer) -> impl Iterator<Item = String> {
    let (llewelyn, track) = (answer.llewelyn, &answer.track_record);
    let models = [
        ("Llewelyn", [llewelyn.true_direction, llewelyn.same_sign, Some(llewelyn.significant)]),
        ("Track record", [None, track.same_sign, Some(track.significant)]),
    ];
    models.into_iter().map(|(model, figures)| {
        let asked = ["true direction", "same sign", "significant"].into_iter().zip(figures);
        let said = asked.filter_map(|(question, figure)| {
            Some(format!("{question} {}", words::bounded_percent(figure?, answer.read.bound)))
        });
        format!("{model}: {}", said.collect::<Vec<_>>().join(", "))
    })
}

/// `repeat significant: 33% Llewelyn, 31% track record; P disagrees`.
fn forecast(answer: &Answer) -> String {
    let [llewelyn, track] = [answer.llewelyn.significant, answer.track_record.significant]
        .map(|figure| words::bounded_percent(figure, answer.read.bound));
    let mut forecast = format!("repeat significant: {llewelyn} Llewelyn, {track} track record");
    forecast.extend(flags(answer).flat_map(|flag| ["; ", flag]));
    forecast
}

/// A few words for each note that casts doubt on the result as printed.
pub fn flags(answer: &Answer) -> impl Iterator<Item = &'static str> {
    answer.notes.iter().filter_map(flag)
}

fn flag(note: &Note) -> Option<&'static str> {
    FLAGS.iter().find(|(code, _)| *code == note.code).map(|(_, flag)| *flag)
}

/// `not read (the interval is one-sided)`.
pub fn no_answer(outcome: &Outcome) -> String {
    let what = if matches!(outcome, Outcome::NoTest(_)) { "no forecast" } else { "not read" };
    format!("{what} ({})", outcome.reason().unwrap_or_default())
}

/// The text with each run of spaces and line ends as one space.
pub fn one_line(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
