//! What a prior did, and the likelihood ratio.

use repliq_core::assess::{Answer, LikelihoodRatio};
use repliq_core::evidence::Bound;
use repliq_core::figures::significant;

use super::Question;
use crate::Report;
use crate::words::{self, bounded_percent, decimal, percent};

const UPDATES: &str = "The ratio multiplies any prior odds (Llewelyn 2019, section 4.2).";

pub(super) fn without(report: &mut Report, answer: &Answer) {
    let Some(prior) = &answer.prior else { return };
    let figures = [
        (Question::TrueDirection, Some(prior.true_direction_without)),
        (Question::InRange, prior.in_range_without),
    ];
    let row =
        |(question, p): (Question, Option<f64>)| Some(vec![question.label(answer), percent(p?)]);
    report.table(["Without the prior", "Llewelyn"], figures.into_iter().filter_map(row).collect());
}

/// The ratio is shown if it is `wanted`, or if there is a probability for it to update.
pub(super) fn likelihood_ratio(report: &mut Report, answer: &Answer, wanted: bool) {
    let Some(odds) = answer.likelihood_ratio else {
        if wanted {
            report.paragraph(
                "There is no likelihood ratio: that needs a direction, and a range that \
                 leaves something out.",
            );
        }
        return;
    };
    if !wanted && odds.prior_probability.is_none() {
        return;
    }
    let question = if answer.range.is_some() { Question::InRange } else { Question::TrueDirection };
    let relation = match answer.read.bound {
        None => "",
        Some(Bound::AtLeast) => "at least ",
        Some(Bound::AtMost) => "at most ",
    };
    let mut rows = vec![vec!["Likelihood ratio".into(), format!("{relation}{}", ratio(&odds))]];
    if let Some((before, after)) = odds.prior_probability.zip(odds.posterior_probability) {
        let label = format!("Probability after it, from {} before", words::level(before));
        rows.push(vec![label, bounded_percent(after, answer.read.bound)]);
    }
    report.table([question.label(answer), "This result alone".into()], rows);
    report.footnote(match odds.flat_prior_odds.zip(odds.summed) {
        _ if odds.flat_prior_odds.is_none() => {
            "This is the flat-prior odds (Llewelyn 2019, section 4.2). For a range with two ends it \
             grows with the range's width, so it cannot update odds of your own."
                .into()
        }
        Some((flat, summed)) if (flat - 1.0).abs() > 1e-9 => format!(
            "{UPDATES} It is the flat-prior odds, {}, over the odds that the flat prior starts \
             with, {}.",
            significant(summed, 3),
            significant(flat, 3)
        ),
        _ => format!("{UPDATES} It is the flat-prior odds, which start level."),
    });
}

fn ratio(odds: &LikelihoodRatio) -> String {
    words::ratio(odds.log10_ratio)
}

pub(super) fn explain(report: &mut Report, answer: &Answer) {
    if let Some(prior) = &answer.prior {
        report.heading("What does the prior do?");
        report.paragraph(format!(
            "Each true value is weighed by the prior ({}) as well as by how likely it makes the \
             result, and the products are scaled to sum to 1 (Llewelyn 2019, sections 2.2 and 3.9; \
             2025, section 3.5). The steps above are for that product, so c there is the repeat's \
             size over that of the result and the prior together.",
            prior.description
        ));
    }
    if let Some(odds) = &answer.likelihood_ratio
        && let Some((before, after)) = odds.prior_probability.zip(odds.posterior_probability)
    {
        report.heading("How is a prior probability updated?");
        let (before, ratio) = (decimal(before), ratio(odds));
        report.formula(format!("odds = {before}/(1 - {before}) × {ratio}"));
        report.formula(format!("probability = odds/(1 + odds) = {}", decimal(after)));
    }
}
