//! Will this result replicate? Every question about one result.

mod answer;
mod counts;
mod grid;
mod individuals;
mod prediction;
mod prior;
mod questions;
mod realistic;
mod track;

use std::f64::consts::LN_10;

pub use answer::{
    Answer, ImpliedImpeccable, Interval, ModelForecast, Probabilities, Read, Rounding,
};
pub use counts::{Counts, ExactRepeat};
pub use grid::{Grid, GridRow, MOST_GRID_POINTS};
pub use individuals::Individuals;
pub use prediction::Prediction;
pub use prior::{LikelihoodRatio, Prior, PriorShape, PriorUsed};
pub use questions::{Coverage, Questions};
pub use realistic::{Realistic, Z_PER_DOUBT};
pub use track::{TrackAnswer, TrackLimits};

use crate::evidence::{Direction, Evidence, Limits, Shape, WorkingRange, ln_two_sided_p};
use crate::forecast::{self, Adjustments, Model, PerModel};
use crate::reading::Reading;
use crate::{Error, Repeat, Result};

/// Answers `questions` about a result that has been read.
pub fn assess(reading: Reading, questions: &Questions) -> Result<Answer> {
    let alone = reading.evidence.clone();
    let applied = questions.prior.as_ref().map(|prior| prior.applied_to(&reading));
    let (with_prior, shape) = applied.transpose()?.unzip();
    let mut reading = with_prior.unwrap_or(reading);
    let (evidence, asked) = (&reading.evidence, questions.repeat.relative_size);
    let beside_prior = shape.as_ref().map(|_| prior::resized(questions, &alone, evidence));
    let beside_prior = beside_prior.transpose()?;
    let questions = beside_prior.as_ref().unwrap_or(questions);
    let Questions { repeat, coverage, .. } = *questions;
    let range = questions.range.map(|range| evidence.working_range(range)).transpose()?;
    let grid = questions.grid.map(|points| Grid::new(evidence, points)).transpose()?;
    if grid.is_none()
        && questions.range.is_some_and(|range| range.low.is_some() && range.low == range.high)
    {
        let cause = "a single value has no probability, so the range needs some width";
        return Err(Error::impossible(cause).help("for example: 0.8..1.25").field("range"));
    }

    let z = evidence.z().abs();
    let mut llewelyn = probabilities(evidence, z, repeat);
    llewelyn.in_range = range.map(|range| range.probability(evidence.posterior()));
    let rounding = rounding(&reading, range, repeat).filter(|_| grid.is_none());
    if let Some(grid) = &grid {
        reading.notes.extend(grid.coarseness(evidence));
        llewelyn.true_direction = Some(grid.sum(evidence, None));
        llewelyn.in_range = range.map(|range| grid.sum(evidence, Some(range)));
    }
    let realistic = questions.impeccable.map(|x| Realistic::new(evidence, x, range, questions));
    let realistic = realistic.transpose()?;
    reading.notes.extend(realistic.as_ref().and_then(|bounds| bounds.caution(&llewelyn)));
    let implied =
        questions.stricter_alpha.map(|strict| realistic::implied_impeccable(repeat.alpha, strict));
    let individuals = individuals::of_each_sample(&reading, questions.threshold)?;
    let counts = Counts::new(evidence, range, questions, &mut reading.notes);
    let record = questions.track_record();
    reading.notes.extend(record.extrapolation(z, repeat.relative_size));
    let interval = evidence.interval(coverage.deviate());
    Ok(Answer {
        repeat,
        range: questions.range,
        llewelyn,
        track_record: TrackAnswer::new(record, evidence, rounding.map(|each| each.z), repeat),
        rounding,
        realistic,
        implied_impeccable: implied.transpose()?,
        interval: interval.map(|limits| Interval { probability: coverage.get(), limits }),
        prediction: Prediction::new(evidence, repeat, coverage),
        models: PerModel::from_fn(|model| model_forecast(evidence, model, questions)),
        adjustments: questions.adjustments,
        killeen_approximation: is_directed(evidence).then(|| forecast::killeen_approximation(z)),
        prior: questions
            .prior
            .as_ref()
            .zip(shape)
            .map(|(prior, shape)| prior.used(shape, [&alone, evidence], range, asked)),
        likelihood_ratio: LikelihoodRatio::new(
            &alone,
            range.unwrap_or_else(|| evidence.own_side()),
            questions.prior_probability,
        )?,
        individuals,
        counts,
        grid,
        read: read(&reading),
        notes: reading.notes,
        evidence: reading.evidence,
    })
}

