//! A forest plot: estimates with their intervals, row by row.

use repliq_core::assess::Answer;
use repliq_core::evidence::{Limits, Posterior, Scale};
use repliq_core::figures::significant;
use repliq_math::{Distribution, normal};
use repliq_present::words;

use super::{axis_for, making_room, null_label};
use crate::{Axis, Dash, Ink, Look, Marker, Panel, Row};

/// An interval is cut off this many typical lengths beyond the estimates.
const LONGEST: f64 = 1.5;

/// One row, on the working scale.
pub struct Line {
    pub label: String,
    pub kind: Kind,
    pub estimate: f64,
    pub interval: Limits,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A study, with its share of the weight.
    Study(f64),
    /// Studies together.
    Summary,
    /// Where a further study should lie.
    Prediction,
}

/// The central interval of `posterior` at the level that `answer` was asked for.
pub fn interval(posterior: &Posterior, answer: &Answer) -> Limits {
    let deviate = normal::quantile((1.0 - answer.prediction.probability) / 2.0);
    Limits::spanning([deviate, -deviate].map(|deviate| posterior.quantile(deviate)))
}

/// `lines` in the units of the `pooled` answer or, if it has none, on the axis `unitless`.
pub fn forest(lines: &[Line], pooled: &Answer, unitless: &str) -> Panel {
    let (evidence, ends) = (&pooled.evidence, ends(lines, pooled));
    let x = match evidence.quantity().scale {
        Some(_) => axis_for(evidence.quantity(), ends),
        None => Axis::new(unitless, Scale::Linear, ends),
    };
    let heaviest = lines.iter().filter_map(Line::weight).fold(0.0, f64::max);
    let rows = lines.iter().map(|line| line.row(&x, heaviest)).collect();
    let level = words::level(pooled.prediction.probability);
    let mut panel =
        Panel::of_rows(x, rows).columns([format!("Estimate ({level} interval)"), "Weight".into()]);
    let is_usual = evidence.null() == evidence.quantity().usual_null();
    panel
        .rule(evidence.working_null(), if is_usual { String::new() } else { null_label(evidence) });
    panel
}

/// Room for every estimate, and for the intervals and the null unless they would dwarf the rest.
fn ends(lines: &[Line], pooled: &Answer) -> Limits {
    let mut lengths: Vec<f64> =
        lines.iter().map(|line| line.interval.high - line.interval.low).collect();
    lengths.sort_by(f64::total_cmp);
    let reach = LONGEST * lengths[lengths.len() / 2];
    let estimates = Limits::spanning(lines.iter().map(|line| line.estimate));
    let intervals = Limits::spanning(
        lines.iter().flat_map(|line| [line.interval.low, line.interval.high, line.estimate]),
    );
    let (low, high) =
        (intervals.low.max(estimates.low - reach), intervals.high.min(estimates.high + reach));
    let (evidence, room) = (&pooled.evidence, 0.03 * (high - low));
    let (least, most) = evidence.posterior().support().unwrap_or((f64::MIN, f64::MAX));
    let ends = Limits { low: (low - room).max(least), high: (high + room).min(most) };
    making_room(evidence.posterior(), ends, [evidence.working_null()])
}

impl Line {
    fn weight(&self) -> Option<f64> {
        if let Kind::Study(weight) = self.kind { Some(weight) } else { None }
    }

    fn row(&self, x: &Axis, heaviest: f64) -> Row {
        let Self { estimate, interval: Limits { low, high }, .. } = *self;
        let span = words::span(self.interval.map(|end| x.scale.to_user(end)), None);
        let figures = match self.kind {
            Kind::Prediction => format!("({span})"),
            _ => format!("{} ({span})", significant(x.scale.to_user(estimate), 3)),
        };
        let weight = self
            .weight()
            .map(|weight| if weight < 1.0 { words::percent(weight) } else { "all".into() });
        let row = Row::new(&self.label, [figures].into_iter().chain(weight));
        let line = [(low, 0.0), (high, 0.0)];
        let (ink, mut row) = match self.kind {
            Kind::Study(weight) => {
                let square = Look::Points(
                    Ink::Text,
                    Marker::Square,
                    (7.0 * (weight / heaviest).sqrt()).max(1.8),
                );
                (Ink::Text, row.mark(Look::thin(Ink::Text), line).mark(square, [(estimate, 0.0)]))
            }
            Kind::Summary => {
                let diamond = [(low, 0.0), (estimate, 0.8), (high, 0.0), (estimate, -0.8)];
                // The upright stroke keeps a very narrow diamond in sight.
                let row = row.bold().mark(Look::thin(Ink::Blue), [diamond[1], diamond[3]]);
                (Ink::Blue, row.mark(Look::Fill(Ink::Blue, 1.0), diamond))
            }
            Kind::Prediction => {
                (Ink::Vermilion, row.mark(Look::Line(Ink::Vermilion, Dash::Solid, 4.0), line))
            }
        };
        for (end, marker) in [(low, Marker::Left), (high, Marker::Right)] {
            if !x.holds(end) {
                row = row.mark(Look::Points(ink, marker, 4.0), [(end, 0.0)]);
            }
        }
        row
    }
}
