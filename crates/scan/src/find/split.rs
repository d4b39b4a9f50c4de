//! Splits text into sentences, and passes over those that can hold no result.

use repliq_core::reported::Span;

/// A longer sentence is read in pieces, which bounds the work and the memory for each.
const MAX_SENTENCE: usize = 4000;

/// Words whose full stop ends no sentence.
const ABBREVIATIONS: &[&str] =
    &["vs", "v", "al", "fig", "e.g", "i.e", "c.i", "cf", "no", "adj", "approx", "resp", "std"];

pub(super) fn sentences_with_figures(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        while start < text.len() {
            let from = start;
            start = sentence_end(text, from);
            let sentence = text[from..start].trim_end();
            if has_figures(sentence.as_bytes()) {
                let end = from + sentence.len();
                return Some(Span { start: end - sentence.trim_start().len(), end });
            }
        }
        None
    })
}

fn sentence_end(text: &str, start: usize) -> usize {
    let limit = text.floor_char_boundary(start + MAX_SENTENCE);
    let window = &text[start..limit];
    let ends = |&at: &usize| match window.as_bytes()[at] {
        b'\n' => window[at + 1..].trim_start_matches([' ', '\t', '\r']).starts_with('\n'),
        _ => starts_sentence(&window[at + 1..]) && !is_abbreviation(&window[..at]),
    };
    if let Some(at) = memchr::memchr3_iter(b'.', b'?', b'\n', window.as_bytes()).find(ends) {
        return start + at + 1;
    }
    if limit == text.len() {
        return limit;
    }
    // Cut where a result is least likely to be cut in two.
    let cut = |mark: &str| {
        window.rfind(mark).filter(|&at| at > MAX_SENTENCE / 2).map(|at| start + at + mark.len())
    };
    ["\n", "). ", "); ", "), ", ". ", " "].into_iter().find_map(cut).unwrap_or(limit)
}

fn starts_sentence(rest: &str) -> bool {
    rest.starts_with(char::is_whitespace) && rest.trim_start().starts_with(char::is_uppercase)
}

fn is_abbreviation(before: &str) -> bool {
    let length = before
        .bytes()
        .rev()
        .take(8)
        .take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'.')
        .count();
    let word = &before[before.len() - length..];
    ABBREVIATIONS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether there is a digit, and one of the marks that every result has: a decimal mark or a bracket
/// before a digit, a relation, or the name of an interval.
fn has_figures(sentence: &[u8]) -> bool {
    const DIGIT: u8 = 1;
    const MARK: u8 = 2;
    /// The last bytes of `·`, `≤` and `≥`.
    const TAILS: [u8; 3] = [0xb7, 0xa4, 0xa5];
    // With no branch in it, the compiler makes this loop compare many bytes at once.
    let seen =
        sentence.iter().zip(sentence.get(1..).unwrap_or_default()).fold(0, |seen, (&a, &b)| {
            let digit = b.wrapping_sub(b'0') < 10;
            let leads = (a == b'.') | (a == b',') | (a == b'(') | (a == b'[') | (a == TAILS[0]);
            let relation = (a.wrapping_sub(b'<') < 3) | (a == TAILS[1]) | (a == TAILS[2]);
            let mark = (leads & digit) | relation | ((a == b'C') & (b == b'I'));
            seen | (u8::from(digit) * DIGIT) | (u8::from(mark) * MARK)
        });
    seen == DIGIT | MARK || (seen == DIGIT && memchr::memmem::find(sentence, b"onfiden").is_some())
}
