//! One result: where the true value lies, and what a repeat will find.

use repliq_core::assess::{Answer, Realistic};
use repliq_core::evidence::{Bound, Direction, Limits, Posterior, Shape};
use repliq_math::{Beta, BetaContrast};
use repliq_present::assess::{Question, echo};
use repliq_present::words;

use super::curve::{Curve, Spread};
use super::{axis_for, capitalised, track_note};
use crate::{Axis, Dash, Figure, Ink, Look, Panel, Row};

/// A null or an end of the range is brought onto the axis from this many of its lengths away.
const FARTHEST: f64 = 2.0;
const HEIGHT: f64 = 150.0;

/// The true value's distribution with the range shaded, above the repeat's wider one.
pub fn assess(answer: &Answer) -> Figure {
    let scene = Scene::new(answer);
    let track = &answer.track_record;
    let bound = answer.read.bound.map(|bound| {
        let way = if bound == Bound::AtLeast { "further from" } else { "nearer to" };
        format!("The curves are drawn at the bound; the real ones lie {way} the null.")
    });
    let far_null = (!scene.x.holds(scene.null)).then(|| {
        let side = if scene.null < scene.x.ends.low { "left" } else { "right" };
        format!("The null lies far off to the {side}.")
    });
    let grid = answer.grid.as_ref().map(|grid| {
        format!("The figures for the true value are sums over a grid of {} points.", grid.points)
    });
    Figure::new(capitalised(&echo(&answer.read, &answer.evidence)))
        .panel(answer.llewelyn.true_direction.map(|_| scene.true_value()))
        .panel(scene.repeat())
        .panel(answer.realistic.as_ref().map(|realistic| bounds(answer, realistic)))
        .note(track.same_sign.map(|_| "The repeat's paler area includes the darker.".to_owned()))
        .note(bound)
        .note(far_null)
        .note(grid)
        .note(
            "The curves and areas are Llewelyn's: they assume an unbiased study, and a stricter \
             test of significance than the repeat's own."
                .to_owned(),
        )
        .note(track_note(track.pairs, &track.population))
}

/// What the two plots share, on the working scale.
struct Scene<'a> {
    answer: &'a Answer,
    null: f64,
    /// 1 if the result lies above the null, −1 if below.
    side: f64,
    /// Where the repeat becomes significant by Llewelyn's test.
    threshold: f64,
    x: Axis,
    truth: Curve,
    repeat: Curve,
    /// The true value's distribution in the realistic cases, the lower first.
    biased: Vec<Curve>,
}

impl<'a> Scene<'a> {
    fn new(answer: &'a Answer) -> Self {
        let evidence = &answer.evidence;
        let (null, side) = (evidence.working_null(), evidence.direction().tail().sign());
        let in_z = Posterior::around(side * evidence.z().abs(), 1.0, None);
        let has_units = evidence.quantity().scale.is_some();
        let truth = Spread::of(if has_units { evidence.posterior() } else { &in_z });
        let widening = answer.repeat.relative_size.widening();
        let repeat = Spread { widening, ..truth };
        let threshold = repeat
            .quantile(side * (answer.repeat.alpha.critical() - evidence.z().abs() / widening));

        let counts =
            answer.realistic.as_ref().and_then(|case| biased_counts(truth.posterior, case));
        let biased = match (&counts, &answer.realistic) {
            (Some(cases), _) => cases.iter().map(Spread::of).collect(),
            (None, Some(Realistic { z, .. })) => {
                let reach = (z.high - z.low) / 2.0;
                vec![Spread { shift: -reach, ..truth }, Spread { shift: reach, ..truth }]
            }
            (None, None) => Vec::new(),
        };

        // A tiny repeat is so wide that showing all of it would leave the true value a sliver.
        let shown = [truth, Spread { widening: widening.min(2.0), ..truth }];
        let reaches = shown.iter().chain(&biased).map(|spread| spread.reach());
        let ends = Limits::spanning(reaches.flat_map(|reach| [reach.low, reach.high]));
        let range = range(answer).into_iter().flat_map(|range| [range.low, range.high]);
        let ends = stretched(stretched(ends, [null], truth), range, truth);
        Self {
            answer,
            null,
            side,
            threshold,
            x: axis(answer, ends),
            truth: truth.curve(ends),
            repeat: repeat.curve(ends),
            biased: biased.iter().map(|spread| spread.curve(ends)).collect(),
        }
    }

    fn panel(&self, heading: String) -> Panel {
        let tallest = self.biased.iter().chain([&self.truth]).map(Curve::peak).fold(0.0, f64::max);
        let y = Axis::linear("", 0.0, 1.05 * tallest).unnumbered();
        let mut panel = Panel::plot(self.x.clone(), y).heading(heading).height(HEIGHT);
        let evidence = &self.answer.evidence;
        let label = match evidence.quantity().scale {
            Some(_) => format!("null: {}", words::value(evidence, evidence.null())),
            None => "null".into(),
        };
        panel.rule(self.null, label);
        panel
    }

