//! Several studies: a forest plot, above their likelihoods and the product.

use repliq_core::assess::Answer;
use repliq_core::compare::Comparison;
use repliq_core::evidence::{Limits, Posterior, Scale};
use repliq_core::pool::{Multiplied, Pool, Step};
use repliq_math::Distribution;
use repliq_present::pool::heterogeneity;
use repliq_present::words;

use super::forest::{Kind, Line, forest, interval};
use super::scene::{Companion, Scene, working_range};
use crate::Figure;

const MOST_ROWS: usize = 250;
const MOST_CURVES: usize = 4;

/// A forest plot with both pooled results, above their distributions.
pub fn pool(pool: &Pool) -> Figure {
    let (common, random, count) = (&pool.pooled, &pool.random, pool.studies.len());
    let common_se = pool.studies[0].se * pool.studies[0].weight.sqrt();
    let mut both = [
        ("Pooled, with one true value", common, common_se),
        ("The average, with random effects", &random.answer, random.se),
    ];
    both.rotate_left(usize::from(pool.studies_disagree));
    let [(name, lead, se), (other_name, other, other_se)] = both;

    let mut curves = Vec::new();
    if (2..=MOST_CURVES).contains(&count) && lead.prior.is_none() && lead.realistic.is_none() {
        let steps = pool.studies.iter().enumerate();
        curves.extend(steps.map(|(index, step)| (label(index, step), step.posterior.clone())));
    }
    curves
        .extend((random.tau2 > 0.0).then(|| (other_name.into(), on_shared_scale(other, other_se))));
    let scene = scene(lead, se, curves);

    let remarks = [
        (
            pool.studies_disagree,
            "The studies disagree by more than chance would explain, so read the random-effects result first.",
        ),
        (
            pool.notes.iter().any(|note| note.code == "zero_counts"),
            "With a count of none or all, a study's estimate is the centre of its posterior.",
        ),
        (
            true,
            match pool.multiplied {
                Multiplied::Counts => {
                    "Weights are shares of the subjects. Intervals and curves assume unbiased studies."
                }
                _ => {
                    "Weights are by inverse variance. Intervals and curves assume unbiased studies."
                }
            },
        ),
    ];
    let title = format!(
        "{} {} pooled",
        words::count(count as f64),
        if count == 1 { "study" } else { "studies" }
    );
    let figure = Figure::new(title)
        .panel(forest(&lines(pool, common_se), common, "z over the root of the study's size"))
        .panel(scene.true_value(name))
        .note(
            (count > MOST_ROWS)
                .then(|| format!("Only the {MOST_ROWS} studies with the most weight are listed.")),
        )
        .note((count > 1).then(|| heterogeneity(pool)))
        .note(scene.far_null());
    remarks
        .into_iter()
        .fold(figure, |figure, (applies, remark)| figure.note(applies.then(|| remark.into())))
}

fn label(index: usize, step: &Step) -> String {
    step.label.clone().unwrap_or_else(|| format!("Study {}: {}", index + 1, step.description))
}

/// The rows of a pool whose common effect has the standard error `se`.
fn lines(pool: &Pool, se: f64) -> Vec<Line> {
    let (common, random) = (&pool.pooled, &pool.random);
    let study = |(index, step): (usize, &Step)| Line {
        label: label(index, step),
        kind: Kind::Study(step.weight),
        estimate: step.own_estimate,
        interval: interval(&step.posterior, common),
    };
    let mut lines: Vec<Line> = heaviest(&pool.studies).into_iter().map(study).collect();
    let prior = if common.prior.is_some() { ", with the prior" } else { "" };
    lines.push(summary(format!("One true value{prior}"), common, se));
    if pool.studies.len() > 1 {
        lines.push(summary(format!("Random effects{prior}"), &random.answer, random.se));
        lines.push(prediction("A new study's true value", random.prediction, common));
    }
    lines
}

