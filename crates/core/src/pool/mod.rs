//! Several studies of one question: their likelihoods multiplied (Llewelyn 2019, sections 2.6, 3.8
//! and 3.9; 2025, section 3.5), with the random-effects result beside it.

mod alike;
mod new_study;
mod random;
mod scales;
mod sparse;
mod variation;

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use alike::Alike;
pub use random::{Heterogeneity, Random};
pub use scales::read_together;
pub(crate) use scales::{contrast_giving, read_among};
pub use variation::Estimator;

use self::variation::Estimates;
use crate::assess::{Answer, Questions, assess};
use crate::evidence::{Evidence, Likelihoods, Posterior, Range, Shape};
use crate::reading::Reading;
use crate::{Error, Note, Result};

/// The most studies that are pooled.
pub const MOST_STUDIES: usize = 100_000;
/// Studies plainly disagree when the P value of Q is below this.
pub const PLAIN_DISAGREEMENT: f64 = 0.05;
/// Each running total without a closed form is integrated afresh, so only this many are.
const MOST_INTEGRATED_STEPS: usize = 50;

/// One study in a pool.
#[derive(Debug, Clone, PartialEq)]
pub struct Study {
    /// Its name, if it has one.
    pub label: Option<String>,
    /// Its result.
    pub reading: Reading,
}

impl From<Reading> for Study {
    fn from(reading: Reading) -> Self {
        Self { label: None, reading }
    }
}

/// How the random-effects result is worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Method {
    /// How τ² is estimated.
    pub estimator: Estimator,
    /// Use Knapp and Hartung's standard error and Student's distribution.
    pub knapp_hartung: bool,
}

/// Everything that repliq says about several studies together.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Pool {
    /// Each study, with the pool up to and including it.
    pub studies: Vec<Step>,
    /// How the likelihoods were multiplied.
    pub multiplied: Multiplied,
    /// The answer if every study has the same true effect.
    pub pooled: Answer,
    /// How far the studies differ.
    pub heterogeneity: Heterogeneity,
    /// The answer if their true effects vary.
    pub random: Random,
    /// Whether they differ so plainly that `random` is the one to read first.
    pub studies_disagree: bool,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
}

/// How likelihoods were multiplied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Multiplied {
    /// Counts, by adding up events and totals.
    Counts,
    /// Normal results, by inverse variance.
    InverseVariance,
    /// Any other results, by integration.
    Numerically,
}

/// One study, and the pool once it is added. No prior is in these figures.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Step {
    /// Its name, if it has one.
    pub label: Option<String>,
    /// Its result in a standard spelling.
    pub description: String,
    /// Its estimate on the working scale; without units, z over the root of its size. For a ratio
    /// of sparse counts it is the one-step estimate.
    pub working_estimate: f64,
    /// The standard error of that.
    pub se: f64,
    /// Its share of the inverse-variance weight or, where counts are added up, of the subjects.
    pub weight: f64,
    /// Its share of the random-effects weight.
    pub random_weight: f64,
    /// The pooled estimate so far, in the user's units.
    pub running_estimate: Option<f64>,
    /// The probability so far that the true value is on the side that the whole pool favours.
    pub running_true_direction: f64,
    /// The probability so far that it lies in the range.
    pub running_in_range: Option<f64>,
    /// Its estimate on the working scale, with no allowance for sparse counts in the pool.
    #[serde(skip)]
    pub own_estimate: f64,
    /// What it alone says of the true value, on the scale of `working_estimate`.
    #[serde(skip)]
    pub posterior: Posterior,
}

/// The product of the likelihoods of `readings`: a result like any other, which can be assessed or
/// pooled again. Neither their order nor their grouping matters.
pub fn multiply(readings: &[&Reading]) -> Result<Reading> {
    check_count(readings.len())?;
    let alike = Alike::new(readings, |i| format!("result {}", i + 1), None)?;
    let mut product = alike.product(readings, format!("{} studies", readings.len()))?;
    product.notes.extend(alike.notes);
    Ok(product)
}

