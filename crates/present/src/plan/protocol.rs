//! Paragraphs to paste into a protocol.

use repliq_core::evidence::Bound;
use repliq_core::figures::plain;
use repliq_core::plan::{
    AtSize, Criterion, Enrolment, Goal, Needed, Reach, ReplicationPlan, Study, StudyPlan,
};

use super::replication::{allowances, ceiling, goal, size_phrase};
use super::{assumptions, count};
use crate::{Report, assess, words};

const LLEWELYN_2025: &str = "Llewelyn H (2025). Understanding statistics for biomedical research \
                             through the lens of replication. arXiv:2512.13763.";
const LLEWELYN_2019: &str = "Llewelyn H (2019). Replacing P-values with frequentist posterior \
                             probabilities of replication. PLoS ONE 14(2): e0212302.";
const MADE_WITH: &str =
    concat!("The figures were calculated with repliq ", env!("CARGO_PKG_VERSION"), ".");

/// The sample-size paragraph for a first study, with its references.
pub fn study_protocol(plan: &StudyPlan) -> Report {
    let study = &plan.study;
    let mut sentences = vec![assumptions::sentences(study)];
    let needed = plan.needed.iter().flat_map(|needed| needed.iter());
    sentences.extend(needed.map(|(criterion, needed)| size_sentence(study, criterion, needed)));
    sentences.extend(plan.at_size.iter().map(|at| at_size_sentence(study, at)));
    with_references(&sentences, &[LLEWELYN_2019, LLEWELYN_2025])
}

fn with_references(sentences: &[String], references: &[&str]) -> Report {
    let mut report = Report::default();
    report.paragraph(format!("{} {MADE_WITH}", sentences.join(" ")));
    references.iter().for_each(|&reference| report.paragraph(reference));
    report
}

fn probability_name(study: &Study, criterion: Criterion) -> String {
    match criterion {
        Criterion::Power => "classical power".into(),
        Criterion::FirstStudy => {
            "predictive power, which allows for uncertainty in the effect (two variances; Llewelyn 2025)".into()
        }
        Criterion::Replication => {
            "probability that a same-size replication is significant (three variances)".into()
        }
        Criterion::StricterLevel => format!("power at a {} (Llewelyn 2019)", assumptions::level(study, 10.0)),
        Criterion::Pilot => "probability of significance given the pilot (Llewelyn 2025, Equation 12)".into(),
        Criterion::Assurance => "assurance (power averaged over the pilot's uncertainty)".into(),
    }
}

/// `824 subjects (412 treated and 412 controls), leaving 740 for analysis`.
fn enrolment(size: &Enrolment) -> String {
    let figure = |n: u64| count(n as f64);
    let mut details = Vec::new();
    details.extend(size.groups.map(|[treated, controls]| {
        if treated == controls {
            format!("{} in each group", figure(treated))
        } else {
            format!("{} treated and {} controls", figure(treated), figure(controls))
        }
    }));
    let analysed = size.analysed.filter(|_| size.analysed != size.total);
    details.extend(analysed.map(|n| format!("{} after drop-out", figure(n))));
    let details =
        if details.is_empty() { String::new() } else { format!(" ({})", details.join("; ")) };
    let subjects = size.total.map(|n| format!("{} subjects{details}", figure(n)));
    let events = size.events.map(|n| format!("{} events", figure(n)));
    [events, subjects].into_iter().flatten().collect::<Vec<_>>().join(" among ")
}

fn size_sentence(study: &Study, criterion: Criterion, needed: &Needed) -> String {
    let (name, target) = (probability_name(study, criterion), words::level(study.aim.target()));
    match &needed.size {
        Some(size) => format!("It takes {} to reach {target} {name}.", enrolment(size)),
        None => format!(
            "No size reaches {target} {name}; the most is {}.",
            words::percent(needed.probability)
        ),
    }
}

fn at_size_sentence(study: &Study, at: &AtSize) -> String {
    let (size, name) = (enrolment(&at.size), |criterion| probability_name(study, criterion));
    if let Some(probability) = &at.probability {
        let clause =
            |(criterion, &chance)| format!("{} {}", words::percent(chance), name(criterion));
        let clauses: Vec<String> = probability.iter().map(clause).collect();
        return format!("A study of {size} has {}.", clauses.join("; "));
    }
    let effects = at.smallest_effect.iter().flat_map(|effects| effects.iter());
    let target = words::level(study.aim.target());
    let clause = |(criterion, effects)| {
        format!("{} for {target} {}", assumptions::detectable(study, effects), name(criterion))
    };
    let clauses: Vec<String> = effects.map(clause).collect();
    format!(
        "With {size}, the {} that it takes is {}.",
        assumptions::measure(study),
        clauses.join("; ")
    )
}

/// The sample-size paragraph for a replication, with its reference.
pub fn replication_protocol(plan: &ReplicationPlan) -> Report {
    let level = match plan.aim.goal() {
        Goal::Significant if words::at_level(plan.aim.alpha()).is_empty() => {
            format!(" at P < {}, two-sided,", plain(plan.aim.alpha().get()))
        }
        Goal::Significant => ", two-sided,".into(),
        Goal::SameSign => String::new(),
    };
    let mut sentences = vec![format!(
        "The original study reported {}. The replication is to {}{level} with probability {}.",
        assess::echo(&plan.read, &plan.evidence),
        goal(plan),
        words::level(plan.aim.target())
    )];
    let (models, track) = (&plan.models, &plan.track_record);
    let record = format!("By the track record of {} {}", track.pairs, track.population);
    let bases = [
        (
            "Taking the original estimate for the true effect (conditional power)",
            &models.conditional,
        ),
        ("Allowing for its uncertainty under a flat prior (predictive power)", &models.predictive),
        (
            "By Equation 1 of Llewelyn (2025), which counts the variances of both studies",
            &models.llewelyn,
        ),
        (record.as_str(), &track.reach),
    ];
    sentences.extend(bases.map(|(basis, reach)| format!("{basis}, {}.", outcome(plan, reach))));
    sentences.extend(allowances(plan.adjustments));
    with_references(&sentences, &[LLEWELYN_2025])
}

fn outcome(plan: &ReplicationPlan, reach: &Reach) -> String {
    if let Some(size) = size_phrase(plan, &reach.size) {
        return format!("it needs {size}");
    }
    let most = reach.most_of_the_way.and_then(|most| {
        Some(format!(
            ", and {} takes {}",
            words::percent(most.probability),
            size_phrase(plan, &most)?
        ))
    });
    let perhaps = if plan.read.bound == Some(Bound::AtLeast) { "it may be that " } else { "" };
    let ceiling = ceiling(plan, reach);
    format!("{perhaps}no size is enough: the ceiling is {ceiling}{}", most.unwrap_or_default())
}
