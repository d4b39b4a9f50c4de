//! Scores every model on pairs of original and replication results, and fits track records.

mod columns;
mod pairs;
mod study;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use repliq_core::calibrate::{Calibration, Forecaster, Group, Scorecard};
use repliq_core::track::{Fit, FitOptions, HoldOut, Progress, TrackRecord};
use repliq_core::{Alpha, Error, Result};
use repliq_present::Report;
use repliq_sheets::{OutputFile, Source};

use crate::typed::{self, Flag};
use pairs::Pairs;

/// What to score, and whether to fit a track record.
#[derive(Debug, Clone, PartialEq, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CalibrateOptions {
    /// The two-sided level at which a repeat counts as significant (default 0.05)
    #[arg(long, share = "LEVEL")]
    pub alpha: Option<f64>,
    /// The column to give scores by (default group, dataset or project; else each file is a group)
    #[arg(long, value_name = "COLUMN", alias = "group")]
    pub by: Option<String>,
    /// The column whose value is shared by pairs that are not independent (default cluster, paper, review or id)
    #[arg(long, value_name = "COLUMN")]
    pub cluster: Option<String>,
    /// The sheet of a workbook, by its name or its number from 1
    #[arg(long)]
    pub sheet: Option<String>,
    /// The track record to set beside Llewelyn: general (the default), trials, or a file made by --fit
    #[arg(long, value_name = "NAME|FILE", value_parser = typed::track)]
    pub track: Option<Arc<TrackRecord>>,
    /// Show every table for every model and group
    #[arg(long)]
    pub full: bool,
    /// Fit a track record to the pairs, cross-validate it, and save it in this file
    #[arg(long, value_name = "FILE", help_heading = "Fitting")]
    pub fit: Option<PathBuf>,
    /// The record's name (default that of its file)
    #[arg(long, requires = "fit", help_heading = "Fitting")]
    pub name: Option<String>,
    /// What the pairs are, in words that follow their number in each answer: "checkout A/B tests"
    #[arg(long, value_name = "WORDS", requires = "fit", help_heading = "Fitting")]
    pub population: Option<String>,
    /// What cross-validation leaves out: clusters, a tenth at a time (the default), or groups
    #[arg(long, value_name = "clusters|groups", requires = "fit", help_heading = "Fitting")]
    pub hold_out: Option<HoldOut>,
}

impl CalibrateOptions {
    fn alpha(&self) -> Result<Alpha> {
        Ok(self.alpha.map(Alpha::two_sided).transpose()?.unwrap_or_default())
    }

    /// `answer` in words and tables, with as much detail as these options ask for.
    pub fn report(&self, answer: &Calibration) -> Report {
        repliq_present::calibrate::report(answer, self.full)
    }
}

/// Scores every model on the pairs in these files, where `-` is standard input.
///
/// With [`fit`](CalibrateOptions::fit) it also fits a track record and saves it, and calls
/// `progress`, whose error stops it. It replaces only a file that is empty or holds a track record.
///
/// ```
/// let answer = repliq::calibrate(&["examples/ab-tests.csv"], &Default::default(), |_| Ok(()))?;
/// let llewelyn = answer.overall.significant.model("llewelyn").unwrap();
/// assert!(llewelyn.gain.value > 0.0);
/// # Ok::<(), repliq::Error>(())
/// ```
pub fn calibrate(
    files: &[impl AsRef<Path>],
    options: &CalibrateOptions,
    progress: impl FnMut(Progress) -> Result<()>,
) -> Result<Calibration> {
    let open = |path: &Path| {
        let name =
            if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
        Ok((name.into_owned(), Source::open(path)?))
    };
    calibrate_sources(files.iter().map(|file| open(file.as_ref())), options, progress)
}

/// [`calibrate`] for tables with their names, each of which is opened in its turn.
pub(crate) fn calibrate_sources(
    tables: impl Iterator<Item = Result<(String, Source)>>,
    options: &CalibrateOptions,
    progress: impl FnMut(Progress) -> Result<()>,
) -> Result<Calibration> {
    let alpha = options.alpha()?;
    let mut read = Pairs::default();
    for table in tables {
        let (name, source) = table?;
        read.add_file(&name, source, options)?;
    }
    let fit = options
        .fit
        .as_deref()
        .map(|path| fit_and_save(&read, path, options, progress))
        .transpose()?;

    let track =
        Forecaster::Record(options.track.as_deref().unwrap_or_else(|| TrackRecord::general()));
    let mut forecasters: Vec<Forecaster> = Forecaster::built_in().collect();
    if forecasters.iter().all(|built_in| built_in.name() != track.name()) {
        forecasters.push(track);
    }
    forecasters.extend(fit.as_ref().map(Forecaster::HeldOut));

    let Pairs { pairs, groups: names, tables, mut notes, .. } = read;
    let overall = Scorecard::new(&pairs, &forecasters, alpha)
        .ok_or_else(|| Error::incomplete("there are no pairs").help("name a file of pairs"))?;
    let groups =
        if names.len() > 1 { Scorecard::by_group(&pairs, &forecasters, alpha) } else { Vec::new() };
    let named = |(group, scores): (usize, Scorecard)| Group { name: names[group].clone(), scores };
    let track = fit.as_ref().map_or(track, Forecaster::HeldOut).name();
    notes.extend(fit.iter().flat_map(|fit| fit.notes.clone()));
    let groups = groups.into_iter().map(named).collect();
    Ok(Calibration { read: tables, alpha, track, overall, groups, fit, notes })
}

fn fit_and_save(
    read: &Pairs,
    path: &Path,
    options: &CalibrateOptions,
    progress: impl FnMut(Progress) -> Result<()>,
) -> Result<Fit> {
    if path == Path::new("-") {
        let cause = "the scores go to standard output, so the record needs a file";
        return Err(Error::impossible(cause).help("name one: --fit ours.json").field("fit"));
    }
    // A slip such as `--fit a.csv b.csv` must not cost the user a.csv.
    let holds_data = |text: String| !text.is_empty() && !TrackRecord::is_named_in(&text);
    if (path.is_file() || path.is_dir()) && typed::record::text_of(path).map_or(true, holds_data) {
        let cause =
            format!("{} exists and is not a track record, so it is left alone", path.display());
        return Err(Error::ambiguous(cause).help("name a new file: --fit ours.json").field("fit"));
    }
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let fitting = FitOptions {
        name: options.name.clone().unwrap_or_else(stem),
        population: options.population.clone().unwrap_or_else(|| "past replications".into()),
        hold_out: options.hold_out.unwrap_or_default(),
    };
    let fit = TrackRecord::fit(&read.pairs, &fitting, progress)?;
    OutputFile::save(path, fit.record.to_json().as_bytes())?;
    Ok(fit)
}
