//! Planning a first study: sizes from a target, probabilities from a size, or the smallest effect.

use repliq_math::Tail;
use schemars::JsonSchema;
use serde::Serialize;

use super::assumptions::example;
use super::power::Scenario;
use super::{Criterion, Design, Enrolment, Method, PerCriterion, Study};
use crate::figures::{plain, significant};
use crate::{Error, Note, Result};

/// The most sizes that one plan is asked about.
const MOST_SIZES: usize = 1000;
/// An approximate power that overstates the exact one by more than this is remarked on.
const TOLERATED_SHORTFALL: f64 = 0.01;

/// The plan of a first study.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct StudyPlan {
    /// What was assumed.
    pub study: Study,
    /// The subjects to enrol in all, for each criterion. Null where sizes were given.
    pub total: Option<PerCriterion<Option<u64>>>,
    /// The same sizes in full.
    pub needed: Option<PerCriterion<Needed>>,
    /// What each size that was given can do.
    pub at_size: Vec<AtSize>,
    /// What was noticed.
    pub notes: Vec<Note>,
}

/// The smallest study that reaches the target.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Needed {
    /// Who takes part. Null if a pilot leaves the target out of reach.
    pub size: Option<Enrolment>,
    /// The probability at that size; or, where there is none, the most that any size gives.
    pub probability: f64,
    /// The subjects or events in the analysis before rounding up, where the method is a formula.
    pub unrounded: Option<f64>,
    /// For the exact binomial test, the subjects to enrol from which no larger study falls short.
    pub steady_from: Option<u64>,
}

/// What a study of a given size can do.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct AtSize {
    /// Who takes part.
    pub size: Enrolment,
    /// Its probabilities, where an effect is assumed.
    pub probability: Option<PerCriterion<f64>>,
    /// The smallest effects that reach the target, where none is assumed.
    pub smallest_effect: Option<PerCriterion<Detectable>>,
}

/// The effects nearest to the null, or to the margin, that reach the target. Each is null if no
/// effect on that side does, or if the side is not the one that a margin asks for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Detectable {
    /// The one below.
    pub below: Option<f64>,
    /// The one above.
    pub above: Option<f64>,
}

/// Plans a first study. With no `sizes`, it finds those that reach the target. Otherwise it gives
/// the probabilities at each or, if no effect is assumed, the smallest effects that reach the target.
///
/// ```
/// use repliq_core::plan::{self, Assumptions, Design, Method, Study};
///
/// let method = Some(Method::Normal);
/// let assumed = Assumptions { effect: Some(1.96), sd: Some(10.0), method, ..Default::default() };
/// let total = plan::study(Study::new(Design::Crossover, &assumed)?, &[])?.total.unwrap();
/// assert_eq!([total.power, total.first_study, total.replication], [205, 409, 613].map(Some));
/// # Ok::<(), repliq_core::Error>(())
/// ```
pub fn study(study: Study, sizes: &[f64]) -> Result<StudyPlan> {
    if sizes.len() > MOST_SIZES {
        let cause = format!("a plan takes at most {MOST_SIZES} sizes, not {}", sizes.len());
        return Err(Error::too_large(cause).help("for example: --size 100,200,400").field("size"));
    }
    let has_pilot = study.pilot.is_some();
    let needed = match (sizes, assumed(&study)) {
        ([], Some(scenario)) => {
            let needed = |criterion| Scenario { criterion, ..scenario }.needed();
            Some(PerCriterion::from_fn(has_pilot, needed).transpose()?)
        }
        ([], None) => {
            let cause =
                "a plan needs an effect to find the size for, or a size to find the effect for";
            let field = if study.control.is_some() { "treated" } else { "effect" };
            return Err(Error::incomplete(cause).help(example(study.design)).field(field));
        }
        _ => None,
    };
    let total = needed.map(|needed| {
        PerCriterion::from_fn(has_pilot, |criterion| needed.get(criterion)?.size?.total)
    });
    let at_size = sizes.iter().map(|&size| at_size(&study, size)).collect::<Result<Vec<_>>>()?;
    let remarks = needed.map(|needed| [low_target(&study), overstated(&study, &needed.power)]);
    let notes = remarks.into_iter().flatten().chain([other_margin(&study)]).flatten().collect();
    Ok(StudyPlan { study, total, needed, at_size, notes })
}

/// Classical power at the assumed effect, if there is one.
fn assumed(study: &Study) -> Option<Scenario<'_>> {
    let (effect, side) = (study.effect?, study.direction?.tail());
    Some(Scenario { study, effect, side, criterion: Criterion::Power })
}

fn at_size(study: &Study, size: f64) -> Result<AtSize> {
    let ((size, groups), has_pilot) = (study.of_size(size)?, study.pilot.is_some());
    let probability = assumed(study).map(|scenario| {
        PerCriterion::from_fn(has_pilot, |criterion| {
            Scenario { criterion, ..scenario }.probability(groups)
        })
    });
    let detectable = |criterion| {
        let on = |side| {
            let is_asked = study.direction.is_none_or(|direction| direction.tail() == side);
            let scenario = Scenario { study, effect: study.boundary(), side, criterion };
            is_asked.then(|| scenario.smallest_effect(groups))?
        };
        let above = on(Tail::Upper);
        let is_symmetric = study.design.has_sd() && study.margin.is_none();
        let below = if is_symmetric {
            above.map(|above| 2.0 * study.null - above)
        } else {
            on(Tail::Lower)
        };
        Detectable { below, above }
    };
    let smallest_effect =
        probability.is_none().then(|| PerCriterion::from_fn(has_pilot, detectable));
    Ok(AtSize { size, probability, smallest_effect })
}

/// Protocols state a margin without its sign, and the wrong one plans another trial.
fn other_margin(study: &Study) -> Option<Note> {
    let is_unsigned = |margin: &f64| *margin > 0.0 && study.null == 0.0;
    let margin = plain(study.margin.filter(is_unsigned)?);
    let message = format!(
        "A margin above 0 means that lower is better, as for deaths. If higher is better, as for \
         cures, give --margin -{margin}."
    );
    Some(Note::new("lower_is_better", message))
}

fn low_target(study: &Study) -> Option<Note> {
    let (target, level) = (study.aim.target(), study.aim.alpha().get());
    (!study.one_sided && target <= level).then(|| {
        let message = format!(
            "A target of {} is no more than the level, {}, with which a study of no effect is \
             significant one way or the other. Only the expected direction is counted here.",
            plain(target),
            plain(level)
        );
        Note::new("target_within_level", message)
    })
}

/// A remark if the exact power, at the size that an approximation gives, falls short of the target.
fn overstated(study: &Study, needed: &Needed) -> Option<Note> {
    let has_check = matches!(study.design, Design::TwoProportions | Design::Correlation);
    let exact = (has_check && study.method != Method::Exact)
        .then_some(Study { method: Method::Exact, ..*study })?;
    let groups = exact.check_size(needed.size?.analysed? as f64, 1.0, "size").ok()?;
    let power = assumed(&exact)?.probability(groups);
    (power < study.aim.target() - TOLERATED_SHORTFALL).then(|| {
        let message = format!(
            "The approximation is rough at this size: the exact power is {}. For sizes that reach \
             the target exactly, add --method exact.",
            significant(power, 3)
        );
        Note::new("approximation_overstates", message)
    })
}
