//! The examples in the manual's tables are read, or refused, as it says.

use repliq_grammar::parse;

/// The code spans in one column of the table under a heading.
fn examples(heading: &str, column: usize) -> Vec<&'static str> {
    let manual = include_str!("../../../../docs/results.md");
    let section = manual.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let cells = section.lines().filter_map(|row| row.strip_prefix('|')?.split('|').nth(column));
    let examples: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(examples.len() > 10);
    examples
}

#[test]
fn every_form_is_read() {
    for text in examples("Forms", 1) {
        assert_eq!(parse(text).err(), None, "{text}");
    }
}

#[test]
fn every_refused_input_is_refused() {
    for text in examples("What is refused", 0) {
        assert!(parse(text).is_err(), "{text}");
    }
}
