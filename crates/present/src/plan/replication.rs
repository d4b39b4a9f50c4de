//! The plan of a replication.

use repliq_core::evidence::Bound;
use repliq_core::figures::{plain, significant};
use repliq_core::forecast::{Adjustments, Model};
use repliq_core::plan::{Goal, Pooled, Reach, RepeatSize, ReplicationPlan};

use super::count;
use crate::{Report, assess, words};

/// The plan in plain words.
pub fn replication_report(plan: &ReplicationPlan) -> Report {
    let mut report = Report::default();
    report.paragraph(format!("Read as: {}", assess::echo(&plan.read, &plan.evidence)));
    report.heading(format!(
        "For the repeat to {} with probability {}",
        goal(plan),
        words::level(plan.aim.target())
    ));
    let row = |(name, reach): (&str, &Reach)| {
        let ceiling = ceiling(plan, reach);
        [name.to_owned()].into_iter().chain(cells(plan, &reach.size)).chain([ceiling]).collect()
    };
    report.table(header(plan, "Ceiling"), forecasters(plan).map(row).collect());
    most_of_the_way(&mut report, plan);
    if let Some(pooled) = &plan.pooled {
        report.paragraph(pooled_sentence(plan, pooled));
    }
    report.notes(&plan.notes);
    meanings(&mut report, plan);
    report
}

/// The ceiling, which is not rounded up to a target that it falls short of.
pub(super) fn ceiling(plan: &ReplicationPlan, reach: &Reach) -> String {
    let (usual, target) =
        (words::bounded_percent(reach.ceiling, plan.read.bound), plan.aim.target());
    if reach.ceiling < target && usual == words::level(target) {
        words::level((reach.ceiling * 1e3).floor() / 1e3)
    } else {
        usual
    }
}

/// Each forecaster by name, Llewelyn's and the track record first.
fn forecasters(plan: &ReplicationPlan) -> impl Iterator<Item = (&'static str, &Reach)> {
    let [llewelyn, others @ ..] =
        Model::ALL.map(|model| (words::model(model), &plan.models[model]));
    [llewelyn, ("Track record", &plan.track_record.reach)].into_iter().chain(others)
}

/// What the repeat is to do, to follow "to".
pub fn goal(plan: &ReplicationPlan) -> String {
    // Beside a margin, "the same way" could be the way that the original hoped for.
    let has_margin = plan.read.null != plan.read.quantity.usual_null();
    let way = match words::side(&plan.evidence).filter(|_| has_margin) {
        Some(side) => format!(" the same way ({} {side})", plan.read.quantity.measure.name()),
        None if plan.pooled.is_some() => " the same way".into(),
        None => String::new(),
    };
    match plan.aim.goal() {
        Goal::SameSign => format!("point{way}"),
        Goal::Significant => format!("be significant{way}{}", words::at_level(plan.aim.alpha())),
    }
}

