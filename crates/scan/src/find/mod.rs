//! From a text to its findings: split it into sentences, read their clauses, pick out the
//! estimates, tests and P values, and join those that belong together.

mod context;
mod cues;
mod estimate;
mod figures;
mod group;
mod item;
mod margin;
mod meaning;
mod p_value;
mod read;
mod sentence;
mod setting;
mod split;
mod value;

use repliq_core::reported::{Measure, Number, Reported, Span};
use repliq_grammar::clause::Reader;

use sentence::Sentence;

/// How near, in bytes, a word on the study's design must stand to bear on a result.
/// It is about the length of an abstract.
const DESIGN_REACH: usize = 3000;

/// Something in the text that is, or looks like, a result.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// Where it stands, in bytes.
    pub span: Span,
    /// The sentence that it stands in.
    pub sentence: Span,
    /// What was made of it.
    pub reading: Reading,
    /// Why its forecast may not mean what it usually does.
    pub cautions: Vec<Caution>,
}

/// What was made of a finding.
#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    /// A test of an effect.
    Result(Box<Reported>),
    /// No test of an effect, for this reason.
    NoTest(&'static str),
    /// It could not be read, for this reason.
    Unread(&'static str),
}

/// Wording near a result that bears on its meaning.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Caution {
    /// The text speaks of non-inferiority or equivalence, whose null is a margin.
    NonInferiority,
    /// Its own sentence states this margin, which takes the place of the usual null.
    Margin(f64),
    /// The P value is called adjusted, which may mean for covariates or for many tests.
    AdjustedP,
    /// The P value tests a trend, an interaction, heterogeneity, non-inferiority or the like.
    OtherHypothesis,
}

/// What earlier sentences have named, and later ones may leave unsaid.
#[derive(Default)]
struct Carried {
    /// Whether a confidence interval has been named, and no range or IQR since.
    intervals: bool,
    /// The last level that was stated.
    level: Option<Number>,
    /// The measure that it was stated with, if any.
    level_measure: Option<Measure>,
    /// The first level that was stated.
    first_level: Option<f64>,
    /// Whether a ratio has been named.
    ratio: bool,
    /// Whether a difference or a coefficient has been named.
    linear: bool,
}

/// The findings of a text, in order. Time is linear in its length.
pub fn find(text: &str) -> Vec<Finding> {
    find_up_to(text, usize::MAX)
}

/// The findings of a text, as far as the sentence that makes them more than `most`.
pub(crate) fn find_up_to(text: &str, most: usize) -> Vec<Finding> {
    let (mut reader, mut carried, mut findings) = (Reader::prose(), Carried::default(), Vec::new());
    let mut items = Vec::new();
    for span in split::sentences_with_figures(text) {
        let sentence = Sentence { text, span, clauses: reader.read(text, span.start..span.end) };
        sentence.items(&mut items);
        let earlier = findings.len();
        read::findings(&sentence, &items, &mut carried, &mut findings);
        sentence.apply_margin(&mut findings[earlier..]);
        if findings.len() > most {
            break;
        }
    }
    if !findings.is_empty() {
        flag_non_inferiority(text, &mut findings);
    }
    findings
}

fn flag_non_inferiority(text: &str, findings: &mut [Finding]) {
    let mut places = margin_words(text).into_iter().peekable();
    for finding in findings {
        while places.next_if(|&at| at + DESIGN_REACH < finding.span.start).is_some() {}
        let near = places.peek().is_some_and(|&at| at < finding.span.end + DESIGN_REACH);
        let has_margin =
            finding.cautions.iter().any(|caution| matches!(caution, Caution::Margin(_)));
        if near && !has_margin && matches!(finding.reading, Reading::Result(_)) {
            finding.cautions.push(Caution::NonInferiority);
        }
    }
}

/// Where the text says `non-inferior`, `not inferior` or `equivalence`, in order.
fn margin_words(text: &str) -> Vec<usize> {
    use memchr::memmem::Finder;
    use std::sync::LazyLock;
    static FINDERS: LazyLock<[Finder; 2]> =
        LazyLock::new(|| ["nferior", "quivalence"].map(Finder::new));
    let [inferior, equivalence] = &*FINDERS;
    let negated = |&at: &usize| {
        let before = text[..text.floor_char_boundary(at.saturating_sub(1))]
            .trim_end_matches(|c: char| !c.is_alphanumeric());
        let last = before.as_bytes().last_chunk::<3>();
        last.is_some_and(|last| {
            last.eq_ignore_ascii_case(b"non") || last.eq_ignore_ascii_case(b"not")
        })
    };
    let mut places: Vec<_> = inferior
        .find_iter(text.as_bytes())
        .filter(negated)
        .chain(equivalence.find_iter(text.as_bytes()))
        .collect();
    places.sort_unstable();
    places
}
