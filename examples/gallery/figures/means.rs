//! The figures about normal results: Figure 8 of the 2019 paper, and those of the 2025 paper.

use repliq::core::evidence::{Limits, Posterior};
use repliq::figure::{Axis, Curve, Figure, Ink, Look, Marker, Panel};
use repliq::{Answer, AssessOptions, Evidence, Result};
use repliq_math::normal;

use super::decimal;

const ALL: f64 = f64::INFINITY;
/// Room for a normal curve with an SD of 1.
const TALLEST: f64 = 0.42;
const PRESSURE: &str = "Blood pressure difference (mmHg)";

/// A plot of normal curves, with a column in its key for the shaded areas.
struct Bells {
    panel: Panel,
    ends: Limits,
}

impl Bells {
    fn new(label: &str, low: f64, high: f64, tallest: f64) -> Self {
        let y = Axis::linear("Density", 0.0, tallest);
        let panel = Panel::plot(Axis::linear(label, low, high), y).columns(["Shaded area"]);
        Self { panel, ends: Limits { low, high } }
    }

    fn add(
        &mut self,
        label: &str,
        ink: Ink,
        (mean, sd): (f64, f64),
        shaded: (f64, f64),
    ) -> Result<()> {
        let curve = Curve::of(&Posterior::around(mean, sd, None), self.ends);
        let area = Evidence::normal(mean, sd)?.probability((shaded.0..shaded.1).into())?;
        self.panel.mark(Look::Fill(ink, 0.3), curve.area(shaded.0, shaded.1));
        self.panel.mark(Look::line(ink), curve.outline());
        self.panel.key(label, Look::line(ink), [decimal(area)]);
        Ok(())
    }
}

pub fn reproducibility() -> Result<Figure> {
    let options = AssessOptions { impeccable: Some(0.9), ..Default::default() };
    let answer = repliq::assess("P = 0.05", &options)?;
    let (z, moved) = (answer.read.z, answer.realistic.expect("it was asked for").z);
    let mut bells =
        Bells::new("True value, in standard errors from the result (z)", -4.5, 4.5, TALLEST);
    bells.panel.rule(-z, "null: −1.96");
    bells.add("Biased towards the null", Ink::Purple, (moved.low - z, 1.0), (-ALL, -z))?;
    bells.add("Idealistic", Ink::Blue, (0.0, 1.0), (-ALL, -z))?;
    bells.add("Biased away from it", Ink::Ochre, (moved.high - z, 1.0), (-ALL, -z))?;
    Ok(Figure::new("A 90% chance of impeccable reproducibility moves z by 1 either way")
        .panel(bells.panel)
        .note("Each shaded area is a probability of non-replication.".to_owned()))
}

pub fn individuals() -> Result<Figure> {
    let mut patients = Bells::new(PRESSURE, -30.0, 34.0, 0.042);
    patients.add(
        "Above 0, with a mean of 2 and an SD of 10",
        Ink::Green,
        (2.0, 10.0),
        (0.0, ALL),
    )?;
    let mut means = Bells::new(PRESSURE, -4.0, 8.0, TALLEST);
    means.add("The true mean, given 2: below 0", Ink::Blue, (2.0, 1.0), (-ALL, 0.0))?;
    means.add("Observed means, given a true 0: above 2", Ink::Vermilion, (0.0, 1.0), (2.0, ALL))?;
    Ok(Figure::new("Patients vary ten times as widely as the mean of 100 of them")
        .panel(patients.panel.heading("Individual patients").height(150.0))
        .panel(means.panel.heading("Means of 100 patients, on a finer scale").height(150.0)))
}

pub fn two_studies() -> Result<Figure> {
    let options = AssessOptions { known_sd: true, ..Default::default() };
    let Answer { read, repeat, .. } = repliq::assess("mean 1.96, SD 10, n 100", &options)?;
    let (mean, se) = read.estimate.zip(read.se).expect("a mean has both");
    let combined = se * repeat.relative_size.widening();
    let needed = repeat.alpha.critical() * combined;
    let mut bells = Bells::new(PRESSURE, -5.0, 7.0, TALLEST);
    bells.panel.rule(0.0, "null");
    bells.panel.rule(needed, format!("P = 0.025 one-sided: {needed:.2}"));
    bells.add("The true mean, given the first study (SE 1)", Ink::Blue, (mean, se), (-ALL, 0.0))?;
    bells.add(
        "The second study's mean (SE 1.414)",
        Ink::Vermilion,
        (mean, combined),
        (needed, ALL),
    )?;
    bells.add("The same spread about the null", Ink::Green, (0.0, combined), (needed, ALL))?;
    Ok(Figure::new("A second study adds its own variance to the first's").panel(bells.panel))
}

/// Two-sided P values and the rates that the 2025 paper's Table 1 gives for the Cochrane Database.
const COCHRANE: [(f64, f64); 8] = [
    (0.5, 0.11),
    (0.3, 0.16),
    (0.1, 0.23),
    (0.05, 0.29),
    (0.03, 0.34),
    (0.01, 0.44),
    (0.005, 0.50),
    (0.001, 0.64),
];
/// The mean P value of the Open Science Collaboration's 97 studies, and the share that replicated.
const OPEN_SCIENCE: (f64, f64) = (0.028, 35.0 / 97.0);

pub fn forecasts() -> Result<Figure> {
    let curve = |size: f64, chance: fn(&Answer) -> f64| -> Result<Vec<_>> {
        let options = AssessOptions { relative_size: Some(size), ..Default::default() };
        let at = |z: f64| Ok((z, chance(&repliq::assess(&format!("z = {z:.2}"), &options)?)));
        (0..=40).map(|tenths| at(f64::from(tenths) / 10.0)).collect()
    };
    let y = Axis::probability("Probability of being significant again");
    let mut panel = Panel::plot(Axis::linear("z of the original study", 0.0, 4.0), y);
    let llewelyn = |answer: &Answer| answer.llewelyn.significant;
    let predictive = curve(1.0, |answer| answer.models.predictive.significant)?;
    panel.series("Equation 5, same size", Look::line(Ink::Blue), curve(1.0, llewelyn)?);
    panel.series("Equation 14, same size", Look::line(Ink::Vermilion), predictive);
    panel.series("Equation 1, unlimited repeat", Look::line(Ink::Green), curve(ALL, llewelyn)?);
    let in_z = |(p, rate): (f64, f64)| (normal::deviate(p), rate);
    panel.series(
        "Cochrane Database",
        Look::Points(Ink::Text, Marker::Dot, 3.5),
        COCHRANE.map(in_z),
    );
    let diamond = Look::Points(Ink::Purple, Marker::Diamond, 4.5);
    panel.series("Open Science Collaboration", diamond, [in_z(OPEN_SCIENCE)]);
    Ok(Figure::new("Forecasts of replication against published rates").panel(panel).note(
        "The Cochrane points come from a model fitted by van Zwet and Goodman, not from counted \
         replications. The Open Science Collaboration's rate stands at its studies' mean P value."
            .to_owned(),
    ))
}
