//! The answer about rival explanations.

use repliq_core::evidence::Bound;
use repliq_core::figures::significant;
use repliq_core::weigh::{Weighed, Weighing};

use crate::Report;
use crate::words::{bounded_percent, decimal, percent};

/// The weighing in plain words.
pub fn report(weighing: &Weighing, explain: bool) -> Report {
    let mut report = Report::default();
    let target = &weighing.explanations[weighing.target];
    if let Some(lead) = &weighing.lead {
        report.paragraph(format!("To explain: {lead}"));
    }
    if let Some(replication) = weighing.replication {
        let probability = percent(replication);
        report.paragraph(match (&weighing.study, &weighing.statement) {
            (Some(study), Some(statement)) => format!(
                "Read as: {study}. {statement} with probability {probability}, if the study is \
                 unbiased (Llewelyn). That is not the chance that a repeat is significant."
            ),
            _ => format!(
                "An unlimited repeat would bear the result out with probability {probability}, as \
                 given."
            ),
        });
    }
    if !weighing.findings.is_empty() {
        report.paragraph(format!("Findings: {}.", weighing.findings.join(". ")));
    }
    let row = |each: &Weighed| {
        let [least, most] =
            [(each.at_least, Bound::AtLeast), (each.at_most, Bound::AtMost)].map(limit);
        vec![each.name.clone(), percent(each.before), least, most, percent(each.if_independent)]
    };
    let rows = weighing.explanations.iter().chain([&weighing.unlisted]).map(row);
    report
        .table(["Explanation", "Before", "At least", "At most", "If independent"], rows.collect());
    report.footnote(
        "The bounds hold however the findings depend on each other; a dash means that there is \
         none. The estimate takes them as independent, and the explanations as exclusive.",
    );
    report.paragraph(next_step(weighing, target));
    if weighing.impeccable > 0.0 && weighing.replication.is_some() {
        report.footnote(format!(
            "Where \"{}\" stands for a sound study, its bound apart from chance can be given to \
             assess: --impeccable {}.",
            target.name,
            impeccable(weighing)
        ));
    }
    report.notes(&weighing.notes);
    if explain {
        steps(&mut report, weighing, target);
    }
    report
}

/// The target's bound as a figure for `--impeccable`, rounded down so that it stays a bound.
pub fn impeccable(weighing: &Weighing) -> String {
    ((weighing.impeccable * 1000.0).floor().min(999.0) / 1000.0).to_string()
}

/// A bound's figure alone, or a dash where it says nothing.
fn limit((probability, bound): (f64, Bound)) -> String {
    let text = bounded_percent(probability, Some(bound));
    if text.starts_with("possibly") {
        "-".into()
    } else {
        text.rsplit(' ').next().unwrap_or_default().into()
    }
}

fn next_step(weighing: &Weighing, target: &Weighed) -> String {
    let Some(next) = &weighing.next else {
        return format!(
            "No listed rival to \"{}\" is left. Only a new explanation could be tested next.",
            target.name
        );
    };
    let rival = &weighing.explanations[next.rival];
    let is_chance = weighing.replication.is_some() && next.rival + 1 == weighing.explanations.len();
    let how = match is_chance {
        true => "Repeat or enlarge the study".into(),
        false => {
            format!("Look for a finding that is rare under it and usual under \"{}\"", target.name)
        }
    };
    let gain = if next.at_least_without > 0.0 {
        let bound = bounded_percent(next.at_least_without, Some(Bound::AtLeast));
        format!(": without this rival, the probability of \"{}\" would be {bound}.", target.name)
    } else {
        ".".into()
    };
    let unlisted = if weighing.unlisted.most_joint > rival.most_joint {
        " Something unlisted now weighs more than any listed rival, so think what else it could be."
    } else {
        ""
    };
    format!("Rule out next: \"{}\". {how}{gain}{unlisted}", rival.name)
}

fn steps(report: &mut Report, weighing: &Weighing, target: &Weighed) {
    let number = |x: f64| significant(x, 3);
    report.heading("How is the bound found?");
    report.paragraph(
        "An explanation gains when its rivals become improbable (Llewelyn 2019, sections 4.3 and \
         4.4; 2025, sections 8 and 9). The papers use an elimination theorem without stating it; \
         this bound is in its spirit, and follows from Bayes' rule.",
    );
    if weighing.replication.is_some() {
        report.paragraph(
            "The other explanations apply only if the result holds, so each one's probability \
             is first multiplied by the chance of that.",
        );
    }
    report.paragraph(format!(
        "Under \"{}\" the findings occur together at least as often as 1 less the sum of the \
         chances of missing each. Times its probability q, that is A:",
        target.name
    ));
    report.formula(format!(
        "A = q × max(0, 1 - Σ(1 - s)) = {}, with q = {}",
        number(target.least_joint),
        number(target.before)
    ));
    report.paragraph(
        "Under a rival they occur together at most as often as its rarest finding does:",
    );
    let rivals = || {
        weighing
            .explanations
            .iter()
            .filter(|each| each.name != target.name)
            .chain([&weighing.unlisted])
    };
    let row = |each: &Weighed| {
        let rarest = each.rarest_finding.clone().unwrap_or_else(|| "none counts".into());
        vec![each.name.clone(), rarest, number(each.most_joint)]
    };
    report.table(["Rival", "Rarest finding", "q × its probability"], rivals().map(row).collect());
    let terms: Vec<String> = rivals().map(|each| number(each.most_joint)).collect();
    report.formula(format!("A / (A + {}) = {}", terms.join(" + "), decimal(target.at_least)));
    report.paragraph(
        "The estimate multiplies each q by the probabilities of all the findings, and scales the \
         products to sum to 1. Nothing counts against an unlisted explanation, so no hypothesis is \
         ever proved.",
    );
}
