//! Planning the replication of a finished study.

use repliq_math::normal;
use schemars::JsonSchema;
use serde::Serialize;

use super::whole::{self, round_up};
use super::{Aim, Goal};
use crate::assess::Read;
use crate::evidence::{Direction, Evidence, Scale};
use crate::figures::plain;
use crate::forecast::{Adjustments, Forecaster, PerModel};
use crate::reading::Reading;
use crate::reported::Measure;
use crate::track::{Parameters, TrackRecord};
use crate::{Error, Note, RelativeSize, Result};

/// The share of the way, from what chance gives to the ceiling, that counts as most of it.
const MOST_OF_THE_WAY: f64 = 0.9;
/// Below this many subjects or events, a repeat's own small-sample test needs noticeably more.
const FEW: f64 = 20.0;

/// What is asked of a replication.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ReplicationQuestions<'a> {
    /// What it should achieve, and how surely.
    pub aim: Aim,
    /// The probability of the true direction that both studies together should reach.
    pub pooled: f64,
    /// The original's size, where the result does not say.
    pub original: Original,
    /// Heterogeneity and shrinkage, for the models that have them.
    pub adjustments: Adjustments,
    /// The track record to set beside the models.
    pub track: &'a TrackRecord,
}

/// The size of the original study.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, JsonSchema)]
pub struct Original {
    /// Its subjects in all.
    pub subjects: Option<f64>,
    /// Its events in all.
    pub events: Option<f64>,
}

/// The plan of a replication.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ReplicationPlan {
    /// How the result was read. Where its `bound` is `at_least`, so is every probability here, and
    /// every size is at most what is given; and the other way round.
    pub read: Read,
    /// What the replication should achieve, and how surely.
    #[serde(flatten)]
    pub aim: Aim,
    /// The size that multiples are of.
    pub original: Original,
    /// The size under each published model.
    pub models: PerModel<Reach>,
    /// The size under the track record.
    pub track_record: TrackReach,
    /// The size for both studies together. Null for a test with no direction.
    pub pooled: Option<Pooled>,
    /// The heterogeneity and shrinkage in `models`.
    pub adjustments: Adjustments,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
    /// What the original says of the true value.
    #[serde(skip)]
    pub evidence: Evidence,
}

/// The size at which a replication has some probability.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct RepeatSize {
    /// The probability.
    pub probability: f64,
    /// The size as a multiple of the original's. Null if no size reaches the probability.
    pub relative_size: Option<f64>,
    /// The subjects in all, where the original's are known.
    pub subjects: Option<f64>,
    /// The events in all, where the original's are known.
    pub events: Option<f64>,
}

/// What one forecaster says a replication can reach.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Reach {
    /// The size that reaches the target.
    #[serde(flatten)]
    pub size: RepeatSize,
    /// The probability for an unlimited replication, which no other exceeds.
    pub ceiling: f64,
    /// Where the target is out of reach: the size that goes nine tenths of the way from what chance
    /// alone gives to the ceiling.
    pub most_of_the_way: Option<RepeatSize>,
}

/// What a track record says a replication can reach.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct TrackReach {
    /// The record's name.
    pub name: String,
    /// The number of pairs that it was fitted to.
    pub pairs: usize,
    /// What those pairs are.
    pub population: String,
    /// Its sizes and ceiling.
    #[serde(flatten)]
    pub reach: Reach,
    /// The record's parameters, for drawing its curve.
    #[serde(skip)]
    pub parameters: Parameters,
}

/// The size at which the two studies together are expected to reach a probability that the true
/// effect lies on the observed side. The repeat is expected to find the original's estimate, which
/// makes the pooled deviate z√(1 + c); it is as likely to fall short of that as to pass it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Pooled {
    /// The size, which is 0 if the original alone is enough.
    #[serde(flatten)]
    pub size: RepeatSize,
    /// The probability from the original alone.
    pub now: f64,
}

impl ReplicationQuestions<'_> {
    /// The usual aim for pooled evidence: the one-sided P of 0.0025 in Llewelyn (2019), section 4.8.
    pub const USUAL_POOLED: f64 = 0.9975;

    fn check(&self, evidence: &Evidence) -> Result<()> {
        if !(self.pooled > 0.5 && self.pooled < 1.0) {
            let cause = format!(
                "the pooled probability must lie between 0.5 and 1, not {}",
                plain(self.pooled)
            );
            return Err(Error::impossible(cause).help("use 0.999 for 99.9%").field("pooled"));
        }
        if self.aim.goal() == Goal::SameSign && evidence.direction() == Direction::Undefined {
            let cause = "this test compares several things at once, so it has no sign to repeat";
            let help = "plan for significance, or give one contrast: t(92) = 2.4";
            return Err(Error::impossible(cause).help(help).field("same_sign"));
        }
        let fewest = 1.0 + lost_subjects(evidence);
        let Original { subjects, events } = self.original;
        let counts = [("original_size", subjects, fewest), ("original_events", events, 1.0)];
        for (field, count, fewest) in counts {
            count.map(|count| whole::check(count, fewest, field)).transpose()?;
        }
        Ok(())
    }
}

