//! Fitting a track record: the estimate, its cross-validation and its cluster bootstrap.

use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::likelihood::Sample;
use super::{Coverage, Pair, Parameters, Summary, TrackRecord, edges, file, ranks};
use crate::{Error, Note, Result};

const FEWEST_PAIRS: usize = 30;
const FEWEST_CLUSTERS: usize = 5;
/// With fewer clusters than this, a bootstrap understates the uncertainty.
const AMPLE_CLUSTERS: usize = 20;
const CLUSTER_FOLDS: usize = 10;
const MOST_FOLDS: usize = 100;

/// The same pairs always give the same record.
const SEED: u64 = 2019;

/// What cross-validation leaves out of each fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HoldOut {
    /// A tenth of the clusters at a time.
    #[default]
    Clusters,
    /// Each group in turn.
    Groups,
}

impl FromStr for HoldOut {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().trim_end_matches('s') {
            "cluster" => Ok(Self::Clusters),
            "group" => Ok(Self::Groups),
            _ => Err(Error::unreadable(format!("cross-validation cannot hold out {text:?}"))
                .help("use clusters or groups")
                .field("hold_out")),
        }
    }
}

/// How to fit a track record, and what to call it.
#[derive(Debug, Clone, PartialEq)]
pub struct FitOptions {
    /// The record's name.
    pub name: String,
    /// What the pairs are, in words that can follow their number.
    pub population: String,
    /// What cross-validation leaves out.
    pub hold_out: HoldOut,
}

/// How far a fit has come, in refits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// The refits made so far.
    pub done: usize,
    /// The refits in all.
    pub total: usize,
}

/// A fitted track record, with what is needed to score it fairly.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "TrackRecordFit")]
pub struct Fit {
    /// The record, fitted to all the pairs.
    pub record: TrackRecord,
    /// For each pair, the parameters that were fitted without it.
    #[serde(skip)]
    pub held_out: Vec<Parameters>,
    /// What cross-validation left out of each fit.
    pub hold_out: HoldOut,
    /// The number of cross-validation folds.
    pub folds: usize,
    /// The number of bootstrap resamples.
    pub resamples: usize,
    /// Anything that weakens the fit.
    #[serde(skip)]
    pub notes: Vec<Note>,
}

impl TrackRecord {
    /// Fits a record by maximum likelihood with a weak prior, cross-validates it, and resamples
    /// the clusters for its uncertainty. An error from `progress` stops it.
    ///
    /// # Errors
    /// Fewer than 30 pairs or 5 clusters, or pairs on which the fit does not converge.
    pub fn fit(
        pairs: &[Pair],
        options: &FitOptions,
        mut progress: impl FnMut(Progress) -> Result<()>,
    ) -> Result<Fit> {
        let (cluster_of, clusters) = ranks(pairs.iter().map(|pair| pair.cluster));
        check(pairs.len(), clusters, options)?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);
        let (fold_of, folds) = match options.hold_out {
            HoldOut::Clusters => cluster_folds(&cluster_of, clusters, &mut rng),
            HoldOut::Groups => group_folds(pairs)?,
        };
        // Large samples have narrow intervals, whose ends need fewer resamples to settle.
        let resamples = (10_000_000 / pairs.len()).clamp(100, 1000);

        let mut done = 0;
        let mut sample = |times: &dyn Fn(usize) -> u32| {
            done += 1;
            progress(Progress { done, total: 1 + folds + resamples })?;
            Ok(Sample::new(pairs.iter().enumerate().map(|(row, pair)| (pair, times(row)))))
        };
        let whole = sample(&|_| 1)?;
        let estimate = whole.best_fit().ok_or_else(|| diverged("on these pairs"))?;
        let parameters = estimate.parameters();
        let notes = notes(whole.wild(&parameters), pairs.len(), clusters)?;

        let without = |fold| {
            let estimate = sample(&|row| (fold_of[row] != fold).into())?.best_fit();
            Ok(estimate.ok_or_else(|| diverged("with some of the pairs left out"))?.parameters())
        };
        let by_fold: Vec<Parameters> = (0..folds).map(without).collect::<Result<_>>()?;

