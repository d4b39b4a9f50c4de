//! The plan of a first study.

use repliq_core::plan::{AtSize, Criterion, Enrolment, Needed, PerCriterion, Study, StudyPlan};

use super::{assumptions, count};
use crate::{Report, words};

/// More sizes than this go down the page, not across it.
const MOST_COLUMNS: usize = 6;

type Column = (&'static str, fn(&Enrolment) -> Option<String>);

/// What can be said of who takes part, where it says something new.
const ENROLMENT: [Column; 4] = [
    ("Events", |size| figure(size.events)),
    ("Subjects", |size| figure(size.total)),
    ("Treated + controls", |size| {
        size.groups.map(|groups| groups.map(|n| count(n as f64)).join(" + "))
    }),
    ("After drop-out", |size| figure(size.analysed.filter(|_| size.analysed != size.total))),
];

fn figure(n: Option<u64>) -> Option<String> {
    n.map(|n| count(n as f64))
}

/// The plan in plain words.
pub fn study_report(plan: &StudyPlan) -> Report {
    let (mut report, study) = (Report::default(), &plan.study);
    report.paragraph(assumptions::sentences(study));
    if let Some(needed) = &plan.needed {
        sizes(&mut report, study, needed);
    }
    for sizes in plan.at_size.chunks(MOST_COLUMNS) {
        at_sizes(&mut report, study, sizes);
    }
    meanings(&mut report, study);
    report.notes(&plan.notes);
    report
}

/// A criterion's name in a table or a key.
pub fn criterion_label(criterion: Criterion) -> &'static str {
    match criterion {
        Criterion::Power => "Classical power",
        Criterion::FirstStudy => "This study is significant",
        Criterion::Replication => "Its replication is significant",
        Criterion::StricterLevel => "Power at a tenth of the level",
        Criterion::Pilot => "Pilot, by Equation 12",
        Criterion::Assurance => "Pilot, as assurance",
    }
}

fn sizes(report: &mut Report, study: &Study, needed: &PerCriterion<Needed>) {
    let is_used = |column: &Column| {
        needed.iter().any(|(_, needed)| needed.size.as_ref().and_then(column.1).is_some())
    };
    let columns: Vec<Column> = ENROLMENT.into_iter().filter(is_used).collect();
    let row = |(criterion, needed): (Criterion, &Needed)| {
        let mut row = vec![criterion_label(criterion).to_owned()];
        match &needed.size {
            Some(size) => {
                row.extend(columns.iter().map(|column| column.1(size).unwrap_or_default()))
            }
            None => row.push("none".into()),
        }
        row
    };
    let title = format!("To reach {}", words::level(study.aim.target()));
    let header = [title.as_str()].into_iter().chain(columns.iter().map(|column| column.0));
    report.table(header, needed.iter().map(row).collect());
    for (criterion, needed) in needed.iter().filter(|(_, needed)| needed.size.is_none()) {
        let (label, most) = (criterion_label(criterion), words::percent(needed.probability));
        report
            .paragraph(format!("{label}: no size is enough with this pilot; the most is {most}."));
    }
    let steady: Vec<String> =
        needed.iter().filter_map(|(_, needed)| figure(needed.steady_from)).collect();
    if !steady.is_empty() {
        report.paragraph(format!(
            "An exact test's power rises in a sawtooth, so a slightly larger study can fall short. \
             Row by row, none does from these sizes on: {}.",
            steady.join("; ")
        ));
    }
}

fn at_sizes(report: &mut Report, study: &Study, sizes: &[AtSize]) {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (title, cell) in ENROLMENT {
        let cells = sizes.iter().map(|at| cell(&at.size));
        if cells.clone().any(|cell| cell.is_some()) {
            rows.push(
                [title.to_owned()]
                    .into_iter()
                    .chain(cells.map(Option::unwrap_or_default))
                    .collect(),
            );
        }
    }
    for criterion in
        Criterion::ALL.into_iter().filter(|each| study.pilot.is_some() || !each.has_pilot())
    {
        let cell = |at: &AtSize| match &at.probability {
            Some(probability) => probability.get(criterion).map(|&chance| words::decimal(chance)),
            None => {
                Some(assumptions::detectable(study, at.smallest_effect.as_ref()?.get(criterion)?))
            }
        };
        rows.push(
            [criterion_label(criterion).to_owned()]
                .into_iter()
                .chain(sizes.iter().filter_map(cell))
                .collect(),
        );
    }
    if study.effect.is_none() {
        let (measure, target) = (assumptions::measure(study), words::level(study.aim.target()));
        report.heading(format!("The {measure} that it takes to reach {target}"));
    }
    report.table(rows.remove(0), rows);
}

/// A line on each row.
fn meanings(report: &mut Report, study: &Study) {
    report
        .footnote("Classical power: the chance of significance if the effect is just as assumed.");
    report.footnote(
        "This study: the effect is as unsure as the study's own estimate (two variances).",
    );
    report.footnote(
        "Its replication: a same-size repeat adds its own chance error (three variances).",
    );
    report.footnote(format!(
        "A tenth of the level: classical power at a {} (Llewelyn 2019).",
        assumptions::level(study, 10.0)
    ));
    if study.pilot.is_some() {
        report.footnote(
            "Equation 12: the estimate is measured against the pilot's variance and its own.",
        );
        report.footnote(
            "Assurance: classical power, averaged over the effects that the pilot allows.",
        );
    }
    report.footnote(
        "This plans a first study. To repeat a finished one, use repliq plan replication.",
    );
}
