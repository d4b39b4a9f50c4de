//! Rows with a label such as `Total`, which may sum up the others or be a trial of that name.

use repliq_core::evidence::Limits;
use repliq_core::pool::Study;
use repliq_core::{Error, Result};
use repliq_sheets::is_summary;

/// Whether a label is one that reviews and programs give to a pool: `Total`, `RE Model`,
/// `D+L pooled RR` or `All studies`.
pub(super) fn may_be_total(label: &str) -> bool {
    const OF_A_POOL: &str = "total overall pooled summary combined meta metaanalysis model random \
        fixed common ivw studies trials";
    const BESIDE: &str = "all re fe ee ce equal effect effects estimate result analysis weighted \
        d l i v m h dl iv mh peto rr or hr md wmd smd rd es";
    let name = label.split('(').next().unwrap_or(label).to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let has = |list: &str, word| list.split_whitespace().any(|listed| listed == word);
    is_summary(label)
        || words.clone().any(|word| has(OF_A_POOL, word))
            && words.all(|word| has(OF_A_POOL, word) || has(BESIDE, word))
}

/// Whether `studies[row]` sums up the others. `is_flagged` says which rows have such a label.
///
/// A total comes last and lies among the other estimates, and a study need do neither. A row that
/// does only one is refused.
pub(super) fn is_total(studies: &[Study], is_flagged: &[bool], row: usize) -> Result<bool> {
    let others = studies.iter().zip(is_flagged).filter(|(_, flagged)| !**flagged);
    let span = Limits::spanning(others.filter_map(|(study, _)| study.reading.evidence.estimate()));
    let is_last = is_flagged[row..].iter().all(|flagged| *flagged);
    // Rounding can put a total just outside, so its own middle fifth need only reach the others.
    let own = studies[row].reading.evidence.interval(0.25);
    let is_among = own.is_none_or(|own| own.high >= span.low && own.low <= span.high);
    if is_last == is_among {
        return Ok(is_last);
    }
    let Some(label) = studies[row].label.as_deref() else { return Ok(false) };
    Err(Error::ambiguous(format!("`{label}` could be a study, or a total of other rows"))
        .help(format!("delete the row if it is a total, or call it `{label} trial`")))
}
