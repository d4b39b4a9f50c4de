//! Severe testing by elimination (Llewelyn 2019, sections 4.3 and 4.4; 2025, sections 8 and 9).
//!
//! The papers use an elimination theorem without stating it. The bound here is in its spirit. It
//! follows from Bayes' rule, assumes no independence, and lets explanations overlap. With qⱼ the
//! probability of explanation j, q₀ that of anything unlisted, and sᵢⱼ that of finding i under j:
//!
//! ```text
//! A = qₓ · max(0, Σᵢ sᵢₓ − (n − 1))
//! P(x | all n findings) ≥ A / (A + Σ_{j≠x} qⱼ · minᵢ sᵢⱼ + q₀)
//! ```

mod case;

use repliq_math::tails::ln_sum;
use schemars::JsonSchema;
use serde::Serialize;

pub use case::{Case, Explanation, Finding, LeadStudy, MOST_ENTRIES};

use crate::{Error, Note, Result};

/// How the explanations stand once the findings are in.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Weighing {
    /// The lead finding.
    pub lead: Option<String>,
    /// The result that it comes from, in a standard spelling.
    pub study: Option<String>,
    /// What it would be for that result to hold, such as `The true hazard ratio is below 1`.
    pub statement: Option<String>,
    /// The probability that it holds, as an unlimited repeat of an unbiased study would show.
    pub replication: Option<f64>,
    /// The names of the further findings.
    pub findings: Vec<String>,
    /// Each explanation; with a study, its failure to replicate is the last.
    pub explanations: Vec<Weighed>,
    /// Anything that is not listed. No finding can count against it.
    pub unlisted: Weighed,
    /// The place in `explanations` of the one being tested.
    pub target: usize,
    /// The listed rival that most needs ruling out, unless none is left.
    pub next: Option<Next>,
    /// The target's bound if the study replicates: a figure for the probability that the study is
    /// impeccably reproducible, which does not count chance twice.
    pub impeccable: f64,
    /// What was assumed or noticed.
    pub notes: Vec<Note>,
}

/// One explanation, before and after the findings.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Weighed {
    /// What it is called.
    pub name: String,
    /// Its probability given the lead finding alone.
    pub before: f64,
    /// The least that its probability can be, however the findings depend on each other.
    pub at_least: f64,
    /// The most that it can be.
    pub at_most: f64,
    /// Its probability if findings are independent and explanations exclude each other.
    pub if_independent: f64,
    /// The least probability that it holds and every finding occurs: A.
    pub least_joint: f64,
    /// The most probability of that: q times the probability of its rarest finding.
    pub most_joint: f64,
    /// The finding that counts most against it.
    pub rarest_finding: Option<String>,
}

/// The rival that holds the target's bound down most.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Next {
    /// Its place in `explanations`.
    pub rival: usize,
    /// What the target's bound would be without it.
    pub at_least_without: f64,
}

/// What is known of the probability that one explanation holds and every finding occurs.
#[derive(Clone, Copy)]
struct Joint {
    before: f64,
    least: f64,
    most: f64,
    ln_independent: f64,
    rarest: Option<usize>,
}

impl Joint {
    /// A likelihood that is not known could be 0 or 1, and each bound takes the worse.
    fn new(before: f64, likelihoods: &[Option<f64>]) -> Self {
        let known = || likelihoods.iter().enumerate().filter_map(|(i, each)| Some((i, (*each)?)));
        let rarest = known().min_by(|a, b| a.1.total_cmp(&b.1));
        let misses: f64 = likelihoods.iter().map(|each| 1.0 - each.unwrap_or(0.0)).sum();
        let most = before * rarest.map_or(1.0, |rarest| rarest.1);
        Self {
            before,
            least: (before * (1.0 - misses)).clamp(0.0, most),
            most,
            ln_independent: before.ln() + known().map(|each| each.1.ln()).sum::<f64>(),
            rarest: rarest.map(|rarest| rarest.0),
        }
    }
}

/// The lower bound for `joints[x]`, against the rivals that `counts`.
fn at_least(joints: &[Joint], x: usize, counts: impl Fn(usize) -> bool) -> f64 {
    let rivals: f64 =
        (0..joints.len()).filter(|&j| j != x && counts(j)).map(|j| joints[j].most).sum();
    let own = joints[x].least;
    if own > 0.0 { own / (own + rivals) } else { 0.0 }
}

