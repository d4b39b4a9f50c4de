//! Probability against sample size.

use repliq_core::RelativeSize;
use repliq_core::evidence::{Bound, Limits, Scale};
use repliq_core::forecast::{Forecaster, Model};
use repliq_core::plan::{
    self, Aim, AtSize, Criterion, Detectable, Enrolment, ReplicationPlan, StudyPlan,
};
use repliq_present::assess::echo;
use repliq_present::plan::{assumptions, criterion_label, goal, multiple_of_original};
use repliq_present::words;

use super::{capitalised, track_note};
use crate::{Axis, Dash, Figure, Ink, Look, Marker, Panel, Point};

const INKS: [Ink; 6] = [Ink::Blue, Ink::Green, Ink::Vermilion, Ink::Purple, Ink::Ochre, Ink::Grey];
const STEPS: u8 = 48;
/// Sizes that are further apart than this factor go on a log axis.
const WIDEST_LINEAR: f64 = 12.0;
/// The curves stop this far along the axis, and the ceilings stand beyond them.
const BEFORE_CEILINGS: f64 = 0.92;

/// Each criterion's probability against the size of a first study or, where no effect is assumed,
/// the smallest effect that reaches the target.
pub fn plan_study(plan: &StudyPlan) -> Figure {
    let study = &plan.study;
    let needed =
        plan.needed.iter().flat_map(|needed| needed.iter()).filter_map(|(_, needed)| needed.size);
    let mut sizes: Vec<f64> =
        needed.chain(plan.at_size.iter().map(|at| at.size)).map(size_of).collect();
    let marked = Limits::spanning(sizes.iter().copied());
    let unit = capitalised(assumptions::unit(study));
    let x = if marked.high > WIDEST_LINEAR * marked.low {
        let ends = Limits { low: marked.low / 2.0, high: 1.5 * marked.high }.map(f64::ln);
        Axis::new(format!("{unit} in all (log scale)"), Scale::Log, ends)
    } else {
        let beyond = if plan.needed.is_some() { 1.25 } else { 2.0 };
        Axis::linear(format!("{unit} in all"), 0.0, (beyond * marked.high).ceil())
    };
    // The curves pass through the marked sizes, since an exact test's power is a sawtooth.
    sizes.truncate(STEPS.into());
    sizes.extend(steps(x.ends).map(|size| x.scale.to_user(size).floor()));
    sizes.sort_by(f64::total_cmp);
    sizes.dedup();
    // A size that is too small or too large to test has no point.
    let at = |size: &f64| plan::study(*study, &[*size]).ok()?.at_size.pop();
    let curve: Vec<AtSize> = sizes.iter().filter_map(at).collect();
    let (title, mut panel) = match study.effect {
        Some(_) => (
            "The chance of a significant result, by the study's size",
            chances(plan, x.counting(), &curve),
        ),
        None => (
            "The smallest effect that the study can show, by its size",
            effects(plan, x.counting(), &curve, marked.low),
        ),
    };
    for size in plan.at_size.iter().map(|at| size_of(at.size)).filter(|_| plan.at_size.len() <= 6) {
        panel.rule(panel.x.scale.to_working(size), words::count(size));
    }
    Figure::new(title).panel(panel).note(assumptions::sentences(study))
}

/// The size that a plan counts in.
fn size_of(size: Enrolment) -> f64 {
    size.events.or(size.total).unwrap_or(0) as f64
}

fn steps(ends: Limits) -> impl Iterator<Item = f64> + Clone {
    (0..=STEPS)
        .map(move |step| ends.low + (ends.high - ends.low) * f64::from(step) / f64::from(STEPS))
}

fn criteria(plan: &StudyPlan) -> impl Iterator<Item = (Criterion, Ink)> {
    let applies =
        |(criterion, _): &(Criterion, Ink)| plan.study.pilot.is_some() || !criterion.has_pilot();
    Criterion::ALL.into_iter().zip(INKS).filter(applies)
}

