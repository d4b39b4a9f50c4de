//! The answer about one result.

pub(crate) mod explain;
mod further;
mod prior;
mod questions;
mod track;

use std::f64::consts::LN_2;

use repliq_core::assess::{Answer, Read};
use repliq_core::evidence::{Bound, Evidence, Limits};
use repliq_core::figures;
use repliq_core::reading::Source;
use repliq_core::reported::Sides;

pub use self::questions::Question;
use crate::{Report, words};

/// What to show beyond the short default.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Detail {
    /// The interval for the true value, and the prediction intervals for the repeat.
    pub intervals: bool,
    /// The forecast of each published model.
    pub models: bool,
    /// The likelihood ratio.
    pub likelihood_ratio: bool,
    /// The calculation, step by step.
    pub explain: bool,
}

/// The answer in plain words.
pub fn report(answer: &Answer, detail: Detail) -> Report {
    let mut report = Report::default();
    report.paragraph(format!("Read as: {}", echo(&answer.read, &answer.evidence)));
    body(&mut report, answer, detail);
    report
}

/// All of the report but the echo of the result.
pub(crate) fn body(report: &mut Report, answer: &Answer, detail: Detail) {
    probabilities(report, answer);
    report.notes(&answer.notes);
    prior::without(report, answer);
    prior::likelihood_ratio(report, answer, detail.likelihood_ratio);
    further::individuals(report, answer);
    further::counts(report, answer);
    further::realistic(report, answer);
    if detail.intervals {
        further::intervals(report, answer);
    }
    if detail.models {
        further::models(report, answer);
    }
    further::grid(report, answer);
    if detail.explain {
        explain::steps(report, answer);
    }
}

/// The result as it was read, with the P value that it amounts to.
pub fn echo(read: &Read, evidence: &Evidence) -> String {
    let mut facts = Vec::new();
    if let Some(estimate) = read.estimate.filter(|_| read.estimate_is_derived) {
        facts.push(format!(
            "{} {}",
            read.quantity.measure.name(),
            figures::significant(estimate, 3)
        ));
    }
    if read.null != read.quantity.usual_null() {
        facts.push(format!("against {}", words::value(evidence, read.null)));
    }
    facts.push(strength(read, evidence));
    format!("{} ({})", read.description, facts.join("; "))
}

fn strength(read: &Read, evidence: &Evidence) -> String {
    let (z_relation, p_relation) = match read.bound {
        None => ("=", "="),
        Some(Bound::AtLeast) => (">", "<"),
        Some(Bound::AtMost) => ("<", ">"),
    };
    let z = figures::significant(read.z.abs(), 3);
    match read.source {
        _ if !evidence.posterior().shape.arms().is_empty() => format!("as strong as z = {z}"),
        Source::PValue if read.sides == Sides::Two => format!("two-sided, so z {z_relation} {z}"),
        _ if read.sides == Sides::One && read.source != Source::PValue => {
            format!("one-sided P {p_relation} {}", figures::p_value(evidence.ln_p() - LN_2))
        }
        _ => format!("two-sided P {p_relation} {}", figures::p_value(evidence.ln_p())),
    }
}

/// The table that every answer opens with.
fn probabilities(report: &mut Report, answer: &Answer) {
    let percent = |probability| words::bounded_percent(probability, answer.read.bound);
    let row = |question: Question| {
        let llewelyn = percent(question.of(&answer.llewelyn)?);
        let track = track::figure(&answer.track_record, question).map(percent);
        Some(vec![question.label(answer), llewelyn, track.unwrap_or_default()])
    };
    let rows = Question::ALL.into_iter().filter_map(row).collect();
    report.table(["", "Llewelyn", "Track record"], rows);
    report.footnote(
        "Llewelyn: assumes an unbiased study, and a stricter test than the repeat's own.",
    );
    track::footnotes(report, answer);
    if let Some((llewelyn, track)) = answer.rounding.zip(answer.track_record.rounding) {
        let asked = Question::ALL.into_iter();
        let llewelyn: Vec<_> =
            asked.filter_map(|question| question.of(&llewelyn.probabilities)).collect();
        rounding(report, [("Llewelyn", llewelyn), ("track record", track::in_order(track))]);
    }
}

/// What rounding in the input allows, in each column where that changes a printed figure.
fn rounding(report: &mut Report, columns: [(&str, Vec<Limits>); 2]) {
    let changes = |limits: &Limits| words::percent(limits.low) != words::percent(limits.high);
    let clause = |(whose, limits): (&str, Vec<Limits>)| {
        let spans: Vec<String> = limits.iter().copied().map(words::percent_span).collect();
        limits.iter().any(changes).then(|| format!("{} ({whose})", spans.join(", ")))
    };
    let clauses: Vec<String> = columns.into_iter().filter_map(clause).collect();
    if !clauses.is_empty() {
        report.footnote(format!("Rounding allows {}.", clauses.join("; ")));
    }
}