/// Finds, for each model and the track record, the size of replication that reaches the aim.
pub fn replication(
    reading: Reading,
    questions: &ReplicationQuestions<'_>,
) -> Result<ReplicationPlan> {
    let read = crate::assess::read(&reading);
    let Reading { evidence, mut notes, .. } = reading;
    let ReplicationQuestions { aim, adjustments, track, .. } = *questions;
    questions.check(&evidence)?;
    let original = original_size(&evidence, questions.original, &mut notes);
    let (z, lost) = (evidence.z().abs(), lost_subjects(&evidence));
    let sized = |probability, relative_size: Option<f64>| {
        let scaled = |count: Option<f64>, lost: f64| {
            let scaled = round_up(relative_size? * (count? - lost));
            scaled.is_finite().then_some(if scaled > 0.0 { scaled + lost } else { 0.0 })
        };
        let (subjects, events) = (scaled(original.subjects, lost), scaled(original.events, 0.0));
        RepeatSize { probability, relative_size, subjects, events }
    };
    let reach = |forecaster: Forecaster| {
        let size_for = |aim: Aim| sized(aim.target(), aim.relative_size(forecaster, z));
        let (size, ceiling) = (size_for(aim), aim.ceiling(forecaster, z));
        let most = aim.floor() + MOST_OF_THE_WAY * (ceiling - aim.floor());
        let most =
            size.relative_size.is_none().then(|| Aim::new(aim.goal(), aim.alpha(), most).ok());
        let most_of_the_way =
            most.flatten().map(size_for).filter(|size| size.relative_size.is_some());
        Reach { size, ceiling, most_of_the_way }
    };
    let models = PerModel::from_fn(|model| reach(Forecaster::Model(model, adjustments)));
    let (summary, tracked) = (track.summary(), reach(track.into()));
    let pooled = (evidence.direction() != Direction::Undefined).then(|| {
        let multiple = ((normal::quantile(questions.pooled) / z).powi(2) - 1.0).max(0.0);
        Pooled {
            size: sized(questions.pooled, multiple.is_finite().then_some(multiple)),
            now: normal::cdf(z),
        }
    });
    let tracked_size = tracked.most_of_the_way.unwrap_or(tracked.size).relative_size;
    let tracked_size = tracked_size.and_then(|size| RelativeSize::new(size).ok());
    notes.extend(track.extrapolation(z, tracked_size.unwrap_or_default()));
    notes.extend(too_few(&models.conditional.size));
    Ok(ReplicationPlan {
        read,
        aim,
        original,
        models,
        track_record: TrackReach {
            name: summary.name.clone(),
            pairs: summary.pairs,
            population: summary.population.clone(),
            reach: tracked,
            parameters: summary.parameters,
        },
        pooled,
        adjustments,
        notes,
        evidence,
    })
}

/// The variance of Fisher's z is 1/(n − 3), so three subjects of a correlation do not scale.
fn lost_subjects(evidence: &Evidence) -> f64 {
    if evidence.quantity().scale == Some(Scale::FisherZ) { 3.0 } else { 0.0 }
}

/// The original's size as given, or else as the result states or implies it.
fn original_size(evidence: &Evidence, given: Original, notes: &mut Vec<Note>) -> Original {
    if let Some((given, stated)) = given.subjects.zip(evidence.size()).filter(|(a, b)| a != b) {
        let message = format!(
            "The result has {stated} subjects, but sizes are multiples of the {given} given."
        );
        notes.push(Note::new("size_disagrees", message));
    }
    let is_hazard =
        evidence.quantity().measure == Measure::HazardRatio && evidence.bound().is_none();
    let implied = evidence.se().filter(|_| is_hazard && given.events.is_none());
    let implied = implied.map(|se| (4.0 / (se * se)).round().max(1.0));
    if let Some(events) = implied {
        let message = format!(
            "The original's events are taken as 4/SE² = {}, which holds for two equal groups. If \
             you know the count, give it as --original-events.",
            plain(events)
        );
        notes.push(Note::new("events_implied", message));
    }
    Original { subjects: given.subjects.or(evidence.size()), events: given.events.or(implied) }
}

fn too_few(size: &RepeatSize) -> Option<Note> {
    let message = "Some sizes are under 20, where these large-sample formulas give too few. \
                   `repliq plan study` is exact for small samples.";
    (size.events.or(size.subjects)? < FEW).then(|| Note::new("small_replication", message))
}
