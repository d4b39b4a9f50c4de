//! The true value's distribution, with its range shaded and other curves beside it.

use repliq_core::assess::{Answer, Grid, GridRow, PriorShape, Realistic};
use repliq_core::evidence::{Direction, Limits, Posterior, Shape, WorkingRange};
use repliq_math::{Beta, BetaContrast};
use repliq_present::assess::Question;
use repliq_present::words;

use super::curve::{Curve, Spread};
use super::{axis_for, making_room, null_label};
use crate::{Axis, Ink, Look, Panel, Point};

const INKS: [Ink; 6] = [Ink::Purple, Ink::Ochre, Ink::Green, Ink::Vermilion, Ink::Grey, Ink::Text];
/// A finer grid's bars could not be told from the curve.
const MOST_BARS: usize = 202;

/// A distribution to draw beside the answer's own.
pub struct Companion {
    label: String,
    spread: Spread,
    /// The probability that it gives to what is shaded, to show in the key.
    probability: Option<f64>,
}

impl Companion {
    pub fn new(label: impl Into<String>, posterior: &Posterior, probability: Option<f64>) -> Self {
        Self { label: label.into(), spread: Spread::of(posterior), probability }
    }
}

/// An answer's curves on one axis, on the working scale.
pub struct Scene<'a> {
    pub answer: &'a Answer,
    /// The answer's posterior or, without units, the normal one of its z.
    pub spread: Spread,
    pub x: Axis,
    pub truth: Curve,
    others: Vec<(String, Curve, Option<f64>)>,
}

impl<'a> Scene<'a> {
    /// The axis has room for the `companions`, and for the posterior made `widening` times as wide.
    pub fn new(answer: &'a Answer, mut companions: Vec<Companion>, widening: f64) -> Self {
        let evidence = &answer.evidence;
        let posterior = match evidence.quantity().scale {
            Some(_) => evidence.posterior().clone(),
            None => Posterior::around(
                evidence.direction().tail().sign() * evidence.z().abs(),
                1.0,
                None,
            ),
        };
        let truth = Spread::of(&posterior);
        companions.extend(prior_and_likelihood(answer));
        companions
            .extend(answer.realistic.iter().flat_map(|case| biased(&posterior, &truth, case)));

        let own = truth.widened(widening).reach();
        let length = own.high - own.low;
        // A vague companion is cut off, or it would leave the answer's curve a sliver.
        let reaches = companions.iter().map(|other| {
            let (middle, Limits { low, high }) = (other.spread.quantile(0.0), other.spread.reach());
            Limits { low: low.max(middle - length), high: high.min(middle + length) }
        });
        let ends = Limits::spanning(
            reaches.chain([own, truth.reach()]).flat_map(|reach| [reach.low, reach.high]),
        );
        let ends = making_room(&posterior, ends, [evidence.working_null()]);
        let ends = making_room(
            &posterior,
            ends,
            range(answer).into_iter().flat_map(|range| [range.low, range.high]),
        );

        let curve = |other: Companion| (other.label, other.spread.curve(ends), other.probability);
        let mut others: Vec<_> = companions.into_iter().map(curve).collect();
        if let Some(PriorShape::Weights(heights)) = answer.prior.as_ref().map(|prior| &prior.shape)
        {
            others.insert(
                0,
                ("The prior, from the weights".into(), Curve::through(heights, ends), None),
            );
        }
        Self { answer, x: axis(answer, ends), truth: truth.curve(ends), others, spread: truth }
    }

    /// An empty plot with the null marked, at a height that suits every curve.
    pub fn panel(&self, heading: String) -> Panel {
        let curves = self.others.iter().map(|other| &other.1).chain([&self.truth]);
        let bars = self.answer.grid.iter().flat_map(|grid| self.bars(grid, &grid.rows));
        let tallest =
            curves.map(Curve::peak).chain(bars.map(|corner| corner.1)).fold(0.0, f64::max);
        let y = Axis::linear("", 0.0, 1.05 * tallest).unnumbered();
        let mut panel = Panel::plot(self.x.clone(), y).heading(heading).height(150.0);
        panel.rule(self.answer.evidence.working_null(), null_label(&self.answer.evidence));
        panel
    }

