//! The parts of an answer that only some results have, or that are shown on request.

use repliq_core::assess::{Answer, Counts, ExactRepeat};
use repliq_core::evidence::{Limits, ln_two_sided_p};
use repliq_core::figures::{self, plain, significant};
use repliq_core::forecast::{Adjustments, Model};

use super::Question;
use crate::Report;
use crate::words::{self, percent};

pub(super) fn individuals(report: &mut Report, answer: &Answer) {
    let groups: &[&str] = if answer.individuals.len() == 1 {
        &[""]
    } else {
        &[" in the first group", " in the second group"]
    };
    for (shares, group) in answer.individuals.iter().zip(groups) {
        let (above, below) = (percent(shares.above), percent(shares.below));
        let threshold = words::value(&answer.evidence, shares.threshold);
        report.paragraph(format!(
            "Of individuals{group}, {above} lie above {threshold} and {below} below, \
             if they follow a normal curve."
        ));
    }
}

pub(super) fn counts(report: &mut Report, answer: &Answer) {
    let Some(Counts { p_one_sided, p_two_sided, clopper_pearson, repeat, .. }) = &answer.counts
    else {
        return;
    };
    let (test, groups): (_, &[&str]) = if clopper_pearson.len() == 1 {
        ("Binomial", &[""])
    } else {
        ("Fisher's", &[", first group", ", second group"])
    };
    let mut rows = Vec::new();
    for (sides, p) in [("one-sided", p_one_sided), ("two-sided (doubled)", p_two_sided)] {
        rows.extend(p.map(|p| vec![format!("{test} P, {sides}"), words::p_value(p)]));
    }
    let level = words::level(answer.prediction.probability);
    for (limits, group) in clopper_pearson.iter().zip(groups) {
        rows.push(vec![
            format!("{level} Clopper-Pearson interval{group}"),
            words::span(*limits, None),
        ]);
    }
    rows.extend(answer.interval.map(|interval| {
        let label =
            format!("{level} posterior interval for the {}", answer.read.quantity.measure.name());
        vec![label, words::span(interval.limits, None)]
    }));
    if let Some(ExactRepeat { sizes, same_sign, significant, in_range }) = repeat {
        let sizes: Vec<String> = sizes.iter().map(|size| plain(*size)).collect();
        let mut chance = |event: &str, p: f64| {
            rows.push(vec![format!("A repeat of {} {event}", sizes.join(" and ")), percent(p)])
        };
        chance("points the same way", *same_sign);
        chance("passes its own exact test", *significant);
        if let Some((range, probability)) = answer.range.zip(*in_range) {
            chance(&format!("finds it {}", words::range(&answer.evidence, range)), probability);
        }
    }
    report.table(["From the counts", "Exact"], rows);
    if repeat.is_some() {
        report.footnote(
            "The repeat's chances are beta-binomial, from a flat prior. Llewelyn's test of \
             significance is stricter than the repeat's own.",
        );
    }
}

pub(super) fn realistic(report: &mut Report, answer: &Answer) {
    if let Some(realistic) = &answer.realistic {
        let row = |question: Question| {
            let limits = question.of(&realistic.probabilities)?;
            let [low, high] =
                [limits.low, limits.high].map(|p| words::bounded_percent(p, answer.read.bound));
            Some(vec![question.label(answer), low, high])
        };
        let rule = if realistic.events.is_empty() {
            "rule of thumb, which moves z by 1 for each 10% of doubt"
        } else {
            "rule that the doubtful share of subjects could all go one way"
        };
        let title =
            format!("If the study is {} sure to be impeccable", words::level(realistic.impeccable));
        report.table(
            [&title, "Worst case", "Best case"],
            Question::ALL.into_iter().filter_map(row).collect(),
        );
        report.footnote(format!("By Llewelyn's {rule}."));
        report.footnote("Flaws seldom help, so the first table is the upper bound that matters.");
    }
    if let Some(implied) = answer.implied_impeccable {
        let (stricter, usual) = (plain(implied.stricter_alpha), plain(answer.repeat.alpha.get()));
        report.paragraph(format!(
            "Asking for P < {stricter} in place of P < {usual} amounts to taking studies to be \
             impeccably reproducible with probability {}.",
            words::decimal(implied.impeccable)
        ));
    }
}

