//! The answer about several studies together.

use repliq_core::assess::Answer;
use repliq_core::evidence::{Limits, Scale};
use repliq_core::figures::significant;
use repliq_core::pool::{Estimator, Heterogeneity, Multiplied, PLAIN_DISAGREEMENT, Pool, Step};
use repliq_core::reported::unit_suffix;

use crate::Report;
use crate::assess::{self, Detail, Question};
use crate::words::{self, percent};

/// A longer list of studies shows only this many at each end.
const ROWS_AT_EACH_END: usize = 20;

/// The pool in plain words, led by the random-effects result if the studies plainly disagree.
pub fn report(pool: &Pool, detail: Detail) -> Report {
    let mut report = Report::default();
    let (common, varying) = (&pool.pooled, &pool.random.answer);
    let (count, measure) = (pool.studies.len(), common.read.quantity.measure.name());
    let studies = if count == 1 { "study" } else { "studies" };
    let prior =
        common.prior.as_ref().map(|prior| format!(", with the prior {}", prior.description));
    report.paragraph(format!(
        "Read as: {count} {studies} of one {measure}{}.",
        prior.unwrap_or_default()
    ));
    let in_full = Detail { explain: false, ..detail };
    if pool.studies_disagree {
        report.paragraph(
            "The studies disagree by more than chance would explain, so the random-effects result \
             comes first. Look for what differs between them.",
        );
        random_effects(&mut report, pool);
        assess::body(&mut report, varying, in_full);
        common_effect(&mut report, pool);
        in_brief(&mut report, common);
    } else {
        common_effect(&mut report, pool);
        assess::body(&mut report, common, in_full);
        random_effects(&mut report, pool);
        in_brief(&mut report, varying);
    }
    study_by_study(&mut report, pool);
    report.notes(&pool.notes);
    if detail.explain {
        explain(&mut report, pool);
        assess::explain::steps(&mut report, if pool.studies_disagree { varying } else { common });
    }
    report
}

/// `hazard ratio is 0.812 (95% interval 0.700 to 0.941)`, or the strength alone without units.
fn estimate(answer: &Answer) -> String {
    let (read, unit) = (&answer.read, answer.read.quantity.unit.as_deref());
    match read.estimate.zip(answer.interval) {
        Some((estimate, interval)) => format!(
            "{} is {}{} ({} interval {})",
            read.quantity.measure.name(),
            significant(estimate, 3),
            unit_suffix(unit),
            words::level(interval.probability),
            words::span(interval.limits, None)
        ),
        None => format!("z is {}", significant(read.z, 3)),
    }
}

fn common_effect(report: &mut Report, pool: &Pool) {
    report.heading("If all the studies share one true value");
    report.paragraph(format!("The pooled {}.", estimate(&pool.pooled)));
}

fn random_effects(report: &mut Report, pool: &Pool) {
    let (random, answer) = (&pool.random, &pool.random.answer);
    report.heading("If the true value varies between studies: their average (random effects)");
    let interval = answer.interval.map(|interval| {
        let unit = answer.read.quantity.unit.as_deref();
        let (level, span) =
            (words::level(interval.probability), words::span(random.prediction, unit));
        format!(" The {level} prediction interval is {span}.")
    });
    let side = words::side(&answer.evidence).filter(|_| random.tau2 > 0.0).map(|side| {
        format!(
            " A new study's true value is {side} with probability {}.",
            percent(random.new_study_same_side)
        )
    });
    report.paragraph(format!(
        "The average {}.{}{}",
        estimate(answer),
        interval.unwrap_or_default(),
        side.unwrap_or_default()
    ));
    report.paragraph(heterogeneity(pool));
}

/// How far the studies differ, in a sentence.
pub fn heterogeneity(pool: &Pool) -> String {
    let random = &pool.random;
    let Heterogeneity { q, df, p, i2, tau2 } = pool.heterogeneity;
    let estimator = match random.estimator {
        Estimator::Reml => "REML",
        Estimator::DersimonianLaird => "DerSimonian-Laird",
    };
    let adjusted = if random.knapp_hartung { ", Knapp-Hartung" } else { "" };
    format!(
        "Heterogeneity: Q = {q:.2} on {df} df, P {}; I² = {:.0}%; τ² = {}{} ({estimator}{adjusted}).",
        if p > 1e-300 { format!("= {}", words::p_value(p)) } else { "< 1e-300".into() },
        (100.0 * i2).min(99.0),
        significant(tau2, 3),
        on_scale(&random.answer)
    )
}

fn on_scale(answer: &Answer) -> &'static str {
    match answer.read.quantity.scale {
        Some(Scale::Log) => " on the log scale",
        Some(Scale::FisherZ) => " on Fisher's scale",
        _ => "",
    }
}

