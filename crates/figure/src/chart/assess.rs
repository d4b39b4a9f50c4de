//! One result: where the true value lies, and what a repeat will find.

use repliq_core::assess::{Answer, PriorShape, Realistic, TrackAnswer};
use repliq_core::evidence::{Bound, Limits};
use repliq_present::assess::{Question, echo};
use repliq_present::words;

use super::curve::Curve;
use super::scene::Scene;
use super::{capitalised, track_note};
use crate::{Axis, Dash, Figure, Ink, Look, Panel, Row};

/// A tiny repeat is so wide that showing all of it would leave the true value a sliver.
const WIDEST_SHOWN: f64 = 2.0;

/// The true value's distribution with the range shaded, above the repeat's wider one.
pub fn assess(answer: &Answer) -> Figure {
    let widening = answer.repeat.relative_size.widening();
    let scene = Scene::new(answer, Vec::new(), widening.min(WIDEST_SHOWN));
    let (spread, track) = (scene.spread.widened(widening), &answer.track_record);
    // A table of weights has corners and edges, which no repeat would share.
    let has_weights =
        answer.prior.iter().any(|prior| matches!(prior.shape, PriorShape::Weights(_)));
    let curve = (!has_weights).then(|| spread.curve(scene.x.ends));
    let deviate = answer.repeat.alpha.critical() - answer.read.z.abs() / widening;
    let threshold = spread.quantile(answer.read.direction.tail().sign() * deviate);

    let bound = answer.read.bound.map(|bound| {
        let way = if bound == Bound::AtLeast { "further from" } else { "nearer to" };
        format!("The curves are drawn at the bound; the real ones lie {way} the null.")
    });
    let grid = answer.grid.as_ref().map(|grid| {
        format!("The figures for the true value are sums over a grid of {} points.", grid.points)
    });
    let name = if answer.prior.is_some() { "The posterior" } else { "As reported" };
    Figure::new(capitalised(&echo(&answer.read, &answer.evidence)))
        .panel(answer.llewelyn.true_direction.map(|_| scene.true_value(name)))
        .panel(curve.as_ref().map(|curve| repeat(&scene, curve, threshold)))
        .panel(answer.realistic.as_ref().map(|realistic| bounds(answer, realistic)))
        .note(bound)
        .note(scene.far_null())
        .note(grid)
        .note("The curves are Llewelyn's, and assume an unbiased study.".to_owned())
        .note(curve.as_ref().map(|curve| about_the_repeat(curve, track)))
}

fn about_the_repeat(curve: &Curve, track: &TrackAnswer) -> String {
    let unseen = Some(1.0 - curve.mass()).filter(|share| *share > 0.02);
    let sentences = [
        Some("His test of significance is stricter than the repeat's own.".into()),
        track.same_sign.map(|_| "The repeat's faint area includes the strong one.".into()),
        unseen
            .map(|share| format!("Of its curve, {} lies beyond the axis.", words::percent(share))),
        Some(track_note(track.pairs, &track.population)),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The repeat's `curve`, shaded from the null and, more strongly, from the `threshold` of significance.
fn repeat(scene: &Scene<'_>, curve: &Curve, threshold: f64) -> Panel {
    let (answer, track) = (scene.answer, &scene.answer.track_record);
    let a_repeat = words::a_repeat(answer.repeat_size()).to_lowercase();
    let mut panel =
        scene.panel(format!("What {a_repeat} will find")).columns(["Llewelyn", "Track record"]);
    let shades = [
        (Question::SameSign, track.same_sign, answer.evidence.working_null(), 0.18, 0.18),
        // The second shade lies over the first, so its swatch is darker than it is.
        (Question::Significant, Some(track.significant), threshold, 0.45, 0.55),
    ];
    for (question, record, from, opacity, seen) in shades {
        let Some(both) = question.of(&answer.llewelyn).zip(record) else { continue };
        let opacity = if track.same_sign.is_some() { opacity } else { seen };
        let Limits { low, high } = scene.beyond(from);
        panel.mark(Look::Fill(Ink::Vermilion, opacity), curve.area(low, high));
        let values = [both.0, both.1].map(|p| words::bounded_percent(p, answer.read.bound));
        panel.key(question.label(answer), Look::Fill(Ink::Vermilion, seen), values);
    }
    if answer.llewelyn.true_direction.is_some() && answer.repeat.relative_size.get().is_finite() {
        let ghost = Look::Line(Ink::Blue, Dash::Dotted, 1.25);
        panel.series("The true value's curve, to compare", ghost, scene.truth.outline());
    }
    panel.mark(Look::Line(Ink::Vermilion, Dash::Solid, 2.0), curve.outline());
    panel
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
