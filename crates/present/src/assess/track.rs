//! The track record's part of an answer.

use repliq_core::assess::{Answer, TrackAnswer, TrackLimits};
use repliq_core::evidence::Limits;
use repliq_core::figures::significant;
use repliq_core::track::TrackRecord;

use super::Question;
use crate::Report;
use crate::words::{self, decimal};

/// The record's figure for `question`, if it has one.
pub(super) fn figure(track: &TrackAnswer, question: Question) -> Option<f64> {
    match question {
        Question::SameSign => track.same_sign,
        Question::Significant => Some(track.significant),
        Question::TrueDirection | Question::InRange => None,
    }
}

/// The limits in the order of the table's rows.
pub(super) fn in_order(limits: TrackLimits) -> Vec<Limits> {
    limits.same_sign.into_iter().chain([limits.significant]).collect()
}

/// Whose record it is, and how sure.
pub(super) fn footnotes(report: &mut Report, answer: &Answer) {
    let track = &answer.track_record;
    let spans: Vec<String> =
        in_order(track.interval).into_iter().map(words::percent_span).collect();
    let plural = if spans.len() > 1 { "s" } else { "" };
    let at = if answer.read.bound.is_some() { " at the bound" } else { "" };
    report.footnote(format!("Track record: from {} {}.", track.pairs, track.population));
    let is_default = track.parameters == TrackRecord::general().summary().parameters;
    let hint = if is_default { " For clinical trials, add --track trials." } else { "" };
    report.footnote(format!("Its 95% interval{plural}{at}: {}.{hint}", spans.join(", ")));
}

pub(super) fn explain(report: &mut Report, answer: &Answer) {
    let track = &answer.track_record;
    let (fitted, real) = (track.parameters, track.if_real);
    let [a, b, rho, tau, mean, sd, z, k] = [
        fitted.a,
        fitted.b,
        fitted.rho,
        fitted.tau,
        real.mean,
        real.sd,
        answer.read.z.abs(),
        answer.repeat.alpha.critical(),
    ]
    .map(|x| significant(x, 4));
    report.heading("What does the track record say?");
    report.paragraph(format!(
        "The record \"{}\" is a model fitted to {} {}. In it some findings are real, and a repeat \
         of any other is pure noise. The stronger the result, the greater the chance u that it is \
         real:",
        track.name, track.pairs, track.population
    ));
    report.formula(format!(
        "u = logistic(a + b·z²) = logistic({a} + {b} × {z}²) = {}",
        decimal(real.weight)
    ));
    report.paragraph(format!(
        "A real effect is on average ρ = {rho} times the original's, and varies between studies by \
         an amount set by τ = {tau}. The repeat's z is then normal, with mean m and SD s:"
    ));
    // An unlimited repeat has neither; only their ratio is left.
    let unlimited = answer.repeat.relative_size.get().is_infinite();
    let k = if unlimited {
        report.formula(format!(
            "m/s = ρ·z / √(ρ² + τ²·z^1.5) = {}",
            significant(real.mean / real.sd, 4)
        ));
        "k".into()
    } else {
        report.formula(format!("m = ρ·z·√c = {mean}"));
        report.formula(format!("s = √(1 + c·(ρ² + τ²·z^1.5)) = {sd}"));
        k
    };
    report.paragraph("Each answer weighs the real case by u, and noise by 1 - u:");
    if let Some(same_sign) = track.same_sign {
        report.formula(format!("same way:    u·Φ(m/s) + (1 - u)/2 = {}", decimal(same_sign)));
    }
    report.formula(format!(
        "significant: u·Φ((m - {k})/s) + (1 - u)·Φ(-{k}) = {}",
        decimal(track.significant)
    ));
    report.paragraph(
        "The 95% intervals show how far these move when the model is refitted to resamples of its \
         pairs. A field unlike the record's may lie well outside them.",
    );
}