fn header(plan: &ReplicationPlan, last: &'static str) -> Vec<&'static str> {
    let (subjects, events) =
        (plan.original.subjects.map(|_| "Subjects"), plan.original.events.map(|_| "Events"));
    [Some(""), Some("Times the size"), subjects, events, Some(last)].into_iter().flatten().collect()
}

/// `size` as a multiple of the original's, or `none`.
pub fn multiple_of_original(plan: &ReplicationPlan, size: &RepeatSize) -> String {
    let bound = plan.read.bound;
    let none = if bound == Some(Bound::AtLeast) { "perhaps none" } else { "none" };
    size.relative_size.map_or(none.into(), |size| multiple(size, bound))
}

fn cells(plan: &ReplicationPlan, size: &RepeatSize) -> Vec<String> {
    let (bound, mut cells) = (plan.read.bound, vec![multiple_of_original(plan, size)]);
    for (original, scaled) in
        [(plan.original.subjects, size.subjects), (plan.original.events, size.events)]
    {
        cells
            .extend(original.map(|_| scaled.map(|n| bounded(count(n), bound)).unwrap_or_default()));
    }
    cells
}

/// A stronger result needs a smaller repeat, so a bound on a size runs the other way.
fn bounded(size: String, bound: Option<Bound>) -> String {
    match bound {
        None => size,
        Some(Bound::AtLeast) => format!("at most {size}"),
        Some(Bound::AtMost) => format!("at least {size}"),
    }
}

/// Three figures, rounded so that the size is enough or, as a lower bound, stays true.
fn multiple(size: f64, bound: Option<Bound>) -> String {
    let last_place = 10_f64.powf(size.log10().floor() - 2.0);
    let places = size / last_place;
    let places =
        if bound == Some(Bound::AtMost) { (places + 1e-9).floor() } else { (places - 1e-9).ceil() };
    let size = places * last_place;
    bounded(if size >= 1e3 { count(size) } else { significant(size, 3) }, bound)
}

/// `2.05 times the size of the original (410 subjects)`, if some size is enough.
pub(super) fn size_phrase(plan: &ReplicationPlan, size: &RepeatSize) -> Option<String> {
    let counts = [(size.subjects, "subject"), (size.events, "event")].into_iter();
    let plural = |n| if n == 1.0 { "" } else { "s" };
    let counts: Vec<String> = counts
        .filter_map(|(n, unit)| Some(format!("{} {unit}{}", count(n?), plural(n?))))
        .collect();
    let counts =
        if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
    Some(format!(
        "{} times the size of the original{counts}",
        multiple(size.relative_size?, plan.read.bound)
    ))
}

fn most_of_the_way(report: &mut Report, plan: &ReplicationPlan) {
    let row = |(name, reach): (&str, &Reach)| {
        let size = reach.most_of_the_way?;
        let cells = cells(plan, &size).into_iter().chain([words::percent(size.probability)]);
        Some([name.to_owned()].into_iter().chain(cells).collect())
    };
    let rows: Vec<Vec<String>> = forecasters(plan).filter_map(row).collect();
    if !rows.is_empty() {
        let is = if plan.read.bound == Some(Bound::AtLeast) { "may be" } else { "is" };
        report.heading(format!("Where no size {is} enough: nine tenths of the way to the ceiling"));
        report.table(header(plan, "To reach"), rows);
    }
}

fn pooled_sentence(plan: &ReplicationPlan, pooled: &Pooled) -> String {
    let side = words::side(&plan.evidence).unwrap_or_else(|| "in the observed direction".into());
    let start = format!(
        "The probability that the true {} is {side} is now {}.",
        plan.read.quantity.measure.name(),
        words::bounded_percent(pooled.now, plan.read.bound)
    );
    let target = words::level(pooled.size.probability);
    let rest = match (pooled.size.relative_size, plan.read.bound) {
        (Some(0.0), Some(Bound::AtMost)) => format!("It may already have reached {target}."),
        (Some(0.0), _) => format!("It needs no repeat to reach {target}."),
        _ => match size_phrase(plan, &pooled.size) {
            Some(size) => format!(
                "If the repeat finds the same estimate, pooling the two takes it to {target} with {size}."
            ),
            None => {
                format!("No repeat that finds the same estimate is sure to take it to {target}.")
            }
        },
    };
    format!("{start} {rest}")
}

/// The allowances that the textbook models were asked to make, as a sentence.
pub(super) fn allowances(adjustments: Adjustments) -> Option<String> {
    (adjustments != Adjustments::NONE).then(|| {
        format!(
            "The predictive and empirical Bayes models allow a relative heterogeneity of {}; the \
             predictive and conditional models write off {} of the estimate.",
            plain(adjustments.heterogeneity()),
            words::level(adjustments.shrinkage())
        )
    })
}

fn meanings(report: &mut Report, plan: &ReplicationPlan) {
    let track = &plan.track_record;
    report.footnote(
        "Ceiling: what an unlimited repeat gives, since the original stays as unsure as it is.",
    );
    report.footnote(
        "Llewelyn: assumes an unbiased study, and tests against both studies' variances.",
    );
    report.footnote(format!("Track record: from {} {}.", track.pairs, track.population));
    report.footnote(
        "Predictive: the repeat's own test. Conditional: takes the estimate for the truth.",
    );
    report.footnote("Empirical Bayes and Cochrane prior: shrink the estimate towards no effect.");
    allowances(plan.adjustments).into_iter().for_each(|sentence| report.footnote(sentence));
    if plan.original.subjects.is_none() {
        report.footnote("For numbers of subjects, add the original's with --original-size.");
    }
    report.footnote(
        "This repeats a finished study. To plan from an assumed effect, use repliq plan study.",
    );
}