pub(super) fn intervals(report: &mut Report, answer: &Answer) {
    let (prediction, quantity) = (answer.prediction, &answer.read.quantity);
    let a_repeat = words::a_repeat(answer.repeat_size());
    let row =
        |label: String, limits: Limits| vec![label, words::span(limits, quantity.unit.as_deref())];
    let mut rows = Vec::new();
    rows.extend(
        answer
            .interval
            .map(|interval| row(format!("The true {}", quantity.measure.name()), interval.limits)),
    );
    rows.extend(prediction.estimate.map(|limits| row(format!("{a_repeat}: its estimate"), limits)));
    rows.extend(prediction.z.map(|z| {
        let p = |z: f64| {
            let way = if z < 0.0 { " the other way" } else { "" };
            format!("{}{way}", figures::p_value(ln_two_sided_p(z)))
        };
        vec![format!("{a_repeat}: its two-sided P"), format!("{} to {}", p(z.high), p(z.low))]
    }));
    if rows.is_empty() {
        report.paragraph("There is no interval to give: that needs an estimate, or an exact P and a finite repeat.");
    } else {
        report.table(
            [
                "Under a flat prior".into(),
                format!("{} interval", words::level(prediction.probability)),
            ],
            rows,
        );
    }
}

pub(super) fn models(report: &mut Report, answer: &Answer) {
    let figure = |p: f64| words::bounded_percent(p, answer.read.bound);
    let row = |model: Model| {
        let forecast = answer.models[model];
        let same_sign = forecast.same_sign.map(figure).unwrap_or_default();
        vec![words::model(model).into(), same_sign, figure(forecast.significant)]
    };
    let title = format!("{}, by model", words::a_repeat(answer.repeat_size()));
    let same_way = if answer.llewelyn.same_sign.is_some() { "Same way" } else { "" };
    let significant = format!("Significant{}", words::at_level(answer.repeat.alpha));
    report.table([&title, same_way, &significant], Model::ALL.map(row).into());
    report.footnote(
        "Predictive: the repeat's own test under a flat prior. Conditional: takes the estimate \
         for the truth. Empirical Bayes and Cochrane prior: shrink the estimate first.",
    );
    if answer.adjustments != Adjustments::NONE {
        let (heterogeneity, shrinkage) =
            (plain(answer.adjustments.heterogeneity()), plain(answer.adjustments.shrinkage()));
        report.footnote(format!(
            "Heterogeneity {heterogeneity} enters the predictive and empirical Bayes models; \
             shrinkage {shrinkage} the predictive and conditional."
        ));
    }
}

pub(super) fn grid(report: &mut Report, answer: &Answer) {
    const LEAST_MASS_SHOWN: f64 = 1e-6;
    let Some(grid) = &answer.grid else { return };
    let digits = grid.points.ilog10() as usize + 4;
    let shown = grid.rows.iter().filter(|row| row.posterior >= LEAST_MASS_SHOWN);
    let rows: Vec<_> = shown
        .map(|row| {
            let value = |x: f64| significant(x, digits).parse().map_or_else(|_| plain(x), plain);
            let up_to = row.up_to.map(|edge| format!(" to {}", value(edge))).unwrap_or_default();
            vec![
                value(row.value) + &up_to,
                significant(row.likelihood, 3),
                significant(row.posterior, 3),
            ]
        })
        .collect();
    let hidden = grid.rows.len() - rows.len();
    report.paragraph(format!(
        "The probabilities of the true value are sums over a grid of {} points. Each step has the \
         prior probability {}, and the likelihoods sum to {}.",
        grid.points,
        significant(grid.prior, 3),
        significant(grid.likelihood_sum, 5)
    ));
    report.table(["True value", "Likelihood", "Posterior"], rows);
    if hidden > 0 {
        report.footnote(format!(
            "{hidden} rows with a posterior below one in a million are shown only in the JSON."
        ));
    }
}
