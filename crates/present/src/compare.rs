//! The answer about an original and its replication.

use repliq_core::compare::{BayesFactor, Checked, Comparison, Criterion};
use repliq_core::figures::{plain, significant};

use crate::Report;
use crate::assess::echo;
use crate::words::{self, decimal, percent};

/// The comparison in plain words.
pub fn report(comparison: &Comparison, explain: bool) -> Report {
    let mut report = Report::default();
    report.paragraph(format!(
        "Original: {}",
        echo(&comparison.original.read, &comparison.original.evidence)
    ));
    report.paragraph(format!(
        "Replication: {}",
        echo(&comparison.replication.read, &comparison.replication.evidence)
    ));
    report.paragraph([what_happened(comparison), agreement(comparison)].join(" "));
    report.paragraph(pooling(comparison));
    forecasts(&mut report, comparison);
    criteria(&mut report, comparison);
    consistency(&mut report, comparison);
    report.notes(&comparison.notes);
    if explain {
        steps(&mut report, comparison);
    }
    report
}

fn what_happened(comparison: &Comparison) -> String {
    let way = match (comparison.measures.same_sign, comparison.significant_again) {
        (true, true) => "points the same way and is significant",
        (true, false) => "points the same way but is not significant",
        _ if comparison.z.replication == 0.0 => "finds no effect at all",
        _ => "points the other way",
    };
    let size = comparison
        .relative_effect
        .filter(|ratio| *ratio > 0.0)
        .map(|ratio| format!(", with an effect {} times the original's", significant(ratio, 2)));
    let differ = if comparison.within_prediction { "no more" } else { "more" };
    format!(
        "The replication {way}{}. The two estimates differ by {differ} than chance would readily explain.",
        size.unwrap_or_default()
    )
}

/// What the criteria agree on, and why they differ.
fn agreement(comparison: &Comparison) -> String {
    let (met, missed): (Vec<&Checked>, Vec<_>) =
        comparison.criteria.iter().partition(|each| each.met);
    let (total, original) = (comparison.criteria.len(), comparison.z.original);
    let relative_size = comparison.original.repeat.relative_size.get();
    let is_met = |criterion| met.iter().any(|each| each.criterion == criterion);
    let original_is_significant = original.abs() >= comparison.original.repeat.alpha.critical();
    let count = match (met.len(), missed.len()) {
        (_, 0) => format!("All {total} criteria for an effect are within their usual thresholds."),
        (0, _) => {
            format!("None of the {total} criteria for an effect is within its usual threshold.")
        }
        (some, _) => format!(
            "Of the {total} criteria for an effect, {some} {} within the usual threshold.",
            if some == 1 { "is" } else { "are" }
        ),
    };
    let why = if missed.is_empty() && !comparison.within_prediction {
        " They ask whether there is an effect, not whether it is as large as first found."
    } else if missed.is_empty() || !comparison.measures.same_sign {
        ""
    } else if !original_is_significant {
        " The original was not significant itself, and most of them need both studies to be convincing."
    } else if met.is_empty() && comparison.within_prediction && relative_size < 1.0 {
        " The replication is the smaller study, and may be too imprecise to tell an effect from none."
    } else if met.is_empty() && comparison.within_prediction {
        " Agreeing with the original is a weaker test: two imprecise estimates can \
         agree without showing an effect."
    } else if met.is_empty() {
        ""
    } else if !is_met(Criterion::TwoTrials) {
        " They differ because the two-trials rule needs each study to be significant \
         alone, while the others let a strong one make up for a weaker."
    } else if comparison.relative_effect.is_some_and(|ratio| ratio < 0.8) {
        " They differ because the two-trials rule looks only at significance, while \
         the sceptical criteria and Bayes factors also count the effect's shrinking \
         against it."
    } else {
        " They differ because the two-trials rule is content with two \
         just-significant studies, while the stricter criteria ask for more."
    };
    count + why
}

fn pooling(comparison: &Comparison) -> String {
    let (original, pooling) = (&comparison.original, comparison.pooling);
    let place = match original.range {
        Some(range) => words::range(&original.evidence, range),
        None => words::side(&original.evidence).unwrap_or_default(),
    };
    let (mut before, mut after) = (percent(pooling.before), percent(pooling.after));
    if before == after {
        (before, after) = (decimal(pooling.before), decimal(pooling.after));
    }
    let figures = if before == after {
        format!("which is {before} either way")
    } else {
        format!("from {before} to {after}")
    };
    let (moves, advice) = match pooling.fell {
        true => {
            ("lowers", " A fall is Llewelyn's sign to investigate how the two studies were done.")
        }
        false if pooling.after == pooling.before => ("does not lower", ""),
        false => ("raises", ""),
    };
    format!(
        "Pooling them {moves} the probability that the true {} is {place}, {figures}.{advice}",
        original.read.quantity.measure.name()
    )
}

fn forecasts(report: &mut Report, comparison: &Comparison) {
    let Comparison { original, measures, .. } = comparison;
    let row = |event: String, llewelyn: Option<f64>, track: Option<f64>, happened: bool| {
        let [llewelyn, track] = [llewelyn, track].map(|p| p.map(percent).unwrap_or_default());
        vec![event, llewelyn, track, if happened { "yes" } else { "no" }.into()]
    };
    let (llewelyn, track) = (&original.llewelyn, &original.track_record);
    let significant_too =
        format!("Is significant that way{}", words::at_level(original.repeat.alpha));
    let rows = vec![
        row("Points the same way".into(), llewelyn.same_sign, track.same_sign, measures.same_sign),
        row(
            significant_too,
            Some(llewelyn.significant),
            Some(track.significant),
            comparison.significant_again,
        ),
    ];
    let title = format!(
        "Forecast for a repeat {} times the size",
        significant(original.repeat.relative_size.get(), 2)
    );
    report.table([&title, "Llewelyn", "Track record", "Happened"], rows);
    report.footnote(format!("Track record: from {} {}.", track.pairs, track.population));
}

