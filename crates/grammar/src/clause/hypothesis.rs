//! Which hypothesis a P value or a statistic tests, from the words around it.

use std::ops::Range;

use super::{Clause, Family, Kind};

/// The most clauses in a label on either side of a test.
const LABEL_CLAUSES: usize = 8;

/// How the words start that name a test of whether studies agree.
const HETEROGENEITY: &[&str] = &["heterogen", "homogen"];

/// How the words start that name any other hypothesis than that of no effect.
#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "noninferior", "inferiority", "equivalence", "bioequivalence", "interaction", "trend", "nonlinear",
    "linearity", "futility",
];

/// How the words start that name a check of a model's assumptions, or of publication bias.
#[rustfmt::skip]
const CHECKS: &[&str] = &[
    "egger", "begg", "shapiro", "levene", "mauchly", "hosmer", "weinberg", "schoenfeld", "normality",
    "hansen", "sargan", "hausman",
];

/// Pairs of words that name a hypothesis only together. The second may be a plural.
const PAIRS: &[(&str, &str, Hypothesis)] = &[
    ("subgroup", "difference", Hypothesis::Other),
    ("between", "subgroup", Hypothesis::Other),
    ("effect", "modification", Hypothesis::Other),
    ("publication", "bias", Hypothesis::Assumption),
    ("funnel", "plot", Hypothesis::Assumption),
    ("goodness", "of", Hypothesis::Assumption),
    ("good", "fit", Hypothesis::Assumption),
    ("good", "calibration", Hypothesis::Assumption),
    ("cochran", "q", Hypothesis::Heterogeneity),
    ("cochrane", "q", Hypothesis::Heterogeneity),
    ("q", "test", Hypothesis::Heterogeneity),
    ("q", "statistic", Hypothesis::Heterogeneity),
];

/// What a test is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hypothesis {
    /// As far as the words say, the effect beside it.
    Effect,
    /// Heterogeneity.
    Heterogeneity,
    /// It follows an I² or a τ², so it may be their test or the effect's.
    Unclear,
    /// Whether an assumption holds.
    Assumption,
    /// Non-inferiority, an interaction, a trend or the like.
    Other,
}

/// A P value or a statistic among the words that label it.
#[derive(Debug, Clone)]
pub struct Labelled {
    /// What it tests.
    pub hypothesis: Hypothesis,
    /// Its clauses, with those of the words before it and of a label after it.
    pub clauses: Range<usize>,
}

impl Labelled {
    /// Reads the words around the test that is the clause at `at`.
    pub fn new(text: &str, clauses: &[Clause], at: usize) -> Self {
        let (start, end) = (label_start(text, clauses, at), label_end(text, clauses, at));
        let label = |start: usize, end: usize| {
            named_in(&text[clauses[start].span.start..clauses[end - 1].span.end])
        };
        let first_letter = |clause: &Clause| text[clause.span.start..].chars().next();
        let is_p = !matches!(clauses[at].kind, Kind::Test(_));
        let is_chi_square =
            matches!(clauses[at].kind, Kind::Test(test) if test.family == Family::ChiSquare);
        let before = (at.saturating_sub(4)..at).rfind(|&at| {
            use Kind::*;
            !matches!(clauses[at].kind, Comma | Semicolon | Open | And | Df(_))
        });
        let index = before.filter(|&at| matches!(clauses[at].kind, Kind::Heterogeneity));
        let hypothesis = label(start, end).unwrap_or_else(|| match index {
            _ if !is_p && first_letter(&clauses[at]) == Some('Q') => Hypothesis::Heterogeneity,
            // The label of `much heterogeneity (I² = 90%, P < 0.01)` stands before the index.
            Some(index) if is_p => label(label_start(text, clauses, index), index + 1)
                .filter(|&named| named == Hypothesis::Heterogeneity)
                .unwrap_or(Hypothesis::Unclear),
            Some(_) if is_chi_square => Hypothesis::Heterogeneity,
            _ => Hypothesis::Effect,
        });
        Self { hypothesis, clauses: start..end }
    }
}

/// The first hypothesis that a label names.
fn named_in(label: &str) -> Option<Hypothesis> {
    let mut last = "";
    label
        .split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| !matches!(*word, "" | "s"))
        .find_map(|word| {
            let (first, singular) = (std::mem::replace(&mut last, word), word.strip_suffix('s'));
            let pair = PAIRS.iter().find(|(a, b, _)| {
                a.eq_ignore_ascii_case(first)
                    && [Some(word), singular]
                        .into_iter()
                        .flatten()
                        .any(|word| b.eq_ignore_ascii_case(word))
            });
            pair.map(|&(.., hypothesis)| hypothesis).or_else(|| named(word))
        })
}

/// The hypothesis that a word names, even as a subscript that has joined its P: `Pint`.
fn named(word: &str) -> Option<Hypothesis> {
    let word = word.strip_prefix(['p', 'P']).unwrap_or(word);
    let starts = |stem: &&str| word.get(..stem.len()).is_some_and(|s| s.eq_ignore_ascii_case(stem));
    let is = |short: &str| word.eq_ignore_ascii_case(short);
    if word.len() < 2 {
        None
    } else if is("het") || HETEROGENEITY.iter().any(starts) {
        Some(Hypothesis::Heterogeneity)
    } else if CHECKS.iter().any(starts) {
        Some(Hypothesis::Assumption)
    } else {
        (is("int") || is("ni") || OTHERS.iter().any(starts)).then_some(Hypothesis::Other)
    }
}

fn is_word(text: &str, clause: &Clause) -> bool {
    match clause.kind {
        Kind::Unknown | Kind::Filler | Kind::Preposition | Kind::Versus => true,
        Kind::Name(name) => !name.is_ratio(),
        Kind::Comma => text[clause.span.start..].starts_with(['-', '‐', '‑', '–']),
        _ => false,
    }
}

/// Where `test for heterogeneity: P` starts.
fn label_start(text: &str, clauses: &[Clause], at: usize) -> usize {
    let parted = at > 0 && matches!(clauses[at - 1].kind, Kind::Comma | Kind::Colon | Kind::Open);
    let end = at - usize::from(parted);
    let words = clauses[..end].iter().rev().take(LABEL_CLAUSES);
    let leads = |clause: &&Clause| {
        is_word(text, clause) || (!parted && matches!(clause.kind, Kind::Sides(_)))
    };
    let start = end - words.take_while(leads).count();
    // The words that follow an earlier P value are that one's.
    let taken = start > 0 && matches!(clauses[start - 1].kind, Kind::P(..));
    if taken || start == end { at } else { start }
}

/// Where `P = 0.04 for superiority` or `P = 0.04 (superiority)` ends.
fn label_end(text: &str, clauses: &[Clause], at: usize) -> usize {
    let Some((first, rest)) = clauses[at + 1..].split_first() else { return at + 1 };
    let words = rest.iter().take(LABEL_CLAUSES).take_while(|clause| is_word(text, clause)).count();
    match (first.kind, rest.get(words).map(|next| next.kind)) {
        (Kind::Open, Some(Kind::Close)) => at + words + 3,
        (Kind::Preposition, _) if text[first.span.start..].starts_with("for") => at + words + 2,
        _ => at + 1,
    }
}