/// The sizes that were asked about, if they are few enough for a column each.
fn tabulated(plan: &StudyPlan) -> &[AtSize] {
    if plan.at_size.len() <= 3 { &plan.at_size } else { &[] }
}

fn headers(plan: &StudyPlan) -> impl Iterator<Item = String> {
    tabulated(plan).iter().map(|at| format!("At {}", words::count(size_of(at.size))))
}

fn chances(plan: &StudyPlan, x: Axis, curve: &[AtSize]) -> Panel {
    let (aim, scale) = (plan.study.aim, x.scale);
    let unit = capitalised(assumptions::unit(&plan.study));
    let needed_header = plan.needed.map(|_| format!("{unit} for {}", words::level(aim.target())));
    let mut panel = Panel::plot(x, Axis::probability("Probability"))
        .columns(headers(plan).chain(needed_header));
    let target = target(&mut panel, aim);
    for (criterion, ink) in criteria(plan) {
        let chance = |at: &AtSize| at.probability?.get(criterion).copied();
        let point = |at: &AtSize| Some((scale.to_working(size_of(at.size)), chance(at)?));
        panel.mark(Look::line(ink), curve.iter().filter_map(point));
        let needed = plan.needed.as_ref().and_then(|needed| needed.get(criterion));
        let size = needed.map(|needed| match needed.size.map(size_of) {
            Some(size) => {
                panel.mark(dot(ink), [(scale.to_working(size), needed.probability)]);
                words::count(size)
            }
            None => format!("none; at most {}", words::percent(needed.probability)),
        });
        let chances = tabulated(plan).iter().filter_map(chance).map(words::percent);
        panel.key(criterion_label(criterion), Look::line(ink), chances.chain(size));
    }
    panel.key(format!("The target, {}", words::level(aim.target())), target, []);
    panel
}

fn effects(plan: &StudyPlan, x: Axis, curve: &[AtSize], smallest_size: f64) -> Panel {
    let (study, scale) = (&plan.study, x.scale);
    let of = |at: &AtSize, criterion| at.smallest_effect?.get(criterion).copied();
    let line = |criterion, side: fn(Detectable) -> Option<f64>| {
        // The effects of tiny studies are so large that they would flatten the rest.
        let shown = curve.iter().filter(move |at| size_of(at.size) >= smallest_size / 4.0);
        shown.map(move |at| {
            (
                scale.to_working(size_of(at.size)),
                of(at, criterion).and_then(side).unwrap_or(f64::NAN),
            )
        })
    };
    let both_sides = |criterion| -> Vec<Point> {
        let gap = [(f64::NAN, f64::NAN)];
        line(criterion, |each| each.above)
            .chain(gap)
            .chain(line(criterion, |each| each.below))
            .collect()
    };
    let y_scale = if study.design == plan::Design::Survival { Scale::Log } else { Scale::Linear };
    let lines: Vec<Vec<Point>> = criteria(plan)
        .map(|(criterion, _)| {
            both_sides(criterion)
                .into_iter()
                .map(|(x, y)| (x, if y.is_nan() { y } else { y_scale.to_working(y) }))
                .collect()
        })
        .collect();
    let boundary = y_scale.to_working(study.boundary());
    let Limits { low, high } =
        Limits::spanning(lines.iter().flatten().map(|point| point.1).chain([boundary]));
    let room = if high > low { 0.04 * (high - low) } else { 1.0 };
    let label = format!(
        "The {} that it takes to reach {}",
        assumptions::measure(study),
        words::level(study.aim.target())
    );
    let y = Axis::new(label, y_scale, Limits { low: low - room, high: high + room });
    let mut panel = Panel::plot(x, y).height(320.0).columns(headers(plan));
    panel.mark(Look::thin(Ink::Text), level(&panel, boundary));
    for ((criterion, ink), line) in criteria(plan).zip(lines) {
        let effects = tabulated(plan).iter().filter_map(|at| of(at, criterion));
        panel.mark(Look::line(ink), line);
        panel.key(
            criterion_label(criterion),
            Look::line(ink),
            effects.map(|each| assumptions::detectable(study, &each)),
        );
    }
    panel
}