fn in_brief(report: &mut Report, answer: &Answer) {
    let row = |question: Question| {
        Some(vec![question.label(answer), percent(question.of(&answer.llewelyn)?)])
    };
    report.table(["", "Llewelyn"], Question::ALL.into_iter().filter_map(row).collect());
}

fn study_by_study(report: &mut Report, pool: &Pool) {
    let (answer, count) = (&pool.pooled, pool.studies.len());
    let row = |step: &Step| {
        let name = step.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        let weight = if count == 1 { "all".into() } else { percent(step.weight) };
        let mut row = vec![name + &step.description, weight];
        row.extend(step.running_estimate.map(|estimate| significant(estimate, 3)));
        row.push(percent(step.running_true_direction));
        row.extend(step.running_in_range.map(percent));
        row
    };
    let mut rows: Vec<_> = pool.studies.iter().take(ROWS_AT_EACH_END).map(row).collect();
    let hidden = count.saturating_sub(2 * ROWS_AT_EACH_END);
    rows.extend((hidden > 0).then(|| vec![format!("({hidden} more are in the JSON)")]));
    rows.extend(pool.studies.iter().skip(ROWS_AT_EACH_END + hidden).map(row));
    let mut header = vec![String::new(), "Weight".into()];
    header.extend(answer.read.estimate.map(|_| "Pooled".into()));
    header.extend(words::side(&answer.evidence).map(|side| format!("True {side}")));
    header.extend(answer.range.map(|_| "In range".into()));
    report.heading("As each study is added");
    report.table(header, rows);
    let prior = if answer.prior.is_some() { " The prior is left out." } else { "" };
    report.footnote(format!(
        "Each row pools the studies so far, with one true value. A same-size repeat is as large as \
         all of them together.{prior}"
    ));
}

fn explain(report: &mut Report, pool: &Pool) {
    let number = |x: f64| significant(x, 4);
    report.heading("How are the studies combined?");
    let how = match pool.multiplied {
        Multiplied::Counts => "For counts this is the same as adding up the events and the totals.",
        Multiplied::InverseVariance => {
            "For normal results this gives the mean of the estimates y, each weighted by w = 1/SE²."
        }
        Multiplied::Numerically => {
            "Here the product has no closed form, so it is integrated, and the estimate is its \
             median. Comparisons of two counts each keep their own baseline risk."
        }
    };
    report.paragraph(format!(
        "Each study says how likely its result would be at every true value. For independent \
         studies these likelihoods multiply, and scaling the product to sum to 1 gives the \
         probability of each true value (Llewelyn 2019, Equation 7 and section 3.8). {how}"
    ));
    let shown = pool.studies.iter().take(ROWS_AT_EACH_END).enumerate();
    let rows = shown.map(|(i, step)| {
        let Step { working_estimate, se, weight, random_weight, .. } = *step;
        let name = step.label.clone().unwrap_or_else(|| format!("Study {}", i + 1));
        vec![
            name,
            number(working_estimate),
            number(se),
            words::decimal(weight),
            words::decimal(random_weight),
        ]
    });
    let y = format!("y{}", on_scale(&pool.pooled));
    let share =
        if pool.multiplied == Multiplied::Counts { "Share of subjects" } else { "Share of w" };
    report.table(["", &y, "SE", share, "Share of w*"], rows.collect());
    let (Heterogeneity { q, df, tau2, .. }, random) = (pool.heterogeneity, &pool.random);
    report.heading("Do they agree?");
    report.paragraph(format!(
        "Q measures how far the estimates scatter. By chance alone it would be about {df}; they are \
         said to disagree if its P value is below {PLAIN_DISAGREEMENT}. The variance between their \
         true values, τ², is added to each study's own, which evens out the weights. I² is the \
         share of a typical study's variance that τ² makes up."
    ));
    report.formula(format!("Q = Σ w·(y - weighted mean)² = {}", number(q)));
    report.formula(format!("w* = 1/(SE² + τ²), with τ² = {}", number(tau2)));
    let scaled = if random.knapp_hartung {
        "√(Σ w*·(y - average)² / (df·Σ w*))"
    } else {
        "1/√(Σ w*)"
    };
    report.formula(format!("average = Σ w*·y / Σ w*, with SE = {scaled} = {}", number(random.se)));
    let Limits { low, high } = random.prediction;
    let how = match random.answer.prior {
        Some(_) => "the average with the prior, widened by τ²,",
        None => "average ± critical value × √(SE² + τ²)",
    };
    report.formula(format!("a new study: {how} gives {} to {}", number(low), number(high)));
}