    /// The plot of the true value. `name` is its curve's, if there are others to tell it from.
    pub fn true_value(&self, name: &str) -> Panel {
        let (answer, shade) = (self.answer, Look::Fill(Ink::Blue, 0.3));
        let percent = |probability| words::bounded_percent(probability, answer.read.bound);
        let mut panel =
            self.panel(format!("Where the true {} lies", answer.read.quantity.measure.name()));
        if let Some(grid) = answer.grid.as_ref().filter(|grid| grid.rows.len() < MOST_BARS) {
            let counted = grid.counted(&answer.evidence, working_range(answer));
            panel.mark(Look::Fill(Ink::Grey, 0.15), self.bars(grid, &grid.rows));
            panel.mark(shade, self.bars(grid, counted));
        } else {
            let own_side = || self.beyond(answer.evidence.working_null());
            let Limits { low, high } = range(answer).unwrap_or_else(own_side);
            panel.mark(shade, self.truth.area(low, high));
        }
        let question =
            if answer.range.is_some() { Question::InRange } else { Question::TrueDirection };
        let probability = question.of(&answer.llewelyn);
        panel.key(question.label(answer), shade, probability.map(percent));
        if !self.others.is_empty() {
            let is_compared = self.others.iter().any(|other| other.2.is_some());
            panel.key(
                name,
                Look::line(Ink::Blue),
                probability.filter(|_| is_compared).map(percent),
            );
        }
        for ((label, curve, probability), ink) in self.others.iter().zip(INKS.into_iter().cycle()) {
            panel.mark(Look::line(ink), curve.outline());
            panel.key(label, Look::line(ink), probability.map(percent));
        }
        panel.mark(Look::line(Ink::Blue), self.truth.outline());
        panel
    }

    /// All that lies past `from`, on the result's own side.
    pub fn beyond(&self, from: f64) -> Limits {
        Limits::spanning([from, self.answer.evidence.direction().tail().sign() * f64::INFINITY])
    }

    /// The masses in `rows` as bars, on the scale of the density.
    fn bars<'r>(&self, grid: &Grid, rows: impl IntoIterator<Item = &'r GridRow>) -> Vec<Point> {
        let width = grid.spacing();
        let shown = |row: &&GridRow| grid.rows.len() < MOST_BARS && self.x.holds(row.position);
        let bar = |row: &GridRow| {
            let [left, right] = [-0.45, 0.45].map(|by| row.position + by * width);
            let top = row.posterior / width;
            [(left, 0.0), (left, top), (right, top), (right, 0.0), (f64::NAN, 0.0)]
        };
        rows.into_iter().filter(shown).flat_map(bar).collect()
    }

    /// A remark if the null is not on the axis.
    pub fn far_null(&self) -> Option<String> {
        let null = self.answer.evidence.working_null();
        let side = if null < self.x.ends.low { "left" } else { "right" };
        (!self.x.holds(null)).then(|| format!("The null lies far off to the {side}."))
    }
}

pub fn working_range(answer: &Answer) -> Option<WorkingRange> {
    answer.evidence.working_range(answer.range?).ok()
}

fn range(answer: &Answer) -> Option<Limits> {
    working_range(answer).map(|range| Limits { low: range.low, high: range.high })
}

fn axis(answer: &Answer, ends: Limits) -> Axis {
    let label = match answer.read.direction {
        Direction::Unknown if answer.read.quantity.scale.is_none() => {
            "Effect in standard errors (z), positive in the observed direction"
        }
        Direction::Undefined => "Strength of the result, as the z with the same P value",
        _ => return axis_for(&answer.read.quantity, ends),
    };
    Axis::linear(label, ends.low, ends.high)
}

fn prior_and_likelihood(answer: &Answer) -> Vec<Companion> {
    let Some(prior) = &answer.prior else { return Vec::new() };
    let study = match &prior.shape {
        PriorShape::Study(study) => {
            Some(Companion::new(format!("The prior: {}", prior.description), study, None))
        }
        PriorShape::Weights(_) => None,
    };
    let without = prior.in_range_without.unwrap_or(prior.true_direction_without);
    let alone = Companion::new("The likelihood: without the prior", &prior.without, Some(without));
    study.into_iter().chain([alone]).collect()
}

/// The true value's distribution in the two realistic cases. Two groups move in opposite directions.
fn biased(posterior: &Posterior, own: &Spread, realistic: &Realistic) -> [Companion; 2] {
    let with = |arm: Beta, events: f64| Beta::posterior(events, arm.events_and_total().1);
    [("down", -1.0), ("up", 1.0)].map(|(way, sign)| {
        let end = |limits: &Limits, sign: f64| if sign < 0.0 { limits.low } else { limits.high };
        let spread = match (&posterior.shape, &realistic.events[..]) {
            (Shape::Proportion(arm), [events]) => {
                Spread::of(&Shape::Proportion(with(*arm, end(events, sign))).into())
            }
            (Shape::TwoProportions(arms), [first, second]) => {
                let (first, second) =
                    (with(arms.first, end(first, sign)), with(arms.second, end(second, -sign)));
                Spread::of(&Shape::TwoProportions(BetaContrast { first, second, ..*arms }).into())
            }
            _ => own.shifted(sign * (realistic.z.high - realistic.z.low) / 2.0),
        };
        Companion { label: format!("If flaws move the result {way}"), spread, probability: None }
    })
}