/// Each forecaster's probability against the size of a replication, with its ceiling.
pub fn plan_replication(plan: &ReplicationPlan) -> Figure {
    let (aim, track) = (plan.aim, &plan.track_record);
    let [llewelyn, others @ ..] = Model::ALL.map(|model| {
        (words::model(model), Forecaster::Model(model, plan.adjustments), &plan.models[model])
    });
    let record = ("Track record", Forecaster::Track(track.parameters), &track.reach);
    let forecasters = || [llewelyn, record].into_iter().chain(others);

    let sizes = forecasters()
        .filter_map(|(.., reach)| reach.most_of_the_way.unwrap_or(reach.size).relative_size);
    let Limits { low, high } =
        Limits::spanning(sizes.map(|size| size.clamp(1e-6, 1e6)).chain([0.4, 5.0]));
    let sizes = Limits { low: low / 2.0, high: 2.0 * high }.map(f64::ln);
    let ends = Limits { high: sizes.low + (sizes.high - sizes.low) / BEFORE_CEILINGS, ..sizes };
    let x = Axis::new(
        "The repeat's size, as a multiple of the original's (log scale)",
        Scale::Log,
        ends,
    );
    let mut panel = Panel::plot(x.numbered_up_to(sizes.high), Axis::probability("Probability"))
        .heading(format!("For the repeat to {}", goal(plan)))
        .columns([format!("Size for {}", words::level(aim.target())), "Ceiling".into()]);
    panel.rule(0.0, "same size");
    panel.rule(sizes.high, "ceilings ›");
    let target = target(&mut panel, aim);
    for ((name, forecaster, reach), ink) in forecasters().zip(INKS) {
        let chance = |ln: f64| {
            Some((ln, aim.chance(forecaster, plan.read.z, RelativeSize::new(ln.exp()).ok()?)))
        };
        panel.mark(Look::line(ink), steps(sizes).filter_map(chance));
        let start = ends.high - 0.8 * (ends.high - sizes.high);
        panel.mark(Look::line(ink), [(start, reach.ceiling), (ends.high, reach.ceiling)]);
        let needed =
            reach.size.relative_size.map(f64::ln).filter(|ln| (sizes.low..sizes.high).contains(ln));
        panel.mark(dot(ink), needed.map(|ln| (ln, aim.target())));
        let ceiling = words::bounded_percent(reach.ceiling, plan.read.bound);
        panel.key(name, Look::line(ink), [multiple_of_original(plan, &reach.size), ceiling]);
    }
    panel.key(format!("The target, {}", words::level(aim.target())), target, []);
    let bound = plan.read.bound.map(|bound| {
        let way = if bound == Bound::AtLeast { "higher" } else { "lower" };
        format!("The curves are drawn at the bound; the real ones lie {way}.")
    });
    Figure::new(capitalised(&echo(&plan.read, &plan.evidence)))
        .panel(panel)
        .note(bound)
        .note("A ceiling is what an unlimited repeat gives.".to_owned())
        .note(track_note(track.pairs, &track.population))
}

/// Draws the target's line, and gives its look.
fn target(panel: &mut Panel, aim: Aim) -> Look {
    let look = Look::Line(Ink::Text, Dash::Solid, 1.0);
    panel.mark(look, level(panel, aim.target()));
    look
}

fn level(panel: &Panel, y: f64) -> [Point; 2] {
    [(panel.x.ends.low, y), (panel.x.ends.high, y)]
}

fn dot(ink: Ink) -> Look {
    Look::Points(ink, Marker::Dot, 4.0)
}
