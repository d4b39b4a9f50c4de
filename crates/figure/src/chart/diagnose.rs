//! A patient's true value, a further test, and the probability of an outcome.

use repliq_core::diagnose::{Diagnosis, Outcome, Zone};
use repliq_core::evidence::{Limits, Scale};
use repliq_core::figures::plain;
use repliq_present::diagnose::{echo, place};
use repliq_present::words::{self, percent, percent_span};

use super::curve::{Curve, Spread};
use super::{capitalised, making_room};
use crate::{Axis, Dash, Figure, Ink, Look, Panel, Row};

/// The true value and a further test against each threshold or range, and the outcome's probability.
pub fn diagnose(diagnosis: &Diagnosis) -> Figure {
    let zones: Vec<&Zone> = diagnosis.threshold.iter().chain(&diagnosis.range).collect();
    let plots = diagnosis.read.sd.map(|_| Plots::new(diagnosis, &zones));
    let mut figure = Figure::new(capitalised(&echo(&diagnosis.read)));
    if let Some(plots) = &plots {
        let unshaded = (zones.is_empty() && diagnosis.outcome.is_none()).then_some(None);
        for zone in zones.iter().copied().map(Some).chain(unshaded) {
            figure = figure.panel(plots.panel(zone));
        }
    }
    let flat = "The curves rest on the measurements alone, with every true value equally probable beforehand.";
    let has_curves = !figure.panels.is_empty();
    figure.panel(diagnosis.outcome.as_ref().map(outcome)).note(has_curves.then(|| flat.to_owned()))
}

struct Plots {
    x: Axis,
    truth: Curve,
    next: Curve,
}

impl Plots {
    fn new(diagnosis: &Diagnosis, zones: &[&Zone]) -> Self {
        let read = &diagnosis.read;
        let [truth, next] = [0.0, 1.0].map(|extra| read.around(read.count, extra));
        let edges =
            zones.iter().flat_map(|zone| edges(zone)).map(|edge| read.scale.to_working(edge));
        let ends = making_room(&next, Spread::of(&next).reach(), edges);
        let label =
            if read.scale == Scale::Log { "Test result (log scale)" } else { "Test result" };
        Self {
            x: Axis::new(label, read.scale, ends),
            truth: Curve::of(&truth, ends),
            next: Curve::of(&next, ends),
        }
    }

    fn panel(&self, zone: Option<&Zone>) -> Panel {
        let y = Axis::linear("", 0.0, 1.05 * self.truth.peak()).unnumbered();
        let mut panel = Panel::plot(self.x.clone(), y).height(190.0);
        let (truth, next) = (Look::line(Ink::Blue), Look::line(Ink::Vermilion));
        let (mut true_value, mut further) =
            (("The true value".to_owned(), None), ("A further test".to_owned(), None));
        if let Some(zone) = zone {
            let working =
                |end: Option<f64>, open: f64| end.map_or(open, |end| self.x.scale.to_working(end));
            let (low, high) = (
                working(zone.range.low, f64::NEG_INFINITY),
                working(zone.range.high, f64::INFINITY),
            );
            panel.mark(Look::Fill(Ink::Blue, 0.3), self.truth.area(low, high));
            edges(zone).for_each(|edge| panel.rule(self.x.scale.to_working(edge), plain(edge)));
            let (place, agrees) =
                (place(zone.range), if zone.measured_inside { "also" } else { "again not" });
            true_value = (format!("The true value is {place} (shaded)"), Some(zone.true_inside));
            further =
                (format!("A further test is {agrees} {place}"), Some(zone.second_test_agrees));
        }
        for ((label, probability), look, curve) in
            [(true_value, truth, &self.truth), (further, next, &self.next)]
        {
            panel.mark(look, curve.outline());
            panel.key(label, look, probability.map(percent));
        }
        panel
    }
}

fn edges(zone: &Zone) -> impl Iterator<Item = f64> {
    [zone.range.low, zone.range.high].into_iter().flatten()
}

fn outcome(outcome: &Outcome) -> Panel {
    let span = |label: &str, estimate: String, limits: Limits, look: Look| {
        Row::new(label, [estimate, percent_span(limits)])
            .mark(look, [(limits.low, 0.0), (limits.high, 0.0)])
    };
    let sources = [
        ("Unsure only of the prevalence", outcome.from.prevalence),
        ("Only of the groups' means and SDs", outcome.from.distributions),
        ("Only of this measurement", outcome.from.measurement),
    ];
    let mut rows = vec![
        Row::new("Before the test", [percent(outcome.prevalence)])
            .mark(Look::points(Ink::Grey), [(outcome.prevalence, 0.0)]),
        span(
            "After it",
            percent(outcome.probability),
            outcome.interval.limits,
            Look::line(Ink::Blue),
        )
        .mark(Look::points(Ink::Blue), [(outcome.probability, 0.0)])
        .bold(),
    ];
    let part = Look::Line(Ink::Grey, Dash::Solid, 4.0);
    rows.extend(sources.map(|(label, limits)| span(label, String::new(), limits, part)));
    Panel::of_rows(Axis::probability("Probability"), rows)
        .heading("The probability of the outcome")
        .columns([
            String::new(),
            format!("{} interval", words::level(outcome.interval.probability)),
        ])
}