/// An original and its replication, with what the first predicted and the two together.
pub fn compare(comparison: &Comparison) -> Figure {
    let Comparison { original, replication, pooled, .. } = comparison;
    // Without units, the original's standard error is the unit.
    let size = comparison.z.relative_size;
    let [se, second_se] = [1.0 + size, size].map(|weight| weight.sqrt().recip());
    let study = |label: &str, answer: &Answer, own_se: f64| Line {
        kind: Kind::Study((se / own_se).powi(2)),
        ..summary(label.into(), answer, own_se)
    };
    let predicted = comparison.prediction_interval.unwrap_or_else(|| {
        interval(&Posterior::around(original.read.z, second_se.hypot(1.0), None), pooled)
    });
    let lines = [
        study("Original", original, 1.0),
        prediction("Its prediction", predicted, pooled),
        study("Replication", replication, second_se),
        summary("Pooled".into(), pooled, se),
    ];
    let curves = vec![
        ("The original alone (the prior)".into(), on_shared_scale(original, 1.0)),
        ("The replication alone (the likelihood)".into(), on_shared_scale(replication, second_se)),
    ];
    let scene = scene(pooled, se, curves);
    Figure::new("An original and its replication")
        .panel(forest(&lines, pooled, "Effect, in the original's standard errors"))
        .panel(scene.true_value("Pooled (the posterior)"))
        .note(format!(
            "Original: {}. Replication: {}.",
            original.read.description, replication.read.description
        ))
        .note(scene.far_null())
        .note("Intervals and curves assume unbiased studies.".to_owned())
}

/// The studies that there is room for, in their order.
fn heaviest(studies: &[Step]) -> Vec<(usize, &Step)> {
    let mut studies: Vec<_> = studies.iter().enumerate().collect();
    studies.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
    studies.truncate(MOST_ROWS);
    studies.sort_by_key(|study| study.0);
    studies
}

/// The answer's posterior or, without units, that of its z on a scale where its standard error is `se`.
fn on_shared_scale(answer: &Answer, se: f64) -> Posterior {
    match answer.read.quantity.scale {
        Some(_) => answer.evidence.posterior().clone(),
        None => Posterior::around(answer.read.z * se, se, None),
    }
}

/// `curves` beside the `pooled` answer's own, whose standard error on their scale is `se`.
fn scene(pooled: &Answer, se: f64, curves: Vec<(String, Posterior)>) -> Scene<'_> {
    let (evidence, has_units) = (&pooled.evidence, pooled.read.quantity.scale.is_some());
    let unit = if has_units { 1.0 } else { se };
    let companion = |(label, Posterior { location, scale, shape })| {
        let posterior = Posterior { location: location / unit, scale: scale / unit, shape };
        let probability = match working_range(pooled) {
            Some(range) => range.probability(&posterior),
            None => posterior.tail(evidence.working_null(), evidence.direction().tail()),
        };
        Companion::new(label, &posterior, Some(probability))
    };
    let mut scene = Scene::new(pooled, curves.into_iter().map(companion).collect(), 1.0);
    if !has_units {
        scene.x.label = "Effect, in the pooled result's standard errors".into();
    }
    scene
}

fn summary(label: String, answer: &Answer, se: f64) -> Line {
    let posterior = &on_shared_scale(answer, se);
    let usual = answer
        .read
        .quantity
        .scale
        .zip(answer.read.estimate)
        .map(|(scale, value)| scale.to_working(value));
    let estimate =
        usual.filter(|value| value.is_finite()).unwrap_or_else(|| posterior.quantile(0.0));
    Line { label, kind: Kind::Summary, estimate, interval: interval(posterior, answer) }
}

fn prediction(label: &str, limits: Limits, pooled: &Answer) -> Line {
    let scale = pooled.read.quantity.scale.unwrap_or(Scale::Linear);
    let interval = limits.map(|end| scale.to_working(end).clamp(f64::MIN, f64::MAX));
    Line {
        label: label.into(),
        kind: Kind::Prediction,
        estimate: f64::midpoint(interval.low, interval.high),
        interval,
    }
}