        let mut refits = Vec::new();
        for _ in 0..resamples {
            let times = draw_clusters(clusters, &mut rng);
            let refit = sample(&|row| times[cluster_of[row]])?.refit(&estimate);
            refits.extend(refit.map(|refit| refit.parameters()));
        }
        if refits.len() < resamples - resamples / 20 {
            return Err(diverged("on more than one resample in twenty"));
        }

        let summary = Summary {
            name: options.name.clone(),
            population: options.population.clone(),
            pairs: pairs.len(),
            clusters,
            covers: Coverage::of(pairs),
            parameters,
        };
        let record = Self { summary, edges: edges::choose(&parameters, &refits) };
        let held_out = fold_of.iter().map(|&fold| by_fold[fold]).collect();
        Ok(Fit { record, held_out, hold_out: options.hold_out, folds, resamples, notes })
    }
}

fn check(pairs: usize, clusters: usize, options: &FitOptions) -> Result<()> {
    for (field, text) in [("name", &options.name), ("population", &options.population)] {
        if !file::is_label(text) {
            let cause = format!("the record's {field} must be one line of 1 to 200 characters");
            return Err(Error::impossible(cause)
                .help("use a few words: checkout tests")
                .field(field));
        }
    }
    if pairs < FEWEST_PAIRS || clusters < FEWEST_CLUSTERS {
        let cause = format!(
            "too few pairs to fit a track record: it takes {FEWEST_PAIRS} pairs and \
             {FEWEST_CLUSTERS} clusters, and these counts are {pairs} and {clusters}"
        );
        let help = "add pairs, or score the shipped records on these without fitting";
        return Err(Error::incomplete(cause).help(help));
    }
    Ok(())
}

fn cluster_folds(
    cluster_of: &[usize],
    clusters: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> (Vec<usize>, usize) {
    let folds = clusters.min(CLUSTER_FOLDS);
    let mut fold_of_cluster: Vec<usize> = (0..clusters).map(|cluster| cluster % folds).collect();
    fold_of_cluster.shuffle(rng);
    (cluster_of.iter().map(|&cluster| fold_of_cluster[cluster]).collect(), folds)
}

fn group_folds(pairs: &[Pair]) -> Result<(Vec<usize>, usize)> {
    let (group_of, groups) = ranks(pairs.iter().map(|pair| pair.group));
    if (2..=MOST_FOLDS).contains(&groups) {
        return Ok((group_of, groups));
    }
    let cause = format!("holding out groups takes 2 to {MOST_FOLDS} of them, not {groups}");
    Err(Error::impossible(cause).help("hold out clusters instead").field("hold_out"))
}

/// How many times each cluster comes up when as many are drawn with replacement.
fn draw_clusters(clusters: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<u32> {
    let mut times = vec![0; clusters];
    for _ in 0..clusters {
        times[rng.random_range(0..clusters)] += 1;
    }
    times
}

fn notes(wild: usize, pairs: usize, clusters: usize) -> Result<Vec<Note>> {
    if wild > pairs / 10 {
        return Err(diverged(&format!("to a model that can explain {wild} of the {pairs} pairs")));
    }
    let mut notes = Vec::new();
    if wild > 0 {
        let message = format!(
            "The fit ignored {wild} of the {pairs} pairs, where the repeat lies some 10 SDs or \
             more from any forecast. They are still scored; check them for slips."
        );
        notes.push(Note::new("wild_pairs", message));
    }
    if clusters < AMPLE_CLUSTERS {
        let message = format!(
            "With only {clusters} clusters, the record's intervals are likely to be too narrow."
        );
        notes.push(Note::new("few_clusters", message));
    }
    Ok(notes)
}

fn diverged(where_or_how: &str) -> Error {
    Error::impossible(format!("the fit did not converge {where_or_how}"))
        .help("check that each column holds what its name says, and that the pairs vary")
}