/// Weighs the explanations of a `case` by its findings.
pub fn weigh(case: &Case) -> Result<Weighing> {
    let table = case.checked()?;
    let replication = case.study.as_ref().map(|study| study.replication);
    let joints_if = |replicates: f64| -> Vec<Joint> {
        let befores = table.shares.iter().map(|share| share * replicates).chain([1.0 - replicates]);
        let listed = befores.zip(&table.likelihoods).map(|(before, each)| Joint::new(before, each));
        listed
            .chain([Joint::new(table.unlisted * replicates, &vec![None; case.findings.len()])])
            .collect()
    };
    let joints = joints_if(replication.unwrap_or(1.0));
    let ln_total = joints.iter().map(|joint| joint.ln_independent).fold(f64::NEG_INFINITY, ln_sum);
    if !ln_total.is_finite() {
        let cause = "the findings are impossible under every explanation";
        return Err(
            Error::impossible(cause).help("leave room for one that is not listed: unlisted = 0.02")
        );
    }
    // The findings are at least as probable as they are together with any one explanation.
    let findings_at_least = joints.iter().map(|joint| joint.least).fold(0.0, f64::max);
    let weighed = |(j, name): (usize, &str)| Weighed {
        name: name.into(),
        before: joints[j].before,
        at_least: at_least(&joints, j, |_| true),
        at_most: if joints[j].most > 0.0 {
            (joints[j].most / findings_at_least).min(1.0)
        } else {
            0.0
        },
        if_independent: (joints[j].ln_independent - ln_total).exp(),
        least_joint: joints[j].least,
        most_joint: joints[j].most,
        rarest_finding: joints[j].rarest.map(|i| case.findings[i].name.clone()),
    };
    let (target, listed) = (table.target, table.names.len());
    let rivals = (0..listed).rev().filter(|&j| j != target && joints[j].most > 0.0);
    let rival = rivals.max_by(|&a, &b| joints[a].most.total_cmp(&joints[b].most));
    Ok(Weighing {
        lead: case.lead.clone(),
        study: case.study.as_ref().and_then(|study| study.description.clone()),
        statement: None,
        replication,
        findings: case.findings.iter().map(|finding| finding.name.clone()).collect(),
        explanations: table.names.iter().map(String::as_str).enumerate().map(weighed).collect(),
        unlisted: weighed((listed, "Something unlisted")),
        target,
        next: rival.map(|rival| Next {
            rival,
            at_least_without: at_least(&joints, target, |j| j != rival),
        }),
        impeccable: at_least(&joints_if(1.0), target, |_| true),
        notes: notes(case, &table, joints[target]),
    })
}

fn notes(case: &Case, table: &case::Table, target: Joint) -> Vec<Note> {
    let remarks = [
        (
            table.likelihoods.iter().flatten().any(Option::is_none),
            "likelihood_missing",
            "Where a finding has no probability under an explanation, the bounds take the worst \
             case and the estimate takes it as 1.",
        ),
        (
            target.least == 0.0 && target.most > 0.0,
            "bound_is_zero",
            "As far as these figures show, the findings need never occur together under the \
             explanation being tested, so its bound says nothing. Findings that nearly always \
             occur under it make the strongest test.",
        ),
        (
            table.unlisted == 0.0,
            "nothing_unlisted",
            "No probability is left for an explanation that nobody has thought of, which flatters \
             those that are listed.",
        ),
        (
            case.unlisted.is_none() && table.unlisted > 0.0,
            "unlisted_assumed",
            "Something unlisted is given the probability that the explanations leave over. If they \
             overlap it is more than that, so state it.",
        ),
        (
            table.shares.iter().sum::<f64>() + table.unlisted > 1.0 + 1e-9,
            "explanations_overlap",
            "The probabilities add up to more than 1, so the explanations overlap. The bounds allow \
             for that; the estimate under independence does not.",
        ),
    ];
    let made = remarks.into_iter().filter(|remark| remark.0);
    made.map(|(_, code, message)| Note::new(code, message)).collect()
}
