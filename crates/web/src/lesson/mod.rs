//! A guided lesson that follows sections 2 to 5 of Llewelyn (2025), and ends on the track record.

mod figures;
mod steps;

use std::collections::BTreeMap;

use repliq::core::figures::plain;
use repliq::request::Response;
use repliq::{Answer, AssessOptions, Error, Result, typed};
use serde_json::json;

use self::steps::STEPS;

/// The paper's SD of the patients' differences, in mmHg.
const SD: f64 = 10.0;

/// The student's settings, as they were typed.
pub type Settings = BTreeMap<String, String>;

/// The trial that the lesson is about, and repliq's answer for it.
struct Trial {
    mean: f64,
    patients: f64,
    result: String,
    options: AssessOptions,
    answer: Answer,
}

impl Trial {
    /// The paper's trial, but for what the student has changed.
    fn new(settings: &Settings) -> Result<Self> {
        let within = |field, usual, least: f64, most: f64| match number(settings, field)? {
            None => Ok(usual),
            Some(value) if (least..=most).contains(&value) => Ok(value),
            Some(_) => Err(Error::impossible("this is beyond what the lesson draws")
                .help(format!("use a number from {least} to {most}"))
                .field(field)),
        };
        let mean = within("mean", 1.96, 0.1, 10.0)?;
        let patients = within("patients", 100.0, 2.0, 10_000.0)?.round();
        let result =
            format!("mean difference {} mmHg, SD {SD}, {} pairs", plain(mean), plain(patients));
        let relative_size = number(settings, "relative_size")?;
        let options = AssessOptions { relative_size, known_sd: true, ..Default::default() };
        let answer = repliq::assess(&result, &options)?;
        Ok(Self { mean, patients, result, options, answer })
    }

    /// The share of patients whose pressure falls.
    fn share_helped(&self) -> f64 {
        self.answer.individuals.first().map_or(f64::NAN, |individuals| individuals.above)
    }

    fn se(&self) -> f64 {
        self.answer.read.se.unwrap_or(f64::NAN)
    }

    /// The SD of the repeat's mean, as seen from the first trial.
    fn repeat_sd(&self) -> f64 {
        self.se() * self.answer.repeat.relative_size.widening()
    }

    /// The mean that a repeat needs to pass Llewelyn's test.
    fn threshold(&self) -> f64 {
        self.answer.repeat.alpha.critical() * self.repeat_sd()
    }
}

fn number(settings: &Settings, field: &'static str) -> Result<Option<f64>> {
    let given = settings.get(field).filter(|text| !text.trim().is_empty());
    let read = if field == "patients" { typed::count } else { typed::number };
    given.map(|text| read(text).map_err(|error| error.field(field))).transpose()
}

/// The step that `settings` name, or the first.
pub fn step(settings: &Settings) -> Result<Response> {
    let trial = Trial::new(settings)?;
    let asked = settings.get("step").and_then(|step| step.parse().ok());
    let number: usize = asked.filter(|step| (1..=STEPS.len()).contains(step)).unwrap_or(1);
    let step = STEPS[number - 1].1(&trial)?;
    let size = trial.answer.repeat.relative_size.get().to_string();
    let answer = json!({
        "names": STEPS.map(|step| step.0),
        "number": number,
        "title": step.title,
        "figure": step.value,
        "meaning": step.meaning,
        "settings": { "mean": trial.mean, "patients": trial.patients, "relative_size": size },
        "assess": { "result": trial.result, "known_sd": "yes", "relative_size": size },
    });
    Ok(Response { figure: Some(step.figure), ..Response::new(&answer, step.report) })
}