/// Pools `studies` and answers `questions` about them.
pub fn pool(studies: Vec<Study>, method: Method, questions: &Questions) -> Result<Pool> {
    check_count(studies.len())?;
    let readings: Vec<&Reading> = studies.iter().map(|study| &study.reading).collect();
    let name = |i: usize| studies[i].label.clone().unwrap_or_else(|| format!("study {}", i + 1));
    let mut alike = Alike::new(&readings, name, None)?;
    let own_summaries = alike.summaries.clone();
    alike.steady_sparse_counts();
    let product = alike.product(&readings, format!("{} studies", studies.len()))?;
    let mut notes = notes_of_studies(&readings, name);
    // Which side one study alone favours does not bear on the pool.
    notes.retain(|note| note.code != "side_not_observed");
    notes.extend_from_slice(&alike.notes);
    notes.extend(scales::note_on_spreads(&readings));

    let estimates = Estimates::new(&alike.summaries);
    let tau2 = estimates.tau2(method.estimator);
    let welch_sum = alike.welch_sum();
    let heterogeneity = Heterogeneity::new(&estimates, tau2, welch_sum);
    if welch_sum > 0.0 {
        let message = "Standard errors come from the samples, so the P value of Q is from Welch's \
                       test, which allows for their degrees of freedom.";
        notes.push(Note::new("welch", message));
    }
    let random = Random::new((&alike, &estimates, tau2), &product, method, questions, &mut notes)?;
    let multiplied = match product.evidence.posterior().shape {
        Shape::Proportion(_) => Multiplied::Counts,
        Shape::Normal => Multiplied::InverseVariance,
        _ => Multiplied::Numerically,
    };
    notes.extend(note_on_variation(studies.len(), tau2));

    let running = running_totals(&alike, &product.evidence, questions.range, &mut notes)?;
    let common: Vec<f64> = if multiplied == Multiplied::Counts {
        let arms = alike.posteriors.iter().flat_map(|each| each.shape.arms());
        arms.map(|arm| arm.events_and_total().1).collect()
    } else {
        estimates.weights(0.0).collect()
    };
    let totals = [common.iter().sum(), estimates.weighted(tau2).weight];
    let weights = common.into_iter().zip(estimates.weights(tau2));
    let steps = studies.into_iter().zip(weights.zip(running)).enumerate();
    let steps = steps.map(|(i, (study, (weights, running)))| Step {
        label: study.label,
        description: study.reading.description,
        working_estimate: alike.summaries[i].0,
        se: alike.summaries[i].1,
        weight: weights.0 / totals[0],
        random_weight: weights.1 / totals[1],
        running_estimate: running.estimate,
        running_true_direction: running.on_side,
        running_in_range: running.in_range,
        own_estimate: own_summaries[i].0,
        posterior: alike.posteriors[i].clone(),
    });
    Ok(Pool {
        studies: steps.collect(),
        multiplied,
        pooled: assess(product, questions)?,
        heterogeneity,
        random,
        studies_disagree: heterogeneity.p < PLAIN_DISAGREEMENT && tau2 > 0.0,
        notes,
    })
}

/// Refuses no studies or too many, which a reader can ask before it reads them.
pub fn check_count(studies: usize) -> Result<()> {
    match studies {
        0 => {
            Err(Error::incomplete("there are no studies to pool")
                .help("for example: 9/12 and 21/37"))
        }
        1..=MOST_STUDIES => Ok(()),
        _ => Err(Error::too_large(format!("at most {MOST_STUDIES} studies are pooled"))
            .help("pool them in groups, and then pool the groups' estimates")),
    }
}

/// Each kind of note once, with the first result that it concerns and how many more there are.
pub(crate) fn notes_of_studies(readings: &[&Reading], name: impl Fn(usize) -> String) -> Vec<Note> {
    let all = || {
        readings
            .iter()
            .enumerate()
            .flat_map(|(i, each)| each.notes.iter().map(move |note| (i, note)))
    };
    let mut seen = HashSet::new();
    let firsts = all().filter(|(_, note)| seen.insert(note.code));
    let attributed = firsts.map(|(i, note)| {
        let whose = match all().filter(|(_, other)| other.code == note.code).count() {
            count
                if count == readings.len()
                    && all().all(|(_, o)| o.code != note.code || o == note) =>
            {
                return note.clone();
            }
            1 => name(i),
            count => format!("{} (and {} more)", name(i), count - 1),
        };
        Note::new(note.code, format!("For {whose}: {}", note.message))
    });
    attributed.collect()
}

fn note_on_variation(studies: usize, tau2: f64) -> Option<Note> {
    let (code, message) = match studies {
        1 => ("one_study", "There is only one study, so nothing can be said of how studies vary."),
        _ if tau2 == 0.0 => (
            "no_heterogeneity",
            "The studies differ no more than chance would make them, so τ² is 0 and the \
             random-effects mean is their inverse-variance mean.",
        ),
        2..5 => (
            "few_studies",
            "With fewer than five studies τ² is poorly known, and the random-effects intervals \
             may be too narrow.",
        ),
        _ => return None,
    };
    Some(Note::new(code, message))
}

/// The pool up to one study.
struct Running {
    estimate: Option<f64>,
    on_side: f64,
    in_range: Option<f64>,
}

/// The estimate, and the probabilities of the `whole` pool's side and of `range`, after each study.
fn running_totals(
    alike: &Alike,
    whole: &Evidence,
    range: Option<Range>,
    notes: &mut Vec<Note>,
) -> Result<Vec<Running>> {
    let range = range.map(|range| whole.working_range(range)).transpose()?;
    let total = |so_far: &Evidence| {
        let posterior = so_far.posterior();
        Running {
            estimate: so_far.estimate(),
            on_side: whole.own_side().probability(posterior),
            in_range: range.map(|range| range.probability(posterior)),
        }
    };
    let (mut exact, mut approximate) = (Likelihoods::default(), Likelihoods::default());
    let (mut totals, mut is_exact) = (Vec::with_capacity(alike.posteriors.len()), true);
    for (i, posterior) in alike.posteriors[..alike.posteriors.len() - 1].iter().enumerate() {
        approximate.add_normal(alike.summaries[i]);
        if is_exact {
            exact.add(posterior);
            is_exact = i < MOST_INTEGRATED_STEPS || exact.has_closed_form();
        }
        let so_far = if is_exact { &exact } else { &approximate };
        totals.push(total(&alike.evidence(so_far.posterior())?));
    }
    totals.push(total(whole));
    if !is_exact {
        let message = format!(
            "After the first {MOST_INTEGRATED_STEPS} studies the running totals are by inverse \
             variance. The last, and the pooled answer, use the full likelihoods."
        );
        notes.push(Note::new("running_totals_approximate", message));
    }
    Ok(totals)
}
