//! Plans for a first study and for a replication.

mod command;
mod laws;
mod papers;
mod peers;
mod replication;
mod simulation;

use repliq::core::plan::{Needed, PerCriterion};
use repliq::{StudyOptions, plan_study};

fn design(name: &str) -> StudyOptions {
    StudyOptions { design: Some(name.into()), ..StudyOptions::default() }
}

fn with_effect(name: &str, effect: f64) -> StudyOptions {
    StudyOptions { effect: Some(effect), ..design(name) }
}

fn means(name: &str, effect: f64, sd: f64) -> StudyOptions {
    StudyOptions { sd: Some(sd), ..with_effect(name, effect) }
}

fn proportion(effect: f64, null: f64) -> StudyOptions {
    StudyOptions { null: Some(null), ..with_effect("proportion", effect) }
}

fn proportions(treated: f64, control: f64) -> StudyOptions {
    StudyOptions { treated: Some(treated), control: Some(control), ..design("two-proportions") }
}

fn by(method: &str, options: StudyOptions) -> StudyOptions {
    StudyOptions { method: Some(method.into()), ..options }
}

fn needed(options: &StudyOptions) -> PerCriterion<Needed> {
    plan_study(options).unwrap_or_else(|error| panic!("{error}: {options:?}")).needed.unwrap()
}

fn probabilities(options: &StudyOptions, size: u64) -> PerCriterion<f64> {
    let options = StudyOptions { size: vec![size as f64], ..options.clone() };
    plan_study(&options).unwrap().at_size[0].probability.unwrap()
}

/// The size as `--size` takes it.
fn size(needed: &Needed) -> u64 {
    needed.size.and_then(|size| size.events.or(size.total)).unwrap()
}