fn criteria(report: &mut Report, comparison: &Comparison) {
    let measures = &comparison.measures;
    let factor = |factor: BayesFactor| words::ratio(factor.log10);
    let row = |checked: &Checked| {
        let p = || {
            (checked.value.map(words::p_value).unwrap_or_default(), plain_level(checked.threshold))
        };
        let third = || format!("1/{}", checked.threshold.recip().round());
        let (name, (figure, threshold)) = match checked.criterion {
            Criterion::TwoTrials => ("Two-trials rule: the larger P", p()),
            Criterion::Edgington => ("Edgington's P, from the sum of the two", p()),
            Criterion::ScepticalGolden => ("Sceptical P, golden", p()),
            Criterion::ScepticalNominal => ("Sceptical P, nominal", p()),
            Criterion::ScepticalControlled => ("Sceptical P, controlled", p()),
            Criterion::ReplicationBayesFactor => {
                ("Replication Bayes factor", (factor(measures.replication_bayes_factor), third()))
            }
            Criterion::ScepticalBayesFactor => (
                "Sceptical Bayes factor",
                (measures.sceptical_bayes_factor.map_or("none".into(), factor), third()),
            ),
        };
        vec![name.into(), figure, threshold, if checked.met { "yes" } else { "no" }.into()]
    };
    report.table(
        ["Is there an effect?", "Figure", "Threshold", "Within it"],
        comparison.criteria.iter().map(row).collect(),
    );
    let none = if measures.sceptical_bayes_factor.is_none() {
        " None: the replication convinces no sceptic."
    } else {
        ""
    };
    report.footnote(format!(
        "P values here are one-sided, Bayes factors below 1 favour the effect, and each criterion \
         needs the same sign.{none}"
    ));
}

/// A threshold without the rounding error of having been squared.
fn plain_level(level: f64) -> String {
    significant(level, 6).parse().map_or_else(|_| plain(level), plain)
}

fn consistency(report: &mut Report, comparison: &Comparison) {
    let original = &comparison.original;
    let mut rows = Vec::new();
    rows.extend(comparison.prediction_interval.map(|limits| {
        let level = words::level(original.prediction.probability);
        let place = if comparison.within_prediction { "inside" } else { "outside" };
        let label = format!("{level} prediction interval (the replication is {place})");
        vec![label, words::span(limits, original.read.quantity.unit.as_deref())]
    }));
    rows.push(vec!["Q test of their difference, P".into(), words::p_value(comparison.q_p)]);
    rows.extend(
        comparison
            .relative_effect
            .map(|ratio| vec!["Relative effect size".into(), significant(ratio, 2)]),
    );
    report.table(["Do the estimates agree?", "Figure"], rows);
}

fn steps(report: &mut Report, comparison: &Comparison) {
    let (z, measures) = (comparison.z, &comparison.measures);
    let number = |x: f64| significant(x, 4);
    let [zo, zr, c, zs] =
        [z.original.abs(), z.aligned(), z.relative_size, z.sceptical_z()].map(number);
    report.heading("What are the figures made from?");
    report.paragraph(
        "Each study's strength is its z, counted in the original's direction. The replication's \
         relative size c is the original's variance over its own. The forecasts are those that \
         assess gives the original for that size. For counts they go by the numbers of subjects \
         instead, and so does c if a count of none or all leaves no usual variance.",
    );
    report.formula(format!("zo = {zo}, zr = {zr}, c = {c}"));
    report.heading("Why pool them?");
    report.paragraph(
        "If both sample the same true value, more data should make the original's claim more \
         probable. If it becomes less so, one study may not be impeccably reproducible (Llewelyn \
         2019, section 4.9). Chance alone can also cause a fall, so it is a reason to look, not a \
         finding.",
    );
    report
        .formula(format!("pooled z = {}", number(comparison.pooled.read.z * z.original.signum())));
    report.heading("The P values");
    let [po, pr, larger, edgington] =
        [measures.p_original, measures.p_replication, measures.two_trials_p, measures.edgington_p]
            .map(decimal);
    report.formula(format!("two trials: max(po, pr) = max({po}, {pr}) = {larger}"));
    let of_sum = if measures.p_original + measures.p_replication <= 1.0 {
        "(po + pr)²/2"
    } else {
        "1 - (2 - po - pr)²/2"
    };
    report.formula(format!("Edgington:  {of_sum} = {edgington}"));
    report.formula(format!(
        "Q = (difference of the estimates)² / (sum of their variances) = {}",
        number(comparison.q)
    ));
    report.heading("The sceptic");
    report.paragraph(
        "Imagine a sceptic whose prior, centred on no effect, is just tight enough to explain the \
         original away. The sceptical z says how sharply the replication conflicts with that prior. \
         The nominal P is its tail; the golden P first multiplies it by √1.618; the controlled P is \
         rescaled so that it errs as rarely as the two-trials rule.",
    );
    report.formula(format!("(zo²/zS² - 1)·(zr²/zS² - 1) = c gives zS = {zs}"));
    report.heading("The Bayes factors");
    report.paragraph(
        "The replication Bayes factor is how much likelier the replication is with no effect than \
         with the effect that the original found. The sceptical one is the smallest factor at which \
         the original counts against no effect and the replication counts as much against the sceptic.",
    );
    report.formula(format!(
        "N(zr; 0, 1) / N(zr; zo·√c, 1 + c) = {}",
        words::ratio(measures.replication_bayes_factor.log10)
    ));
}