    fn true_value(&self) -> Panel {
        let name = self.answer.read.quantity.measure.name();
        let mut panel = self.panel(format!("Where the true {name} lies"));
        let (question, area) = match range(self.answer) {
            Some(range) => (Question::InRange, self.truth.area(range.low, range.high)),
            None => (Question::TrueDirection, self.beyond(&self.truth, self.null)),
        };
        let shade = Look::Fill(Ink::Blue, 0.3);
        panel.mark(shade, area);
        panel.mark(Look::line(Ink::Blue), self.truth.outline());
        panel.key(question.label(self.answer), shade, self.llewelyn(question));
        let cases = [("down", Ink::Purple), ("up", Ink::Ochre)];
        for (curve, (way, ink)) in self.biased.iter().zip(cases) {
            panel.series(
                format!("If flaws move the result {way}"),
                Look::line(ink),
                curve.outline(),
            );
        }
        panel
    }

    fn repeat(&self) -> Panel {
        let (answer, track) = (self.answer, &self.answer.track_record);
        let a_repeat = words::a_repeat(answer.repeat.relative_size).to_lowercase();
        let mut panel =
            self.panel(format!("What {a_repeat} will find")).columns(["Llewelyn", "Track record"]);
        let shades = [
            (Question::SameSign, track.same_sign, self.null, 0.18, 0.18),
            // The second shade lies over the first, so its swatch is darker than it is.
            (Question::Significant, Some(track.significant), self.threshold, 0.45, 0.55),
        ];
        for (question, record, from, opacity, seen) in shades {
            let Some(record) = record else { continue };
            let opacity = if track.same_sign.is_some() { opacity } else { seen };
            panel.mark(Look::Fill(Ink::Vermilion, opacity), self.beyond(&self.repeat, from));
            let record = words::bounded_percent(record, answer.read.bound);
            let values = self.llewelyn(question).into_iter().chain([record]);
            panel.key(question.label(answer), Look::Fill(Ink::Vermilion, seen), values);
        }
        if answer.llewelyn.true_direction.is_some() && answer.repeat.relative_size.get().is_finite()
        {
            let ghost = Look::Line(Ink::Blue, Dash::Dotted, 1.25);
            panel.series("The true value's curve, to compare", ghost, self.truth.outline());
        }
        panel.mark(Look::Line(Ink::Vermilion, Dash::Solid, 2.0), self.repeat.outline());
        panel
    }

    /// The area of `curve` past `from`, on the result's own side.
    fn beyond(&self, curve: &Curve, from: f64) -> Vec<crate::Point> {
        let Limits { low, high } = Limits::spanning([from, self.side * f64::INFINITY]);
        curve.area(low, high)
    }

    fn llewelyn(&self, question: Question) -> Option<String> {
        let probability = question.of(&self.answer.llewelyn)?;
        Some(words::bounded_percent(probability, self.answer.read.bound))
    }
}

fn range(answer: &Answer) -> Option<Limits> {
    let range = answer.evidence.working_range(answer.range?).ok()?;
    Some(Limits { low: range.low, high: range.high })
}

/// `ends`, with room for those `values` that lie outside but not far off.
fn stretched(ends: Limits, values: impl IntoIterator<Item = f64>, within: Spread<'_>) -> Limits {
    let (length, (least, most)) = (ends.high - ends.low, within.support());
    let near = values.into_iter().filter_map(|value| {
        let outside = value - value.max(ends.low).min(ends.high);
        let room = 0.05 * length * outside.signum();
        (outside != 0.0 && outside.abs() < FARTHEST * length)
            .then(|| (value + room).clamp(least, most))
    });
    Limits::spanning(near.chain([ends.low, ends.high]))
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

/// The posteriors of the fewest and the most events; two groups move in opposite directions.
fn biased_counts(posterior: &Posterior, realistic: &Realistic) -> Option<[Posterior; 2]> {
    let with = |arm: Beta, events: f64| Beta::posterior(events, arm.events_and_total().1);
    let shapes = match (&posterior.shape, &realistic.events[..]) {
        (Shape::Proportion(arm), [events]) => {
            [events.low, events.high].map(|events| Shape::Proportion(with(*arm, events)))
        }
        (Shape::TwoProportions(arms), [first, second]) => {
            [(first.low, second.high), (first.high, second.low)].map(|(first, second)| {
                let (first, second) = (with(arms.first, first), with(arms.second, second));
                Shape::TwoProportions(BetaContrast { first, second, ..*arms })
            })
        }
        _ => return None,
    };
    Some(shapes.map(Posterior::from))
}

/// Each probability from its worst case to its best.
fn bounds(answer: &Answer, realistic: &Realistic) -> Panel {
    let (likely, possible) = (Look::Fill(Ink::Blue, 0.55), Look::Fill(Ink::Blue, 0.18));
    let row = |question: Question| {
        let Limits { low, high } = question.of(&realistic.probabilities)?;
        let ideal = question.of(&answer.llewelyn)?;
        let values = [low, ideal, high].map(|p| words::bounded_percent(p, answer.read.bound));
        let row = Row::new(question.label(answer), values);
        let row = row.bar(likely, low, ideal).bar(possible, ideal, high);
        Some(row.mark(Look::points(Ink::Blue), [(ideal, 0.0)]))
    };
    let rows = Question::ALL.into_iter().filter_map(row).collect();
    let sure = words::level(realistic.impeccable);
    let mut panel = Panel::of_rows(Axis::probability("Probability"), rows)
        .heading(format!("If the study is {sure} sure to be impeccable"))
        .columns(["Worst case", "Llewelyn", "Best case"]);
    panel.key("Down to the worst case", likely, []);
    panel.key("Llewelyn", Look::points(Ink::Blue), []);
    panel.key("Up to the best case", possible, []);
    panel
}
