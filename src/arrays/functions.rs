//! The list of array functions, and their options.

use std::sync::{Arc, LazyLock};

use clap::Args;
use repliq_core::forecast::{Adjustments, Forecaster, Model};
use repliq_core::track::TrackRecord;
use repliq_core::{Alpha, Error, Result};

use super::Prepared;
use crate::request::{Declared, Options};
use crate::table::thread_count;
use crate::typed::{self, Flag};

/// What an array function gives for each result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asks {
    /// The probability that the true effect lies on the observed side of the null.
    TrueDirection,
    /// The probability that a repeat points the same way.
    SameSign,
    /// The probability that a repeat is significant, the same way.
    Significant,
    /// The relative size at which that probability reaches a target; infinite if none does.
    RequiredSize,
}

/// A function of many P values or z.
#[derive(Debug)]
pub struct ArrayFunction {
    /// Its name in Python and R.
    pub name: &'static str,
    /// What it gives.
    pub asks: Asks,
    /// Its options, apart from those that can differ from one result to the next.
    pub options: Declared,
    read: Read,
}

type Read = fn(&'static Declared, &Options) -> Result<(Forecaster, Work)>;

#[derive(Debug, Args)]
struct Work {
    /// How many threads to use on many values (default: one for each core, up to 16)
    #[arg(long)]
    threads: Option<usize>,
}

#[derive(Debug, Args)]
struct ByModel {
    /// The model: llewelyn (the default), predictive, conditional, empirical_bayes or cochrane_prior
    #[arg(long, value_parser = model)]
    model: Option<Model>,
    /// Variance between studies over the original's, for the predictive and empirical Bayes models
    #[arg(long, number = "H")]
    heterogeneity: Option<f64>,
    /// Share of the estimate to write off, for the predictive and conditional models
    #[arg(long, share = "S")]
    shrinkage: Option<f64>,
    #[command(flatten)]
    work: Work,
}

#[derive(Debug, Args)]
struct ByTrack {
    /// The track record: general (the default), trials, or a file made by calibrate --fit
    #[arg(long, value_parser = typed::track)]
    track: Option<Arc<TrackRecord>>,
    #[command(flatten)]
    work: Work,
}

/// Every array function.
pub fn array_functions() -> &'static [ArrayFunction] {
    static FUNCTIONS: LazyLock<[ArrayFunction; 7]> = LazyLock::new(|| {
        let new = |name, asks, options, read: Read| ArrayFunction { name, asks, options, read };
        let of_model = |name, asks| new(name, asks, Declared::of::<ByModel>(), by_model);
        let of_track = |name, asks| new(name, asks, Declared::of::<ByTrack>(), by_track);
        let plain: Read = |declared, given| Ok((Model::Llewelyn.into(), declared.read(given)?));
        [
            new("prob_true_direction", Asks::TrueDirection, Declared::of::<Work>(), plain),
            of_model("prob_same_sign", Asks::SameSign),
            of_model("prob_significant", Asks::Significant),
            of_model("required_size", Asks::RequiredSize),
            of_track("track_same_sign", Asks::SameSign),
            of_track("track_significant", Asks::Significant),
            of_track("track_required_size", Asks::RequiredSize),
        ]
    });
    &*FUNCTIONS
}

impl ArrayFunction {
    /// The function of this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = array_functions().iter().find(|function| function.name == name);
        found.ok_or_else(|| Error::unreadable(format!("there is no array function called {name}")))
    }

    /// Checks its options.
    pub fn prepare(&'static self, options: &Options) -> Result<Prepared> {
        let (forecaster, Work { threads }) = (self.read)(&self.options, options)?;
        threads.map(|count| thread_count(Some(count))).transpose()?;
        Ok(Prepared { asks: self.asks, forecaster, usual_alpha: Alpha::default(), threads })
    }
}

fn by_model(declared: &'static Declared, given: &Options) -> Result<(Forecaster, Work)> {
    let ByModel { model, heterogeneity, shrinkage, work } = declared.read(given)?;
    let model = model.unwrap_or(Model::Llewelyn);
    let allows = [
        ("heterogeneity", heterogeneity, [Model::Predictive, Model::EmpiricalBayes]),
        ("shrinkage", shrinkage, [Model::Predictive, Model::Conditional]),
    ];
    // There is one answer here, so an option that it ignored would pass for one that it used.
    for (name, value, models) in allows {
        if value.is_some_and(|value| value != 0.0) && !models.contains(&model) {
            return Err(Error::impossible(format!("the {} model has no {name}", model.name()))
                .help(format!("choose the model {}", models.map(Model::name).join(" or ")))
                .field(name));
        }
    }
    let adjustments = Adjustments::new(heterogeneity.unwrap_or(0.0), shrinkage.unwrap_or(0.0))?;
    Ok((Forecaster::Model(model, adjustments), work))
}

fn by_track(declared: &'static Declared, given: &Options) -> Result<(Forecaster, Work)> {
    let ByTrack { track, work } = declared.read(given)?;
    Ok((track.as_deref().unwrap_or_else(|| TrackRecord::general()).into(), work))
}

fn model(name: &str) -> Result<Model> {
    let is_named = |model: &Model| repliq_sheets::key(model.name()) == repliq_sheets::key(name);
    Model::ALL.into_iter().find(is_named).ok_or_else(|| {
        Error::unreadable(format!("there is no model called {name}"))
            .help(format!("use one of {}", Model::ALL.map(Model::name).join(", ")))
    })
}