fn is_directed(evidence: &Evidence) -> bool {
    evidence.direction() != Direction::Undefined
}

/// Llewelyn's three probabilities, had `evidence` been of strength `z`.
fn probabilities(evidence: &Evidence, z: f64, repeat: Repeat) -> Probabilities<f64> {
    let repeat_z = Model::Llewelyn.repeat_z(z, repeat.relative_size, Adjustments::NONE);
    Probabilities {
        true_direction: is_directed(evidence).then(|| forecast::true_direction(z)),
        same_sign: is_directed(evidence).then(|| repeat_z.same_sign()),
        significant: repeat_z.significant(repeat.alpha),
        in_range: None,
    }
}

/// Llewelyn's probabilities at both ends of a span of strengths.
fn probability_limits(
    evidence: &Evidence,
    z: Limits,
    in_range: Option<Limits>,
    repeat: Repeat,
) -> Probabilities<Limits> {
    let [low, high] = [z.low, z.high].map(|z| probabilities(evidence, z, repeat));
    let both = |low: Option<f64>, high: Option<f64>| Some(Limits { low: low?, high: high? });
    Probabilities {
        true_direction: both(low.true_direction, high.true_direction),
        same_sign: both(low.same_sign, high.same_sign),
        significant: Limits { low: low.significant, high: high.significant },
        in_range,
    }
}

fn rounding(reading: &Reading, range: Option<WorkingRange>, repeat: Repeat) -> Option<Rounding> {
    let (evidence, z) = (&reading.evidence, reading.z_limits()?);
    let posteriors = || reading.corners.iter().chain([evidence.posterior()]);
    let in_range =
        range.map(|range| Limits::spanning(posteriors().map(|each| range.probability(each))));
    let p =
        Limits { low: z.low.max(0.0), high: z.high.max(-z.low) }.map(|z| ln_two_sided_p(z).exp());
    Some(Rounding { z, p, probabilities: probability_limits(evidence, z, in_range, repeat) })
}

fn model_forecast(evidence: &Evidence, model: Model, questions: &Questions) -> ModelForecast {
    let Repeat { relative_size, alpha } = questions.repeat;
    let repeat_z = model.repeat_z(evidence.z().abs(), relative_size, questions.adjustments);
    let is_value = is_directed(evidence) && evidence.bound().is_none();
    ModelForecast {
        same_sign: is_directed(evidence).then(|| repeat_z.same_sign()),
        significant: repeat_z.significant(alpha),
        significant_opposite: is_value.then(|| repeat_z.significant_opposite(alpha)),
        estimate: prediction::of_model(evidence, model, questions),
    }
}

pub(crate) fn read(reading: &Reading) -> Read {
    let evidence = &reading.evidence;
    let df = match evidence.posterior().shape {
        Shape::Student(student) => Some(student.df),
        _ => None,
    };
    Read {
        description: reading.description.clone(),
        source: reading.source,
        sides: reading.sides,
        estimate_is_derived: reading.estimate_is_derived,
        quantity: evidence.quantity().clone(),
        estimate: evidence.estimate(),
        se: evidence.se(),
        df,
        size: evidence.size(),
        null: evidence.null(),
        direction: evidence.direction(),
        z: evidence.z(),
        p: evidence.p(),
        log10_p: evidence.ln_p() / LN_10,
        bound: evidence.bound(),
    }
}
