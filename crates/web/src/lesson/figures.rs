//! The figure of each step.

use std::collections::BTreeMap;

use repliq::core::evidence::{Limits, Posterior};
use repliq::core::forecast::{Adjustments, Model};
use repliq::core::track::TrackRecord;
use repliq::figure::Curve;
use repliq::figure::{Axis, Dash, Figure, Ink, Look, Marker, Panel};
use repliq_present::words::{decimal, percent};

use super::{SD, Trial};

const DOTS: usize = 100;
/// The width in mmHg of a column of dots.
const COLUMN: f64 = 4.0;
const HEIGHT: f64 = 270.0;

/// How many of 100 patients have a fall.
pub fn helped(trial: &Trial) -> usize {
    (trial.share_helped() * DOTS as f64).round() as usize
}

/// A hundred patients, evenly spread over their distribution and stacked by their fall.
pub fn patients(trial: &Trial) -> Figure {
    let mut heights = BTreeMap::<i32, f64>::new();
    let mut dot = |index: usize| {
        let deviate = repliq_math::normal::quantile((index as f64 + 0.5) / DOTS as f64);
        let column = ((trial.mean + SD * deviate) / COLUMN).floor();
        let height = heights.entry(column as i32).or_default();
        *height += 1.0;
        ((column + 0.5) * COLUMN, *height - 0.4)
    };
    let dots: Vec<_> = (0..DOTS).map(&mut dot).collect();
    let (others, fallen) = dots.split_at(DOTS - helped(trial));
    let x = Axis::linear("Fall in blood pressure (mmHg)", -30.0, 40.0);
    let mut panel = Panel::plot(x, Axis::linear("", 0.0, 17.5).unnumbered()).height(HEIGHT);
    panel.rule(0.0, "no change");
    let groups = [
        ("Lower pressure on the drug", Look::Points(Ink::Blue, Marker::Dot, 5.5), fallen),
        ("Higher pressure on the drug", Look::Points(Ink::Grey, Marker::Ring, 5.0), others),
    ];
    for (label, look, dots) in groups {
        panel.mark(look, dots.iter().copied());
        panel.key(label, look, [dots.len().to_string()]);
    }
    Figure::new("A hundred typical patients").panel(panel.heading("A hundred typical patients"))
}

/// The plot that the middle steps share, so that each curve is seen against the last.
struct Means {
    panel: Panel,
    ends: Limits,
    truth: Curve,
}

impl Means {
    fn new(trial: &Trial, heading: &str) -> Self {
        let reach = 3.6 * trial.repeat_sd().max(std::f64::consts::SQRT_2 * trial.se());
        let ends = Limits::spanning([trial.mean - reach, trial.mean + reach, -0.1 * reach]);
        let truth = Curve::of(trial.answer.evidence.posterior(), ends);
        let x = Axis::linear("Mean fall in blood pressure (mmHg)", ends.low, ends.high);
        let y = Axis::linear("", 0.0, 1.05 * truth.peak()).unnumbered();
        let mut panel = Panel::plot(x, y).heading(heading).height(HEIGHT);
        panel.rule(0.0, "no effect");
        Self { panel, ends, truth }
    }

    fn shade(&mut self, curve: &Curve, ink: Ink, from: f64, label: &str, area: Option<f64>) {
        let shade = Look::Fill(ink, 0.3);
        self.panel.mark(shade, curve.area(from, f64::INFINITY));
        self.panel.mark(Look::Line(ink, Dash::Solid, 2.0), curve.outline());
        self.panel.key(label, shade, area.map(decimal));
    }
}

pub fn true_mean(trial: &Trial) -> Figure {
    let title = "Where the true mean lies";
    let mut means = Means::new(trial, title);
    let (truth, area) = (means.truth.clone(), trial.answer.llewelyn.true_direction);
    means.shade(&truth, Ink::Blue, 0.0, "The true mean is above zero", area);
    Figure::new(title).panel(means.panel)
}

/// The repeat's mean, shaded above `from`.
pub fn repeat(trial: &Trial, from: f64, label: &str, area: Option<f64>) -> Figure {
    let title = "What the repeat will find";
    let mut means = Means::new(trial, title);
    let curve = Curve::of(&Posterior::around(trial.mean, trial.repeat_sd(), None), means.ends);
    means.shade(&curve, Ink::Vermilion, from, label, area);
    let ghost = Look::Line(Ink::Blue, Dash::Dotted, 1.5);
    means.panel.series("The true mean's curve, to compare", ghost, means.truth.outline());
    if from > 0.0 {
        means.panel.rule(from, "significant");
    }
    Figure::new(title).panel(means.panel)
}

/// The chance of significance against the first result's strength, in theory and in practice.
pub fn track_records(trial: &Trial, in_trials: f64) -> Figure {
    let (answer, title) = (&trial.answer, "The chance that the repeat is significant");
    let (repeat, own_z) = (answer.repeat, answer.read.z);
    let most = (1.1 * own_z).max(6.0);
    let x = Axis::linear("Strength of the first result (z = mean ÷ SE)", 0.0, most);
    let mut panel = Panel::plot(x, Axis::probability("")).heading(title).height(HEIGHT);
    panel.rule(own_z, "your trial");
    let in_theory = |z| Model::Llewelyn.repeat_z(z, repeat.relative_size, Adjustments::NONE);
    let lines = [
        ("Llewelyn's formula", Ink::Blue, None, answer.llewelyn.significant),
        ("Clinical trials", Ink::Green, Some(TrackRecord::trials()), in_trials),
        (
            "Direct replications",
            Ink::Purple,
            Some(TrackRecord::general()),
            answer.track_record.significant,
        ),
    ];
    for (label, ink, record, own) in lines {
        let point = |step: u8| {
            let z = most * f64::from(step) / 80.0;
            let in_practice = record.map(|record| record.repeat_z(z, repeat.relative_size));
            (z, in_practice.unwrap_or_else(|| in_theory(z)).significant(repeat.alpha))
        };
        panel.mark(Look::line(ink), (0..=80).map(point));
        panel.mark(Look::points(ink), [(own_z, own)]);
        panel.key(label, Look::line(ink), [percent(own)]);
    }
    Figure::new(title).panel(panel)
}
